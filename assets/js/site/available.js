// Fits a link's settings to what this site holds, and says so wherever that changes one.

import { site } from "./files.js";
import { defaultOf, isDefault, read, write } from "./link.js";

const LONGEST_QUOTE = 30;

export function lacking(key, wanted, used) {
  const { label, options } = site.settings[key];
  const named = (value) => options?.[value] ?? write(value).slice(0, LONGEST_QUOTE);
  const asked = `“${label}: ${named(wanted)}” (${key}=${write(wanted).slice(0, LONGEST_QUOTE)})`;
  const shown = `All that you see is for “${named(used)}” instead.`;
  return `The link asks for ${asked}, which this site does not have. ${shown}`;
}

const misfits = (pack, settings) =>
  Object.keys(pack.fixed).filter((key) => write(read(key, pack.fixed[key])) !== write(settings[key]));

// The others hold only what the variants of an assignment's tasks need.
const commonPacks = () => site.packs.filter(({ ofVariants }) => !ofVariants);

// Another data set is the last resort, and another view of it the last but one.
function distance(pack, settings) {
  const weights = misfits(pack, settings).map((key) =>
    key === "data" ? 1000 : site.settings[key].kind === "Choice" ? 10 : 1,
  );
  const lacksDraws = !pack.seeds.includes(settings.seed) || (settings.wrong && !pack.labelsWithWrong.includes(settings.labels));
  return pack.fixed.data !== settings.data ? 1000 : weights.reduce((total, weight) => total + weight, lacksDraws ? 0.5 : 0);
}

// Gives the scene that the solver is asked for: its settings, and the file of its data set.
export function fitToSite(wanted, { isTask = false } = {}) {
  const pack = (isTask ? site.packs : commonPacks()).toSorted((a, b) => distance(a, wanted) - distance(b, wanted))[0];
  const instead = Object.fromEntries([
    ...misfits(pack, wanted).map((key) => [key, read(key, pack.fixed[key])]),
    ...site.defaultOnly.filter((key) => !isDefault(key, wanted[key])).map((key) => [key, defaultOf(key)]),
    ...(pack.seeds.includes(wanted.seed) ? [] : [["seed", pack.seeds[0]]]),
    ...(wanted.wrong && !pack.labelsWithWrong.includes(wanted.labels) ? [["wrong", 0]] : []),
  ]);
  // Row numbers would mean other points.
  if (wanted.edits.length && site.renumbering.some((key) => key in instead)) instead.edits = [];
  const notices = Object.keys(instead)
    .filter((key) => key !== "edits")
    .map((key) => lacking(key, wanted[key], instead[key]));
  if (instead.edits) notices.push("The link's label edits were for other data, so they are left out.");
  return { settings: { ...wanted, ...instead }, file: pack.file, pack, notices };
}

// The values that a control offers: undefined for all of the setting's own, and none if it does nothing.
export function offered(key, { settings, pack }) {
  const stored = (packs) =>
    [...new Set(packs.map(({ fixed }) => fixed[key]).filter(Boolean))].map((text) => read(key, text));
  if (key === "data") return stored(commonPacks());
  if (key === "seed") return pack.seeds;
  if (key === "labels" && !pack.ownLabels && pack.labelsWithWrong.length) return pack.labelsWithWrong;
  if (key in pack.fixed)
    return stored(
      commonPacks().filter((other) => misfits(other, settings).every((misfit) => misfit === key || misfit === "noise")),
    );
  const idle = {
    view: true,
    photo: true,
    digits: true,
    direction: true,
    // A click in the picture chooses it.
    point: true,
    noise: !pack.liveNoise,
    wrong: !pack.labelsWithWrong.length,
    labels: pack.ownLabels,
  };
  return idle[key] ? [] : undefined;
}

// As in the app, another data set brings the settings that suit it, and drops what names rows.
export function withChanges(settings, changes) {
  const next = { ...settings, ...changes };
  if (site.renumbering.some((key) => next[key] !== settings[key])) Object.assign(next, { edits: [], point: -1, tested: -1 });
  if (next.data !== settings.data) {
    for (const [key, value] of Object.entries(site.suggested[settings.data])) {
      if (next[key] === value) next[key] = defaultOf(key);
    }
    Object.assign(next, site.suggested[next.data]);
  }
  return { ...next, ...changes };
}

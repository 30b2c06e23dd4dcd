// The numbers in one panel of a scene. The references are figures/viewer/panels.py and learners.py.

import { onTest } from "../../solver/scoring.js";
import { InputError, percent, message } from "../../solver/words.js";
import { file } from "../../solver/files.js";
import { placeForName, regionsOf } from "./regions.js";

const DECADES_OF_LABEL = 3;

export const labelStrength = (arrived) => 1 + Math.log10(Math.max(arrived, 1e-30)) / DECADES_OF_LABEL;

const isPlanar = (scene) => scene.dataset.learner.columns === 2;

export function requirePlane(scene) {
  if (!isPlanar(scene)) throw new InputError(message("refusal.no_plane"));
}

export function inOwnUnits(scene, rows) {
  const features = scene.features("learner");
  return rows.map((row) => features[row]);
}

export function panel(scene, side, answers, more = {}, rows = scene.rows(side)) {
  const [{ positions, pictures, method, description, cleanDescription }, { noise, quality }] = [
    scene.dataset[side],
    scene.settings,
  ];
  const mixedUp = side === "teacher" && quality < 1 ? message("picture.mixed_up", { share: percent(1 - quality) }) : "";
  return {
    places: positions ? rows.map((row) => [positions[2 * row], positions[2 * row + 1]]) : inOwnUnits(scene, rows),
    sees: { [side]: (noise ? description : (cleanDescription ?? description)) + mixedUp },
    pictures: pictures && { ...pictures, places: new Int32Array(rows) },
    frames: [answers],
    method,
    ...more,
  };
}

// `role` is "alone" or "taught". The points show its own answers, unless others are given.
export function learnerPanel(scene, role, { rows = scene.split.train, answers, callouts = [] } = {}) {
  const fit = scene[role];
  const plain = panel(
    scene,
    "learner",
    answers ?? rows.map((row) => fit.answers[row]),
    { shares: [onTest(scene, fit)], callouts },
    rows,
  );
  if (!isPlanar(scene)) return plain;
  const around = (one) => regionsOf(one, scene.features("learner"), file("catalogue").palette.length);
  const [regions, before] = [around(fit), role === "taught" ? around(scene.alone).lines : []];
  const name = () => ({
    place: placeForName(
      before,
      regions,
      callouts.map(({ place }) => place),
    ),
    text: message("picture.old_boundary"),
  });
  return {
    ...plain,
    places: inOwnUnits(scene, rows),
    regions,
    before,
    callouts: before.length ? [...callouts, name()] : callouts,
  };
}

// Reads and writes links by Python's table of settings. The references are scene/links.py and setting_kinds.py.

import { UNLABELLED } from "../solver/arrays.js";
import { BLANK, decodeDots } from "../solver/drawing.js";
import { message, short } from "../solver/words.js";
import { site } from "./files.js";

const [LONGEST_VALUE, LONGEST_KEY] = [30, 40];

function isDrawing(text) {
  const { most, size, classNames } = site.canvas;
  if (["example", BLANK].includes(text)) return true;
  return (
    new RegExp(`^([\\w-]{4}){1,${most}}$`).test(text) &&
    decodeDots(text).every(([, y, code]) => y < size[1] && code < classNames.length)
  );
}

function readEdits(text) {
  const parts = (text ? text.split("_") : []).map((part) => part.match(/^(\d{1,7})\.(\d{1,4}|x)$/));
  if (parts.includes(null)) return undefined;
  return [...new Map(parts.map(([, row, code]) => [Number(row), code === "x" ? UNLABELLED : Number(code)]))];
}

// By kind: from text to the value, or to undefined if the text is no value.
const READERS = {
  Number(text, { low, high, stops, whole }) {
    if (stops.includes(text)) return text;
    const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
    return low <= value && value <= high && (!whole || Number.isInteger(value)) ? value : undefined;
  },
  Choice: (text, { options }) => (Object.hasOwn(options, text) ? text : undefined),
  Choices: (text, { options }) =>
    text.split(",").every((one) => !one || Object.hasOwn(options, one)) ? text : undefined,
  Switch: (text) =>
    new Map([
      ["0", false],
      ["false", false],
      ["1", true],
      ["true", true],
    ]).get(text.toLowerCase()),
  Text: (text, { longest }) => (text.length <= longest ? text : undefined),
  Edits: readEdits,
  Drawing: (text) => (isDrawing(text) ? text : undefined),
  Pose: (text, { pattern }) => (new RegExp(`^(${pattern})$`).test(text) ? text : undefined),
  Nodes: (text) => (/^\d\d[ABx](\.\d\d[ABx]){2,9}$/.test(text) ? text : undefined),
};

export const read = (key, text) => READERS[site.settings[key].kind](text.trim(), site.settings[key]);

export function write(value) {
  if (Array.isArray(value)) return value.map(([row, code]) => `${row}.${code === UNLABELLED ? "x" : code}`).join("_");
  return typeof value === "string" ? value : short(Number(value), 12);
}

export const defaultOf = (key) => read(key, site.settings[key].default);

// A setting that is left out, or has a bad value, takes its default. `given` has the others.
export function parse(parameters) {
  const [given, notices] = [{}, []];
  for (const [word, text] of Object.entries(parameters)) {
    const key = site.formerKeys[`${word}=${text.trim()}`] ?? word;
    if (!Object.hasOwn(site.settings, key)) {
      const fault = `${message("link.no_setting", { key: key.slice(0, LONGEST_KEY) })} ${message("link.right_form")}`;
      if (!new RegExp(`^(${site.otherProgramsKeys})$`).test(key)) notices.push(message("link.ignored", { fault }));
    } else if (read(key, text) !== undefined) given[key] = read(key, text);
    else {
      const quoted = text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
      notices.push(
        message("link.default_used", {
          fault: message("link.bad_value", { key, wanted: site.settings[key].wanted, text: quoted }),
        }),
      );
    }
  }
  const defaults = Object.fromEntries(Object.keys(site.settings).map((key) => [key, defaultOf(key)]));
  return { settings: { ...defaults, ...given }, given, notices };
}

// The data set on which a browser's address opens. A place, such as story=2, sets nothing.
export function dataOfAddress(given) {
  if (Object.keys(given).every((key) => site.settings[key].scope === "place")) return site.openingData;
  return given.data ?? defaultOf("data");
}

export const isDefault = (key, value) => write(value) === write(defaultOf(key));
export const only = (values, keys) =>
  Object.fromEntries(keys.filter((key) => key in values).map((key) => [key, values[key]]));
export const asTexts = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, write(value)]));
export const changedFrom = (base, settings) =>
  only(
    settings,
    Object.keys(settings).filter((key) => write(settings[key]) !== write(base[key])),
  );

// The sentences of assets/wording.toml, and numbers written as Python writes them.

import { roundToEven } from "./arrays.js";

/** @type {Record<string, string>} */
export const sentences = {};

const WITH_COMMAS = new Intl.NumberFormat("en");

/** A setting or a click that cannot be solved. Its message is for the student. */
export class InputError extends Error {}

/**
 * {count:is|are} gives the form that goes with `count`.
 * @type {(text: string, words: Record<string, unknown>) => string}
 */
export const fill = (text, words) =>
  text.replace(/\{(\w+)(?::([^|}]*)\|([^}]*))?\}/g, (_, name, one, several) => {
    const word = String(words[name]);
    if (one === undefined) return word;
    return word === "1" ? one : several;
  });

/** @type {(sentence: string, words?: Record<string, unknown>) => string} */
export const message = (sentence, words = {}) => fill(sentences[sentence], words);

/** @type {(share: number) => string} */
export const percent = (share) => (Number.isNaN(share) ? "unknown" : `${roundToEven(100 * share)}%`);

/** @type {(value: number) => string} */
export const counted = (value) => WITH_COMMAS.format(value);

/** With no trailing zeros. @type {(value: number, digits?: number) => string} */
export const short = (value, digits = 6) => String(Number(value.toPrecision(digits)));

// What the diagram's animations share.

import { clamp } from "../numbers.js";

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

// How far a part of a stage is, from 0 to 1, if it runs between these shares of the stage. It starts and stops gently.
export function eased(progress, from = 0, to = 1) {
  const share = clamp((progress - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

export const between = (from, to, share) => from.map((value, at) => value + (to[at] - value) * share);

// From 0 to 1: when a row's turn comes. Neighbouring rows get unlike turns.
export const turnOf = (row) => (row * GOLDEN_RATIO) % 1;

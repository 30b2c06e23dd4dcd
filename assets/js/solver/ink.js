// The ink that a pen's strokes leave. The reference is datasets/ink.py.

import { range } from "./arrays.js";

const [SIDE, MARGIN, BLUR, LEVELS] = [16, 1.5, 0.8, 255];

/** Points [x, y] from pen down to pen up, with y upwards. @typedef {number[][]} Stroke */

/** Moved and scaled so that the digit's longer side runs from -0.5 to 0.5. @type {(strokes: Stroke[]) => Stroke[]} */
export function centred(strokes) {
  const axes = [0, 1].map((axis) => strokes.flat().map((point) => point[axis]));
  const [low, high] = [axes.map((values) => Math.min(...values)), axes.map((values) => Math.max(...values))];
  const extent = Math.max(high[0] - low[0], high[1] - low[1]) || 1;
  return strokes.map((stroke) => stroke.map((point) => point.map((at, axis) => (at - (low[axis] + high[axis]) / 2) / extent)));
}

/** From (x, y) to the nearest part of the stroke. @type {(x: number, y: number, stroke: Stroke) => number} */
function squaredDistance(x, y, stroke) {
  let nearest = Infinity;
  for (let at = 0; at < stroke.length; at++) {
    const start = stroke[at], end = stroke[at + 1] ?? start;
    const stepX = end[0] - start[0], stepY = end[1] - start[1];
    const gapX = x - start[0], gapY = y - start[1];
    const along = Math.min(1, Math.max(0, (gapX * stepX + gapY * stepY) / Math.max(stepX ** 2 + stepY ** 2, 1e-12)));
    nearest = Math.min(nearest, (gapX - along * stepX) ** 2 + (gapY - along * stepY) ** 2);
  }
  return nearest;
}

/** The learner's 256 features, row by row from the top: 1 is paper and 0 is ink. @type {(strokes: Stroke[]) => number[]} */
export function inkFeatures(strokes) {
  const scaled = centred(strokes).map((stroke) => stroke.map((point) => point.map((at) => at * (SIDE - 2 * MARGIN))));
  return range(SIDE * SIDE).map((pixel) => {
    const [x, y] = [(pixel % SIDE) - (SIDE - 1) / 2, (SIDE - 1) / 2 - Math.floor(pixel / SIDE)];
    const nearest = Math.min(...scaled.map((stroke) => squaredDistance(x, y, stroke)));
    return Math.round(LEVELS * (1 - Math.exp(-nearest / (2 * BLUR ** 2)))) / LEVELS;
  });
}

// A simulated photo under another shadow. The reference is datasets/photos.py.

/** @import { Numbers } from "./types.js" */
import { range, sum } from "./arrays.js";

export const SIDE = 16;
const [BOLDNESS, INK_DARKNESS, SHADOW_SHARPNESS] = [1.15, 0.55, 4];

/** @type {(value: number) => number} */
const within0And1 = (value) => Math.min(1, Math.max(0, value));

/** @typedef {{angle: number, offset: number}} Shadow */

/** For each pixel, from 0 in the light to 1 in the shadow. @type {(shadow: Shadow) => number[]} */
export function shade({ angle, offset }) {
  return range(SIDE * SIDE).map((pixel) => {
    const [across, down] = [pixel % SIDE, Math.floor(pixel / SIDE)].map((at) => (2 * at) / (SIDE - 1) - 1);
    return 1 / (1 + Math.exp(-SHADOW_SHARPNESS * (across * Math.cos(angle) + down * Math.sin(angle) - offset)));
  });
}

/**
 * Gives the function from a shadow to the same photo under that shadow. Its noise stays as it was.
 * @param {{photo: Numbers, scan: Numbers, enlargement: number[][], light: Shadow & {brightness: number, strength: number}}} taken
 * @returns {(shadow: Shadow) => number[]}
 */
export function relighting({ photo, scan, enlargement, light }) {
  const [half, before] = [SIDE / 2, shade(light)];
  const darkening = range(SIDE * SIDE).map((pixel) => {
    const [down, across] = [enlargement[Math.floor(pixel / SIDE)], enlargement[pixel % SIDE]];
    const ink = sum(range(half * half).map((cell) => down[Math.floor(cell / half)] * across[cell % half] * scan[cell]));
    return light.strength * light.brightness * (1 - INK_DARKNESS * within0And1(BOLDNESS * ink));
  });
  return (shadow) => shade(shadow).map((now, pixel) => within0And1(photo[pixel] + darkening[pixel] * (before[pixel] - now)));
}

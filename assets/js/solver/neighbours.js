// Each point's nearest neighbours. The references are exhaustive.py and subsets.py, in numerics/neighbours.

/** @import { Matrix, Neighbours } from "./types.js" */

/**
 * It stops once it is past `limit`, which most pairs of points soon are.
 * @type {(from: Float64Array, to: Float64Array, limit?: number) => number}
 */
export function squaredDistance(from, to, limit = Infinity) {
  let total = 0, column = 0;
  // Four columns at a time, as each addition to the total waits for the one before.
  for (; column + 3 < from.length; column += 4) {
    const a = from[column] - to[column], b = from[column + 1] - to[column + 1];
    const c = from[column + 2] - to[column + 2], d = from[column + 3] - to[column + 3];
    total += a * a + b * b + (c * c + d * d);
    if (total > limit) return total;
  }
  for (; column < from.length; column++) total += (from[column] - to[column]) * (from[column] - to[column]);
  return total;
}

/**
 * Puts a point in its place on a list of at most `count`. Of equally distant points the earlier row comes first.
 * @type {(list: Neighbours[number], count: number, other: number, distance: number) => void}
 */
function offer({ to, squared }, count, other, distance) {
  let place = to.length;
  for (; place > 0; place--) {
    if (squared[place - 1] < distance || (squared[place - 1] === distance && to[place - 1] < other)) break;
    if (place === count) continue;
    to[place] = to[place - 1];
    squared[place] = squared[place - 1];
  }
  if (place === count) return;
  to[place] = other;
  squared[place] = distance;
}

/** @returns {Neighbours[number]} */
const emptyList = () => ({ to: [], squared: [] });

/** Exact. @type {(points: Matrix, count: number) => Neighbours} */
export function findNeighbours(points, count) {
  const [found, reach] = [points.map(emptyList), new Float64Array(points.length).fill(Infinity)];
  /** @type {(point: number, other: number, distance: number) => void} */
  const keep = (point, other, distance) => {
    offer(found[point], count, other, distance);
    if (found[point].to.length === count) reach[point] = found[point].squared[count - 1];
  };
  for (let point = 0; point < points.length; point++) {
    for (let other = point + 1; other < points.length; other++) {
      const distance = squaredDistance(points[point], points[other], Math.max(reach[point], reach[other]));
      if (distance < reach[point]) keep(point, other, distance);
      if (distance < reach[other]) keep(other, point, distance);
    }
  }
  return found;
}

/**
 * What `findNeighbours` gives for these rows of the points, read off from longer lists among all of them.
 * @type {(points: Matrix, ofAll: Neighbours, rows: number[], count: number) => Neighbours}
 */
export function neighboursAmong(points, ofAll, rows, count) {
  const placeOf = new Int32Array(points.length).fill(-1);
  rows.forEach((row, place) => (placeOf[row] = place));
  return rows.map((row) => {
    const [{ to, squared }, listed] = [ofAll[row], emptyList()];
    to.forEach((other, at) => placeOf[other] >= 0 && offer(listed, count, placeOf[other], squared[at]));
    // A point beyond the end of a list may be as near as the last one on it.
    if (listed.to.length === count && listed.squared[count - 1] < squared[squared.length - 1]) return listed;
    const searched = emptyList();
    rows.forEach((other, place) => {
      if (other !== row) offer(searched, count, place, squaredDistance(points[row], points[other]));
    });
    return searched;
  });
}

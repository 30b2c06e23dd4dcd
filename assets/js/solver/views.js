// Reads one view of a data set from its pack. gdssl_core/browser/data_packs.py writes it.

/** @import { Matrix, Neighbours, Numbers, Settings, View } from "./types.js" */
import { range } from "./arrays.js";
import { zeros } from "./matrices.js";
import { findNeighbours, squaredDistance } from "./neighbours.js";

// As in scene/scene.py. Nearly every list is then long enough once the test rows are struck off.
const NEIGHBOURS_LISTED = 48;

/** The features of every row. @type {(view: View, settings: Settings) => Matrix} */
export function featureMatrix({ columns, features, pixels, levels, perNoise, bySeed }, { seed, noise }) {
  const cells = pixels ?? bySeed?.[seed] ?? features ?? [];
  const matrix = zeros(cells.length / columns, columns);
  matrix.forEach((row, at) => {
    for (let column = 0, cell = at * columns; column < columns; column++, cell++) {
      row[column] = levels ? levels[cells[cell]] : cells[cell];
      if (perNoise) row[column] += noise * perNoise[cell];
    }
  });
  return matrix;
}

/**
 * One of `count` lists of equal length, which lie end to end.
 * @type {(lists: Numbers, count: number, at: number) => number[]}
 */
function listAt(lists, count, at) {
  const length = lists.length / count;
  return range(length).map((place) => lists[at * length + place]);
}

/** Python's lists for these points, with their distances. @type {(points: Matrix, lists: Numbers) => Neighbours} */
export function storedNeighbours(points, lists) {
  return points.map((own, point) => {
    const to = listAt(lists, points.length, point);
    return { to, squared: to.map((other) => squaredDistance(own, points[other])) };
  });
}

/** @type {(view: View, matrix: Matrix) => Neighbours} */
export function neighboursOfAll({ closeCalls }, matrix) {
  const found = findNeighbours(matrix, NEIGHBOURS_LISTED);
  const { rows = [], to = [], squared = [] } = closeCalls ?? {};
  for (const at of range(rows.length))
    found[rows[at]] = { to: listAt(to, rows.length, at), squared: listAt(squared, rows.length, at) };
  return found;
}

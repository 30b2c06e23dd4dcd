// Where the wall's groups and tiles stand. A layout has a box [x, y, width, height] for each group, the tiles' size,
// and by row the place of each tile that fits.

import { sum } from "../../solver/arrays.js";
import { Cards } from "./cards.js";

const [SMALLEST_TILE, LARGEST_TILE, GAP, DOT] = [30, 72, 2, 12];
const [CAPTION_ASPECT, FEWEST_LINES] = [1.9, 5];

// Shares out `lines` in proportion to the groups' counts. Each group gets one first, and none more than it can fill.
export function shareLines(groups, across, lines) {
  const needs = groups.map(({ rows }) => Math.ceil(rows.length / across));
  const given = needs.map((need) => Math.min(need, 1));
  while (sum(given) < Math.min(lines, sum(needs))) {
    const claims = groups.map(({ count }, at) => (given[at] < needs[at] ? count / (given[at] + 0.5) : -1));
    given[claims.indexOf(Math.max(...claims))]++;
  }
  return given;
}

// The largest tiles with which all fit, or else the smallest, as [width, height]. `aspect` is a tile's width over its height.
// A `caption` of this height goes under each, and needs a wider tile.
export function tileSize(groups, { width, height, heading }, aspect, caption = 0) {
  const fits = (side) => {
    const across = Math.floor((width + GAP) / (aspect * side + GAP));
    return sum(groups.map(({ rows }) => heading + Math.ceil(rows.length / across) * (side + caption + GAP))) <= height;
  };
  const smallest = Math.max(SMALLEST_TILE, CAPTION_ASPECT * caption);
  let side = aspect > 1 ? smallest : Math.max(smallest, LARGEST_TILE);
  while (side > smallest && !fits(side)) side = Math.max(smallest, side - 1);
  // A line of tiles ends at the wall's edge.
  const across = Math.max(1, Math.floor((width + GAP) / (aspect * side + GAP)));
  const wide = (width + GAP) / across - GAP;
  return [wide, (aspect === 1 && side === smallest ? wide : side) + caption];
}

// Whether the wall still has enough lines if its tiles get a caption of this height.
export function hasRoomForCaptions(groups, room, caption) {
  const [, height] = tileSize(groups, room, 1, caption);
  return room.height + GAP - groups.length * room.heading >= FEWEST_LINES * (height + GAP);
}

export function inLines(groups, { width, height, heading }, size) {
  const [stepX, stepY] = size.map((length) => length + GAP);
  const across = Math.round((width + GAP) / stepX);
  const lines = shareLines(groups, across, Math.floor((height + GAP - groups.length * heading) / stepY));
  const [boxes, places] = [[], new Map()];
  let top = 0;
  groups.forEach(({ rows }, at) => {
    boxes.push([0, top, width, heading + lines[at] * stepY]);
    rows.slice(0, across * lines[at]).forEach((row, tile) => places.set(row, [(tile % across) * stepX, top + heading + Math.floor(tile / across) * stepY]));
    top += boxes[at][3];
  });
  return { boxes, places, size };
}

// Each group is a plane of its own, in which its points stand at their features.
export function inPlanes(groups, { width, height, heading }, valuesOf) {
  const across = Math.min(groups.length, 2);
  const [wide, high] = [width / across, height / Math.ceil(groups.length / across)];
  const boxes = groups.map((_, at) => [(at % across) * wide, Math.floor(at / across) * high, wide - 2 * GAP, high - GAP]);
  const places = new Map();
  groups.forEach(({ rows }, at) => {
    const [left, top, ...size] = boxes[at];
    for (const row of rows) {
      const [x, y] = Cards.inPlane(valuesOf(row), size[0], size[1] - heading);
      places.set(row, [left + x - DOT / 2, top + heading + y - DOT / 2]);
    }
  });
  return { boxes, places, size: [DOT, DOT] };
}

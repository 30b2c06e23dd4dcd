// Which points show their image. No answer changes that, and a given label changes it only around itself.

import { NO_CLASS, clamp } from "./numbers.js";

const SMALLEST_LABEL = 12;
const FOCUS_SCALE = 1.3;
const CELLS_DOWN = 2 ** 15;
const NONE = [];
const ASIDE = [[1, 0], [-1, 0], [0, 1], [0, -1]];

export const focusSide = (side) => Math.round(FOCUS_SCALE * side);
// Of the ring around the chosen point's image.
export const ringRadius = (side) => 0.58 * focusSide(side) + 2;

// Finds whether a place is within reach of any that were added.
export class Reach {
  constructor([across, down], places = []) {
    Object.assign(this, { across, down, cells: new Map() });
    for (const place of places) this.add(place);
  }

  cellOf([x, y]) {
    return Math.floor(x / this.across) * CELLS_DOWN + Math.floor(y / this.down);
  }

  add(place) {
    const cell = this.cellOf(place);
    if (this.cells.has(cell)) this.cells.get(cell).push(place);
    else this.cells.set(cell, [place]);
  }

  has(place) {
    const cell = this.cellOf(place);
    for (let column = -1; column <= 1; column++) {
      for (let row = -1; row <= 1; row++) {
        for (const other of this.cells.get(cell + column * CELLS_DOWN + row) ?? NONE) {
          if (Math.abs(other[0] - place[0]) < this.across && Math.abs(other[1] - place[1]) < this.down) return true;
        }
      }
    }
    return false;
  }
}

// The points in the order in which a slanted line sweeps over them, which packs their images tightly.
export function sweep(screen) {
  const front = screen.map(([x, y]) => x + 3 * y);
  return [...screen.keys()].sort((a, b) => front[a] - front[b]);
}

// Of the points in `order`, each whose box of `size` overlaps that of no earlier choice.
export function fitting(order, screen, size) {
  // Places are often whole pixels. The fraction keeps rounding from deciding between two that touch.
  const taken = new Reach(size.map((length) => length + 0.25));
  return order.filter((point) => {
    if (taken.has(screen[point])) return false;
    taken.add(screen[point]);
    return true;
  });
}

// In CSS pixels. It grows in steps with the zoom, as each size needs new stamps.
export function imageSide({ width, height, zoom }, textSize, isInk) {
  const atRest = clamp(Math.sqrt(width * height) / 15, 20, 2.6 * textSize) * (isInk ? 0.8 : 1);
  return Math.round(atRest * (1 + Math.min(4, Math.floor(Math.log2(zoom))) / 4));
}

// For each place, the shift that takes its box of `size` off the earlier ones. With no room close by, it stays.
export function shiftsApart(places, size) {
  const taken = new Reach(size);
  const tries = [0, 0.5, 1].flatMap((share) => ASIDE.map((way) => way.map((step, axis) => share * step * size[axis])));
  return places.map(([x, y]) => {
    const shift = tries.find(([across, down]) => !taken.has([x + across, y + down])) ?? [0, 0];
    taken.add([x + shift[0], y + shift[1]]);
    return shift;
  });
}

// The images in a picture, from the lowest to the topmost, each as { point, side }. A given label's has a `shift` too.
// The points in `order` get room in turn.
// Given labels and the selected point always have their images, and the others give way to them.
export function chooseImages(order, screen, { thumbnails, side, labels, selected, area }) {
  const given = [...labels.keys()].filter((point) => labels[point] !== NO_CLASS);
  const chosen = screen[selected] ? [selected] : [];
  // The more labels, the smaller their images: together they may cover a twelfth of the panel.
  const labelSide = Math.round(clamp(Math.sqrt(area / (12 * given.length)), SMALLEST_LABEL, thumbnails.isInk ? 1.1 * side : side));
  const room = thumbnails.roomAt(side);
  const labelRoom = thumbnails.sizeAt(1.25 * labelSide);
  const shifts = shiftsApart(given.map((point) => screen[point]), labelRoom);
  const labelPlaces = given.map((point, at) => screen[point].map((length, axis) => length + shifts[at][axis]));
  const around = (places, size) => new Reach(size.map((length, axis) => (length + room[axis]) / 2), places);
  const kept = [around(labelPlaces, labelRoom), around(chosen.map((point) => screen[point]), [0, 1].map(() => 1.7 * ringRadius(side)))];
  const isClear = (point) => !kept.some((reach) => reach.has(screen[point]));
  const others = fitting([...fitting(order, screen, room), ...order].filter(isClear), screen, room);
  return [
    ...others.map((point) => ({ point, side })),
    ...given.map((point, at) => ({ point, side: labelSide, shift: shifts[at] })).filter(({ point }) => point !== selected),
    ...chosen.map((point) => ({ point, side: focusSide(side) })),
  ];
}

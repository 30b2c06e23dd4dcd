// The points' own images, cut from their sheet. Each is drawn once at each size and colour, and then stamped.

import { element } from "../common/elements.js";
import { clamp } from "./numbers.js";

const MOST_STAMPS = 4000;
const PHOTO_GAP = 2;
const [WHITE, LEAST_WHITE_SHARE, SAMPLED_HEIGHT] = [235, 0.4, 128];
// A column with less than this share of the darkest column's ink is margin.
const BLANK_COLUMN = 0.05;
// Enlarging blurs a stroke. Its darkness between these two is stretched from clear to solid.
const [BARE, INKED] = [0.28, 0.75];

// Whether RGBA pixels are grey strokes on white paper, and no photo.
export function isInkOnWhite(pixels) {
  let white = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    if (Math.abs(pixels[at] - pixels[at + 1]) + Math.abs(pixels[at] - pixels[at + 2]) > 8) return false;
    if (pixels[at] >= WHITE) white++;
  }
  return white / (pixels.length / 4) >= LEAST_WHITE_SHARE;
}

// The share of a tile's width that has ink in it, in a sheet of such tiles. Scans of digits have blank margins.
export function inkedWidth(pixels, width) {
  const darkness = new Float64Array(width);
  for (let at = 0; at < pixels.length / 4; at++) darkness[at % width] += 255 - pixels[4 * at];
  const most = Math.max(...darkness);
  return darkness.filter((column) => column >= BLANK_COLUMN * most).length / width;
}

const blank = (width, height, options) => element("canvas", { width, height, "aria-hidden": "true" }).getContext("2d", options);
const bySheet = new WeakMap();

export class Thumbnails {
  // Null until the sheet has loaded.
  static of(sheet, pictures) {
    if (!sheet?.complete || !sheet.naturalWidth) return null;
    if (!bySheet.has(sheet)) bySheet.set(sheet, new Thumbnails(sheet, pictures));
    return bySheet.get(sheet);
  }

  constructor(sheet, { width, height, columns }) {
    Object.assign(this, { sheet, width, height, columns, stamps: new Map() });
    const sample = [sheet.naturalWidth, Math.min(sheet.naturalHeight, SAMPLED_HEIGHT)];
    const pen = blank(...sample, { willReadFrequently: true });
    pen.drawImage(sheet, 0, 0);
    const { data } = pen.getImageData(0, 0, ...sample);
    this.isInk = isInkOnWhite(data);
    this.usedWidth = this.isInk ? inkedWidth(data, width) : 1;
  }

  // The width and height of an image whose longer side is `side`.
  sizeAt(side) {
    return [this.width, this.height].map((length) => Math.ceil((side * length) / Math.max(this.width, this.height)));
  }

  // The room that it takes among others.
  roomAt(side) {
    const [width, height] = this.sizeAt(side);
    return this.isInk ? [Math.ceil(width * this.usedWidth), height + 1] : [width + PHOTO_GAP, height + PHOTO_GAP];
  }

  remembered(key, make) {
    if (!this.stamps.has(key)) {
      if (this.stamps.size > MOST_STAMPS) this.stamps.clear();
      this.stamps.set(key, make());
    }
    return this.stamps.get(key);
  }

  // A new canvas with one image of the sheet.
  cut(tile, side, options) {
    const { width, height, columns } = this;
    const size = this.sizeAt(side);
    const pen = Object.assign(blank(...size, options), { imageSmoothingQuality: "high" });
    pen.drawImage(this.sheet, (tile % columns) * width, Math.floor(tile / columns) * height, width, height, 0, 0, ...size);
    return pen.canvas;
  }

  photo(tile, side) {
    return this.remembered(`${tile} ${side}`, () => this.cut(tile, side));
  }

  // The strokes alone, in a colour.
  ink(tile, side, colour) {
    return this.remembered(`${tile} ${side} ${colour}`, () => {
      const strokes = this.remembered(`${tile} ${side} strokes`, () => this.strokes(tile, side));
      const pen = blank(strokes.width, strokes.height);
      pen.putImageData(strokes, 0, 0);
      Object.assign(pen, { globalCompositeOperation: "source-in", fillStyle: colour }).fillRect(0, 0, strokes.width, strokes.height);
      return pen.canvas;
    });
  }

  strokes(tile, side) {
    const canvas = this.cut(tile, side, { willReadFrequently: true });
    const image = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    for (let at = 0; at < image.data.length; at += 4) {
      image.data[at + 3] = 255 * clamp((1 - image.data[at] / 255 - BARE) / (INKED - BARE), 0, 1);
    }
    return image;
  }
}

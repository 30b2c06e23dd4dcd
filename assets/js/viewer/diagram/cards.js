// Draws single examples as one side sees them: as images, as points in a plane, or as rows of bars.
// See gdssl_core/figures/viewer/cards.py.

import { element, hasChanged } from "../../common/elements.js";
import { GREY } from "../marks.js";
import { drawStroke } from "./stroke.js";

// In pixels. From this height on, a row's bars lie down, and have their columns' names.
const NAMED_FROM = 80;
const NAMED_COLUMNS = 6;

export class Cards {
  // Rises whenever what has been drawn is out of date.
  version = 0;

  constructor(onLoad) {
    this.onLoad = onLoad;
  }

  // `pictures` are the panel's, whose sheet has an image for every row unless the cards bring their own.
  update(spec, pictures) {
    const sheet = spec.sheet ?? pictures;
    if (sheet?.url !== this.sheet?.url) {
      this.pixels = null;
      this.image = sheet && element("img", { src: sheet.url, load: ({ target }) => target === this.image && this.readSheet() });
      this.version++;
    }
    Object.assign(this, { spec, sheet, width: spec.values.length / spec.rows.length });
    this.places = new Map(Array.from(spec.rows, (row, at) => [row, at]));
    this.kind = sheet ? "image" : spec.backdrop ? "plane" : "row";
  }

  // Drawing from the image itself can decode it anew for every tile.
  readSheet() {
    const { naturalWidth: width, naturalHeight: height } = this.image;
    this.pixels = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    this.pixels.drawImage(this.image, 0, 0);
    this.onLoad();
  }

  valuesAt(place) {
    return this.spec.values.subarray(place * this.width, (place + 1) * this.width);
  }

  valuesOf(row) {
    return this.valuesAt(this.places.get(row));
  }

  // Notes a canvas's size whenever CSS changes it. Asking for it on each frame would lay the page out.
  watch(canvas, onResize) {
    new ResizeObserver(() => {
      canvas.knownSize = [canvas.clientWidth, canvas.clientHeight];
      onResize();
    }).observe(canvas);
  }

  // Draws a row on a canvas that CSS has sized, unless it is there already. A null row leaves the canvas empty.
  // `written` is the share of a pen's path that is drawn.
  draw(canvas, row, { size = canvas.knownSize ?? [canvas.clientWidth, canvas.clientHeight], written = 1 } = {}) {
    const values = row === null ? [] : [...this.valuesOf(row)];
    if (!hasChanged(canvas, [this.version, row, size, values, this.kind === "image" && this.width && written])) return;
    Object.assign(canvas, { width: size[0] * devicePixelRatio, height: size[1] * devicePixelRatio });
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    if (row !== null) this.paint(pen, row, ...size, written);
  }

  paint(pen, row, width, height, written = 1) {
    const values = this.valuesOf(row);
    if (this.kind === "plane") this.paintPlane(pen, width, height, values);
    else if (this.kind === "row") this.paintBars(pen, width, height, values);
    else if (values.length) drawStroke(pen, values, written, width);
    else this.paintImage(pen, row, width, height);
  }

  paintImage(pen, row, across, down) {
    if (!this.pixels) return;
    const { width, height, columns } = this.sheet;
    const tile = this.spec.sheet ? this.places.get(row) : row;
    // Cut out first, or smoothing would mix in the sheet's neighbouring images.
    const alone = new OffscreenCanvas(width, height);
    alone.getContext("2d").putImageData(this.pixels.getImageData((tile % columns) * width, Math.floor(tile / columns) * height, width, height), 0, 0);
    const scale = Math.min(across / width, down / height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(alone, (across - scale * width) / 2, (down - scale * height) / 2, scale * width, scale * height);
  }

  // Where a point stands in a plane of this size.
  static inPlane([x, y], width, height) {
    return [width * (0.08 + 0.84 * x), height * (0.92 - 0.84 * y)];
  }

  paintPlane(pen, width, height, values) {
    Object.assign(pen, { fillStyle: GREY, globalAlpha: 0.45 });
    for (let place = 0; place < this.spec.backdrop; place++) {
      const [x, y] = Cards.inPlane(this.valuesAt(place), width, height);
      pen.fillRect(x - 1, y - 1, 2, 2);
    }
    if (!values) return;
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#000", lineWidth: 2.5, globalAlpha: 1 });
    pen.arc(...Cards.inPlane(values, width, height), Math.max(3, width / 20), 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }

  paintBars(pen, width, height, values) {
    if (height < NAMED_FROM) {
      const step = (width - 4) / values.length;
      pen.fillStyle = GREY;
      return values.forEach((value, at) => pen.fillRect(2 + at * step + 1, height - 2, step - 2, -1 - value * (height - 5)));
    }
    const shown = values.subarray(0, NAMED_COLUMNS);
    const [step, { color, fontFamily }] = [Math.min(22, (height - 4) / shown.length), getComputedStyle(pen.canvas)];
    Object.assign(pen, { font: `${Math.min(13, step - 3)}px ${fontFamily}`, textBaseline: "middle" });
    shown.forEach((value, at) => {
      pen.fillStyle = `${GREY}66`;
      pen.fillRect(2, 3 + at * step, 2 + value * (width - 6), step - 2);
      pen.fillStyle = color;
      pen.fillText(this.spec.columns[at] ?? "", 5, 2.5 + (at + 0.5) * step);
    });
  }
}

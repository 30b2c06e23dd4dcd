// How a point looks: a shape and a colour for each class, drawn once and then stamped.

import { element } from "./elements.js";
import { NO_CLASS } from "./numbers.js";

export const CROSSING_COLOUR = "#e8235a";
const GREY = "#8a8f98";

function ring(corners, radius, turn = 0) {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    return [radius(i) * Math.sin(angle), -radius(i) * Math.cos(angle)];
  });
}

const PLUS = [[0.45, 1.25], [0.45, 0.45], [1.25, 0.45]];

// The names are Plotly's, so that a class has the same mark in every chart.
const OUTLINES = {
  circle: ring(20, () => 1),
  square: ring(4, () => 1.25, 0.5),
  "triangle-up": ring(3, () => 1.4),
  diamond: ring(4, () => 1.3),
  cross: [
    ...PLUS,
    ...PLUS.map(([x, y]) => [y, -x]),
    ...PLUS.map(([x, y]) => [-x, -y]),
    ...PLUS.map(([x, y]) => [-y, x]),
  ],
  "triangle-down": ring(3, () => 1.4, 0.5),
  star: ring(10, (i) => (i % 2 ? 0.65 : 1.5)),
  hourglass: [[-1.1, -1.1], [1.1, -1.1], [-1.1, 1.1], [1.1, 1.1]],
  "triangle-right": ring(3, () => 1.4, 0.75),
  bowtie: [[-1.1, -1.1], [-1.1, 1.1], [1.1, -1.1], [1.1, 1.1]],
};

export class Marks {
  constructor(spec, ink) {
    this.palette = spec.palette;
    this.tooMany = spec.classNames.length > spec.palette.length;
    this.ink = ink;
    this.stamps = new Map();
  }

  suits(spec, ink) {
    return ink === this.ink && this.tooMany === spec.classNames.length > spec.palette.length;
  }

  // With more classes than colours, all share one look, and the highlighted class gets another.
  look(code, highlighted) {
    if (code === NO_CLASS) return "none";
    if (!this.tooMany) return code;
    return code === highlighted ? 1 : 0;
  }

  // `look` is a place in the palette, "none" or "wrong". The radius is in device pixels.
  stamp(look, radius, outlined = false) {
    const key = `${look} ${radius} ${outlined}`;
    if (!this.stamps.has(key)) this.stamps.set(key, this.draw(look, radius, outlined));
    return this.stamps.get(key);
  }

  draw(look, radius, outlined) {
    const half = Math.ceil(radius * 1.9);
    const canvas = element("canvas", { width: 2 * half, height: 2 * half, "aria-hidden": "true" });
    const pen = canvas.getContext("2d");
    pen.setTransform(radius, 0, 0, radius, half, half);
    pen.lineJoin = "round";
    if (look === "wrong") {
      Object.assign(pen, { strokeStyle: this.ink, lineWidth: 0.5 });
      pen.stroke(new Path2D("M-.9-.9.9.9M-.9.9.9-.9"));
    } else if (look === "none") {
      Object.assign(pen, { strokeStyle: GREY, lineWidth: 0.35 });
      pen.arc(0, 0, 0.7, 0, 2 * Math.PI);
      pen.stroke();
    } else {
      for (const corner of OUTLINES[this.palette[look].shape]) pen.lineTo(...corner);
      pen.closePath();
      Object.assign(pen, { fillStyle: this.palette[look].colour, strokeStyle: this.ink, lineWidth: 0.3 });
      pen.fill();
      if (outlined) pen.stroke();
    }
    return canvas;
  }

  icon(look, outlined = false) {
    const canvas = this.draw(look, 12, outlined);
    canvas.className = "icon";
    return canvas;
  }
}

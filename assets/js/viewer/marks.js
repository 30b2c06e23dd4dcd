// How a point looks: a shape and a colour for each class, drawn once and then stamped.

import { element } from "../common/elements.js";
import { NO_CLASS } from "./numbers.js";

export const CROSSING_COLOUR = "#e8235a";
export const GREY = "#8a8f98";

// Beside images, shapes would be too small to tell apart.
const hasOnlyImages = ({ panels = [] }) => panels.length > 0 && panels.every(({ pictures }) => pictures);

export class Marks {
  constructor(spec, ink, onPaper = false) {
    this.iconRadius = onPaper ? 24 : 12;
    this.palette = spec.palette;
    this.tooMany = spec.classNames.length > spec.palette.length;
    this.isRound = hasOnlyImages(spec);
    this.ink = ink;
    this.stamps = new Map();
  }

  suits(spec, ink) {
    return ink === this.ink && this.isRound === hasOnlyImages(spec) && this.tooMany === spec.classNames.length > spec.palette.length;
  }

  // With more classes than colours, all share one look, and the highlighted class gets another.
  look(code, highlighted) {
    if (code === NO_CLASS) return "none";
    if (!this.tooMany) return code;
    return code === highlighted ? 1 : 0;
  }

  // `look` is a place in the palette, "none", "wrong", "wrong on a photo", "given", "copy" or "ring". The radius is in device pixels.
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
    } else if (look === "wrong on a photo") {
      Object.assign(pen, { strokeStyle: "#000", fillStyle: "#fff", lineWidth: 0.5 });
      pen.arc(0, 0, 1.5, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke(new Path2D("M-.8-.8.8.8M-.8.8.8-.8"));
    } else if (look === "copy") {
      Object.assign(pen, { strokeStyle: GREY, fillStyle: "#fff", lineWidth: 0.55 });
      pen.arc(0, 0, 0.9, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    } else if (look === "none" || look === "ring") {
      Object.assign(pen, { strokeStyle: look === "ring" ? this.ink : GREY, lineWidth: 0.35 });
      pen.arc(0, 0, look === "ring" ? 1.5 : 0.7, 0, 2 * Math.PI);
      pen.stroke();
    } else {
      const { outline, colour } = this.palette[look] ?? { ...this.palette[0], colour: "#8a8f9866" };
      if (!this.isRound) for (const corner of outline) pen.lineTo(...corner);
      else if (outlined) pen.roundRect(-1.4, -1.4, 2.8, 2.8, 0.5);
      else pen.arc(0, 0, 1, 0, 2 * Math.PI);
      pen.closePath();
      Object.assign(pen, { fillStyle: colour, strokeStyle: this.ink, lineWidth: 0.3 });
      pen.fill();
      if (outlined) pen.stroke();
    }
    return canvas;
  }

  icon(look, outlined = false) {
    const canvas = this.draw(look, this.iconRadius, outlined);
    canvas.className = "icon";
    return canvas;
  }
}

// Zoom and pan: from a panel's data coordinates to its canvas, in CSS pixels.

import { clamp } from "./numbers.js";

const MARGIN = 12;
const MAX_ZOOM = 60;

export class Camera {
  constructor() {
    this.width = this.height = 1;
    this.reset();
  }

  reset() {
    this.zoom = 1;
    this.shift = [0, 0];
  }

  // `box` is [left, bottom, right, top]. Both axes keep one scale, so distances stay true.
  project(x, y, [left, bottom, right, top]) {
    const scale =
      this.zoom *
      Math.min((this.width - 2 * MARGIN) / (right - left), (this.height - 2 * MARGIN) / (top - bottom));
    return [
      this.width / 2 + this.shift[0] + scale * (x - (left + right) / 2),
      this.height / 2 + this.shift[1] - scale * (y - (bottom + top) / 2),
    ];
  }

  pan(dx, dy) {
    this.shift = [this.shift[0] + dx, this.shift[1] + dy];
  }

  zoomAt(factor, x = this.width / 2, y = this.height / 2) {
    const applied = clamp(this.zoom * factor, 1, MAX_ZOOM) / this.zoom;
    const anchor = [x - this.width / 2, y - this.height / 2];
    this.shift = this.shift.map((shift, axis) => anchor[axis] + (shift - anchor[axis]) * applied);
    this.zoom *= applied;
    if (this.zoom <= 1) this.reset();
  }
}

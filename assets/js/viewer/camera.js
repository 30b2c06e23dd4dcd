// Zoom and pan: from a panel's data coordinates to its canvas, in CSS pixels.

import { clamp } from "./numbers.js";

const MARGIN = 20;
const MAX_STRETCH = 4;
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

  // `box` is [left, bottom, right, top]. It is stretched to fill the canvas, within a limit,
  // unless `toTheEdges` asks that it cover the canvas exactly, as decision regions must.
  project(x, y, [left, bottom, right, top]) {
    const margin = this.toTheEdges ? 0 : MARGIN;
    const fitting = [(this.width - 2 * margin) / (right - left), (this.height - 2 * margin) / (top - bottom)];
    const most = this.toTheEdges ? Infinity : MAX_STRETCH * Math.min(...fitting);
    const [across, up] = fitting.map((scale) => this.zoom * Math.min(scale, most));
    return [
      this.width / 2 + this.shift[0] + across * (x - (left + right) / 2),
      this.height / 2 + this.shift[1] - up * (y - (bottom + top) / 2),
    ];
  }

  // The data coordinates of a place on the canvas.
  locate(x, y, box) {
    const [[left, bottom], [right, top]] = [this.project(0, 0, box), this.project(1, 1, box)];
    return [(x - left) / (right - left), (y - bottom) / (top - bottom)];
  }

  pan(dx, dy) {
    this.shift = [this.shift[0] + dx, this.shift[1] + dy];
  }

  // The zoom, and the data coordinates of the canvas's centre.
  view(box) {
    return [this.zoom, ...this.locate(this.width / 2, this.height / 2, box)];
  }

  setView([zoom, ...centre], box) {
    this.zoom = clamp(zoom, 1, MAX_ZOOM);
    const [x, y] = this.project(...centre, box);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  zoomAt(factor, x = this.width / 2, y = this.height / 2) {
    const applied = clamp(this.zoom * factor, 1, MAX_ZOOM) / this.zoom;
    const anchor = [x - this.width / 2, y - this.height / 2];
    this.shift = this.shift.map((shift, axis) => anchor[axis] + (shift - anchor[axis]) * applied);
    this.zoom *= applied;
    if (this.zoom <= 1) this.reset();
  }
}

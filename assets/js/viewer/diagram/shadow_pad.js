// A test photo whose shadow follows the pointer or the arrow keys.

import { element } from "../../common/elements.js";
import { SIDE, relighting } from "../../solver/photos.js";
import { DIRECTIONS } from "../gestures.js";
import { clamp } from "../numbers.js";

// As in training, the shadow's edge stays this near to the middle. The photo runs from -1 to 1.
const FURTHEST_OFFSET = 0.6;
// The handle lies in the shadow, between these distances from the middle.
const [NEAREST, FURTHEST] = [0.15, 0.85];
const KEY_STEP = 0.25;

function handleOf({ angle, offset }) {
  const distance = NEAREST + ((FURTHEST - NEAREST) * (offset + FURTHEST_OFFSET)) / (2 * FURTHEST_OFFSET);
  return [distance * Math.cos(angle), distance * Math.sin(angle)];
}

function shadowAt([x, y]) {
  const share = (clamp(Math.hypot(x, y), NEAREST, FURTHEST) - NEAREST) / (FURTHEST - NEAREST);
  return { angle: Math.atan2(y, x), offset: FURTHEST_OFFSET * (2 * share - 1) };
}

export class ShadowPad {
  // `onFeatures` gets the photo's pixels after each move.
  constructor(onFeatures) {
    this.onFeatures = onFeatures;
    this.canvas = element("canvas", { width: 8 * SIDE, height: 8 * SIDE });
    this.pixels = new OffscreenCanvas(SIDE, SIDE);
    this.handle = element("span", { class: "handle", "aria-hidden": "true" });
    const follow = ({ clientX, clientY }) => {
      const { x, y, width, height } = this.node.getBoundingClientRect();
      this.move(shadowAt([(2 * (clientX - x)) / width - 1, (2 * (clientY - y)) / height - 1]));
    };
    const events = {
      pointerdown: (event) => {
        this.node.setPointerCapture(event.pointerId);
        follow(event);
      },
      pointermove: (event) => this.node.hasPointerCapture(event.pointerId) && follow(event),
      keydown: (event) => {
        if (!(event.key in DIRECTIONS)) return;
        event.preventDefault();
        this.move(shadowAt(this.place.map((at, axis) => at + KEY_STEP * DIRECTIONS[event.key][axis])));
      },
    };
    const access = { tabindex: 0, role: "application", "aria-label": "A test photo. Arrow keys move its shadow." };
    this.node = element("div", { class: "shadow-pad", ...access, ...events }, this.canvas, this.handle);
  }

  show(taken) {
    this.photoUnder = relighting(taken);
    this.paint(taken.light, taken.photo);
  }

  move(shadow) {
    const photo = this.photoUnder(shadow);
    this.paint(shadow, photo);
    this.onFeatures(photo);
  }

  paint(shadow, photo) {
    const image = new ImageData(SIDE, SIDE);
    photo.forEach((light, pixel) => image.data.set([255 * light, 255 * light, 255 * light, 255], 4 * pixel));
    this.pixels.getContext("2d").putImageData(image, 0, 0);
    const pen = this.canvas.getContext("2d");
    pen.imageSmoothingQuality = "high";
    pen.drawImage(this.pixels, 0, 0, this.canvas.width, this.canvas.height);
    this.place = handleOf(shadow);
    Object.assign(this.handle.style, { left: `${50 + 50 * this.place[0]}%`, top: `${50 + 50 * this.place[1]}%` });
  }
}

// A square on which a visitor writes a digit. Its style is in pen_pad.css.
import { button, element } from "../../common/elements.js";
import { inkFeatures } from "../../solver/ink.js";

// A share of the pad's side.
const LINE_WIDTH = 0.06;

export class PenPad {
  // `onFeatures` gets the learner's features of the writing, or null once it is cleared.
  constructor(onFeatures) {
    // A point is [x, y] in shares of the side, with y upwards.
    Object.assign(this, { onFeatures, strokes: [], pointer: null, paintExample: null });
    this.canvas = element("canvas", {
      role: "img",
      "aria-label": "Write a digit here with a mouse, a pen or a finger",
      pointerdown: (event) => this.press(event),
      pointermove: (event) => event.pointerId === this.pointer && this.write(event),
      lostpointercapture: (event) => event.pointerId === this.pointer && (this.pointer = null),
    });
    this.clearButton = button("Clear", "Clear the digit", () => this.clear());
    this.node = element("div", { class: "pen-pad" }, this.canvas, this.clearButton);
    new ResizeObserver(() => this.paint()).observe(this.canvas);
    this.paint();
  }

  // `paintExample(pen, size)` draws what stands on the pad while nothing is written there.
  show(paintExample) {
    Object.assign(this, { paintExample, strokes: [], pointer: null });
    this.paint();
  }

  clear() {
    this.show(this.paintExample);
    this.onFeatures(null);
  }

  press(event) {
    // A second finger, or a resting palm, does not write.
    if (event.button || this.pointer !== null) return;
    this.pointer = event.pointerId;
    this.canvas.setPointerCapture(event.pointerId);
    this.strokes.push([]);
    this.write(event);
  }

  write(event) {
    const { left, bottom, width } = this.canvas.getBoundingClientRect();
    // A quick hand passes several points between two frames.
    const passed = event.getCoalescedEvents?.() ?? [];
    for (const { clientX, clientY } of passed.length ? passed : [event]) {
      this.strokes.at(-1).push([(clientX - left) / width, (bottom - clientY) / width]);
    }
    this.paint();
    this.onFeatures(inkFeatures(this.strokes));
  }

  paint() {
    this.clearButton.hidden = !this.strokes.length;
    const size = Math.round(this.canvas.clientWidth * devicePixelRatio);
    if (!size) return;
    // Setting the size also wipes the canvas, and whatever an example set on its pen.
    this.canvas.width = this.canvas.height = size;
    const pen = this.canvas.getContext("2d");
    if (this.strokes.length) this.paintWriting(pen, size);
    else this.paintExample?.(pen, size);
  }

  paintWriting(pen, size) {
    Object.assign(pen, { strokeStyle: "#111", lineWidth: size * LINE_WIDTH, lineCap: "round", lineJoin: "round" });
    for (const stroke of this.strokes) {
      pen.beginPath();
      // The first point is given twice, so that a tap leaves a dot.
      for (const [x, y] of [stroke[0], ...stroke]) pen.lineTo(size * x, size * (1 - y));
      pen.stroke();
    }
  }
}

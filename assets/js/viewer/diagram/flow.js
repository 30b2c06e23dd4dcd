// Drawn over the lanes: the followed example's way through both graphs, and the soft labels as they pass down.

import { element } from "../../common/elements.js";
import { NO_CLASS } from "../numbers.js";
import { descent } from "./graph_colours.js";

const MOST_FALLING = 350;
const [HEAD, CLEARANCE] = [8, 20];

// A curve that leaves and arrives level, with a head at its end.
function arrow(pen, [fromX, fromY], [toX, toY]) {
  if (toX - fromX < 2 * HEAD) return;
  const middle = (fromX + toX) / 2;
  pen.beginPath();
  pen.moveTo(fromX, fromY);
  pen.bezierCurveTo(middle, fromY, middle, toY, toX - HEAD, toY);
  pen.stroke();
  pen.fill(new Path2D(`M${toX} ${toY}l${-HEAD - 2} ${-HEAD * 0.7}v${HEAD * 1.4}z`));
}

export class Flow {
  canvas = element("canvas", { class: "flow", "aria-hidden": "true" });

  constructor(diagram) {
    this.diagram = diagram;
    new ResizeObserver(() => diagram.spec && diagram.repaint()).observe(this.canvas);
  }

  paint() {
    const { canvas, diagram } = this;
    const whole = canvas.getBoundingClientRect();
    if (!whole.width) return;
    const [width, height] = [whole.width, whole.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    const boxOf = (node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return new DOMRect(x - whole.x, y - whole.y, width, height);
    };
    const stages = diagram.panels.map(({ stage }) => boxOf(stage));
    const placeOf = (side, point) => {
      const [x, y] = diagram.panels[side].screen[point] ?? [0, 0];
      return [stages[side].x + x, stages[side].y + y];
    };
    diagram.lanes.ends.forEach((ends, side) => {
      const [[card, scores], [x, y], stage] = [ends.map(boxOf), placeOf(side, diagram.spec.selected), stages[side]];
      const isInSight = x > stage.left && x < stage.right && y > stage.top && y < stage.bottom;
      // On a phone the parts stand above each other.
      if (!isInSight || card.right > stage.left) return;
      const { accent } = diagram.spec.panels[side];
      Object.assign(pen, { strokeStyle: accent, fillStyle: accent, lineWidth: 2, globalAlpha: 0.85 });
      arrow(pen, [card.right + 3, card.y + card.height / 2], [x - CLEARANCE, y]);
      arrow(pen, [x + CLEARANCE, y], [scores.left - 4, scores.y + scores.height / 2]);
    });
    this.paintFalling(pen, placeOf);
  }

  paintFalling(pen, placeOf) {
    const { diagram } = this;
    const [{ teach }, { answers }] = [diagram.timeline.progress, diagram.spec.panels[0]];
    if (teach === 0 || teach === 1) return;
    pen.globalAlpha = 0.9;
    for (let point = 0; point < answers.length; point += Math.ceil(answers.length / MOST_FALLING)) {
      const share = descent(point, teach);
      if (share === 0 || share === 1 || answers[point] === NO_CLASS) continue;
      const [[fromX, fromY], [toX, toY]] = [placeOf(0, point), placeOf(1, point)];
      pen.fillStyle = diagram.colourOf(answers[point]);
      pen.beginPath();
      pen.arc(fromX + (toX - fromX) * share ** 2, fromY + (toY - fromY) * share, 3.5, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

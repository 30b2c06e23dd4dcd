// A small chart of values by frame. It lives here, not in Plotly, so that it follows the player.

import { element, svgElement } from "./elements.js";

const LOWEST_ON_LOG_AXIS = 1e-3;

// Rounds as Python does, so that a reading agrees with the text beside it.
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0, roundingMode: "halfEven" });

export function formatValue(value, kind) {
  if (value === null) return "unknown";
  if (kind === "share") return `${WHOLE.format(100 * value)}%`;
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(2)));
}

export function axisRange({ kind, series }) {
  const values = series.flatMap((line) => line.values).filter((value) => value !== null);
  if (kind === "share") return [Math.floor(10 * Math.min(0.8, ...values)) / 10, 1];
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  return kind === "log" ? [LOWEST_ON_LOG_AXIS, Math.max(1, high)] : [low, high > low ? high : low + 1];
}

export class Curve {
  constructor(spec, steps, unit, tall) {
    const [width, height] = tall ? [320, 150] : [440, 86];
    const plot = { left: 40, right: width - 8, top: 7, bottom: height - 19 };
    this.spec = spec;
    const [low, high] = axisRange(spec);
    const warp = spec.kind === "log" ? (value) => Math.log(Math.max(value, low)) : (value) => value;
    const y = (value) =>
      plot.bottom - ((warp(value) - warp(low)) / (warp(high) - warp(low))) * (plot.bottom - plot.top);
    this.x = (frame) => plot.left + (frame / Math.max(1, steps.length - 1)) * (plot.right - plot.left);
    const label = (x, top, anchor, text) => svgElement("text", { x, y: top, "text-anchor": anchor }, text);
    const ticks = new Set([0, 0.25, 0.5, 0.75, 1].map((share) => Math.round(share * (steps.length - 1))));
    const lines = spec.series.map(({ values, colour }) => {
      const known = values.flatMap((value, frame) => (value === null ? [] : `${this.x(frame)},${y(value)}`));
      return svgElement("polyline", { points: known.join(" "), stroke: colour });
    });
    this.cursor = svgElement("line", { class: "cursor", y1: plot.top, y2: plot.bottom });
    this.readings = spec.series.map(() => element("b"));
    this.chart = svgElement(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${spec.title}, by ${unit}` },
      ...[low, high].flatMap((value) => [
        svgElement("line", { class: "rule", x1: plot.left, x2: plot.right, y1: y(value), y2: y(value) }),
        label(plot.left - 5, y(value) + 4, "end", formatValue(value, spec.kind)),
      ]),
      ...[...ticks].map((frame) =>
        label(this.x(frame), height - 3, frame < steps.length - 1 ? "middle" : "end", frame ? steps[frame] : `${unit} ${steps[0]}`),
      ),
      ...lines,
      this.cursor,
    );
    const keys = spec.series.map(({ name, colour }, line) =>
      element("span", {}, element("i", { class: "line", style: `--colour:${colour}` }), `${name} `, this.readings[line]),
    );
    this.caption = element("div", { class: "keys" }, element("span", {}, spec.title), ...keys);
    this.node = element("div", { class: "curve" }, this.caption, this.chart);
  }

  show(position) {
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, this.x(position));
    this.spec.series.forEach(({ values }, line) => {
      this.readings[line].textContent = formatValue(values[Math.round(position)], this.spec.kind);
    });
  }
}

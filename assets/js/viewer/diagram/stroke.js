// A pen's path, as far as it has been written. It looks like the pictures of datasets/pen_paths.py.
import { range } from "../../solver/arrays.js";
import { centred } from "../../solver/ink.js";
import { between } from "./motion.js";

// Shares of the picture's side.
const MARGIN = 0.13, LINE_WIDTH = 0.085, START_RADIUS = 0.09, TIP_RADIUS = 0.065;
// At the start, in the middle and at the end.
const COLOURS = [[245, 150, 0], [200, 50, 90], [50, 20, 110]];

// The value that lies this share of the way along evenly spaced stops.
function along(stops, share) {
  const place = share * (stops.length - 1);
  const before = Math.min(Math.floor(place), stops.length - 2);
  return between(stops[before], stops[before + 1], place - before);
}

// Chaikin's corner cutting, which keeps both ends.
function rounded(points) {
  const cuts = points.slice(1).flatMap((to, at) => [between(points[at], to, 0.25), between(points[at], to, 0.75)]);
  return [points[0], ...cuts, points.at(-1)];
}

const colourAt = (share) => `rgb(${along(COLOURS, share).map(Math.round)})`;

function dot(pen, [x, y], radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

// `path` is [x0, y0, x1, y1, ...] at any scale, with y upwards. `share` runs from 0 to 1.
export function drawStroke(pen, path, share, size) {
  const points = range(path.length / 2).map((at) => [path[2 * at], path[2 * at + 1]]);
  const [line] = centred([rounded(rounded(points))]);
  const placed = line.map(([x, y]) => [x, -y].map((at) => size * (0.5 + (1 - 2 * MARGIN) * at)));
  const steps = placed.length - 1;
  pen.save();
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, size, size);
  dot(pen, placed[0], size * START_RADIUS, colourAt(0));
  Object.assign(pen, { lineWidth: size * LINE_WIDTH, lineCap: "round" });
  for (let step = 0; step < share * steps; step++) {
    const reached = Math.min(share, (step + 1) / steps);
    pen.strokeStyle = colourAt(reached);
    pen.beginPath();
    pen.moveTo(...placed[step]);
    pen.lineTo(...along(placed, reached));
    pen.stroke();
  }
  // The pen lifts when the digit is done.
  if (share < 1) {
    dot(pen, along(placed, share), size * TIP_RADIUS, "#222");
    dot(pen, along(placed, share), (size * TIP_RADIUS) / 2, "#fff");
  }
  pen.restore();
}

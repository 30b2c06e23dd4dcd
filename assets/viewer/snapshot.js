// Saves the viewer as it stands, with titles, curves and legend, as a PNG fit for a slide.

import { element } from "./elements.js";

const SLIDE_WIDTH = 2400;
const PADDING = 12;

function copyText(pen, text) {
  const range = document.createRange();
  const style = getComputedStyle(text.parentElement);
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  Object.assign(pen, { fillStyle: style.color, textBaseline: "middle" });
  // Word by word, so that lines break where the browser broke them.
  for (const { 0: word, index } of text.data.matchAll(/\S+/g)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    if (width) pen.fillText(word, x, y + height / 2, width);
  }
}

function copyLine(pen, shape) {
  const style = getComputedStyle(shape);
  const ends = shape.points ?? [1, 2].map((end) => ({ x: shape.getAttribute(`x${end}`), y: shape.getAttribute(`y${end}`) }));
  pen.beginPath();
  for (const { x, y } of ends) {
    const onScreen = new DOMPoint(x, y).matrixTransform(shape.getScreenCTM());
    pen.lineTo(onScreen.x, onScreen.y);
  }
  Object.assign(pen, { strokeStyle: style.stroke, lineWidth: parseFloat(style.strokeWidth) });
  pen.stroke();
}

function copyNode(pen, node) {
  if (node instanceof Text) return copyText(pen, node);
  if (!node.checkVisibility()) return;
  if (node.matches("button:not(.key), .switch, input, select, label:has(input:not(:checked))")) return;
  const { x, y, width, height } = node.getBoundingClientRect();
  if (node.matches("canvas")) {
    pen.imageSmoothingEnabled = !node.matches(".picture");
    pen.drawImage(node, x, y, width, height);
  } else if (node.matches("polyline, line")) copyLine(pen, node);
  else if (node.matches("i")) {
    const fade = pen.createLinearGradient(x, 0, x + width, 0);
    const { color } = getComputedStyle(node);
    fade.addColorStop(0, node.matches(".ramp") ? "#8882" : color);
    fade.addColorStop(1, color);
    pen.fillStyle = fade;
    pen.fillRect(x, y, width, height);
  }
  for (const child of node.childNodes) copyNode(pen, child);
}

export function saveImage(viewer) {
  const { x, y, width, height } = viewer.node.getBoundingClientRect();
  const ratio = SLIDE_WIDTH / (width + 2 * PADDING);
  const canvas = element("canvas", { width: SLIDE_WIDTH, height: Math.round((height + 2 * PADDING) * ratio) });
  const pen = canvas.getContext("2d");
  pen.fillStyle = getComputedStyle(viewer.node).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(ratio, 0, 0, ratio, (PADDING - x) * ratio, (PADDING - y) * ratio);
  for (const panel of viewer.panels) panel.paint(ratio);
  copyNode(pen, viewer.node);
  viewer.repaint();
  element("a", { href: canvas.toDataURL("image/png"), download: "gdssl-graph.png" }).click();
}

// What every saved figure shares: its size on paper, its type, its name and its download.

import { element } from "../common/elements.js";

// A figure is laid out 800 px wide and printed 17 cm wide, so its 14 px type is 8.4 pt and a PNG has 360 dpi.
export const PAPER = { width: 800, scale: 3, padding: 10, font: "Arial, Helvetica, sans-serif", textSize: 14 };
// PNG's pHYs chunk for 360 dpi, which a canvas leaves out: length, name, dots a metre across and down, unit, checksum.
const RESOLUTION = Uint8Array.from("00000009 70485973 0000375d 0000375d 01 1980465d".match(/\w\w/g), (byte) => parseInt(byte, 16));
const PNG_HEADER_BYTES = 33;
// A letter can take three of the 255 bytes that a name may have.
const LONGEST_NAME = 80;

// Only letters, digits and hyphens, which every file system takes.
export function fileName(title, extension) {
  const words = `gdssl ${title}`.toLowerCase().replaceAll("λ", "lambda").replaceAll("∞", "final").replace(/['’]/g, "");
  const letters = [...words.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")].slice(0, LONGEST_NAME);
  return `${letters.join("").replace(/-$/, "")}.${extension}`;
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  // Some browsers read the file only after they have asked where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A pen on a white sheet. It measures in the pixels of the layout.
export function blankSheet(height) {
  const { width, scale } = PAPER;
  const pen = element("canvas", { width: width * scale, height: Math.ceil(height) * scale }).getContext("2d");
  pen.scale(scale, scale);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, Math.ceil(height));
  return pen;
}

export async function pngFile({ canvas }, title) {
  const png = await new Promise((done) => canvas.toBlob(done));
  const parts = [png.slice(0, PNG_HEADER_BYTES), RESOLUTION, png.slice(PNG_HEADER_BYTES)];
  return new File(parts, fileName(title, "png"), { type: png.type });
}

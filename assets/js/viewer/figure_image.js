// A whole figure as one image, for a slide that cannot hold the figure's data.

import { element } from "../common/elements.js";
import { copyOfScreen } from "./snapshot.js";

const WIDTH = 1600;

async function imageOf(holder) {
  const saving = (holder.viewer ?? holder.chart ?? holder.board)?.saving;
  return saving ? createImageBitmap(await saving.formats.PNG()) : copyOfScreen(holder);
}

// `blocks` is a figure's node. Gives a data URL.
export async function figureImage(blocks) {
  const images = [];
  for (const holder of blocks.children) images.push(await imageOf(holder));
  const across = Math.ceil(Math.sqrt(images.length));
  const width = WIDTH / across;
  const heightOf = (image) => (width * image.height) / image.width;
  const rowHeight = Math.max(...images.map(heightOf));
  const canvas = element("canvas", { width: WIDTH, height: Math.ceil(rowHeight * Math.ceil(images.length / across)) });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  images.forEach((image, at) => {
    const top = rowHeight * Math.floor(at / across) + (rowHeight - heightOf(image)) / 2;
    pen.drawImage(image, width * (at % across), top, width, heightOf(image));
  });
  return canvas.toDataURL();
}

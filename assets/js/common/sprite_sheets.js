// Gives the pictures in a data pack a short address, which costs nothing to pass on each frame of a drag.
// See gdssl_core/browser/data_packs.py.

const BITMAP_HEADER = 54;

// The images side by side as a BMP file. A canvas could draw them too, but some browsers will not let it be read.
function bitmap(pixels, count, { width, height, columns }) {
  const [across, down] = [columns * width, Math.ceil(count / columns) * height];
  const [lineBytes, channels] = [4 * Math.ceil((3 * across) / 4), pixels.length / (count * width * height)];
  const bytes = new Uint8Array(BITMAP_HEADER + lineBytes * down).fill(255, BITMAP_HEADER);
  bytes.set(new TextEncoder().encode("BM"));
  // The file's size, nothing, where its pixels start, the rest of the header's size, the image's, and 1 plane of 24 bits.
  const header = [bytes.length, 0, BITMAP_HEADER, 40, across, down, 1 + (24 << 16)];
  header.forEach((value, at) => new DataView(bytes.buffer).setInt32(2 + 4 * at, value, true));
  for (let image = 0, from = 0; image < count; image++) {
    for (let line = 0; line < height; line++) {
      // Lines run from the bottom up, and a pixel is blue, green, red.
      const fromBottom = down - 1 - (Math.floor(image / columns) * height + line);
      let to = BITMAP_HEADER + fromBottom * lineBytes + 3 * (image % columns) * width;
      for (const end = to + 3 * width; to < end; from += channels)
        for (let colour = 2; colour >= 0; colour--) bytes[to++] = pixels[from + (colour % channels)];
    }
  }
  return new Blob([bytes], { type: "image/bmp" });
}

function fromDataUrl(url) {
  const [, type, base64] = url.split(/^data:|;base64,/);
  return new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type });
}

// It takes any of the solver's files, and changes it in place, so that all workers get the same addresses.
export function addSpriteSheets({ teacher, learner, truth }) {
  for (const { pictures, pixels } of [teacher, learner].filter((view) => view?.pictures)) {
    if (pictures.url?.startsWith("blob:")) continue;
    pictures.url = URL.createObjectURL(pixels ? bitmap(pixels, truth.length, pictures) : fromDataUrl(pictures.url));
  }
}

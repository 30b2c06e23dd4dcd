// Draws points as their images. Ink takes its class's colour, and a photo gets a frame in it.

import { focusSide, ringRadius } from "./image_choice.js";
import { GREY } from "./marks.js";
import { ABSENT, NO_CLASS, clamp } from "./numbers.js";

const FAINTEST = 0.3;

// The pen measures in device pixels.
export class ImagePainter {
  constructor(pen, ratio, screen, scene) {
    Object.assign(this, { pen, ratio, screen, scene, thumbnails: scene.images.thumbnails });
  }

  colourOf(code) {
    const { marks, highlighted } = this.scene;
    return code < 0 ? GREY : marks.palette[marks.look(code, highlighted)].colour;
  }

  paint({ point, side, opacity = 1, shift = [0, 0], isRinged = false }) {
    const { pen, ratio, scene, thumbnails } = this;
    if (scene.answers[point] === ABSENT) return;
    const pixels = Math.round(side * ratio);
    const [width, height] = thumbnails.sizeAt(pixels);
    const [x, y] = [width, height].map((length, axis) => Math.round((this.screen[point][axis] + shift[axis]) * ratio - length / 2));
    if (x + width < 0 || y + height < 0 || x > pen.canvas.width || y > pen.canvas.height) return;
    const isGiven = scene.labels[point] !== NO_CLASS;
    const code = isGiven ? scene.labels[point] : scene.answers[point];
    const image = { tile: scene.images.tiles[point], pixels, x, y, width, height, colour: this.colourOf(code) };
    const alpha = scene.highlighted === null || code === scene.highlighted ? opacity : 0.15 * opacity;
    const strength = code === NO_CLASS ? 0 : clamp(scene.strengths?.[point] ?? 1, 0, 1);
    pen.globalAlpha = alpha;
    if (isGiven) return this.paintGiven(image);
    if (thumbnails.isInk) this.paintInk(image, alpha, strength);
    else this.paintPhoto(image, alpha, strength);
    pen.globalAlpha = alpha;
    if (scene.isWrong(point) && !isRinged) this.paintCross([x + width - pixels / 8, y + pixels / 8], pixels);
  }

  // Grey turns to the class's colour as the answer grows strong, so a faint answer can still be read.
  paintInk({ tile, pixels, x, y, colour }, alpha, strength) {
    const { pen, thumbnails } = this;
    if (strength < 1) {
      pen.globalAlpha = 0.55 * alpha * (1 - strength);
      pen.drawImage(thumbnails.ink(tile, pixels, GREY), x, y);
    }
    if (colour === GREY) return;
    pen.globalAlpha = alpha * (FAINTEST + (1 - FAINTEST) * strength);
    pen.drawImage(thumbnails.ink(tile, pixels, colour), x, y);
  }

  paintPhoto({ tile, pixels, x, y, width, height, colour }, alpha, strength) {
    const { pen } = this;
    pen.drawImage(this.thumbnails.photo(tile, pixels), x, y);
    if (colour === GREY) return;
    const frame = Math.max(1, Math.round(pixels / 12));
    Object.assign(pen, { globalAlpha: alpha * (FAINTEST + (1 - FAINTEST) * strength), strokeStyle: colour, lineWidth: frame });
    pen.strokeRect(x + frame / 2, y + frame / 2, width - frame, height - frame);
  }

  // A solid, outlined tile. The chosen point has a round ring instead.
  paintGiven({ tile, pixels, x, y, width, height, colour }) {
    const { pen, thumbnails } = this;
    // Ink has margins of its own, so the tile need hardly be larger.
    const rim = Math.round(thumbnails.isInk ? Math.max(1, pixels / 20) : Math.max(2 * this.ratio, pixels / 9));
    Object.assign(pen, { fillStyle: colour, strokeStyle: this.scene.marks.ink, lineWidth: Math.max(this.ratio, pixels / 14) });
    pen.beginPath();
    pen.roundRect(x - rim, y - rim, width + 2 * rim, height + 2 * rim, pixels / 6);
    pen.fill();
    const inner = thumbnails.isInk ? thumbnails.ink(tile, Math.round(0.85 * pixels), "#fff") : thumbnails.photo(tile, pixels);
    pen.drawImage(inner, x + Math.round((width - inner.width) / 2), y + Math.round((height - inner.height) / 2));
    pen.stroke();
  }

  paintCross([x, y], pixels) {
    const radius = Math.round(Math.max(3 * this.ratio, pixels / 8));
    const cross = this.scene.marks.stamp(this.thumbnails.isInk ? "wrong" : "wrong on a photo", radius);
    this.pen.drawImage(cross, Math.round(x - cross.width / 2), Math.round(y - cross.height / 2));
  }

  paintInClearing(point) {
    const { pen, ratio, scene: { images: { side } } } = this;
    const [width, height] = this.thumbnails.roomAt(side * ratio);
    pen.clearRect(this.screen[point][0] * ratio - width / 2, this.screen[point][1] * ratio - height / 2, width, height);
    this.paint({ point, side });
  }

  // Enlarged, in a clearing with a ring around it.
  paintFocus(point) {
    const { pen, ratio, scene } = this;
    const { side } = scene.images;
    const ring = new Path2D();
    ring.arc(...this.screen[point].map((at) => at * ratio), ringRadius(side) * ratio, 0, 2 * Math.PI);
    pen.save();
    pen.clip(ring);
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    this.paint({ point, side: focusSide(side), isRinged: true });
    pen.restore();
    Object.assign(pen, { globalAlpha: 1, strokeStyle: scene.marks.ink, lineWidth: 2.5 * ratio }).stroke(ring);
    const corner = this.screen[point].map((at, axis) => (at + (axis ? -0.75 : 0.75) * ringRadius(side)) * ratio);
    if (scene.isWrong(point) && scene.labels[point] === NO_CLASS) this.paintCross(corner, side * ratio);
  }
}

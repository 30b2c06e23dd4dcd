// A panel's images, as its zoom and its morph change.

import { Reach, chooseImages, imageSide } from "./image_choice.js";
import { crossFade } from "./morph_slider.js";
import { InputWatcher } from "./numbers.js";

export class ImageLayout {
  watcher = new InputWatcher();

  constructor(panel) {
    this.panel = panel;
  }

  // The images that have room in the panel's layout, and in its destination's.
  // Those that show at rest are the first to get room there, and on zooming.
  choose(labels, selected) {
    const { panel } = this;
    const { thumbnails, camera: { width, height, zoom }, textSize, destination, ends } = panel;
    const sideAt = (scale) => imageSide({ width, height, zoom: scale }, textSize, thumbnails.isInk);
    const floor = height - (destination ? panel.footHeight : 0);
    const isWhole = ([x, y]) => Math.min(x, y, width - x, floor - y) >= sideAt(1) / 2;
    const after = (before, { order, atRest }, screen, scale) => {
      const points = [...before.map(({ point }) => point), ...order].filter((point) => scale > 1 || isWhole(atRest[point]));
      return chooseImages(points, screen, { thumbnails, labels, selected, side: sideAt(scale), area: width * height * scale });
    };
    const atRest = after([], panel, panel.atRest, 1);
    const own = zoom > 1 ? after(atRest, panel, ends[0], zoom) : atRest;
    return { side: sideAt(zoom), own, destined: ends[1] && after(own, destination, ends[1], zoom) };
  }

  // Null for a panel without images. Panning and morphing choose none anew.
  arrange({ labels, selected }) {
    const { thumbnails, camera: { zoom }, atRest, destination, morph, screen } = this.panel;
    if (!thumbnails) return null;
    const inputs = [thumbnails, atRest, morph > 0 && destination.atRest, zoom, labels, selected];
    if (this.watcher.hasChanged("choice", inputs)) this.choice = this.choose(labels, selected);
    if (!this.watcher.hasChanged("places", [this.choice, screen])) return this.arranged;
    const { side, own, destined } = this.choice;
    const shown = morph > 0 ? crossFade(own, destined, morph) : own;
    const solid = shown.filter(({ opacity = 1 }) => opacity === 1).map(({ point }) => screen[point]);
    const under = new Reach(thumbnails.roomAt(side).map((length) => length / 2), solid);
    this.arranged = { thumbnails, side, shown, isCovered: screen.map((place) => under.has(place)) };
    return this.arranged;
  }
}

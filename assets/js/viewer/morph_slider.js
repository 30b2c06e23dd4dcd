// Moves the learner's points to the places that they have in the teacher's picture.

import { element } from "../common/elements.js";

export const between = (from, to, share) => from.map(([x, y], point) => [x + (to[point][0] - x) * share, y + (to[point][1] - y) * share]);

// The images of both ends. Those that only one end has room for fade on the way.
export function crossFade(from, to, share) {
  const [first, last] = [from, to].map((shown) => new Set(shown.map(({ point }) => point)));
  const faded = (shown, others, opacity) => shown.filter(({ point }) => opacity > 0 && !others.has(point)).map((image) => ({ ...image, opacity }));
  return [...faded(from, last, 1 - share), ...faded(to, first, share), ...to.filter(({ point }) => first.has(point))];
}

export function morphSlider(viewer) {
  const slider = element("input", {
    type: "range",
    min: 0,
    max: 100,
    value: 100 * viewer.morph,
    "aria-label": "Move the points from the learner's layout to the teacher's",
    input: () => viewer.setMorph(slider.value / 100),
  });
  return element("label", { class: "morph" }, "learner's layout", slider, "teacher's");
}

// The question that comes before a visitor's own data goes into a file.

import { element } from "../common/elements.js";

// The buttons work only while the box is ticked.
export function consentBox(words, buttons) {
  const follow = () => buttons.forEach((button) => (button.disabled = !box.checked));
  const box = element("input", { type: "checkbox", change: follow });
  follow();
  return element("label", {}, box, element("span", {}, words));
}

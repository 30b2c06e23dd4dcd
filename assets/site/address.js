// The page's own address, which holds its state as it does in the app.

import { asTexts } from "./link.js";

// Browsers refuse more than a few changes of address a second.
const PAUSE = 350;
let timer = null;

export const parameters = () => Object.fromEntries(new URLSearchParams(location.search));
export const isEmbedded = () => ["1", "true"].includes(parameters().embed?.toLowerCase());

export function addressOf(values, page = "") {
  return `${page}?${new URLSearchParams({ ...asTexts(values), ...(isEmbedded() && { embed: 1 }) })}`;
}

// For a change of a control. The first is written at once, and the last of a drag after a pause.
export function replaceAddress(values) {
  const apply = () => history.replaceState(null, "", addressOf(values) + location.hash);
  const busy = timer !== null;
  clearTimeout(timer);
  if (!busy) apply();
  timer = setTimeout(() => ((timer = null), busy && apply()), PAUSE);
}

// Draws the page now, and again whenever the student goes to another screen of it, or back.
export function followAddress(draw) {
  window.addEventListener("popstate", () => (clearTimeout(timer), draw()));
  return draw();
}

export function goTo(values) {
  history.pushState(null, "", addressOf(values));
  window.dispatchEvent(new PopStateEvent("popstate"));
}

// The page's own address, which holds its state as it does in the app.

import { site } from "./files.js";
import { asTexts, changedFrom, dataOfAddress, parse } from "./link.js";

// Safari refuses more than 100 changes of address in 30 seconds, and a drag makes 60 a second.
const [MOST_AT_ONCE, REMEMBERED, PAUSE] = [12, 5000, 300];
let [recent, timer] = [0, null];

export const parameters = () => Object.fromEntries(new URLSearchParams(location.search));
export const isEmbedded = () => ["1", "true"].includes(parameters().embed?.toLowerCase());

export function addressOf(values, page = "") {
  return `${page}?${new URLSearchParams({ ...asTexts(values), ...(isEmbedded() && { embed: 1 }) })}`;
}

// For a change of a control. In a long drag, the address waits for a pause.
export function replaceAddress(values) {
  const apply = () => history.replaceState(null, "", addressOf(values) + location.hash);
  clearTimeout(timer);
  if (recent >= MOST_AT_ONCE) return (timer = setTimeout(apply, PAUSE));
  recent++;
  setTimeout(() => recent--, REMEMBERED);
  apply();
}

// The settings and notices of a link to a page that shows a scene. A file of one scene starts from its own.
export function sceneOf(link) {
  const { settings, given, notices } = parse({ ...site.start, ...link });
  return { settings: site.start ? settings : { ...settings, data: dataOfAddress(given) }, notices };
}

// It names even the default data set, as an address with no settings would open on another.
export function writeScene(settings) {
  // A notebook's frame has no address of its own.
  if (site.inNotebook) return;
  replaceAddress({ data: settings.data, ...changedFrom(parse(site.start ?? {}).settings, settings) });
}

// The scene that the page's address asks for. If that is the opening data, the address then names it.
export function openScene() {
  const scene = sceneOf(parameters());
  if (!site.start && scene.settings.data !== parse(parameters()).settings.data) writeScene(scene.settings);
  return scene;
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

// On an exported page, the button that opens the list of figures to save.

import { element } from "../common/elements.js";
import { followFigures } from "../viewer/save_list.js";

export function saveMenu() {
  let stopFollowing;
  const beforetoggle = ({ newState }) => (newState === "open" ? (stopFollowing = followFigures(list)) : stopFollowing());
  const list = element("div", { id: "save-list", popover: "", beforetoggle });
  const opener = element("button", { type: "button", popovertarget: list.id, "aria-label": "Save a figure" }, "Save");
  return element("aside", { class: "save-menu", "aria-label": "Saving" }, opener, list);
}

// In the app, the list of figures to save. It stands in the Share dialog.

import { component } from "../../common/component.js";
import { element } from "../../common/elements.js";
import { followFigures } from "../../viewer/save_list.js";

function mount({ parentElement }) {
  parentElement.stopFollowing ??= followFigures(parentElement.appendChild(element("div")));
  return parentElement.stopFollowing;
}

export default component(mount);

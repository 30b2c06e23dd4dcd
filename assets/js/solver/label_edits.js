// What a click on a point does to the labels. The reference is scene/label_edits.py.

/** @import { Scene } from "./scene.js" */
/** @import { Edits } from "./types.js" */
import { UNLABELLED } from "./arrays.js";
import { InputError, message } from "./words.js";

const MOST_EDITS = 500;

/**
 * The scene's edits after a tool is used on a training row.
 * @type {(scene: Scene, row: number, tool: "give" | "remove" | "flip" | "trace") => Edits}
 */
export function editLabel(scene, row, tool) {
  const point = scene.split.train.indexOf(row);
  // The picture that was clicked can be one of an earlier split or tool.
  if (point < 0 || tool === "trace") return scene.settings.edits;
  const label = scene.labels[point];
  if (label === UNLABELLED && tool !== "give") throw new InputError(message("edit.no_label", { tool }));
  const code = {
    give: Math.max(scene.truth[point], 0),
    remove: UNLABELLED,
    flip: (label + 1) % scene.dataset.classNames.length,
  }[tool];
  if (code === label) throw new InputError(message("edit.has_label"));
  const byRow = new Map(scene.settings.edits).set(row, code);
  if (code === scene.changed({ edits: [] }).labels[point]) byRow.delete(row);
  const edits = [...byRow];
  if (edits.length > MOST_EDITS) throw new InputError(message("edit.too_many", { most: MOST_EDITS }));
  if (!scene.changed({ edits }).hasTwoClasses) throw new InputError(message("edit.one_class"));
  return edits;
}

// Saves a viewer as a figure for a paper. A second viewer is laid out at the paper's width and copied, so
// the figure has the step, zoom and highlight that are on the screen, but not the screen's size or theme.

import { hasChanged } from "../common/elements.js";
import { PAPER } from "./figure_files.js";
import { saveNode } from "./snapshot.js";

// By how many things stand side by side.
const STAGE_HEIGHTS = { 1: 400, 2: 320, 3: 240 };
const TABLE_ROWS = 15;

function topOf([header, ...rows]) {
  const more = rows.length > TABLE_ROWS ? [header.map(() => "…")] : [];
  return [header, ...rows.slice(0, TABLE_ROWS), ...more];
}

function imitateWords(panel, shown) {
  // The layout's name would cover marks.
  panel.note.after(panel.method);
  // The copy's own sheet of images would load too late.
  panel.sheet = shown.sheet;
  panel.figure.textContent = shown.figure.textContent;
  hasChanged(panel.heading, null);
  panel.describe();
}

function imitateZoom({ camera, stage, spec }, shown) {
  Object.assign(camera, { width: stage.clientWidth, height: stage.clientHeight });
  camera.setView(shown.view(spec.box), spec.box);
}

function imitate(copy, viewer) {
  const { spec, panels, player, position, highlighted, markWrong, pinned, morph, boldEdges } = viewer;
  const { style } = copy.node;
  Object.assign(style, { width: `${PAPER.width - 2 * PAPER.padding}px`, fontFamily: PAPER.font, fontSize: `${PAPER.textSize}px` });
  style.setProperty("--least-stage", `${STAGE_HEIGHTS[Math.min(3, panels.length)]}px`);
  Object.assign(copy, { highlighted, morph, boldEdges, posed: spec.pose });
  copy.update({
    ...spec,
    markWrong,
    player: player && { ...player.spec, start: Math.round(position), tables: player.spec.tables.map(topOf) },
  });
  copy.pinned = pinned;
  copy.imitate?.(viewer);
  copy.panels.forEach((panel, at) => imitateWords(panel, panels[at]));
  // Only now does each picture have its final size.
  copy.panels.forEach((panel, at) => {
    imitateZoom(panel, panels[at].camera);
    panel.paint(PAPER.scale);
  });
  copy.paintOverlay?.();
}

// `copy` is an empty viewer. It is gone before the browser next paints.
export function saveViewer(viewer, copy) {
  try {
    imitate(copy, viewer);
    const titles = viewer.spec.panels.map(({ title }) => title);
    return saveNode(copy.node, [...titles, (copy.player ?? copy.slider)?.reading.textContent].join(" "));
  } finally {
    copy.node.remove();
  }
}

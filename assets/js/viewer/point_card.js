// What is known of one point, with its neighbours or the chain that carried its label, as large images.

import { button, element, hasChanged } from "../common/elements.js";
import { NO_CLASS, differ } from "./numbers.js";

const NEIGHBOURS_SHOWN = 10;
const LINKS_SHOWN = 8;
// Twice the size on a screen, so that it stays sharp on a projector and in print.
const TILE_PIXELS = 128;

const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

// Short phrases. `chain` is null unless the point is traced.
export function pointFacts({ rows, truth, labels, classNames, captions, noAnswer }, panel, { point, answer, neighbours, chain }) {
  const facts = [`Row ${rows[point] + 1}`];
  if (truth[point] !== NO_CLASS) facts.push(`truly ${classNames[truth[point]]}`);
  if (labels[point] !== NO_CLASS) facts.push(`labelled ${classNames[labels[point]]}`);
  else if (answer <= NO_CLASS) facts.push(noAnswer);
  else if (!panel.markCrossings) facts.push(`answer ${classNames[answer]}`);
  if (captions[point]) facts.push(captions[point]);
  if (chain?.length > 1) facts.push(`strongest chain: ${counted(chain.length - 1, "step")}`);
  else if (chain?.length === 0 && answer > NO_CLASS) facts.push("no chain joins it to a label of that class");
  else if (!chain && panel.edges) {
    const others = neighbours.filter((other) => differ(truth[other], truth[point])).length;
    facts.push(counted(neighbours.length, "neighbour") + (others ? `, ${others} of another class` : ""));
  }
  return facts;
}

// The places in a chain that are shown. A long one keeps its ends, and first the links at which the true class changes.
export function linksShown(classes, most = LINKS_SHOWN) {
  const last = classes.length - 1;
  const isTurn = (at) => differ(classes[at], classes[at - 1]) || differ(classes[at], classes[at + 1]);
  const rank = (at) => (at === 0 || at === last ? -2 : isTurn(at) ? -1 : Math.min(at, last - at));
  return [...classes.keys()].sort((a, b) => rank(a) - rank(b)).slice(0, most).sort((a, b) => a - b);
}

export class PointCard {
  constructor(panel) {
    this.panel = panel;
    this.node = element("div", { class: "details" });
  }

  tile(point, kind, caption) {
    const { thumbnails, spec, viewer: { marks, highlighted, spec: { truth } } } = this.panel;
    const face = thumbnails?.cut(spec.pictures.places[point], TILE_PIXELS) ?? marks.icon(marks.look(truth[point], highlighted));
    return element("div", { class: `tile ${kind}` }, face, thumbnails && caption && element("span", {}, caption));
  }

  neighbourTiles({ point, neighbours }) {
    const { thumbnails, viewer: { spec: { truth, classNames } } } = this.panel;
    const tiles = neighbours.slice(0, NEIGHBOURS_SHOWN).map((other) =>
      differ(truth[other], truth[point]) ? this.tile(other, "crossing", classNames[truth[other]]) : this.tile(other, ""),
    );
    const more = neighbours.length - tiles.length;
    return [thumbnails && this.tile(point, "own", classNames[truth[point]]), ...tiles, more > 0 && element("span", { class: "more" }, `+${more}`)];
  }

  chainTiles({ chain }) {
    const { truth, labels, classNames } = this.panel.viewer.spec;
    const classes = chain.map((point) => truth[point]);
    const shown = linksShown(classes);
    return shown.flatMap((at, place) => {
      const isNext = shown[place - 1] === at - 1;
      const kind = isNext && differ(classes[at - 1], classes[at]) ? "link crossing" : "link";
      if (at === 0) return [this.tile(chain[at], "given", `label ${classNames[labels[chain[at]]]}`)];
      const tile = this.tile(chain[at], at === chain.length - 1 ? "own" : "", classNames[classes[at]]);
      return [element("b", { class: kind }, isNext ? "→" : "…"), tile];
    });
  }

  // It stands in the corner that is farthest from the points that it tells of.
  moveAside({ point, chain }) {
    const { screen, camera } = this.panel;
    const places = (chain?.length ? chain : [point]).map((one) => screen[one] ?? [0, 0]);
    const middle = (axis) => (Math.min(...places.map((place) => place[axis])) + Math.max(...places.map((place) => place[axis]))) / 2;
    this.node.classList.toggle("right", middle(0) < camera.width / 2);
    this.node.classList.toggle("top", middle(1) > camera.height / 2);
  }

  show(inspection) {
    const { viewer, spec, thumbnails } = this.panel;
    if (inspection) this.moveAside(inspection);
    const facts = inspection && pointFacts(viewer.spec, spec, inspection);
    const looks = [viewer.pinned, viewer.highlighted, viewer.marks.ink, spec.layoutKey, Boolean(thumbnails)];
    if (!hasChanged(this.node, [inspection, facts, looks])) return;
    if (!inspection) return this.node.replaceChildren();
    const unpin = viewer.pinned !== null && !viewer.onPaper && button("×", "Unpin the point", () => viewer.pin(null));
    const tiles = inspection.chain?.length ? this.chainTiles(inspection) : this.neighbourTiles(inspection);
    this.node.replaceChildren(
      element("div", { class: "facts" }, element("span", {}, facts.join(" · ")), unpin),
      element("div", { class: "tiles" }, ...tiles),
    );
  }
}

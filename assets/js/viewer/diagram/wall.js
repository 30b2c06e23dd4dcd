// The test examples, grouped by what teaching did to them. Before the test they are only wrong or right, and then they move.

import { element, hasChanged, setText } from "../../common/elements.js";
import { counted } from "../../solver/words.js";
import { eased, turnOf } from "./motion.js";
import { hasRoomForCaptions, inLines, inPlanes, tileSize } from "./wall_layout.js";

// In the order of studies/followed.py, and then the two groups that stand before the test.
const GROUPS = [
  ["fixed", "✓ Fixed", " by teaching"],
  ["broken", "✗ Broken", " by teaching"],
  ["wrong", "Still wrong"],
  ["right", "Right", " both times"],
  ["broken", "✗ Wrong", " alone"],
  ["right", "✓ Right", " alone"],
];
const RIGHT_BOTH_TIMES = 3;
const MOST_KEPT = 1500;
const ROW_ASPECT = 2.4;
// A caption's height, in sizes of the text.
const CAPTION = 1.25;
const KEYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const joined = (one, other) => ({ count: one.count + other.count, rows: [...one.rows, ...other.rows].sort((a, b) => a - b) });

export class Wall {
  // By row: those on the wall, and all that are made.
  tiles = new Map();
  made = new Map();
  progress = 1;
  // The one group that has the whole wall, if a visitor has asked for that.
  only = null;

  constructor(diagram, onOpen) {
    Object.assign(this, { diagram, onOpen });
    this.groups = GROUPS.map(([kind, title, more], at) => {
      const [count, plane] = [element("b"), element("canvas", { "aria-hidden": "true" })];
      const click = () => {
        this.only = this.only === at ? null : at;
        this.update();
      };
      const heading = element("button", { type: "button", title: "Show more of these, or all groups again", click }, title, element("span", { class: "long" }, more), " ", count);
      return { node: element("div", { class: `group ${kind}` }, heading, plane), heading, count, plane };
    });
    this.key = element("span", { class: "wall-key" }, "alone→", element("b", {}, "taught"));
    this.groups[0].node.append(this.key);
    const keydown = (event) => this.step(event);
    this.node = element("div", { class: "wall", role: "group", "aria-label": "The test examples. Arrow keys move between them.", keydown }, ...this.groups.map(({ node }) => node));
    new ResizeObserver(([{ contentRect: { width, height } }]) => {
      const textSize = parseFloat(getComputedStyle(this.node).fontSize);
      this.room = { width, height, textSize, heading: Math.max(24, 1.45 * textSize) };
      if (diagram.spec?.diagram.test) this.update();
    }).observe(this.node);
  }

  step(event) {
    const rows = [...this.layouts[this.progress < 0.5 ? 0 : 1].places.keys()];
    const at = rows.indexOf(Number(event.target.dataset.row));
    if (at < 0 || !(event.key in KEYS)) return;
    event.preventDefault();
    this.tiles.get(rows[at + KEYS[event.key]])?.focus();
  }

  layOut(after, before) {
    const [cards, { room }] = [this.diagram.cards[1], this];
    const hasCaptions = cards.kind === "image" && this.diagram.hasShortNames && hasRoomForCaptions(after, room, CAPTION * room.textSize);
    this.caption = hasCaptions ? CAPTION * room.textSize : 0;
    if (cards.kind === "plane") return [before, after].map((groups) => inPlanes(groups, room, (row) => cards.valuesOf(row)));
    const shown = after.map((group, at) => (after[this.only]?.count && this.only !== at ? { ...group, rows: [] } : group));
    const size = tileSize(after, room, cards.kind === "row" ? ROW_ASPECT : 1, this.caption);
    return [before, shown].map((groups) => inLines(groups, room, size));
  }

  update() {
    if (!this.room?.width) return;
    const { groups } = this.diagram.numbers.test;
    const [fixed, broken, wrong, right] = groups;
    const before = [joined(fixed, wrong), joined(broken, right)];
    this.layouts = this.layOut(groups, before);
    this.key.hidden = !this.caption;
    const boxes = [...this.layouts[1].boxes, ...this.layouts[0].boxes];
    this.node.dataset.kind = this.diagram.cards[1].kind;
    this.node.style.setProperty("--heading", `${this.room.heading}px`);
    [...groups, ...before].forEach(({ count }, at) => this.placeGroup(this.groups[at], count, boxes[at], this.only === at));
    this.facts = new Map(groups.flatMap(({ rows, alone, taught }, group) => rows.map((row, at) => [row, { group, alone: alone[at], taught: taught[at] }])));
    this.show(this.progress, true);
  }

  placeGroup({ node, heading, count, plane }, number, [left, top, width, height], isOnly) {
    const cards = this.diagram.cards[1];
    setText(count, counted(number));
    heading.ariaPressed = isOnly;
    Object.assign(node.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    if (cards.kind !== "plane") return;
    Object.assign(plane, { width, height: height - this.room.heading });
    cards.paintPlane(plane.getContext("2d"), plane.width, plane.height);
  }

  // A tile that has left the wall is kept, as a slider often brings it back.
  tileOf(row) {
    if (this.made.size > MOST_KEPT) this.made = new Map(this.tiles);
    const attributes = { type: "button", class: "wall-tile", "data-row": row, click: () => this.onOpen(row) };
    if (!this.made.has(row)) this.made.set(row, element("button", attributes, element("canvas"), element("span")));
    return this.tiles.set(row, this.made.get(row)).get(row);
  }

  // Makes the tiles that these layouts need, and drops the others.
  fill(layouts) {
    const [cards, { size }, { names, test: { row: chosen } }] = [this.diagram.cards[1], layouts[0], this.diagram.numbers];
    const isTested = layouts.includes(this.layouts[1]);
    const rows = new Set(layouts.flatMap(({ places }) => [...places.keys()]));
    // Drawing on a canvas that is in the page makes the browser work out its style, so new tiles join it afterwards.
    const tiles = [...rows].map((row) => this.tileOf(row));
    if (cards.kind !== "plane") [...rows].forEach((row, at) => cards.draw(tiles[at].firstChild, row, { size: [size[0], size[1] - this.caption].map(Math.round) }));
    for (const [row, tile] of this.tiles) if (!rows.has(row)) this.tiles.delete(row) && tile.remove();
    this.node.append(...tiles.filter((tile) => !tile.parentNode));
    this.node.style.setProperty("--tile-width", `${size[0]}px`);
    this.node.style.setProperty("--tile-height", `${size[1]}px`);
    this.node.style.setProperty("--caption", `${this.caption}px`);
    // The tab key stops at one tile.
    const stop = rows.has(chosen) ? chosen : [...rows][0];
    for (const row of rows) {
      const [tile, facts] = [this.tiles.get(row), this.facts.get(row)];
      if (!hasChanged(tile, [facts, names, row === stop, row === chosen, isTested, this.caption])) continue;
      const [alone, taught] = [names[facts.alone], names[facts.taught]];
      const title = `Row ${row + 1}: alone says ${alone}, taught says ${taught}`;
      Object.assign(tile, { title, ariaLabel: title, tabIndex: row === stop ? 0 : -1, ariaCurrent: row === chosen, className: `wall-tile ${GROUPS[facts.group][0]}` });
      const answers = isTested && facts.group !== RIGHT_BOTH_TIMES ? [`${alone}→`, element("b", {}, taught)] : [alone];
      tile.lastChild.replaceChildren(...(this.caption ? answers : []));
    }
  }

  show(progress, isNew = false) {
    const phaseOf = (share) => (share === 0 || share === 1 ? share : 0.5);
    const [old, phase] = [this.progress, phaseOf(progress)];
    this.progress = progress;
    if (!this.layouts || (old === progress && !isNew)) return;
    if (isNew || phase !== phaseOf(old)) this.fill(phase === 0.5 ? this.layouts : [this.layouts[phase]]);
    this.groups.forEach(({ node }, at) => {
      const opacity = at < 4 ? eased(progress, 0.2, 0.35) : 1 - eased(progress, 0.08, 0.2);
      Object.assign(node.style, { opacity, visibility: opacity ? "" : "hidden" });
    });
    for (const [row, { style }] of this.tiles) {
      const [from, to] = this.layouts.map(({ places }) => places.get(row));
      // Those that stay as they were make room first.
      const start = this.facts.get(row).group > 1 ? 0.08 : 0.3 + 0.4 * turnOf(row);
      const share = eased(progress, start, start + 0.25);
      const [x, y] = (from ?? to).map((at, axis) => at + ((to ?? from)[axis] - at) * share);
      style.transform = `translate(${x}px, ${y}px)`;
      style.opacity = (from ? 1 - share : 0) + (to ? share : 0);
    }
  }
}

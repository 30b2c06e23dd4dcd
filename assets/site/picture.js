// Shows a result's blocks side by side: viewers, charts and tables. A block that stays is updated in place,
// so that its zoom and its player's step stay too.

import { editNodes } from "../solver/small_graph.js";
import { Chart } from "../viewer/chart.js";
import { element } from "../viewer/elements.js";
import { Viewer } from "../viewer/viewer.js";
import { loadPlotly } from "./files.js";
import { quick } from "./solver.js";
import { message, numberTable, refill } from "./text.js";

export class Picture {
  // `owner` has the `scene` that is shown, the `free` keys that a click or a drag may set, and `change` for them.
  // Any other key gets its `refusal`, if it has one.
  constructor(owner) {
    this.owner = owner;
    this.row = element("div", { class: "blocks" });
    this.told = element("div", { role: "alert" });
    this.node = element("div", { class: "figure-area" }, this.row, this.told);
    this.clicks = Promise.resolve();
  }

  get framesInUse() {
    return this.row.firstChild?.viewer?.framesInUse ?? 0;
  }

  tell(text) {
    refill(this.told, text && message("warning", text));
  }

  // An old picture must not pass for the result of settings that have none.
  async show({ blocks = [], error }) {
    this.tell(error);
    this.row.hidden = Boolean(error);
    if (error) return;
    for (const extra of [...this.row.children].slice(blocks.length)) extra.remove();
    await Promise.all(blocks.map((block, at) => this.fill(this.holder(Object.keys(block)[0], at), block))).catch(
      ({ message }) => this.tell(message),
    );
  }

  holder(kind, at) {
    const old = this.row.children[at];
    if (old?.dataset.kind === kind) return old;
    const fresh = element("div", { "data-kind": kind });
    if (old) old.replaceWith(fresh);
    else this.row.append(fresh);
    return fresh;
  }

  async fill(holder, { viewer, chart, axes, table, text, html }) {
    if (viewer) {
      holder.viewer ??= Object.assign(new Viewer(holder), { whileDragging: (T) => this.put({ T }) });
      holder.viewer.send = (name, value) =>
        name === "temperature" ? this.put({ T: value }) : this.picked(value, viewer);
      holder.viewer.update(viewer);
    } else if (chart) {
      const Plotly = await loadPlotly();
      const take = ({ index: [row, column] }) => this.put({ lambda: axes.lambda[row], T: axes.T[column] });
      (holder.chart ??= new Chart(holder, Plotly)).update(chart, axes && take);
    } else if (html) holder.innerHTML = html;
    else refill(holder, table ? numberTable(table) : message("info", text));
  }

  put(changes) {
    if (Object.keys(changes).every((key) => this.owner.free.includes(key))) this.owner.change(changes);
    else this.tell(this.owner.refusal);
  }

  picked(value, { softener, draggable }) {
    if (draggable) return this.put({ nodes: editNodes(this.owner.scene.settings.nodes, value) });
    if (softener) return this.put({ point: value });
    // Each click waits for the one before, as it builds on that one's edits.
    this.clicks = this.clicks.then(async () => {
      const { edits, error } = await quick.ask({}, { now: this.owner.scene, clicked: value });
      if (error) this.tell(error);
      else this.put({ edits });
    });
  }
}

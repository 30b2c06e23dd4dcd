// One example's number for each class, as bars.

import { element, hasChanged } from "../../common/elements.js";
import { argmax, range } from "../../solver/arrays.js";

// More classes, or longer names, make bars that lie down, for the leading classes alone.
const [MOST_UPRIGHT, MOST_LYING] = [12, 3];

export class ClassBars {
  node = element("div", { class: "class-bars", role: "img" });

  constructor(diagram, title) {
    Object.assign(this, { diagram, title });
  }

  // `values` has a number for each class with a label.
  update(values) {
    const { classes, names } = this.diagram.numbers;
    const isUpright = classes.length > 2 && classes.length <= MOST_UPRIGHT && this.diagram.hasShortNames;
    const leading = range(classes.length).sort((a, b) => values[b] - values[a]).slice(0, MOST_LYING);
    this.columns = isUpright ? range(classes.length) : leading.toSorted((a, b) => a - b);
    this.isUpright = isUpright;
    this.node.classList.toggle("upright", isUpright);
    this.node.ariaLabel = `${this.title}: ${leading.map((column) => `${names[classes[column]]}, ${values[column].toFixed(2)}`).join("; ")}`;
    const shown = this.columns.map((column) => [names[classes[column]], this.diagram.colourOf(classes[column])]);
    if (!hasChanged(this.node, shown)) return;
    const bar = ([name, colour]) => element("div", { style: `--colour:${colour}` }, element("i"), element("span", {}, name));
    this.node.replaceChildren(...shown.map(bar));
  }

  // `full` is the value that fills a bar. One below 0 leaves it empty.
  show(values, full) {
    const top = argmax(values);
    this.columns.forEach((column, at) => {
      const bar = this.node.children[at];
      // Scaling needs no new layout.
      const share = Math.max(0.012, values[column] / full).toFixed(3);
      bar.firstChild.style.scale = this.isUpright ? `1 ${share}` : `${share} 1`;
      bar.classList.toggle("top", column === top && values.some((value) => value !== values[top]));
    });
  }
}

// The playground's results in words: the three accuracies, the cautions, the verdict and the data's credit.

import { element, refill } from "../../common/elements.js";
import { notice } from "../../viewer/static_blocks.js";
import { site } from "../files.js";
import { source, warnings, withTerms } from "../text.js";

const ACCURACIES = ["alone", "teacher", "taught"];
const KINDS = { helps: "good", hurts: "warning" };

export const verdictNotice = ({ outcome, sentence }) => notice(KINDS[outcome] ?? "info", site.untested ?? sentence);

// Each is named as the overview names its panel.
function accuracy(text, place) {
  const { title, note, accent } = site.templates.overview.blocks[""][0].viewer.panels[place];
  const content = [`${title} `, element("b", {}, text), element("span", {}, ` ${note}`)];
  return element("p", { style: `--accent:${accent}` }, ...content);
}

function overviewKey(labelled, count) {
  const seen = new Set();
  return element(
    "p",
    {},
    ...withTerms("These are the training points, and similar ones lie together. ", seen),
    element("b", {}, `${labelled} of ${count}`),
    ...withTerms(" have a label. The teacher guesses the rest, and the taught learner copies it. Each × is a wrong answer.", seen),
  );
}

export class Summary {
  figures = element("div", { class: "figures" });
  counts = element("div");
  cautions = element("div");
  verdict = element("div", { class: "verdict" });
  credit = element("small");

  constructor(refresher, { withVerdict }) {
    const request = { names: [...ACCURACIES, "labelled", "training_points"], cautions: true };
    refresher.add({
      name: "summary",
      node: this.figures,
      request,
      show: (result) => this.show(result),
      isSticky: true,
    });
    if (!withVerdict) return;
    const show = ({ verdict }) => refill(this.verdict, verdict && verdictNotice(verdict));
    refresher.add({ name: "verdict", node: this.verdict, request: { verdict: true }, show, isSlow: true });
  }

  show({ numbers, cautions = [], credit, error }) {
    const text = (name) => numbers[name][1];
    refill(this.figures, ...(error ? warnings([error]) : ACCURACIES.map(text).map(accuracy)));
    this.figures.hidden = !error && ACCURACIES.every((name) => !Number.isFinite(numbers[name][0]));
    refill(this.counts, !error && overviewKey(text("labelled"), text("training_points")));
    refill(this.cautions, ...warnings(cautions));
    this.credit.textContent = source(credit);
  }
}

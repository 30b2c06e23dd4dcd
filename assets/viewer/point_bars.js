// One point's way from the teacher's scores to the learner's target. It follows the T slider.

import { blend, labelRow, soften } from "../solver/soft_labels.js";
import { element } from "./elements.js";
import { NO_CLASS } from "./numbers.js";

const CLASSES_SHOWN = 4;
const COLUMNS = { F: "score", S: "soft label", Y: "given label", P: "target" };

// Eqs. 3 and 5. `given` is the label's column, or -1.
export function pointNumbers(scores, given, temperature, labelWeight) {
  const [S, Y] = [soften([...scores], temperature), labelRow(given, scores.length)];
  return { F: [...scores], S, Y, P: blend(Y, S, labelWeight) };
}

export function pointBars(viewer, point, temperature) {
  const { rows, labels, truth, softener } = viewer.spec;
  const { classes, names, label_weight: weight } = softener;
  const scores = softener.scores.subarray(point * classes.length, (point + 1) * classes.length);
  const numbers = pointNumbers(scores, classes.indexOf(labels[point]), temperature, weight);
  const order = classes.map((_, column) => column).sort((a, b) => scores[b] - scores[a]);
  const cell = (column) => (symbol) => {
    const value = numbers[symbol][column];
    const { colour } = viewer.marks.palette[viewer.marks.look(classes[column], viewer.highlighted)];
    return element("td", {}, value.toFixed(2), element("i", { style: `color:${colour};width:${100 * Math.max(0, value)}%` }));
  };
  const line = (column) =>
    element("tr", {}, element("th", {}, names[classes[column]]), ...Object.keys(COLUMNS).map(cell(column)));
  const heads = Object.entries(COLUMNS).map(([symbol, meaning]) => element("th", {}, symbol, element("span", {}, meaning)));
  const facts = [`Row ${rows[point]}`, labels[point] === NO_CLASS ? "unlabelled" : "labelled"];
  if (truth[point] !== NO_CLASS) facts.push(`truly ${names[truth[point]]}`);
  const [S, Y, P] = ["S", "Y", "P"].map((symbol) => numbers[symbol][order[0]].toFixed(2));
  const corner = classes.length > CLASSES_SHOWN ? `top ${CLASSES_SHOWN} classes` : "class";
  return [
    element("strong", {}, facts.join(", ")),
    element("table", {}, element("tr", {}, element("th", {}, element("span", {}, corner)), ...heads), ...order.slice(0, CLASSES_SHOWN).map(line)),
    element("div", { class: "worked" }, `S = softmax(F / ${temperature}) = ${S}`),
    element("div", { class: "worked" }, `P = ${weight} × ${Y} + ${Number((1 - weight).toFixed(6))} × ${S} = ${P}`),
  ];
}

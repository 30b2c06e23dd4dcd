// The key to every mark. Choosing a class in it highlights that class.

import { element } from "./elements.js";
import { CROSSING_COLOUR } from "./marks.js";
import { NO_CLASS } from "./numbers.js";

function classButtons(viewer) {
  return viewer.spec.classNames.map((name, code) =>
    element(
      "button",
      {
        type: "button",
        class: "key",
        title: "Highlight this class",
        "aria-pressed": viewer.highlighted === code,
        click: ({ currentTarget }) => {
          viewer.highlight(viewer.highlighted === code ? null : code);
          [...currentTarget.parentNode.querySelectorAll("[aria-pressed]")].forEach((key, other) =>
            key.setAttribute("aria-pressed", viewer.highlighted === other),
          );
        },
      },
      viewer.marks.icon(code),
      name,
    ),
  );
}

function classMenu(viewer) {
  const menu = element(
    "select",
    { "aria-label": "Highlight a class", change: () => viewer.highlight(menu.value ? Number(menu.value) : null) },
    element("option", { value: "" }, "Highlight a class"),
    ...viewer.spec.classNames.map((name, code) => element("option", { value: code }, name)),
  );
  menu.value = viewer.highlighted ?? "";
  const key = (look, ...content) => element("span", { class: "key" }, viewer.marks.icon(look), ...content);
  return [key(0, "any class"), key(1, menu)];
}

// All that decides the keys. The legend is made again only when some of it changes.
export function legendFacts({ spec: { classNames, labels, panels, noAnswer, hasAnswers, markWrong, strengthKey, sampleNote } }) {
  return {
    ...{ classNames, noAnswer, hasAnswers, markWrong, strengthKey, sampleNote },
    hasLabels: labels.some((label) => label !== NO_CLASS),
    hasGaps: panels.some((panel) => panel.answers.includes(NO_CLASS)),
    hasPieces: panels.some((panel) => panel.outlines?.length),
    hasCrossings: panels.some((panel) => panel.markCrossings),
  };
}

export function legendKeys(viewer, facts) {
  const { marks } = viewer;
  const key = (icon, text) => element("span", { class: "key" }, icon, text);
  const keys = [element("span", {}, "Class:"), ...(marks.tooMany ? classMenu(viewer) : classButtons(viewer))];
  if (facts.hasLabels) keys.push(key(marks.icon("given", true), "given label"));
  if (facts.hasGaps) keys.push(key(marks.icon("none"), facts.noAnswer));
  if (facts.hasPieces) keys.push(key(element("i", { class: "band" }), "a separate piece"));
  if (facts.hasCrossings) {
    keys.push(key(element("i", { class: "line", style: `--colour:${CROSSING_COLOUR}` }), "edge between two classes"));
  } else if (facts.hasAnswers) {
    const box = element("input", { type: "checkbox", change: () => viewer.setMarkWrong(box.checked) });
    box.checked = viewer.markWrong;
    keys.push(element("label", { class: "key" }, marks.icon("wrong"), "wrong answer", element("span", { class: "switch" }, "(show", box, ")")));
  }
  if (facts.strengthKey) {
    const [low, high] = facts.strengthKey;
    keys.push(element("span", { class: "key" }, low, element("i", { class: "ramp" }), high));
  }
  return keys;
}

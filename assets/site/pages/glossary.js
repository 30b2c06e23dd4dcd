// The glossary, topic by topic.

import { say } from "../../solver/words.js";
import { element } from "../../viewer/elements.js";
import { site } from "../files.js";
import { showPage } from "../frame.js";
import { message, prose } from "../text.js";

const diagram = () => [
  element("h2", {}, say("page.assumptions")),
  element("p", {}, say("page.assumptions_lead")),
  Object.assign(element("div"), { innerHTML: site.assumptions }),
];

function entries(wanted) {
  const found = site.terms.filter(({ name, meaning }) =>
    `${name} ${meaning}`.toLowerCase().includes(wanted.trim().toLowerCase()),
  );
  const entry = ({ name, meaning }) => element("p", {}, element("b", {}, `${name}.`), ` ${meaning}`);
  const topics = [...new Set(found.map(({ topic }) => topic))].flatMap((topic) => [
    element("h2", {}, topic),
    element("div", { class: "entries" }, ...found.filter((term) => term.topic === topic).map(entry)),
  ]);
  if (!wanted.trim()) return [...diagram(), ...topics];
  return found.length ? topics : [message("info", say("page.no_term"))];
}

export function glossary() {
  const list = element("div", {}, ...entries(""));
  const search = element("input", { type: "search", input: () => list.replaceChildren(...entries(search.value)) });
  showPage(
    { title: "Glossary" },
    prose("page.glossary"),
    element("label", {}, `${say("page.find_term")} `, search),
    list,
  );
}

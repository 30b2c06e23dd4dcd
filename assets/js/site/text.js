// Sentences with their terms explained, and messages.

import { notice } from "../viewer/static_blocks.js";
import { element } from "../common/elements.js";
import { fromHtml } from "../common/lesson_text.js";
import { fill, message, sentences } from "../solver/words.js";
import { site } from "./files.js";

let pattern;

// Each term of the glossary gets a tooltip where it first appears, and then joins `seen`.
export function withTerms(text, seen) {
  const spellings = Object.keys(site.spellings).sort((a, b) => b.length - a.length);
  pattern ??= new RegExp(
    `(?<![\\w-])((?:${spellings.map((one) => one.replace(/[^\w ]/g, "\\$&")).join("|")})s?)(?![\\w+-])`,
    "i",
  );
  return text.split(pattern).map((piece, at) => {
    const name = at % 2 && (site.spellings[piece.toLowerCase()] ?? site.spellings[piece.toLowerCase().slice(0, -1)]);
    if (!name || seen.has(name)) return piece;
    seen.add(name);
    return element(
      "dfn",
      { tabindex: 0, "data-meaning": site.terms.find((term) => term.name === name).meaning },
      piece,
    );
  });
}

// One of the project's own sentences, in which stars mark emphasis. Stars in `words` stay stars.
export function marked(sentence, words = {}, seen = null) {
  return sentences[sentence].split(/(\*\*.+?\*\*|\*.+?\*)/).flatMap((piece) => {
    const text = fill(piece.replaceAll("*", ""), words);
    const content = seen ? withTerms(text, seen) : [text];
    return piece.startsWith("*") ? element(piece.startsWith("**") ? "b" : "em", {}, ...content) : content;
  });
}

export const prose = (sentence, words, seen = new Set()) => element("p", {}, ...marked(sentence, words, seen));

// The same for a sentence that quotes a lesson's choices, which are HTML.
export const withChoices = (sentence, choices) => fromHtml(fill(sentences[sentence].replace(/\*\*(.+?)\*\*/g, "<b>$1</b>"), choices));

export const warnings = (texts) => texts.map((text) => notice("warning", text));
export const source = (credit) => (credit ? message("picture.source", { credit }) : "");

// The blocks of a figure that take no gesture: tables, galleries and sentences.
import { element } from "../common/elements.js";

export function table({ rows: [head, ...rows], style, title }) {
  const line = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const cells = element("table", {}, element("thead", {}, line("th", head)), element("tbody", {}, ...rows.map((row) => line("td", row))));
  const scrolling = rows.length > 0 && element("div", { class: `text-table ${style}`, tabindex: 0 }, cells);
  return element("div", { class: "table-block" }, title && element("strong", {}, title), scrolling);
}

// A picture for a screen reader. The first row and the first column are headings.
export function spokenTable({ summary, rows: [head, ...rows] }) {
  const top = element("tr", {}, ...head.map((cell) => element("th", { scope: "col" }, cell)));
  const line = ([name, ...cells]) => element("tr", {}, element("th", { scope: "row" }, name), ...cells.map((cell) => element("td", {}, cell)));
  const cells = element("table", {}, element("caption", {}, summary), element("thead", {}, top), element("tbody", {}, ...rows.map(line)));
  return element("div", { class: "spoken" }, cells);
}

function readGallery(captions) {
  const counts = [...new Set(captions)].map((caption) => [caption, String(captions.filter((other) => other === caption).length)]);
  return { summary: `Gallery of ${captions.length} ${captions.length === 1 ? "image" : "images"}.`, rows: [["caption", "images"], ...counts] };
}

export function gallery({ title, images, captions, across }) {
  const tile = (src, at) => element("figure", { "aria-hidden": "true" }, element("img", { alt: "", src }), element("figcaption", {}, captions[at]));
  const attributes = { class: "gallery", style: `--across: ${across}`, role: "figure", "aria-label": title };
  return element("div", attributes, element("strong", {}, title), spokenTable(readGallery(captions)), ...images.map(tile));
}

// `kind` is "info", "good", "warning" or "plain".
export const notice = (kind, ...content) => element("p", { class: kind === "plain" ? "" : `message ${kind}` }, ...content);

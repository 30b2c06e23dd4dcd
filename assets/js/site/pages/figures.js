// Pages of stored figures: one below the other, or each on a slide. See figures_page.py and deck.py in gdssl_core/export/html.
import { element } from "../../common/elements.js";
import { fromHtml, lessonText } from "../../common/lesson_text.js";
import { Figure } from "../../viewer/figure.js";
import { basedOn } from "../citations.js";
import { loadPlotly, site } from "../files.js";
import { showPage } from "../frame.js";

const SMALLEST_TYPE = 14;

// `layOut` gets the figures' nodes. They are drawn once they are on the page, and so have a size.
async function showFigures(page, specs, layOut) {
  const figures = specs.map(() => new Figure(loadPlotly));
  showPage(page, ...layOut(figures.map(({ node }) => node)));
  await Promise.all(figures.map((figure, at) => specs[at] && figure.update(specs[at])));
}

export function figures() {
  const footer = element("small", {}, site.footer, " ", ...basedOn(site.sources));
  return showFigures({ title: site.title }, site.figures, (nodes) => [...nodes, footer]);
}

function paragraph({ text, question, choices }) {
  const items = choices?.map((choice) => `<li>${choice}</li>`).join("");
  const node = lessonText([text, question, items && `<ol>${items}</ol>`]);
  if (node && question) node.classList.add("question");
  return node;
}

function sheet({ lesson, title, words, notes, figure, image }, figureNode, number) {
  const texts = [...words.map(paragraph), notes && element("p", { class: "notes" }, notes)].filter(Boolean);
  const picture = figure ? figureNode : image && element("div", { class: "lesson-image" }, fromHtml(image));
  const place = [number, lesson, figure?.credit && `Data: ${figure.credit}`].filter(Boolean).join(" · ");
  const footer = element("footer", {}, element("span", {}, place), element("span", {}, ...basedOn(figure?.sources ?? [])));
  const kinds = ["sheet", !picture && "words-only", !texts.length && "wordless"].filter(Boolean);
  return element("section", { class: kinds.join(" ") }, element("h2", {}, title), picture, element("aside", {}, ...texts), footer);
}

// Paper does not scroll. So the type shrinks until the words fit, and if that fails they run on to further sheets.
function fitWords(aside) {
  const { style, parentNode: page } = aside;
  const isTooLong = () => aside.scrollHeight > aside.clientHeight;
  for (let size = parseFloat(getComputedStyle(aside).fontSize); size > SMALLEST_TYPE && isTooLong(); ) style.fontSize = `${--size}px`;
  if (isTooLong()) {
    page.classList.add("runs-on");
    style.fontSize = "";
  }
  for (const wide of aside.querySelectorAll("math, table")) {
    const size = parseFloat(getComputedStyle(wide).fontSize);
    if (wide.scrollWidth > wide.clientWidth) wide.style.setProperty("font-size", `${(0.97 * size * wide.clientWidth) / wide.scrollWidth}px`, "important");
  }
}

export async function deck() {
  const [button, { slides }] = [element("button", { type: "button", disabled: "", click: () => print() }, "Print, or save as PDF"), site];
  const sheets = (nodes) => slides.map((slide, at) => sheet(slide, nodes[at], at + 1));
  await showFigures({ title: "Slides", buttons: [button] }, slides.map(({ figure }) => figure), sheets);
  const images = [...document.querySelectorAll(".lesson-text img")];
  await Promise.allSettled([...[...document.fonts].map((font) => font.load()), ...images.map((image) => image.decode())]);
  document.querySelectorAll(".sheet aside").forEach(fitWords);
  button.disabled = false;
}

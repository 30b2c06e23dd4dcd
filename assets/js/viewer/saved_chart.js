// Saves a chart as a figure for a paper: black on white, with its title, named axes and a whole legend.
// What the page has no room for is in the layout's `meta`: see `when_saved` in figures/charts/parts.py.

import { template } from "./chart_template.js";
import { element, svgElement } from "../common/elements.js";
import { PAPER, blankSheet, fileName, pngFile } from "./figure_files.js";
import { cellsAsShapes } from "./heat_cells.js";

const PLOT_HEIGHT = 400;
const POINTS_PER_PIXEL = 0.6;
const TITLE = { size: 16, lineHeight: 20 };
// Plotly makes a legend scroll once it is taller than it may be.
const ANY_HEIGHT = 100_000;

// A user's name for a class or a column can hold control characters, which XML forbids.
const withoutControls = (text) => text.replace(/\p{Cc}/gu, " ");

function titleLines(title) {
  const pen = Object.assign(blankSheet(1), { font: `bold ${TITLE.size}px ${PAPER.font}` });
  const lines = [""];
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(title)) {
    if (pen.measureText(lines.at(-1) + segment).width > PAPER.width - 4 * PAPER.padding) lines.push("");
    lines.push(lines.pop() + segment);
  }
  return lines;
}

function forPaper(shown) {
  const { data, layout } = structuredClone({ data: shown.data, layout: shown.layout });
  const { keys = [], across, up, scale } = layout.meta ?? {};
  for (const trace of data) {
    trace.showlegend ??= Boolean(trace.name);
    if (scale && trace.type === "heatmap") {
      Object.assign(trace, { showscale: true, colorbar: { ...trace.colorbar, title: { text: scale, side: "right", font: { size: PAPER.textSize } } } });
    }
  }
  if (across) layout.xaxis.title.text = across;
  if (up) layout.yaxis.title.text = up;
  Object.assign(layout, {
    width: PAPER.width - 2 * PAPER.padding,
    template: template("#000", PAPER.font, PAPER.textSize),
    showlegend: true,
    legend: { ...layout.legend, traceorder: "normal", maxheight: ANY_HEIGHT },
  });
  return { data: [...data.filter(({ visible }) => visible !== "legendonly"), ...keys], layout };
}

async function legendHeight(Plotly, { data, layout }) {
  const draft = element("div", { style: "position:fixed;right:200vw" });
  document.body.append(draft);
  await Plotly.newPlot(draft, data, { ...layout, height: ANY_HEIGHT }, { staticPlot: true });
  const height = draft.querySelector(".legend .bg")?.getBBox().height ?? 0;
  Plotly.purge(draft);
  draft.remove();
  return Math.ceil(height);
}

// The figure grows by its title and its legend, so that neither takes room from the plot.
async function drawn(Plotly, figure, top) {
  figure.layout.margin = { l: 0, r: PAPER.padding, t: top, b: PAPER.padding };
  const [width, height] = [figure.layout.width, top + PLOT_HEIGHT + (await legendHeight(Plotly, figure))];
  const markup = await Plotly.toImage(figure, { format: "svg", imageDataOnly: true, width, height });
  return { height, layers: new DOMParser().parseFromString(withoutControls(markup), "image/svg+xml").documentElement.children };
}

async function asSvg(Plotly, plot, title) {
  const lines = titleLines(title);
  const { height, layers } = await drawn(Plotly, forPaper(plot), lines.length * TITLE.lineHeight + PAPER.padding);
  const sheet = { x: -PAPER.padding, y: -PAPER.padding, width: PAPER.width, height: height + 2 * PAPER.padding };
  const inPoints = (pixels) => `${(pixels * POINTS_PER_PIXEL).toFixed(1)}pt`;
  const type = { "font-family": PAPER.font, "font-size": TITLE.size, "font-weight": "bold" };
  const svg = svgElement(
    "svg",
    { viewBox: Object.values(sheet).join(" "), width: inPoints(sheet.width), height: inPoints(sheet.height), "xml:space": "preserve" },
    svgElement("title", {}, title),
    svgElement("rect", { ...sheet, fill: "#fff" }),
    ...layers,
    ...lines.map((line, at) => svgElement("text", { y: TITLE.size + at * TITLE.lineHeight, ...type }, line)),
  );
  for (const image of svg.querySelectorAll("image")) image.replaceWith(await cellsAsShapes(image));
  return { markup: new XMLSerializer().serializeToString(svg), ...sheet };
}

// `plot` is the chart on the page, whose zoom is kept. `format` is "png" or "svg".
export async function saveChart(Plotly, plot, heading, format) {
  const title = [plot.layout.meta?.subject, heading.replace("\n", ": ")].filter(Boolean).join(". ");
  const { markup, width, height } = await asSvg(Plotly, plot, withoutControls(title));
  if (format === "svg") return new File([markup], fileName(title, format), { type: "image/svg+xml" });

  const picture = element("img", { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(markup)}` });
  await picture.decode();
  const pen = blankSheet(height);
  pen.drawImage(picture, 0, 0, width, height);
  return pngFile(pen, title);
}

// A Plotly figure that is updated in place and takes its colours from the page around it.

import { element } from "./elements.js";

const RULE = "rgba(138,143,152,0.25)";
const SLIDE = { width: 800, height: 450, scale: 3 };

function template(ink, family, size) {
  const axis = { title: { font: { size } }, gridcolor: RULE, linecolor: RULE, zerolinecolor: RULE, automargin: true };
  return {
    layout: {
      font: { color: ink, family, size },
      legend: { font: { size } },
      hoverlabel: { font: { size } },
      title: { x: 0, xanchor: "left", font: { weight: 600 } },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      modebar: { bgcolor: "transparent", color: "#8a8f98", activecolor: ink },
      xaxis: { ...axis, showgrid: false },
      yaxis: axis,
    },
    data: { heatmap: [{ colorbar: { outlinewidth: 0 } }] },
  };
}

export class Chart {
  constructor(parent, Plotly) {
    this.Plotly = Plotly;
    // Plotly's own titles cannot wrap, so the title stands above the plot as plain text.
    this.title = element("strong");
    this.plot = element("div", { class: "plot" });
    const redraw = ({ target }) => target === this.node && this.draw();
    this.node = element("div", { class: "chart", role: "figure", transitionend: redraw }, this.title, this.plot);
    parent.append(this.node);
    new ResizeObserver(() => this.size() !== this.drawnSize && this.draw()).observe(this.plot);
  }

  size() {
    return `${this.plot.clientWidth} ${this.plot.clientHeight}`;
  }

  update(json, onClick) {
    this.onClick = onClick;
    if (json === this.json) return;
    this.json = json;
    this.draw();
  }

  // On the page it is clear and has no legend to spare; a slide needs both.
  save() {
    const { data, layout } = this.plot;
    const margin = { l: 20, r: 20, t: 44, b: 20 };
    const onSlide = { ...layout, margin, paper_bgcolor: getComputedStyle(this.node).backgroundColor };
    onSlide.title = { text: this.titleMarkup, x: 0.02, y: 1, yanchor: "top", pad: { t: 14 } };
    if (layout.meta?.legendElsewhere) onSlide.showlegend = true;
    this.Plotly.downloadImage({ data, layout: onSlide }, { format: "png", filename: "gdssl-chart", ...SLIDE });
  }

  async draw() {
    if (!this.json) return;
    const { data, layout: { title, ...layout } } = JSON.parse(this.json);
    this.titleMarkup = title?.text ?? "";
    this.title.textContent = new DOMParser().parseFromString(this.titleMarkup, "text/html").body.textContent;
    this.node.ariaLabel = this.title.textContent || "Chart";
    this.node.style.setProperty("--height", `${layout.height}px`);
    this.drawnSize = this.size();
    const { clientWidth: width, clientHeight: height } = this.plot;
    if (!width || !height) return;
    const { color, fontFamily, fontSize } = getComputedStyle(this.node);
    Object.assign(layout, { width, height, template: template(color, fontFamily, parseFloat(fontSize)) });
    const saveButton = { name: "Save image", icon: this.Plotly.Icons.camera, click: () => this.save() };
    this.config ??= { displaylogo: false, modeBarButtons: [[saveButton, "resetScale2d"]] };
    await this.Plotly.react(this.plot, data, layout, this.config);
    this.plot.removeAllListeners("plotly_click");
    this.plot.on("plotly_click", ({ points: [{ x, y, pointIndex }] }) => this.onClick?.({ x, y, index: pointIndex }));
  }
}

// A Plotly figure that is updated in place and takes its colours from the page around it.

const RULE = "rgba(138,143,152,0.25)";
const SLIDE = { width: 800, height: 450, scale: 3 };

function template(ink, font) {
  const axis = { gridcolor: RULE, linecolor: RULE, zerolinecolor: RULE, automargin: true };
  return {
    layout: {
      font: { color: ink, family: font, size: 13 },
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
    this.node = Object.assign(document.createElement("div"), { className: "chart", role: "figure" });
    this.node.addEventListener("transitionend", ({ target }) => target === this.node && this.draw());
    parent.append(this.node);
    new ResizeObserver(() => this.node.clientWidth !== this.width && this.draw()).observe(this.node);
  }

  update(json, onClick) {
    this.onClick = onClick;
    if (json === this.json) return;
    this.json = json;
    this.draw();
  }

  // On the page it is clear and has no legend to spare; a slide needs both.
  save() {
    const { data, layout } = this.node;
    const margin = { l: 20, r: 20, t: 44, b: 20 };
    const onSlide = { ...layout, margin, paper_bgcolor: getComputedStyle(this.node).backgroundColor };
    onSlide.title = { ...layout.title, x: 0.02, pad: { t: 14 } };
    if (layout.meta?.legendElsewhere) onSlide.showlegend = true;
    this.Plotly.downloadImage({ data, layout: onSlide }, { format: "png", filename: "gdssl-chart", ...SLIDE });
  }

  async draw() {
    this.width = this.node.clientWidth;
    if (!this.width || !this.json) return;
    const { data, layout } = JSON.parse(this.json);
    const { color, fontFamily } = getComputedStyle(this.node);
    Object.assign(layout, { width: this.width, template: template(color, fontFamily) });
    this.node.ariaLabel = layout.title?.text || "Chart";
    const saveButton = { name: "Save image", icon: this.Plotly.Icons.camera, click: () => this.save() };
    this.config ??= { displaylogo: false, modeBarButtons: [[saveButton, "resetScale2d"]] };
    await this.Plotly.react(this.node, data, layout, this.config);
    this.node.removeAllListeners("plotly_click");
    this.node.on("plotly_click", ({ points: [{ x, y, pointIndex }] }) => this.onClick?.({ x, y, index: pointIndex }));
  }
}

// Mounts a chart as a Streamlit component. The app's own server supplies Plotly.

import { Ahead } from "../ahead.js";
import { Chart } from "../chart.js";

function loadPlotly(src) {
  window.plotlyLoaded ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  }).then(
    () => window.Plotly,
    (error) => {
      window.plotlyLoaded = null;
      throw error;
    },
  );
  return window.plotlyLoaded;
}

export default function mount({ parentElement, data, setTriggerValue }) {
  loadPlotly(data.library).then((Plotly) => {
    const chart = (parentElement.chart ??= new Chart(parentElement, Plotly));
    chart.node.style.setProperty("--share", data.share);
    chart.onClick = data.clickable ? (point) => setTriggerValue("click", point) : null;
    chart.ahead ??= new Ahead(chart.node, (block) => block.chart && chart.update(block.chart, chart.onClick));
    chart.ahead.follow({ chart: data.figure }, data.ahead);
  });
}

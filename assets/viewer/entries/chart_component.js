// Mounts a chart as a Streamlit component. The app's own server supplies Plotly.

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
    parentElement.chart ??= new Chart(parentElement, Plotly);
    parentElement.chart.node.style.setProperty("--share", data.share);
    parentElement.chart.update(data.figure, data.clickable ? (point) => setTriggerValue("click", point) : null);
  });
}

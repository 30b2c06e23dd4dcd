// Mounts the viewer as a Streamlit component. It outlives reruns, and so do zoom and playback.

import { Viewer } from "../viewer.js";

export default function mount({ parentElement, data, setStateValue, setTriggerValue }) {
  parentElement.viewer ??= new Viewer(parentElement);
  // Every click and drag so far goes out each time: see pages/parts/clicks.py.
  const picks = (parentElement.picks ??= { name: Math.random().toString(36), rows: [] });
  parentElement.viewer.send = (name, value) => {
    if (name !== "pick") return setTriggerValue(name, value);
    picks.rows = [...picks.rows, value];
    setStateValue("picks", { ...picks });
  };
  parentElement.viewer.update(data);
}

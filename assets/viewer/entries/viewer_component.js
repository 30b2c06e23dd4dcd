// Mounts the viewer as a Streamlit component. It outlives reruns, and so do zoom and playback.

import { Viewer } from "../viewer.js";

export default function mount({ parentElement, data, setTriggerValue }) {
  parentElement.viewer ??= new Viewer(parentElement);
  parentElement.viewer.send = setTriggerValue;
  parentElement.viewer.update(data);
}

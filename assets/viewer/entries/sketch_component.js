// Mounts the Draw page's canvas as a Streamlit component.

import { Sketch } from "../sketch.js";

export default function mount({ parentElement, data, setTriggerValue }) {
  parentElement.sketch ??= new Sketch(parentElement, data);
  parentElement.sketch.send = setTriggerValue;
  parentElement.sketch.receive(data.dots);
}

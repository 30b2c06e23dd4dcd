// Mounts the viewer as a Streamlit component. It outlives reruns, and so do zoom and playback.

import { ClickList } from "../click_list.js";
import { Viewer } from "../viewer.js";

export default function mount({ parentElement, data, setStateValue, setTriggerValue }) {
  parentElement.viewer ??= new Viewer(parentElement);
  parentElement.clicks ??= new ClickList();
  parentElement.viewer.send = (name, value) =>
    name === "pick" ? setStateValue("picks", parentElement.clicks.add(data.session, value)) : setTriggerValue(name, value);
  parentElement.viewer.update(data);
}

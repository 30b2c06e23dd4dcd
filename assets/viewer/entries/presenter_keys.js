// The presenter's keys. Clickers send PageDown and PageUp, or the arrows.

const BUTTONS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", Escape: "leave" };
const PLAYBACK = { " ": "toggle", ".": "forward", ",": "backward" };

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [target] = event.composedPath();
  // A control in focus keeps the keys that it needs.
  const typing = target.matches?.("textarea, select, input:not([type=range])");
  const sliding = target.matches?.("input[type=range], canvas, [role=radio]") && event.key.startsWith("Arrow");
  if ((typing && !event.key.startsWith("Page")) || sliding) return;
  if (event.key in PLAYBACK) {
    window.dispatchEvent(new CustomEvent("gdssl-playback", { detail: PLAYBACK[event.key] }));
  } else if (event.key in BUTTONS) {
    document.querySelector(`.st-key-go-${BUTTONS[event.key]} button`)?.click();
  } else return;
  event.preventDefault();
  event.stopPropagation();
}

export default function listen() {
  window.addEventListener("keydown", onKey, true);
  return () => window.removeEventListener("keydown", onKey, true);
}

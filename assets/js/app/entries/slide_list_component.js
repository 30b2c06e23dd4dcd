// The builder's list of slides: a click opens one, and a drag or Alt with an arrow key moves it.
// See pages/panels/builder/slide_list.py.

import { component } from "../../common/component.js";
import { element, hasChanged } from "../../common/elements.js";
import { outbox } from "../outbox.js";

const TYPING_PAUSE = 400;
const STEPS = { ArrowUp: -1, ArrowDown: 1 };
let typingTimer;

// Streamlit sends a box of several lines only when it is left, or on Ctrl+Enter. The preview should not wait for that.
function sendAfterAPause({ target, isComposing }) {
  if (!target.matches(".st-key-builder textarea")) return;
  clearTimeout(typingTimer);
  const keys = { key: "Enter", ctrlKey: true, bubbles: true };
  if (!isComposing) typingTimer = setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", keys)), TYPING_PAUSE);
}

// See `icon_button`, in pages/panels/builder/editor.py.
function nameIcon({ target }) {
  const button = target.closest?.('[class*="st-key-"][class*="-icon "] button');
  if (button) button.title = button.querySelector("p")?.textContent ?? "";
}

// Any gesture runs the page again, which then shows what other tabs have done. It would also restart a long job.
function catchUp() {
  const given = document.querySelector(".slide-list")?.given;
  if (given && !given.isBusy) outbox().post(given.key, "look", []);
}

// The list as it will be once the server has caught up with every gesture.
function expected({ key, slides, open, done }) {
  const order = [...slides];
  let openKey = slides[open]?.key;
  for (const { name, values: [slideKey, to] } of outbox().since(done, key)) {
    const from = order.findIndex((slide) => slide.key === slideKey);
    if (from < 0) continue;
    openKey = slideKey;
    if (name === "move") order.splice(to, 0, ...order.splice(from, 1));
  }
  return { order, openKey };
}

function post(list, name, ...values) {
  outbox().post(list.given.key, name, values);
  draw(list);
}

function press(list, event, order, at) {
  const to = at + STEPS[event.key];
  if (!order[to]) return;
  event.preventDefault();
  if (event.altKey) post(list, "move", order[at].key, to);
  else post(list, "open", order[to].key);
}

function item(list, order, at, isOpen) {
  const slide = order[at];
  const mark = slide.fault || slide.warning;
  const isOver = (event) => {
    if (list.dragged === undefined) return;
    event.preventDefault();
    node.dataset.drop = Math.sign(at - list.dragged);
  };
  const node = element(
    "li",
    {
      role: "option",
      "aria-selected": isOpen,
      tabindex: isOpen ? 0 : -1,
      draggable: true,
      click: () => post(list, "open", slide.key),
      keydown: (event) => press(list, event, order, at),
      dragstart: (event) => {
        list.dragged = at;
        event.dataTransfer.setData("application/x-slide", slide.key);
      },
      dragenter: isOver,
      dragover: isOver,
      dragleave: () => delete node.dataset.drop,
      drop: (event) => {
        event.preventDefault();
        const from = list.dragged;
        list.dragged = undefined;
        delete node.dataset.drop;
        if (order[from]) post(list, "move", order[from].key, at);
      },
      dragend: () => (list.dragged = undefined),
    },
    element("span", { class: "number" }, String(at + 1)),
    slide.picture
      ? element("img", { alt: "", src: slide.picture, draggable: false })
      : element("span", { class: "blank", "aria-hidden": true }, slide.kind === "Text" ? "Aa" : slide.kind === "Image" ? "" : "?"),
    element(
      "span",
      { class: "about" },
      element("b", {}, slide.title),
      element("small", {}, slide.kind),
      mark && element("small", { class: slide.fault ? "fault" : "warning" }, mark),
    ),
  );
  return node;
}

function draw(list) {
  // A slide that was replaced between a press and its release would miss the click.
  if (list.isPressed) return;
  const { order, openKey } = expected(list.given);
  if (!hasChanged(list, [order, openKey])) return;
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...order.map((slide, at) => item(list, order, at, slide.key === openKey)));
  const open = list.querySelector('[aria-selected="true"]');
  if (!open) return;
  if (hadFocus) open.focus({ preventScroll: true });
  list.scrollTop = Math.min(open.offsetTop, Math.max(list.scrollTop, open.offsetTop + open.offsetHeight - list.clientHeight));
}

function emptyList() {
  const label = "Slides. To move one, drag it, or hold Alt and press an arrow key.";
  const release = () =>
    setTimeout(() => {
      list.isPressed = false;
      draw(list);
    });
  const pointerdown = () => (list.isPressed = true);
  // A drag takes the pointer away until it ends.
  const pointerleave = () => setTimeout(() => list.dragged === undefined && release());
  const list = element("ol", { class: "slide-list", role: "listbox", "aria-label": label, pointerdown, pointerup: release, pointerleave, dragend: release });
  return list;
}

function mount({ parentElement, data }) {
  const list = parentElement.querySelector(".slide-list") ?? parentElement.appendChild(emptyList());
  list.given = data;
  draw(list);
  // A listener that is there already is not added again. None acts outside the builder.
  document.addEventListener("input", sendAfterAPause);
  document.addEventListener("pointerover", nameIcon);
  window.addEventListener("focus", catchUp);
}

export default component(mount);

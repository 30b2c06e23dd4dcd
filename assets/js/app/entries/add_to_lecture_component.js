// The button "Add to my lecture", and the server's answer under it. See pages/parts/add_to_lecture.py.

import { component } from "../../common/component.js";
import { element } from "../../common/elements.js";
import { writePose } from "../../viewer/pose.js";
import { consentBox } from "../consent_box.js";
import { outbox } from "../outbox.js";

const LABEL = "Add to my lecture";
const SECONDS_SHOWN = 8;

const mainFigure = () => document.querySelector(".st-key-picture .blocks")?.figure;
const button = (text, click) => element("button", { type: "button", click }, text);

class AddButton {
  constructor(key) {
    this.key = key;
    const press = ({ detail }) => detail < 2 && this.add();
    const attributes = { type: "button", "aria-label": LABEL, title: `${LABEL}: keeps this picture as a slide`, click: press };
    this.button = element("button", attributes, element("span", { class: "long" }, LABEL), element("span", { class: "short" }, "My lecture"));
    this.answer = element("div", { class: "answer buttons", role: "status" });
    this.node = element("div", { class: "add-to-lecture" }, this.button, this.answer);
    this.close = ({ type, key, target }) => (type === "keydown" ? key === "Escape" : !this.node.contains(target)) && this.say();
  }

  add(image = "") {
    if (this.awaited) return;
    this.awaited = String(Math.random());
    this.button.ariaBusy = "true";
    this.say();
    outbox().post(this.key, "add", [this.awaited, writePose(mainFigure()?.viewer?.pose ?? {}), image]);
    this.hasSentImage = Boolean(image);
  }

  say(text, ...more) {
    clearTimeout(this.timer);
    this.answer.replaceChildren(...(text ? [element("p", {}, text), ...more] : []));
  }

  receive({ press, outcome, text, consent }) {
    if (press !== this.awaited) return;
    this.awaited = this.button.ariaBusy = null;
    // Streamlit would send the image again with every rerun, until another gesture takes its place.
    if (this.hasSentImage) outbox().post(this.key, "forget", []);
    if (outcome === "needs image") this.offerImage(text, consent);
    else if (outcome === "added") this.confirm(text);
    else this.say(text);
  }

  confirm(text) {
    const open = () => {
      this.say();
      outbox().post(this.key, "open", []);
    };
    this.say(text, button("Open my lecture", open));
    this.timer = setTimeout(() => this.answer.matches(":hover, :focus-within") || this.say(), 1000 * SECONDS_SHOWN);
  }

  offerImage(text, consent) {
    const figure = mainFigure();
    if (!figure) return this.say("A lesson file cannot hold your data, and this page has no picture to keep as an image.");
    const add = button("Add as an image", async () => {
      add.disabled = true;
      await figure.image().then(
        (image) => this.add(image),
        () => this.say("This browser could not make an image of the picture."),
      );
    });
    this.say(text, ...(consent ? [consentBox(consent, [add])] : []), add);
  }
}

function mount({ parentElement, data }) {
  const mounted = (parentElement.mounted ??= new AddButton(data.key));
  if (!mounted.node.parentNode) parentElement.append(mounted.node);
  mounted.node.classList.toggle("brief", data.isBrief);
  if (data.answer) mounted.receive(data.answer);
  const events = ["pointerdown", "keydown"];
  for (const name of events) window.addEventListener(name, mounted.close, true);
  return () => events.forEach((name) => window.removeEventListener(name, mounted.close, true));
}

export default component(mount);

// One screen of a lesson: its picture, its controls and its words. It is solved live, or replayed from stored results.

import { say } from "../solver/words.js";
import { element } from "../viewer/elements.js";
import { fitToSite, lacking, offered } from "./available.js";
import { holds } from "./conditions.js";
import { controls } from "./controls.js";
import { load, site } from "./files.js";
import { Follower } from "./follower.js";
import { asTexts, changedFrom, only, parse, read, write } from "./link.js";
import { Picture } from "./picture.js";
import { progress, remember } from "./progress.js";
import { lessonText, marked, message, refill, source, warnings } from "./text.js";

const MISSING = "This screen is not on this site. Your lecturer can show it in the app.";

export class Screen {
  // `held` are the settings in the address. `onChange` gets those that differ from the screen's own.
  constructor(step, phase, { held = {}, pick = 0, onPick, onChange } = {}) {
    Object.assign(this, { step, phase, pick, onPick, onChange, spec: step.screens[phase] });
    this.lead = element("p", { class: "lead" });
    if (this.spec.missing) {
      this.aside = element("div");
      this.node = element("div", {}, message("info", MISSING), this.aside);
      return;
    }
    const { link, free, question, values } = this.spec;
    Object.assign(this, { free, own: parse(link).settings, picture: new Picture(this), refusal: phase === "challenge" && say("challenge.not_allowed") });
    this.controls = controls([...free.filter((key) => key === "click"), ...this.spec.controls], (changes) => this.change(changes));
    [this.notices, this.outcome] = [0, 1].map(() => element("div", { role: "status" }));
    [this.before, this.words, this.hint, this.credit] = [element("div"), element("div"), element("p"), element("small")];
    const hint = phase === "challenge" && element("details", {}, element("summary", {}, "Hint"), this.hint);
    const listed = free.map((key) => `${site.settings[key].label}: ${values?.[key].join(", ")}.`);
    const stored = values && free.length > 0 && element("small", {}, `This step was computed beforehand, at these values only. ${listed.join(" ")}`);
    // A challenge's words change length as its controls move, so there the controls come first.
    const said = [this.outcome, this.words, this.choices()];
    const middle = phase === "challenge" ? [this.controls.node, ...said] : [...said, this.controls.node];
    this.aside = element("div", { class: `aside ${phase}` }, this.before, ...middle, stored, hint, this.notices, this.credit);
    this.node = element("div", { class: "slide" }, this.picture.node, this.aside);
    this.follower = new Follower(this.node, (result) => this.show(result));
    if (question) this.lead.append(element("strong", {}, ...lessonText(question, new Set())));
    this.solve({ ...this.own, ...only(held, free) });
  }

  change(changes) {
    this.solve({ ...this.scene.settings, ...changes });
    this.onChange(changedFrom(this.own, this.scene.settings));
  }

  solve(wanted) {
    const { spec, step } = this;
    this.scene = spec.values ? this.amongStored(wanted) : fitToSite(wanted);
    const { settings, notices } = this.scene;
    refill(this.notices, ...warnings(notices));
    this.controls.show(settings, (key) => (spec.values ? spec.values[key].map((text) => read(key, text)) : offered(key, this.scene)));
    const attempt = asTexts(only(settings, spec.controls));
    if (spec.values) {
      const place = spec.free.map((key) => spec.values[key].find((text) => write(read(key, text)) === write(settings[key])));
      this.follower.fallBehind();
      return this.follower.receive(load(spec.results[place.join("&")]).then((result) => ({ ...result, echo: attempt }), ({ message }) => ({ error: message })));
    }
    const unchanged = only(parse(step.scene).settings, Object.keys(step.change));
    const before = fitToSite(step.met ? parse(step.scene).settings : { ...settings, ...unchanged });
    return this.follower.solve({ now: this.scene, before, view: spec.view, names: spec.names, echo: attempt }, { frames: this.picture.framesInUse });
  }

  amongStored(wanted) {
    const lacks = this.free.filter((key) => !this.spec.values[key].some((text) => write(read(key, text)) === write(wanted[key])));
    return { settings: { ...wanted, ...only(this.own, lacks) }, notices: lacks.map((key) => lacking(key, wanted[key], this.own[key])) };
  }

  choices() {
    if (this.phase !== "ask") return null;
    const buttons = this.step.choices.map(([text], at) => element("button", { type: "button", click: () => this.onPick(at + 1) }, text));
    return element("div", { class: "choices" }, element("p", {}, ...marked("lesson.prediction")), ...buttons);
  }

  // `echo` is the attempt that this result is for, which during a drag is not the latest.
  show(result) {
    const { spec: { texts }, step, phase } = this;
    const { numbers, error, echo } = result;
    if (error) for (const node of [this.outcome, this.words]) refill(node);
    else {
      const seen = new Set();
      const text = (role) => lessonText((texts[role] ?? []).map((piece, at) => (at % 2 ? numbers[piece][1] : piece)), seen);
      const met = phase === "challenge" && holds(step.met, numbers);
      const explains = (met || phase === "reveal") && holds(step.claims, numbers);
      if (phase === "challenge") refill(this.lead, ...marked("challenge.goal"), " ", ...text("goal"));
      refill(this.before, element("p", {}, ...text("text")));
      refill(this.words, element("p", {}, ...text("result"), " ", ...(explains ? text("why") : [])));
      refill(this.hint, ...text("hint"));
      if (met) remember({ met: { [step.key]: echo } });
      refill(this.outcome, phase === "challenge" ? this.challengeBanner(met) : phase === "reveal" && this.answerBanner(numbers));
      this.credit.textContent = source(result.credit);
    }
    return this.picture.show(result);
  }

  challengeBanner(met) {
    const earlier = this.step.key in progress().met ? " You met it earlier, and that counts." : "";
    return met ? message("good", element("b", {}, say("challenge.met"))) : message("info", `${say("challenge.unmet")} ${this.spec.allowed}${earlier}`);
  }

  answerBanner(numbers) {
    const { step: { choices }, spec: { right }, pick } = this;
    const inWords = (places) => places.map((at) => `“${choices[at][0]}”`).join(say("lesson.either")) || say("lesson.no_answer");
    const [answer, changed] = [right, [...choices.keys()].filter((at) => holds(choices[at][1], numbers))].map(inWords);
    if (changed !== answer) return message("info", ...marked("lesson.changed", { changed, answer }));
    if (right.includes(pick - 1)) return message("good", ...marked("lesson.right", { answer }));
    if (choices[pick - 1]) return message("warning", ...marked("lesson.wrong", { answer, said: choices[pick - 1][0] }));
    return message("info", ...marked("lesson.answer", { answer }));
  }
}

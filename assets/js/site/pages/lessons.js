// The list of lessons with the student's result code, and the way through one lesson.

import { message } from "../../solver/words.js";
import { element, refill } from "../../common/elements.js";
import { followAddress, goTo, parameters, replaceAddress } from "../address.js";
import { load, site } from "../files.js";
import { showPage, turnLink } from "../frame.js";
import { countDone, handIn, saveReminder } from "../../progress/hand_in.js";
import { changedFrom, only, parse } from "../link.js";
import { follow, progress, remember } from "../../progress/storage.js";
import { Screen } from "../screen.js";
import { prose } from "../text.js";

function card({ name, title, summary, picture, questions, challenges }, number) {
  const [made, met] = countDone(progress(site.course), { questions, challenges });
  const done = (count, ids, words) => ids.length > 0 && element("small", {}, `${count} of ${ids.length} ${words}`);
  const parts = [element("p", {}, summary), done(made, questions, "predictions made"), done(met, challenges, "challenges met")];
  const image = element("img", { alt: "" });
  // A card works without its picture.
  load(picture).then((src) => (image.src = src), () => image.remove());
  return element("li", {}, image, turnLink(`${number} · ${title}`, { lesson: name }), ...parts);
}

function showList(notices = []) {
  const cards = element("ul", { class: "cards" });
  follow(cards, () => refill(cards, ...site.lessons.map(card)));
  const [reminder, code] = [saveReminder(site.course), handIn(site.course)];
  const lab = element("a", { href: site.lab, download: "" }, message("page.lab_link"));
  const aboutLab = element("p", {}, message("page.lab"), " ", lab);
  const heading = element("h2", {}, message("lesson.hand_in"));
  showPage({ title: "Lessons", notices }, prose("page.lessons"), reminder, cards, aboutLab, heading, code);
}

// A link to a step opens its question or its challenge. A link to the whole lesson opens its first screen.
function placeIn(screens, { given, settings, notices }) {
  if (!("step" in given || "phase" in given)) return 0;
  const last = screens.at(-1).step;
  if (settings.step > last)
    notices.push(`This lesson ends at step ${last}, so it has no step ${settings.step}. It opens at its first.`);
  const ofStep = screens.filter(({ step }) => step === (settings.step > last ? 1 : settings.step));
  const wanted = (phase) => ofStep.find((screen) => screen.phase === phase);
  return screens.indexOf(wanted(settings.phase) ?? wanted("challenge") ?? ofStep[0]);
}

function showScreen({ name, title }, steps, link) {
  const screens = steps.flatMap((step, at) =>
    Object.keys(step.screens).map((phase) => ({ lesson: name, step: at + 1, phase })),
  );
  const at = placeIn(screens, link);
  const [here, { given, settings }] = [screens[at], link];
  const step = steps[here.step - 1];
  const place = { ...here, ...only(given, ["pick"]) };
  const screen = new Screen(step, here.phase, {
    // The app's links say set=1 once they hold the step's settings. One that is then left out is at its default.
    held: settings.set ? settings : given,
    pick: settings.pick,
    onPick: (pick) => (remember(site.course, { answers: { [step.id]: pick } }), goTo({ ...screens[at + 1], pick })),
    onChange: (changes) => replaceAddress({ ...place, ...changes }),
  });
  const onward = here.phase === "ask" ? ["Reveal", "button"] : [screens[at + 1] ? "Next" : "Finish", "button primary"];
  const buttons = [
    turnLink("All lessons", {}, "button"),
    turnLink("Back", screens[at - 1] ?? {}, "button"),
    turnLink(onward[0], screens[at + 1] ?? {}, onward[1]),
  ];
  // Notes can give the answer away, so they come with the step's last screen.
  const notes =
    screens[at + 1]?.step !== here.step &&
    step.notes &&
    element("details", {}, element("summary", {}, message("lesson.notes")), element("p", {}, step.notes));
  screen.aside.append(
    element("small", {}, message("lesson.place", { lesson: title, number: here.step, count: steps.length })),
    notes || "",
    saveReminder(site.course, { isBrief: true }),
  );
  const idle = screen.own
    ? Object.keys(changedFrom(screen.own, given)).filter(
        (key) => site.settings[key].scope === "scene" && !screen.free.includes(key),
      )
    : [];
  const notices = [
    ...link.notices,
    ...idle.map((key) => `This screen keeps its own value of ${key}, so the one in the link is not used.`),
  ];
  showPage({ title: step.title, buttons, notices }, screen.lead, screen.node);
}

export function lessons() {
  return followAddress(async () => {
    const link = parse(parameters());
    const lesson = site.lessons.find(({ name }) => name === link.settings.lesson);
    if (!lesson)
      return showList([
        ...link.notices,
        ...(link.settings.lesson
          ? [`This site has no lesson "${link.settings.lesson.slice(0, 60)}". Choose one below.`]
          : []),
      ]);
    await load(lesson.file).then(
      (steps) => showScreen(lesson, steps, link),
      ({ message }) => showList([message]),
    );
  });
}

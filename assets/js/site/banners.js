// What a lesson tells the student of their prediction, or of a challenge. It is always what was recorded.

import { message } from "../solver/words.js";
import { element } from "../common/elements.js";
import { notice } from "../viewer/static_blocks.js";
import { holds } from "./conditions.js";
import { site } from "./files.js";
import { NO_PREDICTION, progress } from "../progress/storage.js";
import { marked, withChoices } from "./text.js";

const firstPrediction = ({ id }) => progress(site.course).answers[id];
export const wasMet = ({ id }) => id in progress(site.course).met;

export function challengeBanner(step, isMet) {
  if (isMet) return notice("good", element("b", {}, message("challenge.met")));
  const earlier = wasMet(step) ? ` ${message("challenge.met_earlier")}` : "";
  return notice("info", `${message("challenge.unmet")} ${step.screens.challenge.allowed}${earlier}`);
}

export const predictionPrompt = (step) =>
  element("p", {}, ...marked(firstPrediction(step) === undefined ? "lesson.prediction" : "lesson.practice"));

// `pick` is the choice that the student has just made, from 1. `numbers` are those of the scene as they have changed it.
export function answerBanner(step, pick, numbers) {
  const { choices, screens } = step;
  const inWords = (places) =>
    places.map((at) => `“${choices[at][0]}”`).join(message("lesson.either")) || message("lesson.no_answer");
  const { right } = screens.reveal;
  const answer = inWords(right);
  const changed = inWords([...choices.keys()].filter((at) => holds(choices[at][1], numbers)));
  if (changed !== answer) return notice("info", withChoices("lesson.changed", { changed, answer }));
  const first = firstPrediction(step) ?? NO_PREDICTION;
  if (!choices[first - 1]) {
    const [said] = choices[pick - 1] ?? [];
    return notice("info", withChoices(said ? "lesson.wrong" : "lesson.answer", { answer, said }), " ", message("lesson.unpredicted"));
  }
  const again = pick && pick !== first ? ` ${message("lesson.first_counts")}` : "";
  if (right.includes(first - 1)) return notice("good", withChoices("lesson.right", { answer }), again);
  return notice("warning", withChoices("lesson.wrong", { answer, said: choices[first - 1][0] }), again);
}

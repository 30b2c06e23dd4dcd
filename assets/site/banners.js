// What a lesson tells the student of their prediction, or of a challenge. It is always what was recorded.

import { say } from "../solver/words.js";
import { element } from "../viewer/elements.js";
import { holds } from "./conditions.js";
import { site } from "./files.js";
import { NO_PREDICTION, progress } from "./progress.js";
import { marked, message } from "./text.js";

const firstPrediction = ({ id }) => progress(site.course).answers[id];
export const wasMet = ({ id }) => id in progress(site.course).met;

export function challengeBanner(step, isMet) {
  if (isMet) return message("good", element("b", {}, say("challenge.met")));
  const earlier = wasMet(step) ? ` ${say("challenge.met_earlier")}` : "";
  return message("info", `${say("challenge.unmet")} ${step.screens.challenge.allowed}${earlier}`);
}

export const predictionPrompt = (step) =>
  element("p", {}, ...marked(firstPrediction(step) === undefined ? "lesson.prediction" : "lesson.practice"));

// `pick` is the choice that the student has just made, from 1. `numbers` are those of the scene as they have changed it.
export function answerBanner(step, pick, numbers) {
  const { choices, screens } = step;
  const inWords = (places) =>
    places.map((at) => `“${choices[at][0]}”`).join(say("lesson.either")) || say("lesson.no_answer");
  const { right } = screens.reveal;
  const answer = inWords(right);
  const changed = inWords([...choices.keys()].filter((at) => holds(choices[at][1], numbers)));
  if (changed !== answer) return message("info", ...marked("lesson.changed", { changed, answer }));
  const first = firstPrediction(step) ?? NO_PREDICTION;
  if (!choices[first - 1]) {
    const [said] = choices[pick - 1] ?? [];
    return message("info", ...marked(said ? "lesson.wrong" : "lesson.answer", { answer, said }), " ", say("lesson.unpredicted"));
  }
  const again = pick && pick !== first ? ` ${say("lesson.first_counts")}` : "";
  if (right.includes(first - 1)) return message("good", ...marked("lesson.right", { answer }), again);
  return message("warning", ...marked("lesson.wrong", { answer, said: choices[first - 1][0] }), again);
}

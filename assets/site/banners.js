// What a lesson tells the student of their prediction, or of a challenge.

import { say } from "../solver/words.js";
import { element } from "../viewer/elements.js";
import { holds } from "./conditions.js";
import { progress } from "./progress.js";
import { marked, message } from "./text.js";

export function challengeBanner({ key, screens }, isMet) {
  if (isMet) return message("good", element("b", {}, say("challenge.met")));
  const earlier = key in progress().met ? " You met it earlier, and that counts." : "";
  return message("info", `${say("challenge.unmet")} ${screens.challenge.allowed}${earlier}`);
}

// `pick` is the student's choice, from 1. `numbers` are those of the scene as the student has changed it.
export function answerBanner({ choices, screens }, pick, numbers) {
  const inWords = (places) =>
    places.map((at) => `“${choices[at][0]}”`).join(say("lesson.either")) || say("lesson.no_answer");
  const { right } = screens.reveal;
  const answer = inWords(right);
  const changed = inWords([...choices.keys()].filter((at) => holds(choices[at][1], numbers)));
  if (changed !== answer) return message("info", ...marked("lesson.changed", { changed, answer }));
  if (right.includes(pick - 1)) return message("good", ...marked("lesson.right", { answer }));
  if (choices[pick - 1]) return message("warning", ...marked("lesson.wrong", { answer, said: choices[pick - 1][0] }));
  return message("info", ...marked("lesson.answer", { answer }));
}

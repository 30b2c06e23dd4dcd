// The colours of the two graphs' points at a moment of the timeline. At its end they are the panels' own.

import { NO_CLASS } from "../numbers.js";
import { between, eased, turnOf } from "./motion.js";

// Shares of the stage "teach".
const [LAST_DEPARTURE, FLIGHT] = [0.5, 0.25];

// From 0 to 1: how far a point's soft label is on its way down.
export const descent = (point, progress) => {
  const departure = LAST_DEPARTURE * turnOf(point);
  return eased(progress, departure, departure + FLIGHT);
};

export function teacherColours({ diagram, rows, panels: [teacher] }, { spread, soften }) {
  if (soften === 1) return {};
  const last = diagram.answers.length / rows.length - 1;
  const frame = (values, at) => values.subarray(at * rows.length, (at + 1) * rows.length);
  if (spread === 1) return { strengths: between(frame(diagram.strengths, last), teacher.strengths, eased(soften)) };
  // The first steps change most, so they get the most time.
  const position = last * spread ** 1.5;
  const [before, after] = [Math.floor(position), Math.ceil(position)];
  const [old, fresh] = [frame(diagram.answers, before), frame(diagram.answers, after)];
  return {
    answers: old.map((answer, point) => (turnOf(point) < position - before ? fresh[point] : answer)),
    // Even a trace of a label shows plainly, so that the eye can follow its front.
    strengths: between(frame(diagram.strengths, before), frame(diagram.strengths, after), position - before).map((strength) => 140 + (115 * strength) / 255),
  };
}

export function learnerColours({ labels, panels: [, learner] }, { teach }) {
  if (teach === 1) return {};
  const hasArrived = (point) => labels[point] !== NO_CLASS || descent(point, teach) === 1;
  return { answers: learner.answers.map((answer, point) => (hasArrived(point) ? answer : NO_CLASS)) };
}

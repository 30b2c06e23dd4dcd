// Labels spreading over a graph, and the teacher's doubts at the end. The reference is figures/viewer/explorer.py.
import { mean } from "../solver/arrays.js";
import { onUnlabelled, rightAt, unlabelledPoints } from "../solver/scoring.js";
import { counted } from "../solver/words.js";
import { labelStrength, panel } from "./parts/panels.js";

export function doubts(scene) {
  const { answers, scores } = scene.teaching();
  const margins = scores.map((row) => row.toSorted((a, b) => b - a)).map(([first, second]) => first - second);
  const usual = mean(margins);
  const more = {
    shares: [onUnlabelled(scene, answers)],
    graph: scene.graph("teacher"),
    traces: scene.settings.click === "trace",
    strengths: [margins.map((margin) => margin / usual)],
  };
  return { panels: [panel(scene, "teacher", answers, more)] };
}

// With `firstFrames` it has only that many, and the closed form.
function player(scene, { template: [{ viewer }], firstFrames }, start) {
  const sides = ["teacher", "learner"].slice(0, viewer.panels.length);
  const runs = sides.map((side) => scene.frames(side, firstFrames));
  const steps = runs
    .toSorted((a, b) => b.length - a.length)[0]
    .map(({ step }) => (step === Infinity ? "∞" : counted(step)));
  const [hidden, { truth }] = [unlabelledPoints(scene), scene];
  // Past its own last step, the shorter run shows its closed form.
  const played = runs.map((frames) => steps.map((_, at) => frames[Math.min(at, frames.length - 1)]));
  const shares = played.map((frames) => frames.map(({ answers }) => mean(rightAt(answers, truth, hidden))));
  const panels = played.map((frames, at) =>
    panel(scene, sides[at], null, {
      frames: frames.map(({ answers }) => answers),
      shares: shares[at],
      graph: scene.graph(sides[at]),
      traces: scene.settings.click === "trace",
      strengths: frames.map(({ arrived }) => arrived.map(labelStrength)),
    }),
  );
  const curves = [shares, played.map((frames) => frames.map(({ distance }) => distance))];
  return {
    panels,
    player: { steps, curves, isPartial: Boolean(firstFrames), start: Math.min(start(panels[0].frames), steps.length - 1) },
  };
}

export const fromItsStart = (scene, options) => player(scene, options, () => options.template[0].viewer.player.start);
export const atItsEnd = (scene, options) => player(scene, options, () => Infinity);
const halfway = (frames) =>
  Math.max(
    0,
    frames.findIndex((answers) => mean(answers.map((answer) => answer >= 0)) > 0.5),
  );
export const fromHalfway = (scene, options) => player(scene, options, halfway);

// Whether the teacher helps, and what to beware of. The references are studies/verdicts.py and studies/noise.py.

/** @import { Scene } from "./scene.js" */
/** @typedef {{outcome: string, sentence: string}} Verdict */
import { mean, range, roundToEven, sum } from "./arrays.js";
import { usableEdits } from "./sampling.js";
import { onTest, onUnlabelled, teachingChange, unlabelledPoints } from "./scoring.js";
import { remarks } from "./uneven_classes.js";
import { InputError, counted, percent, say } from "./words.js";

const [NOTICEABLE, SIGNIFICANCE, SEEDS, CLASSES_LISTED] = [0.01, 0.05, 5, 5];

/** McNemar's exact test. @type {(fixed: number, broken: number) => number} */
function pValue(fixed, broken) {
  let [total, logChance] = [0, -(fixed + broken) * Math.LN2];
  for (const count of range(Math.min(fixed, broken) + 1)) {
    total += Math.exp(logChance);
    logChance += Math.log((fixed + broken - count) / (count + 1));
  }
  return 2 * total;
}

/** @type {(change: ReturnType<typeof teachingChange>, otherGains: number[]) => boolean} */
function isClear({ gain, fixed, broken }, otherGains) {
  const gains = [gain, ...otherGains].map((one) => Math.sign(gain) * one);
  const deviation = Math.sqrt(sum(gains.map((one) => (one - mean(gains)) ** 2)) / (gains.length - 1));
  if (gains.length > 2 && mean(gains) > (2 * deviation) / Math.sqrt(gains.length)) return true;
  return pValue(fixed, broken) < SIGNIFICANCE && Math.min(...gains) > -NOTICEABLE;
}

/** @type {(scene: Scene) => number[]} */
function gainsOnOtherSeeds(scene) {
  if (scene.dataset.labels) return [];
  const seeds = range(SEEDS).filter((seed) => seed !== scene.settings.seed);
  return seeds.slice(0, SEEDS - 1).flatMap((seed) => {
    try {
      return teachingChange(scene.changed({ seed })).gain;
    } catch (error) {
      // Other labels can leave the method without a solution, which is no fault of this scene.
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

/** @param {number} gain */
const signed = (gain) =>
  `${Math.sign(roundToEven(100 * gain)) > 0 ? "+" : ""}${roundToEven(100 * gain)}`.replace("-", "−");

/** @type {(subject: string, scene: Scene) => Verdict} */
function judge(subject, scene) {
  const found = teachingChange(scene);
  if (Number.isNaN(found.gain)) return { outcome: "unknown", sentence: say("verdict.no_test_points") };
  const gains = gainsOnOtherSeeds(scene);
  const [low, high] = [Math.min(...gains), Math.max(...gains)].map(signed);
  const seeds = gains.length
    ? say("verdict.other_seeds", { count: gains.length, span: low === high ? low : say("verdict.span", { low, high }) })
    : "";
  const [before, after] = [found.before, found.after].map(percent);
  const change = say("verdict.change", {
    count: counted(found.count),
    where: say("verdict.test_points"),
    before,
    after,
  });
  const effect = found.gain > 0 ? "helps" : "hurts";
  const kind = Math.abs(found.gain) < NOTICEABLE - 1e-9 ? "same" : isClear(found, gains) ? effect : "unclear";
  return { outcome: kind === effect ? effect : "same", sentence: say(`verdict.${kind}`, { subject, change, seeds }) };
}

/** @type {(scene: Scene) => string} */
function reason(scene) {
  const [teacher, { answers }] = [onUnlabelled(scene, scene.teaching().answers), scene.alone];
  if (
    teacher <
    onUnlabelled(
      scene,
      scene.split.train.map((row) => answers[row]),
    ) -
      NOTICEABLE
  )
    return say("verdict.poor_teacher");
  const ceiling = onTest(scene, scene.fullyLabelled);
  return ceiling < teacher - 0.2 ? say("verdict.poor_learner", { ceiling: percent(ceiling) }) : "";
}

/** On the taught learner against the learner alone. @type {(scene: Scene) => Verdict} */
export function verdict(scene) {
  const off = scene.settings.mu === 0 ? "unheard" : scene.settings.lambda === 1 && "switched_off";
  const { outcome, sentence } = judge(say(off ? `verdict.${off}_subject` : "verdict.teacher"), scene);
  const told = off ? `${say(`verdict.${off}`)} ${sentence}` : sentence + reason(scene);
  return { outcome, sentence: told + remarks(scene) };
}

/** What a student should know about these settings, each with its remedy. @type {(scene: Scene) => string[]} */
export function cautions(scene) {
  const { dataset, settings, labels } = scene;
  const unreached = scene.teaching().unreached.filter(Boolean).length;
  const missing = dataset.classNames.filter((_, code) => !labels.includes(code));
  const more = missing.length > CLASSES_LISTED ? say("caution.more", { count: missing.length - CLASSES_LISTED }) : "";
  const idle = settings.edits.length - usableEdits(dataset, settings, scene.split.train).length;
  const remedy = say(settings.width === "local" ? "caution.raise_k" : "caution.raise_width");
  return [
    unreached ? say("caution.unreached", { count: unreached, remedy }) : [],
    missing.length ? say("caution.no_label", { classes: missing.slice(0, CLASSES_LISTED).join(", ") + more }) : [],
    idle ? say("caution.idle_edits", { count: idle }) : [],
    unlabelledPoints(scene).length ? [] : say("caution.all_labelled"),
  ].flat();
}

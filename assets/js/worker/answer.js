// Answers a page's request: a figure's blocks, a lesson's numbers, a verdict, or the result of a click.
/* global require */
import { stages, work } from "../solver/by_hand.js";
import { FileNeeded, file } from "../solver/files.js";
import { editLabel } from "../solver/label_edits.js";
import { Scene, stageKeys } from "../solver/scene.js";
import { quantity } from "../solver/scoring.js";
import { cautions, verdict } from "../solver/verdicts.js";
import { InputError, sentences, short } from "../solver/words.js";
import { datasetOf } from "./datasets.js";
import { filledBlock } from "./templates.js";

// `script` is "file.js:function", from the figure's entry in figures/registry.py. esbuild bundles every file that could match.
function functionOf(script) {
  const [name, exported] = script.split(".js:");
  return require(`../figures/${name}.js`)[exported];
}

const trainingPoints = ({ dataset, split, truth, labels }) => ({ classNames: dataset.classNames, rows: split.train, truth, labels });

function liveFigure({ figure: name, now, firstFrames }) {
  const { script, switches, blocks, arrangement, credit, sources } = file("catalogue").templates[name];
  const template = blocks[switches.filter((key) => now.settings[key]).join()];
  const scene = credit ? { settings: now.settings } : sceneOf(now);
  const contents = [functionOf(script)(scene, { template, firstFrames })].flat();
  // A viewer shows the training points, unless it brings others.
  const whole = (content) => (content.panels ? { ...(!credit && trainingPoints(scene)), ...content, pose: now.settings.pose } : content);
  return {
    blocks: contents.map((content, at) => filledBlock(whole(content), template[at])),
    arrangement,
    credit: credit ?? scene.dataset.credit,
    sources,
  };
}

// The app sends one seed's random `draws` with each request, and the `clicks` that its server has yet to see.
function sceneOf({ file: path, settings, draws, clicks = [] }) {
  let scene = new Scene(datasetOf(path, settings, draws), settings);
  for (const [row, tool = settings.click] of clicks) {
    try {
      scene = scene.changed({ edits: editLabel(scene, row, tool) });
    } catch (error) {
      // The server refuses that click too, and says why.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return scene;
}

function solve(request) {
  Object.assign(sentences, file("catalogue").sentences);
  Object.assign(stageKeys, file("catalogue").stageKeys);
  const sceneAt = (when) => sceneOf(request[when]);
  const number = (name) => {
    const [, before, key] = name.match(/^(before\.)?(.*)/);
    const setting = request[before ? "before" : "now"].settings[key];
    return typeof setting === "number"
      ? [setting, short(setting, 12)]
      : quantity(sceneAt(before ? "before" : "now"), key);
  };
  return {
    ...(request.figure && liveFigure(request)),
    ...(request.stages && { stages: stages(work(request.now.settings)) }),
    numbers: Object.fromEntries((request.names ?? []).map((name) => [name, number(name)])),
    ...(request.cautions && { cautions: cautions(sceneAt("now")), credit: sceneAt("now").dataset.credit }),
    ...(request.verdict && { verdict: verdict(sceneAt("now")) }),
    ...("clicked" in request && { edits: editLabel(sceneAt("now"), request.clicked, request.tool ?? request.now.settings.click) }),
  };
}

export function answer(request) {
  try {
    return { ...solve(request), attempt: request.attempt };
  } catch (error) {
    if (error instanceof FileNeeded) return { needs: error.message };
    if (error instanceof InputError) return { error: error.message };
    throw error;
  }
}

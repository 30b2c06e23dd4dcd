// Puts a live figure's numbers into its template, which Python took from its own figure: see browser/templates.py.
// For a viewer, the reference is figures/viewer/encoding.py.

import { polygonHull } from "d3-polygon";
import { UNLABELLED } from "../solver/arrays.js";
import { edgeList } from "../solver/graph.js";
import { counted, fill, percent, message } from "../solver/words.js";
import { file } from "../solver/files.js";
import { bounds } from "../figures/parts/regions.js";

const MOST_OUTLINES = 150;

// FNV-1a. The viewer draws edges and lays points out again only when such a key changes.
function fingerprint(...arrays) {
  let hash = 0x811c9dc5;
  for (const array of arrays) {
    const words = new Uint16Array(array.buffer);
    for (let at = 0; at < words.length; at++) hash = Math.imul(hash ^ words[at], 0x01000193);
  }
  return String(hash);
}

function joined(rows, Type) {
  const all = new Type(rows.length * (rows[0]?.length ?? 0));
  for (let row = 0, cell = 0; row < rows.length; row++)
    for (let at = 0; at < rows[row].length; at++) all[cell++] = rows[row][at];
  return all;
}

// A piece for each class is no fault, and gets no outline.
function outlines(pieces, places, classes) {
  const largest = pieces.length > classes ? pieces.toSorted((a, b) => b.length - a.length).slice(0, MOST_OUTLINES) : [];
  return largest.map((piece) =>
    piece.length > 3 ? polygonHull(piece.map((point) => [...places[point], point])).map(([, , point]) => point) : piece,
  );
}

// In the order of `edgeList`.
function logWeights(graph) {
  return Float32Array.from(graph.flatMap(({ to, weights }, point) => weights.filter((_, at) => to[at] > point)), Math.log);
}

const edgesByGraph = new WeakMap();

function edgesOf(graph) {
  if (!edgesByGraph.has(graph)) edgesByGraph.set(graph, joined(edgeList(graph), Uint16Array));
  return edgesByGraph.get(graph);
}

function figures(shares, note) {
  if (!shares?.every(Number.isNaN)) return { figures: shares?.map(percent) ?? [], note };
  return {
    figures: [],
    note: message("picture.unknown", { points: note.replace(message("picture.right_on", { points: "" }), "") }),
  };
}

function panelSpec(panel, template, truth) {
  const [origin, far] = bounds(panel.places);
  const scale = Math.max(far[0] - origin[0], far[1] - origin[1]) || 1;
  const scaled = (place) => [(place[0] - origin[0]) / scale, (place[1] - origin[1]) / scale];
  const places = panel.places.map(scaled);
  const [positions, edges] = [
    joined(places, Float32Array),
    panel.graph ? edgesOf(panel.graph) : new Uint16Array(),
  ];
  const { regions, before, callouts = [] } = panel;
  const box = regions ? regions.corners.flatMap(scaled) : [0, 0, ...scaled(far).map((value) => Math.max(value, 1e-3))];
  const [original, subtitle] = [panel.method === file("catalogue").original, fill(template.subtitle, panel.sees)];
  const shown = figures(panel.shares, panel.note ?? template.note);
  const summary = [
    message("picture.summary", { title: template.title, count: counted(places.length) }),
    subtitle,
    [...shown.figures.slice(-1), shown.note].join(" "),
  ];
  return {
    ...template,
    ...shown,
    subtitle,
    origin,
    scale,
    positions,
    box,
    pictures: panel.pictures,
    summary: `${summary.filter(Boolean).join("; ")}.`,
    callouts: callouts.map((callout) => ({ above: false, ring: "", ...callout, place: scaled(callout.place) })),
    exact: original || Boolean(regions),
    method: original && !template.markCrossings ? "" : panel.method,
    layoutKey: fingerprint(positions),
    edgesKey: [fingerprint(positions, edges, truth), template.markCrossings, box].join(),
    answers: joined(panel.frames, Int16Array),
    strengths:
      panel.strengths &&
      joined(
        panel.strengths.map((frame) => frame.map((share) => 255 * share)),
        Uint8ClampedArray,
      ),
    edges: panel.graph && edges,
    logWeights: panel.traces ? logWeights(panel.graph) : undefined,
    outlines: panel.pieces && outlines(panel.pieces, places, Math.max(...truth, 0) + 1),
    regions: regions && {
      answers: regions.answers,
      size: regions.size,
      box,
      boundaries: [regions.lines.map((line) => line.map(scaled))],
      before: (before ?? []).map((line) => line.map(scaled)),
    },
  };
}

function playerSpec({ curves, ...player }, template) {
  const filled = template.curves.map((curve, at) => ({
    ...curve,
    series: curve.series.map((line, side) => ({
      ...line,
      values: curves[at][side].map((value) => (Number.isNaN(value) ? null : value)),
    })),
  }));
  return {
    ...template,
    ...player,
    curves: filled.filter(({ series }) => series.some(({ values }) => values.some((value) => value !== null))),
  };
}

function diagramSpec({ answers, strengths, ...numbers }, template) {
  const inBytes = strengths.map((frame) => frame.map((share) => 255 * share));
  return { ...template, ...numbers, answers: joined(answers, Int16Array), strengths: joined(inBytes, Uint8ClampedArray) };
}

function viewerSpec(content, template) {
  const { palette } = file("catalogue");
  const {
    panels,
    classNames,
    labels,
    player,
    softLabels,
    captions = [],
    selected = null,
    noAnswer = template.noAnswer,
  } = content;
  const [rows, truth] = [new Int32Array(content.rows), new Int16Array(content.truth)];
  const answered = (frame) => frame.some((answer, point) => answer !== UNLABELLED && answer !== labels[point]);
  return {
    ...template,
    classNames,
    palette,
    rows,
    truth,
    captions,
    selected,
    noAnswer,
    sampleNote: "",
    panels: panels.map((panel, at) => panelSpec(panel, template.panels[at], truth)),
    pointsKey: fingerprint(rows),
    labels: new Int16Array(labels),
    markWrong: (template.markWrong || classNames.length > palette.length) && !template.panels[0].markCrossings,
    pickable: template.pickable && !panels.some(({ traces }) => traces),
    hasAnswers: !template.draggable && panels.some(({ frames }) => frames.some(answered)),
    example: Math.max(0, truth.indexOf(Math.min(3, Math.max(...truth)))),
    diagram: content.diagram && diagramSpec(content.diagram, template.diagram),
    walks: content.walks,
    pose: content.pose,
    player: player && playerSpec(player, template.player),
    softLabels: softLabels && { ...softLabels, scores: joined(softLabels.scores, Float32Array) },
  };
}

// Objects are merged key by key, and so are lists of objects, such as a chart's traces. Any other value replaces the old one.
function merged(old, value) {
  const isObject = (one) => one?.constructor === Object;
  if (Array.isArray(value) && Array.isArray(old) && value.every(isObject)) return value.map((one, at) => merged(old[at], one));
  if (!isObject(old) || !isObject(value)) return value;
  return { ...old, ...Object.fromEntries(Object.entries(value).map(([key, one]) => [key, merged(old[key], one)])) };
}

// `content` holds all that differs from scene to scene. A string stands in the block's place, as a sentence.
export function filledBlock(content, template) {
  if (typeof content === "string") return { text: { text: content, kind: "info" } };
  if (template.viewer) return { viewer: viewerSpec(content, template.viewer) };
  if (template.chart) return { chart: JSON.stringify(merged(JSON.parse(template.chart), content)) };
  const [[kind, block]] = Object.entries(template);
  return { [kind]: merged(block, content) };
}

// The teacher's iteration as frames. The references are numerics/solvers/iterates.py, which explains
// the method, and studies/propagation_frames.py.

/** @import { Graph, Teaching } from "./types.js" */
import { UNLABELLED, range, sum, where } from "./arrays.js";
import { addScaled } from "./matrices.js";

const SNAPSHOT_STEPS = [...new Set([...range(16), ...range(54).map((power) => Math.floor(16 * 1.25 ** power))])];
const [LITERAL_STEPS, CLOSE_ENOUGH, WORK_LIMIT, TRACE_OF_LABEL] = [40, 0.004, 2e9, 1e-7];

/**
 * @typedef {(scores: Float64Array) => Float64Array} Walk One averaging step among the free points, without the labels.
 */

/**
 * @typedef {object} Links The edges among the free points, point after point.
 * @property {Int32Array} starts By free point, its first edge.
 * @property {Int32Array} from By edge, where the neighbour's scores begin.
 * @property {Float64Array} shares By edge, its share of the point's degree.
 */

/**
 * Scores lie point after point, `width` each. Two columns at a time halve the reading of edges.
 * @type {(links: Links, width: number, before: Float64Array) => Float64Array}
 */
function average({ starts, from, shares }, width, before) {
  const after = new Float64Array(before.length);
  for (let place = 0; place < starts.length - 1; place++) {
    for (let column = 0; column < width; column += 2) {
      const next = Math.min(column + 1, width - 1);
      let total = 0, nextTotal = 0;
      for (let edge = starts[place], end = starts[place + 1]; edge < end; edge++) {
        const share = shares[edge], first = from[edge];
        total += share * before[first + column];
        nextTotal += share * before[first + next];
      }
      after[place * width + column] = total;
      after[place * width + next] = nextTotal;
    }
  }
  return after;
}

/**
 * By distance, the chance that `steps` fair ±1 steps end that far away.
 * @type {(steps: number, most: number) => number[]}
 */
function coinWalkOdds(steps, most) {
  const odds = range(Math.min(steps, Math.ceil(most)) + 1).fill(0);
  for (let distance = steps % 2, ways = 1; distance < odds.length; distance += 2) {
    odds[distance] = distance ? 2 * ways : ways;
    ways *= (steps - distance) / (steps + distance + 2);
  }
  const total = sum(odds);
  return odds.map((share) => share / total);
}

/**
 * The next polynomial, or null once they grow so large that rounding would show.
 * @type {(walk: Walk, previous: Float64Array, current: Float64Array) => Float64Array | null}
 */
function chebyshev(walk, previous, current) {
  const following = walk(current);
  for (let cell = 0; cell < following.length; cell++) {
    following[cell] = 2 * following[cell] - previous[cell];
    if (Math.abs(following[cell]) > 1e6) return null;
  }
  return following;
}

/**
 * walk^t start for rising t, as a mean of Chebyshev polynomials.
 * @param {Walk} walk
 * @param {Float64Array} start
 * @param {number[]} exponents
 */
function* powers(walk, start, exponents) {
  const waiting = exponents.map((t) => ({
    odds: coinWalkOdds(t, 6.5 * Math.sqrt(t)),
    total: new Float64Array(start.length),
  }));
  let [previous, current] = [walk(start), start];
  for (let degree = 0; waiting.length; degree++) {
    for (const { odds, total } of waiting) if (odds[degree]) addScaled(total, odds[degree], current);
    while (waiting[0]?.odds.length <= degree + 1) yield waiting.splice(0, 1)[0].total;
    const following = chebyshev(walk, previous, current);
    if (!following) return;
    [previous, current] = [current, following];
  }
}

/**
 * The free points' scores at each of SNAPSHOT_STEPS.
 * @param {Walk} walk
 * @param {Float64Array} inflow
 * @param {Float64Array} limit
 * @param {number} products
 */
function* snapshots(walk, inflow, limit, products) {
  /** @type {Float64Array} */
  let scores = new Float64Array(limit.length);
  for (const step of range(LITERAL_STEPS)) {
    if (SNAPSHOT_STEPS.includes(step)) yield scores;
    addScaled((scores = walk(scores)), 1, inflow);
  }
  const affordable = SNAPSHOT_STEPS.map((step) => step - LITERAL_STEPS).filter(
    (t) => t >= 0 && Math.min(t, 6.5 * Math.sqrt(t)) <= products,
  );
  for (const gap of powers(
    walk,
    limit.map((end, cell) => end - scores[cell]),
    affordable,
  ))
    yield limit.map((end, cell) => end - gap[cell]);
}

/**
 * The iteration, or its first `most` frames, and then the closed form. Each frame has every point's leading
 * class, how much label has arrived there, and the largest distance from the closed form.
 * @param {Graph} graph @param {number[]} labels @param {Teaching} teaching
 */
export function recordFrames(graph, labels, { classes, scores, unreached, answers }, most = Infinity) {
  const [free, width] = [where(labels, (label, point) => label === UNLABELLED && !unreached[point]), classes.length];
  const [places, inflow] = [new Int32Array(labels.length), new Float64Array(free.length * width)];
  free.forEach((point, place) => (places[point] = place * width));
  const edges = sum(graph.map(({ to }) => to.length));
  const links = { starts: new Int32Array(free.length + 1), from: new Int32Array(edges), shares: new Float64Array(edges) };
  const limit = new Float64Array(inflow.length);
  free.forEach((point, place) => {
    const { to, weights } = graph[point];
    const degree = sum(weights);
    let edge = links.starts[place];
    for (let at = 0; at < to.length; at++) {
      if (labels[to[at]] === UNLABELLED) {
        links.from[edge] = places[to[at]];
        links.shares[edge++] = weights[at] / degree;
      } else inflow[places[point] + classes.indexOf(labels[to[at]])] += weights[at] / degree;
    }
    links.starts[place + 1] = edge;
    limit.set(scores[point], places[point]);
  });
  /** @type {Walk} */
  const walk = (before) => average(links, width, before);
  const end = { step: Infinity, answers, arrived: unreached.map((cut) => Number(!cut)), distance: 0 };
  const frames = /** @type {typeof end[]} */ ([]);
  const products = WORK_LIMIT / ((links.starts[free.length] + 4 * free.length) * width);
  /** @param {Float64Array} now */
  const frameOf = (now) => {
    const frame = {
      step: SNAPSHOT_STEPS[frames.length],
      answers: [...answers],
      arrived: [...end.arrived],
      distance: 0,
    };
    for (const point of free) {
      let top = places[point], total = 0, distance = frame.distance;
      for (let cell = top; cell < places[point] + width; cell++) {
        if (now[cell] > now[top]) top = cell;
        total += now[cell];
        const gap = Math.abs(now[cell] - limit[cell]);
        if (gap > distance) distance = gap;
      }
      frame.distance = distance;
      frame.arrived[point] = Math.min(1, total);
      frame.answers[point] = total < TRACE_OF_LABEL ? UNLABELLED : classes[top - places[point]];
    }
    return frame;
  };
  for (const now of snapshots(walk, inflow, limit, products)) {
    if (frames.push(frameOf(now)) >= most || frames[frames.length - 1].distance < CLOSE_ENOUGH) break;
  }
  return [...frames, end];
}

// The teacher's iteration as frames. The references are numerics/solvers/iterates.py, which explains
// the method, and studies/propagation_frames.py.

/** @import { Graph, Teaching } from "./types.js" */
import { UNLABELLED, argmax, range, sum, where } from "./arrays.js";

const SNAPSHOT_STEPS = [...new Set([...range(16), ...range(54).map((power) => Math.floor(16 * 1.25 ** power))])];
const [LITERAL_STEPS, CLOSE_ENOUGH, WORK_LIMIT, TRACE_OF_LABEL] = [40, 0.004, 2e9, 1e-7];

/** @typedef {(scores: Float64Array) => Float64Array} Walk One averaging step among the free points, without the labels. */

/** By distance, the chance that `steps` fair ±1 steps end that far away. @type {(steps: number, most: number) => number[]} */
function coinWalkOdds(steps, most) {
  const odds = range(Math.min(steps, Math.ceil(most)) + 1).fill(0);
  for (let distance = steps % 2, ways = 1; distance < odds.length; distance += 2) {
    odds[distance] = distance ? 2 * ways : ways;
    ways *= (steps - distance) / (steps + distance + 2);
  }
  const total = sum(odds);
  return odds.map((share) => share / total);
}

/** walk^t start for rising t, as a mean of Chebyshev polynomials. @param {Walk} walk @param {Float64Array} start @param {number[]} exponents */
function* powers(walk, start, exponents) {
  const waiting = exponents.map((t) => ({ odds: coinWalkOdds(t, 6.5 * Math.sqrt(t)), total: new Float64Array(start.length) }));
  let [previous, current] = [walk(start), start];
  for (let degree = 0; waiting.length; degree++) {
    for (const { odds, total } of waiting) {
      const share = odds[degree];
      if (share) for (let cell = 0; cell < total.length; cell++) total[cell] += share * current[cell];
    }
    const following = walk(current);
    for (let cell = 0; cell < following.length; cell++) {
      following[cell] = 2 * following[cell] - previous[cell];
      // The polynomials grow where weights fall steeply along a path, and so does rounding.
      if (Math.abs(following[cell]) > 1e6) return;
    }
    [previous, current] = [current, following];
    while (waiting[0]?.odds.length <= degree + 1) yield waiting.splice(0, 1)[0].total;
  }
}

/** The free points' scores at each of SNAPSHOT_STEPS. @param {Walk} walk @param {Float64Array} inflow @param {Float64Array} limit @param {number} products */
function* snapshots(walk, inflow, limit, products) {
  /** @type {Float64Array} */
  let scores = new Float64Array(limit.length);
  for (const step of range(LITERAL_STEPS)) {
    if (SNAPSHOT_STEPS.includes(step)) yield scores;
    scores = walk(scores).map((score, cell) => score + inflow[cell]);
  }
  const affordable = SNAPSHOT_STEPS.map((step) => step - LITERAL_STEPS).filter((t) => t >= 0 && Math.min(t, 6.5 * Math.sqrt(t)) <= products);
  for (const gap of powers(walk, limit.map((end, cell) => end - scores[cell]), affordable)) yield limit.map((end, cell) => end - gap[cell]);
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
  const links = free.map((point) => {
    const [{ to, weights }, degree] = [graph[point], sum(graph[point].weights)];
    const open = where(to, (other) => labels[other] === UNLABELLED);
    to.forEach((other, at) => labels[other] !== UNLABELLED && (inflow[places[point] + classes.indexOf(labels[other])] += weights[at] / degree));
    return { from: open.map((at) => places[to[at]]), shares: open.map((at) => weights[at] / degree) };
  });
  /** @type {Walk} */
  const walk = (before) => {
    const after = new Float64Array(before.length);
    for (let place = 0; place < links.length; place++) {
      const { from, shares } = links[place];
      for (let column = 0; column < width; column++) {
        let total = 0;
        for (let at = 0; at < from.length; at++) total += shares[at] * before[from[at] + column];
        after[place * width + column] = total;
      }
    }
    return after;
  };
  const end = { step: Infinity, answers, arrived: unreached.map((cut) => Number(!cut)), distance: 0 };
  const [limit, frames] = [Float64Array.from(free.flatMap((point) => scores[point])), /** @type {typeof end[]} */ ([])];
  const products = WORK_LIMIT / ((sum(links.map(({ from }) => from.length)) + 4 * free.length) * width);
  for (const now of snapshots(walk, inflow, limit, products)) {
    const frame = { step: SNAPSHOT_STEPS[frames.length], answers: [...answers], arrived: [...end.arrived], distance: 0 };
    const row = range(width);
    for (const point of free) {
      for (let column = 0; column < width; column++) {
        row[column] = now[places[point] + column];
        frame.distance = Math.max(frame.distance, Math.abs(row[column] - scores[point][column]));
      }
      frame.arrived[point] = Math.min(1, sum(row));
      frame.answers[point] = frame.arrived[point] < TRACE_OF_LABEL ? UNLABELLED : classes[argmax(row)];
    }
    if (frames.push(frame) >= most || frame.distance < CLOSE_ENOUGH) break;
  }
  return [...frames, end];
}

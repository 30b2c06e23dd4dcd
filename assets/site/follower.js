// Keeps one part of a page up to date with a scene. While it is behind, it is marked as busy, and dimmed.

import { quick, slow } from "./solver.js";

const PLAYERS = ["propagation", "both_propagations", "propagated", "both_propagated"];

export class Follower {
  asked = 0;
  shown = 0;

  constructor(node, show) {
    Object.assign(this, { node, show });
  }

  fallBehind(isAwaited = true) {
    this.asked++;
    this.node.ariaBusy = isAwaited;
  }

  // Shows the answer, unless a later one is showing already. During a drag, every answer is a little late.
  async receive(answer, isFinal = true) {
    const number = this.asked;
    const result = await answer;
    if (!result || number < this.shown || (number === this.shown && !isFinal)) return;
    this.shown = number;
    await this.show(result);
    if (isFinal && number === this.asked) this.node.ariaBusy = false;
  }

  // A player's whole history takes longer than its ends, so those go ahead.
  solve(request, lane = quick) {
    this.fallBehind();
    if (!PLAYERS.includes(request.view) || !this.shown) return this.receive(lane.ask(this, request));
    const preview = this.receive(quick.ask(this, { ...request, preview: true }), false);
    const number = this.asked;
    return preview.then(() => number === this.asked && this.receive(slow.ask(this, request)));
  }
}

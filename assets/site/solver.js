// Asks the solver, which runs in a worker so that the page never waits for it.

import { load, site } from "./files.js";

class Lane {
  waiting = new Map();
  // Who waits for the worker's next answers, which come in the order of the requests.
  listeners = [];

  constructor(atOnce) {
    this.atOnce = atOnce;
  }

  // A newer request from the same `asker` takes the place of one that still waits, which then gives null.
  ask(asker, request) {
    this.waiting.get(asker)?.resolve(null);
    const answered = new Promise((resolve) => this.waiting.set(asker, { request, resolve }));
    this.working ??= this.work();
    return answered;
  }

  async work() {
    // Lets the requests of one change line up first.
    await null;
    while (this.waiting.size) {
      const sent = [...this.waiting].slice(0, this.atOnce).map(async ([asker, { request, resolve }]) => {
        this.waiting.delete(asker);
        resolve(await this.solve(request).catch((error) => ({ error: error.message })));
      });
      await Promise.all(sent);
    }
    this.working = null;
  }

  start(code) {
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => this.listeners.shift()(data);
    worker.onerror = ({ message = "this browser did not start it" }) => {
      worker.terminate();
      this.worker = null;
      for (const listener of this.listeners.splice(0)) listener({ error: `The solver failed: ${message}.` });
    };
    worker.postMessage({ path: "catalogue", content: site });
    return worker;
  }

  async solve(request) {
    const code = await load(site.solver);
    this.worker ??= this.start(code);
    this.worker.postMessage({ request });
    const result = await new Promise((listener) => this.listeners.push(listener));
    if (!result.needs) return result;
    const content = await load(result.needs);
    this.worker?.postMessage({ path: result.needs, content });
    return this.solve(request);
  }
}

// What follows a drag or a click goes in the quick lane, and so never waits behind what takes a second.
// The slow lane takes one request at a time, so that a new change drops all the others.
export const [quick, slow] = [new Lane(Infinity), new Lane(1)];

// A queue of requests for one worker that runs the solver, so that the page never waits for it.

import { addSpriteSheets } from "./sprite_sheets.js";

export class WorkerQueue {
  waiting = new Map();
  // Who waits for the worker's next answers, which come in the order of the requests.
  listeners = [];

  // `files.solver()` gives the worker's `code` and `catalogue`, and `files.load(path)` any other file that it needs.
  constructor(files, atOnce) {
    Object.assign(this, { files, atOnce });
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

  start({ code, catalogue }) {
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => this.listeners.shift()(data);
    worker.onerror = ({ message = "this browser did not start it" }) => this.stop(`The solver failed: ${message}.`);
    worker.postMessage({ path: "catalogue", content: catalogue });
    return worker;
  }

  stop(error) {
    this.worker?.terminate();
    this.worker = null;
    for (const listener of this.listeners.splice(0)) listener({ error });
  }

  async solve(request) {
    const solver = await this.files.solver();
    this.worker ??= this.start(solver);
    this.worker.postMessage({ request });
    const result = await new Promise((listener) => this.listeners.push(listener));
    if (!result.needs) return result;
    const content = await this.files.load(result.needs);
    addSpriteSheets(content);
    this.worker?.postMessage({ path: result.needs, content });
    return this.solve(request);
  }
}

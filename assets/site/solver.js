// Asks the solver, which runs in a worker so that the page never waits for it.

import { load, site } from "./files.js";

class Lane {
  waiting = new Map();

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
    for (const [asker, { request, resolve }] of this.waiting) {
      this.waiting.delete(asker);
      resolve(await this.solve(request).catch((error) => ({ error: error.message })));
    }
    this.working = null;
  }

  async solve(request) {
    if (!this.worker) {
      this.worker = new Worker(URL.createObjectURL(new Blob([await load(site.solver)], { type: "text/javascript" })));
      this.worker.postMessage({ path: "catalogue", content: site });
    }
    const { data } = await new Promise((onmessage, onerror) => Object.assign(this.worker, { onmessage, onerror }).postMessage({ request }));
    if (!data.needs) return data;
    this.worker.postMessage({ path: data.needs, content: await load(data.needs) });
    return this.solve(request);
  }
}

// What follows a drag or a click goes in the quick lane, and so never waits behind what takes a second.
export const [quick, slow] = [new Lane(), new Lane()];

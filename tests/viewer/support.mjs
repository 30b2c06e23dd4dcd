// Seeded numbers for property tests, and just enough of a page for the viewer's controls.

import assert from "node:assert/strict";

// Gives a function that draws evenly from low to high, by Park and Miller's generator.
export function seeded(seed) {
  return (low = 0, high = 1) => low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;
}

export function assertClose(found, expected, tolerance = 1e-9) {
  const [these, those] = [found, expected].map((one) => (typeof one === "number" ? [one] : [...one]));
  assert.equal(these.length, those.length);
  these.forEach((value, at) => assert.ok(Math.abs(value - those[at]) <= tolerance, `${these} is not ${those}`));
}

class FakeNode extends EventTarget {
  setAttribute(name, value) {
    this[name] = value;
  }
  append() {}
  remove() {}
  replaceChildren() {}
  setPointerCapture() {}
}

export function fakePage() {
  const create = () => new FakeNode();
  globalThis.document = { createElement: create, createElementNS: create };
  globalThis.window = create();
  globalThis.cancelAnimationFrame = () => {};
  return create;
}

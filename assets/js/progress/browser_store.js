// JSON that the browser keeps, and word of any change to it. `area` is "localStorage" or "sessionStorage".

const CHANGED = "gdssl-progress";
// Stands in where a browser allows no storage, as some do inside a frame.
const inMemory = (globalThis.gdsslProgress ??= new Map());
export const lastsBeyondThePage = () => inMemory.size === 0;

export function readStored(key, area = "localStorage") {
  try {
    return JSON.parse(inMemory.get(key) ?? window[area].getItem(key));
  } catch {
    return null;
  }
}

export function writeStored(key, value, area = "localStorage") {
  const text = JSON.stringify(value);
  if (text === JSON.stringify(readStored(key, area))) return;
  try {
    window[area].setItem(key, text);
    inMemory.delete(key);
  } catch {
    inMemory.set(key, text);
  }
  window.dispatchEvent(new Event(CHANGED));
}

// Calls `show` now, and after any change in any tab for as long as `node` is on the page.
export function follow(node, show) {
  const ended = new AbortController();
  const listener = () => queueMicrotask(() => (node.isConnected ? show() : ended.abort()));
  show();
  for (const name of ["storage", CHANGED]) window.addEventListener(name, listener, { signal: ended.signal });
}

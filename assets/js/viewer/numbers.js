// Decoding of the arrays that Python sends. Those that the browser's solver makes need none.

export const NO_CLASS = -1;
export const ABSENT = -2;
// A picture of fewer points is a diagram: its marks and edges are bold, and it has no clusters.
export const FEW_POINTS = 30;

// Whether two classes are both known, and not the same.
export const differ = (one, other) => one !== other && one >= 0 && other >= 0;

const ARRAY_TYPES = {
  float32: Float32Array,
  float64: Float64Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
};

export function decodeArrays(value) {
  if (Array.isArray(value)) return value.map(decodeArrays);
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  if (value.dtype) {
    const text = atob(value.base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new ARRAY_TYPES[value.dtype](bytes.buffer);
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, decodeArrays(item)]));
}

export function isSame(one, other) {
  return one === other || (ArrayBuffer.isView(one) && one.length === other?.length && one.every((value, at) => value === other[at]));
}

// Tells whether a part of a picture has other inputs than when it was last made.
export class InputWatcher {
  last = new Map();

  hasChanged(part, inputs) {
    const old = this.last.get(part);
    this.last.set(part, inputs);
    return !old || inputs.some((input, at) => !isSame(input, old[at]));
  }
}

export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

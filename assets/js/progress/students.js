// A student's id, and the problem that it chooses. The reference is gdssl_core/lessons/students.py.

import { partsOf } from "./step_ids.js";

export function canonicalId(typed) {
  const plain = typed.normalize("NFKC").toLowerCase().replace(/[\p{Z}\p{Cc}\p{Cf}]/gu, "");
  return plain.replace(/^0+(?=[0-9]+$)/, "");
}

function hash(text) {
  let value = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text.replace(/\p{Cs}/gu, "?"))) value = Math.imul(value ^ byte, 0x01000193);
  for (const [shift, factor] of [[16, 0x85ebca6b], [13, 0xc2b2ae35]]) value = Math.imul(value ^ (value >>> shift), factor);
  return (value ^ (value >>> 16)) >>> 0;
}

// `variants` is how many the task has.
export const variantOf = ({ id, variants }, student) => hash(`${partsOf(id).task}:${canonicalId(student)}`) % Math.max(1, variants);

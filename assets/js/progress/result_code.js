// Writes and reads the code that gdssl_core/lessons/result_code.py describes.

import { InputError } from "../solver/words.js";

const VERSION = 3;
const STEP = /^[0-9a-f]{8}(-\w+)*$/;
// A code that mail has broken into more lines than this is longer than any that is written.
const MOST_LINES = 500;

const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

export async function resultCode(record) {
  const deflated = await through(JSON.stringify(record), new CompressionStream("deflate")).arrayBuffer();
  return `GDSSL${VERSION}.${btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""))}`;
}

const holds = (table, isValue) => Object.entries(table).every(([id, value]) => STEP.test(id) && isValue(value));
const isText = (value) => typeof value === "string";
const isLink = (link) => Object.values(link).every(isText);

function isSubmission({ name, student, changed, work }) {
  const isAnswer = (value) => Number.isInteger(value) || isText(value) || (typeof value === "object" && isLink(value));
  return isText(name) && isText(student) && Number.isSafeInteger(changed) && holds(work, isAnswer);
}

const isRecord = ({ answers, met, assignment }) =>
  holds(answers, Number.isInteger) && holds(met, isLink) && (!assignment || isSubmission(assignment));

// White space can break a code or end it, and only its checksum tells which.
async function recordIn(text) {
  let body = "";
  for (const line of text.match(/^[A-Za-z0-9+/\s]*/)[0].trim().split(/\s+/, MOST_LINES)) {
    body += line;
    try {
      const bytes = Uint8Array.from(atob(body), (letter) => letter.charCodeAt(0));
      const record = await through(bytes, new DecompressionStream("deflate")).json();
      if (isRecord(record)) return record;
    } catch {
      continue;
    }
  }
  return null;
}

// The record of each code in a text, or null for a damaged one.
export async function readCodes(text) {
  const [, ...parts] = text.replace(/[\u200b\u2060\u00ad]/g, "").split(/GDSSL(\d+)\.(?=\s*e[A-P])/);
  if (!parts.length) throw new InputError("There is no code in that. A code starts with GDSSL.");
  if (parts.some((part, at) => at % 2 === 0 && Number(part) > VERSION))
    throw new InputError("That code is from a newer version of GDSSL Explorer than this one.");
  return Promise.all(parts.filter((_, at) => at % 2).map(recordIn));
}

// A student's predictions and met challenges, kept in their own browser. The app uses this module too.
// A record is the content of a result code, and `course` is from gdssl_core/lessons/course.py.

import { readStored, writeStored } from "./browser_store.js";
import { matching, partsOf } from "./step_ids.js";

const [KEY, VERSION_1, LAST_SAVED] = ["gdssl-progress-2", "gdssl-progress-1", "gdssl-progress-saved"];
export const NO_PREDICTION = 0;

const read = (key) => ({ answers: {}, met: {}, ...readStored(key) });

function write(key, record) {
  if (JSON.stringify(record) !== JSON.stringify(read(key))) writeStored(key, record);
}

const idsOf = ({ questions, challenges, retired }) => [...questions, ...challenges, ...retired];
const find = (course, recorded) => course.idsByKey[recorded] ?? matching(recorded, idsOf(course));

function filtered({ answers, met }, isKept) {
  const kept = (table) => Object.fromEntries(Object.entries(table).filter(([id]) => isKept(id)));
  return { answers: kept(answers), met: kept(met) };
}

// The earliest record of a step counts. Work is also filed under each step's id of today, so that
// it follows one rewording after another.
function joined(course, ...records) {
  const all = { answers: {}, met: {} };
  for (const record of records)
    for (const [kind, table] of Object.entries(all)) {
      for (const [id, value] of Object.entries(record[kind])) table[id] ??= value;
      for (const [id, value] of Object.entries(record[kind])) for (const now of find(course, id)) table[now] ??= value;
    }
  return all;
}

// All that this browser holds, for any course.
export function progress(course) {
  const record = joined(course, read(KEY), read(VERSION_1));
  write(KEY, record);
  return record;
}

// A step that has a prediction keeps it. One that is met takes the newer attempt, which may be shorter.
export function remember(course, { answers = {}, met = {} }) {
  const record = joined(course, progress(course), { answers, met });
  write(KEY, { ...record, met: { ...record.met, ...met } });
}

export function addSaved(course, records) {
  const wasSaved = !hasUnsavedWork(course);
  write(KEY, joined(course, progress(course), ...records));
  if (wasSaved) noteSaved(course);
}

// Other courses can share the storage. Work on a step that has since changed is included, for the marker to report.
export function workOn(course) {
  const ids = idsOf(course);
  const lessons = new Set(ids.map((id) => partsOf(id).lesson));
  const isVoid = (id) => lessons.has(partsOf(id).lesson) && find(course, id).length === 0;
  return filtered(progress(course), (id) => ids.includes(id) || isVoid(id));
}

export function forget(course) {
  const { answers, met } = workOn(course);
  const isOthers = (id) => !(id in answers || id in met || find(course, id).length > 0);
  for (const key of [VERSION_1, KEY, LAST_SAVED]) write(key, filtered(read(key), isOthers));
}

export const noteSaved = (course) => write(LAST_SAVED, progress(course));

export function hasUnsavedWork(course) {
  const [now, saved] = [progress(course), joined(course, read(LAST_SAVED))];
  const isNew = (kind) => Object.entries(now[kind]).some(([id, value]) => value !== NO_PREDICTION && !(id in saved[kind]));
  return isNew("answers") || isNew("met");
}

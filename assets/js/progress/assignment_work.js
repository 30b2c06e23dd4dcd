// Who is at this tab, and each student's work on assignments. An `assignment` is from gdssl_core/lessons/course.py.
// Version 1 keeps a table for each id: by a task's id, { value, time, isSaved }. An answer that was deleted is "".

import { readStored, writeStored } from "./browser_store.js";
import { matching, partsOf } from "./step_ids.js";
import { canonicalId } from "./students.js";
import { isNumber } from "./typed_number.js";

const [SITTING, LAST_ID, WORK] = ["gdssl-sitting-1", "gdssl-student-1", "gdssl-work-1:"];

// Each tab asks who is there, as the next person at a shared computer would otherwise type over the last one's answers.
// `token` stands for the student towards a server, which never gets the id.
export const sitting = () => readStored(SITTING, "sessionStorage") ?? { student: "", token: "" };
export const lastStudent = () => sitting().student || (readStored(LAST_ID) ?? "");

export function sitDown(student) {
  writeStored(LAST_ID, student);
  writeStored(SITTING, { student, token: String(Math.random()) }, "sessionStorage");
}

export function standUp() {
  writeStored(LAST_ID, lastStudent());
  writeStored(SITTING, null, "sessionStorage");
}

const tableOf = (student) => readStored(WORK + canonicalId(student)) ?? {};
const add = (student, entries) => writeStored(WORK + canonicalId(student), { ...tableOf(student), ...entries });
const isBlank = (value = "") => typeof value === "string" && !value.trim();
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function isDone({ kind, pattern }, value) {
  return !isBlank(value) && (kind !== "number" || isNumber(String(value), pattern));
}

// A reworded task has several entries, of which the newest counts. So a new one is the newest, whatever the clock says.
export function record(student, task, value, { time = Date.now(), isSaved = false } = {}) {
  const others = Object.entries(tableOf(student)).filter(([id]) => partsOf(id).task === partsOf(task).task);
  const latest = others.toSorted(([, a], [, b]) => b.time - a.time)[0];
  if (latest?.[0] === task && isSame(latest[1].value, value)) return;
  add(student, { [task]: { value, time: Math.max(time, (latest?.[1].time ?? 0) + 1), isSaved } });
}

// By the id of each of today's tasks, its entry in a table.
function entriesIn(table, { tasks }) {
  const [ids, found] = [tasks.map(({ id }) => id), {}];
  for (const [recorded, entry] of Object.entries(table))
    for (const id of ids.includes(recorded) ? [recorded] : matching(recorded, ids))
      if (!(found[id]?.time >= entry.time)) found[id] = entry;
  return found;
}

// The ids of work on a form of the task that asked something else.
function earlierForms(table, assignment, task) {
  const [ids, now] = [assignment.tasks.map(({ id }) => id), partsOf(task.id)];
  const isLike = ({ lesson, title, wording }) => lesson === now.lesson && (title === now.title || wording === now.wording);
  return Object.keys(table).filter((id) => isLike(partsOf(id)) && !isBlank(table[id].value) && !matching(id, ids).length);
}

// Work is also filed under each task's id of today, so that it follows one rewording after another.
function entriesOf(assignment, student) {
  const entries = entriesIn(tableOf(student), assignment);
  if (Object.keys(entries).length) add(student, entries);
  return entries;
}

// Each task with its `value`, and its `state`: "done", "open", "no_number" or "changed".
export function statesOf(assignment, student) {
  const [entries, table] = [entriesOf(assignment, student), tableOf(student)];
  return assignment.tasks.map((task) => {
    const value = entries[task.id]?.value;
    const ifBlank = earlierForms(table, assignment, task).length ? "changed" : "open";
    return { ...task, value, state: isBlank(value) ? ifBlank : isDone(task, value) ? "done" : "no_number" };
  });
}

// Until a changed task is done again, the work on its earlier form goes along, for the marker to report.
function handedIn(assignment, student) {
  const [states, table] = [statesOf(assignment, student), tableOf(student)];
  const ids = states.flatMap((task) => (isBlank(task.value) ? earlierForms(table, assignment, task) : task.id));
  return ids.map((id) => [id, table[id]]);
}

export const hasWork = (assignment, student) => handedIn(assignment, student).length > 0;
export const hasUnsavedWork = (assignment, student) => handedIn(assignment, student).some(([, { isSaved }]) => !isSaved);

// The content of a result code.
export function submission(assignment, student) {
  const work = Object.fromEntries(handedIn(assignment, student).map(([id, { value }]) => [id, value]));
  const changed = Math.max(0, ...Object.values(entriesOf(assignment, student)).map(({ time }) => time));
  return { answers: {}, met: {}, assignment: { name: assignment.name, student, changed, work } };
}

export function noteSaved(assignment, student) {
  const entries = handedIn(assignment, student).map(([id, entry]) => [id, { ...entry, isSaved: true }]);
  if (entries.length) add(student, Object.fromEntries(entries));
}

// Puts a code's work under the code's own id. Gives the tasks that this browser has other answers to, which stay
// unless `replaces`: a code does not say when each answer was given.
export function addSaved(assignment, { student, changed, work }, { replaces = false } = {}) {
  const table = Object.fromEntries(Object.entries(work).map(([id, value]) => [id, { value, time: changed, isSaved: true }]));
  const [loaded, differing] = [entriesIn(table, assignment), []];
  for (const task of statesOf(assignment, student)) {
    const { value } = loaded[task.id] ?? {};
    for (const id of earlierForms(table, assignment, task)) if (!(id in tableOf(student))) add(student, { [id]: table[id] });
    // One way to meet a challenge is as good as another.
    if (isBlank(value) || isSame(value, task.value) || (task.kind === "challenge" && task.state === "done")) continue;
    if (replaces || isBlank(task.value)) record(student, task.id, value, loaded[task.id]);
    else differing.push(task);
  }
  return differing;
}

export function forget(assignment, student) {
  const [table, ids] = [tableOf(student), assignment.tasks.map(({ id }) => id)];
  const earlier = assignment.tasks.flatMap((task) => earlierForms(table, assignment, task));
  const others = Object.entries(table).filter(([id]) => !earlier.includes(id) && !matching(id, ids).length);
  writeStored(WORK + canonicalId(student), Object.fromEntries(others));
}

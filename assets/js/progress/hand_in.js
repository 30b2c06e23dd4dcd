// What a student does with their progress: hand it in, save it, load it, or delete it. The app uses this module too.

import { InputError, fill } from "../solver/words.js";
import { element } from "../common/elements.js";
import { download } from "../viewer/figure_files.js";
import * as assigned from "./assignment_work.js";
import { follow, lastsBeyondThePage } from "./browser_store.js";
import { readCodes, resultCode } from "./result_code.js";
import { matching } from "./step_ids.js";
import * as store from "./storage.js";
import { canonicalId } from "./students.js";

const MOST_BYTES = 1_000_000;
const SUMMARY =
  "You have made {made} of {questions} {questions:prediction|predictions}, " +
  "and met {met} of {challenges} {challenges:challenge|challenges}.";
const SAVE = "Save my progress";

const button = (text, click) => element("button", { type: "button", click }, text);

async function saveFile(name, words, records) {
  const codes = await Promise.all(records.map(resultCode));
  download(new Blob([`${[words, ...codes].join("\n\n")}\n`], { type: "text/plain" }), name);
}

// Each assignment that the student has begun adds a code to the file.
async function saveProgress(course) {
  const student = assigned.lastStudent();
  const begun = course.assignments.filter((assignment) => assigned.hasWork(assignment, student));
  const records = [store.progress(course), ...begun.map((assignment) => assigned.submission(assignment, student))];
  await saveFile("gdssl-progress.txt", "Your progress in GDSSL Explorer. To go on, load this file where you hand in.", records);
  store.noteSaved(course);
  for (const assignment of begun) assigned.noteSaved(assignment, student);
}

// Shown while there is work that the student has not saved. Beside a step it is only the button.
export function saveReminder(course, { isBrief = false } = {}) {
  const words = "Done for today? Browsers delete what a site stores, some after a week.";
  const save = button(SAVE, () => saveProgress(course));
  const node = element("div", { class: `save-reminder ${isBrief ? "brief" : ""}` }, !isBrief && element("span", {}, words), save);
  const isUnsaved = (assignment) => assigned.hasUnsavedWork(assignment, assigned.lastStudent());
  follow(node, () => (node.hidden = !store.hasUnsavedWork(course) && !course.assignments.some(isUnsaved)));
  return node;
}

export function countDone({ answers, met }, { questions, challenges }) {
  return [questions.filter((id) => answers[id]).length, challenges.filter((id) => id in met).length];
}

function summaryOf(course, work) {
  const [made, met] = countDone(work, course);
  const earlier = course.retired.filter((id) => work.answers[id] || id in work.met).length;
  return [
    fill(SUMMARY, { made, met, questions: course.questions.length, challenges: course.challenges.length }),
    earlier ? `Work on steps that have since changed counts too: ${earlier}.` : "",
    lastsBeyondThePage() ? "That is kept in this browser only." : "This browser cannot keep that once you leave the page.",
    "To hand your work in, copy this code into your course system, which adds your name.",
    course.assignments.length ? "An assignment has a code of its own, on its last screen." : "",
  ].join(" ");
}

// By its name, or by its tasks if its file has been renamed.
function assignmentOf({ assignments }, { name, work }) {
  const hasTasks = ({ tasks }) => Object.keys(work).some((recorded) => matching(recorded, tasks.map(({ id }) => id)).length);
  return assignments.find((one) => one.name === name) ?? assignments.find(hasTasks);
}

// Gives what there is to say of it, besides that it is loaded.
function loadSubmission(course, given) {
  const [assignment, student] = [assignmentOf(course, given), given.student.slice(0, 100)];
  if (!assignment) return [`The work on “${given.name.slice(0, 60)}” was left out: load it on that assignment's last screen.`];
  const differing = assigned.addSaved(assignment, given);
  const isOwn = canonicalId(student) === canonicalId(assigned.sitting().student);
  const whose = isOwn ? [] : [`The work on “${assignment.title}” is under the id ${student}. Give that id to see it.`];
  if (!differing.length) return whose;
  const replace = button("Use the loaded answers", () => {
    assigned.addSaved(assignment, given, { replaces: true });
    choice.replaceChildren("The loaded answers are now in use.");
  });
  const titles = differing.map(({ title }) => `“${title}”`).join(", ");
  const choice = element("span", {}, `This browser has other answers to ${titles}, and keeps them. `, replace);
  return [...whose, choice];
}

async function load(course, text) {
  const records = await readCodes(text);
  const sound = records.filter(Boolean);
  if (!sound.length) throw new InputError("That code is damaged or cut short, so nothing was loaded.");
  const before = store.progress(course).answers;
  store.addSaved(course, sound);
  const differs = sound.some(({ answers }) => Object.entries(answers).some(([id, pick]) => (before[id] ?? pick) !== pick));
  const said = [
    sound.some(({ assignment }) => !assignment || assignmentOf(course, assignment)) && "Loaded.",
    differs && "Where this browser had another first prediction, that one stays.",
    ...sound.flatMap(({ assignment }) => (assignment ? loadSubmission(course, assignment) : [])),
    sound.length < records.length && "A damaged code in it was left out.",
  ];
  return said.filter(Boolean).flatMap((one) => [one, " "]);
}

function loader(course) {
  const status = element("p", { role: "status" });
  const take = async (blob) => {
    try {
      if (blob.size > MOST_BYTES) throw new InputError("That is too large to be saved progress.");
      status.replaceChildren(...(await load(course, await blob.text())));
    } catch (error) {
      status.textContent = error instanceof InputError ? error.message : "That file could not be read.";
    }
  };
  const choose = () => {
    const file = element("input", { type: "file", hidden: "", change: () => file.files[0] && take(file.files[0]) });
    // Safari tells only an input that is on the page of its file.
    status.replaceChildren(file);
    file.click();
  };
  const pasted = element("input", { type: "text", "aria-label": "A code to load", placeholder: "or paste a code" });
  const ways = [button("Load a saved file", choose), pasted, button("Load the code", () => take(new Blob([pasted.value])))];
  return element("div", { class: "buttons" }, ...ways, status);
}

// `work` has the code's `content`, its `summary`, a way to `shorten` it, and what to do on `save`, on `noteSaved` and on `forget`.
function codePanel(course, work) {
  const [summary, status] = [element("p"), element("p", { role: "status" })];
  const box = element("textarea", { readonly: "", rows: 3, "aria-label": "Your result code", focus: () => box.select() });
  box.addEventListener("copy", work.noteSaved);
  let asked = 0;
  const show = async () => {
    const number = ++asked;
    summary.textContent = work.summary();
    const code = await resultCode(work.content());
    // Setting the same value would undo the selection.
    if (number < asked || box.value === code) return;
    box.value = code;
    status.textContent = code.length > course.longest ? `The code is too long to mark. ${work.shorten}` : "";
  };
  const copy = async () => {
    box.focus();
    // A page that is not on HTTPS has no clipboard.
    const copied = await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false,
    );
    if (copied) work.noteSaved();
    if (box.value.length <= course.longest)
      status.textContent = copied ? "Copied." : "The code is selected. Copy it with your keyboard or the menu.";
  };
  const buttons = [button("Copy the code", copy), button("Save to a file", work.save), button("Delete my progress", work.forget)];
  const goOn = element("p", {}, "To go on from work that you saved, here or on another device:");
  const parts = [summary, box, element("div", { class: "buttons" }, ...buttons, status), goOn, loader(course)];
  const node = element("div", { class: "hand-in" }, ...parts);
  follow(node, show);
  return node;
}

export const handIn = (course) =>
  codePanel(course, {
    content: () => store.workOn(course),
    summary: () => summaryOf(course, store.workOn(course)),
    shorten: "Meet a challenge again with fewer label edits.",
    save: () => saveProgress(course),
    noteSaved: () => store.noteSaved(course),
    forget: () => confirm("Delete your predictions and challenges from this browser?") && store.forget(course),
  });

export function handInAssignment(course, assignment, student) {
  const content = () => assigned.submission(assignment, student);
  const noteSaved = () => assigned.noteSaved(assignment, student);
  const words = "Your work on an assignment of GDSSL Explorer. Hand this file in, or load it to go on.";
  return codePanel(course, {
    content,
    summary: () => "Nothing is sent from here: to hand in, copy this code into your course system. If you change an answer, hand in the new code.",
    shorten: "Shorten your written answers, or meet a challenge again with fewer label edits.",
    save: () => saveFile(`gdssl-${assignment.name}.txt`, words, [content()]).then(noteSaved),
    noteSaved,
    forget: () => confirm(`Delete the answers of ${student} to “${assignment.title}” from this browser?`) && assigned.forget(assignment, student),
  });
}

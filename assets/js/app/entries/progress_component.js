// In the app, keeps a student's progress in their browser, and shows the parts that take it, save it and hand it in.

import { component } from "../../common/component.js";
import { element, hasChanged } from "../../common/elements.js";
import { answerBox, overview, studentForm, taskBar } from "../../progress/assignment.js";
import { record, sitting } from "../../progress/assignment_work.js";
import { follow } from "../../progress/browser_store.js";
import { handIn, saveReminder } from "../../progress/hand_in.js";
import { progress, remember } from "../../progress/storage.js";
import { variantOf } from "../../progress/students.js";
import { outbox } from "../outbox.js";

const open = (step, phase) => outbox().post("assignment", "open", [step, phase]);
const assignmentIn = ({ assignments: [assignment] }) => assignment;

// The server learns which problems to show, and never whose they are.
function reportProblems({ data: { course, problems }, setStateValue }) {
  const { student, token } = sitting();
  const tasks = student ? assignmentIn(course).tasks : [];
  const drawn = { token, variants: Object.fromEntries(tasks.map((task) => [task.id, variantOf(task, student)])) };
  if (JSON.stringify(drawn) !== JSON.stringify(problems)) setStateValue("problems", drawn);
}

function student({ course, here }, holder) {
  const [node, assignment] = [element("div"), assignmentIn(course)];
  follow(node, () => {
    const { student: id, token } = sitting();
    if (!hasChanged(node, token)) return;
    node.replaceChildren(id ? taskBar(assignment, id, here, open) : studentForm(assignment));
    reportProblems(holder.given);
  });
  return node;
}

// For a part that belongs to the student whose problems the server has drawn.
const forTheStudent = (part) => (data) => (data.token === sitting().token ? part(data, sitting().student) : element("div"));

const PARTS = {
  hand_in: ({ course }) => handIn(course),
  reminder: ({ course }) => saveReminder(course),
  brief_reminder: ({ course }) => saveReminder(course, { isBrief: true }),
  student,
  answer: forTheStudent(({ course, task, choices }, id) => answerBox(assignmentIn(course), id, task, choices)),
  overview: forTheStudent(({ course }, id) => overview(course, assignmentIn(course), id, open)),
};

function show(given) {
  const { parentElement, data, setStateValue } = given;
  const { course, part, believed, problems } = data;
  if (believed) {
    const { answers, met } = progress(course);
    const recorded = { step: believed.step, pick: answers[believed.step] ?? null, isMet: believed.step in met };
    if (recorded.pick !== believed.pick || recorded.isMet !== believed.isMet) setStateValue("recorded", recorded);
  }
  parentElement.given = given;
  // A part outlasts the server's answers, and so does what the student is typing in it.
  if (part && hasChanged(parentElement, { ...data, unsent: null, problems: null })) {
    parentElement.shown?.remove();
    parentElement.append((parentElement.shown = PARTS[part](data, parentElement)));
  } else if (problems) reportProblems(given);
}

// The server sends each attempt again and again, and it must not undo what the student has done since.
function keep(attempts) {
  const kept = (window.gdsslAttempts ??= new Set());
  for (const [task, { token, stamp, attempt }] of Object.entries(attempts)) {
    if (token === sitting().token && !kept.has(stamp)) record(sitting().student, task, attempt);
    kept.add(stamp);
  }
}

const showIfCurrent = component(show);

// eslint-disable-next-line no-restricted-syntax -- A student's work is kept even if its answer is outdated.
export default function mount(given) {
  remember(given.data.course, given.data.unsent);
  keep(given.data.unsent.attempts);
  return showIfCurrent(given);
}

// The parts of an assignment's screens, for a site and the app: the student's id, their tasks, and a task's answer.
// `open` turns to a step's phase.

import { fill } from "../solver/words.js";
import { element, hasChanged, setText } from "../common/elements.js";
import { fromHtml } from "../common/lesson_text.js";
import { isDone, lastStudent, record, sitDown, sitting, standUp, statesOf } from "./assignment_work.js";
import { follow, lastsBeyondThePage } from "./browser_store.js";
import { handInAssignment } from "./hand_in.js";
import { canonicalId } from "./students.js";

export const HAND_IN = "hand_in";
const STATES = { done: "Done", open: "To do", no_number: "Not a number", changed: "Changed: do it again" };
const KEPT = "Kept in this browser. It is marked once you hand in.";
// A tick would be read as "right".
const MARKS = { done: "•", open: "", no_number: "!", changed: "!" };
const LONGEST_NUMBER = 60;
// Streamlit takes some letters as commands, and cannot see that they were typed in a box of a component.
const keydown = (event) => event.key.length === 1 && event.stopPropagation();
const AS_TYPED = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", keydown };

export function studentForm({ longestId }) {
  const box = element("input", { ...AS_TYPED, maxlength: longestId, value: lastStudent() });
  const alert = element("p", { role: "alert", class: "fault" });
  const submit = (event) => {
    event.preventDefault();
    if (canonicalId(box.value)) sitDown(box.value.trim());
    else alert.textContent = "Type your id first.";
  };
  requestAnimationFrame(() => box.select());
  return element(
    "form",
    { class: "student-form", submit },
    element("p", {}, "Your id chooses your own problems, so type it exactly as your course system has it."),
    element("div", { class: "buttons" }, element("label", {}, "Your student id", box), element("button", { class: "main" }, "Start")),
    alert,
    element("p", { class: "fine" }, "It stays in this browser and in the code that you hand in. Each id keeps its own answers."),
  );
}

// A task that is still to do opens at its explanation, if it has one.
const openTask = (open, { step, phases, state }) => open(step, phases.at(state === "done" ? -1 : 0));

// `here` is the step on the screen, or HAND_IN.
export function taskBar(assignment, student, here, open) {
  const place = (name, isHere, attributes, ...content) =>
    element("button", { type: "button", "aria-label": name, title: name, "aria-current": isHere, ...attributes }, ...content);
  const chip = (task, at) => {
    const name = `Task ${at + 1}, ${task.title}: ${STATES[task.state]}`;
    return place(name, task.step === here, { class: task.state, click: () => openTask(open, task) }, `${at + 1}${MARKS[task.state]}`);
  };
  const change = element("button", { type: "button", click: standUp, "aria-label": "Change the id" }, "Change");
  const who = element("p", {}, "Student id: ", element("b", {}, element("bdi", {}, student)), " ", change);
  const tasks = element("div", { role: "group", "aria-label": "Tasks" });
  const warning = element("p", { class: "fault" }, "This browser cannot keep your answers. Save them before you leave the page.");
  const node = element("div", { class: "task-bar" }, tasks, who, warning);
  const handIn = place("Hand in", here === HAND_IN, { click: () => open(0, HAND_IN) }, "Hand in");
  follow(node, () => {
    const states = statesOf(assignment, student);
    warning.hidden = lastsBeyondThePage();
    if (hasChanged(tasks, states.map(({ state }) => state))) tasks.replaceChildren(...states.map(chip), handIn);
  });
  return node;
}

function typedAnswer(box, put, remark) {
  const status = element("p", { role: "status" });
  box.addEventListener("input", () => put(box.value));
  const show = (value = "") => {
    if (box.value !== String(value)) box.value = value;
    const [text, isFault] = remark(box.value);
    setText(status, text);
    status.className = isFault ? "fault" : "fine";
    box.ariaInvalid = Boolean(isFault);
  };
  return { parts: [box, status], show };
}

// By a task's kind. Each gives its `parts`, and `show` for the value that is recorded.
const ANSWERS = {
  number(task, put) {
    const box = element("input", { ...AS_TYPED, maxlength: LONGEST_NUMBER, "aria-label": "Your answer" });
    const remark = (text) =>
      isDone(task, text) ? [KEPT] : text.trim() ? ["That is no number. Type one like 0.42, 42% or 3/7.", true] : [""];
    const { parts, show } = typedAnswer(box, put, remark);
    return { parts: [element("p", {}, task.tolerance), ...parts], show };
  },
  written({ longest }, put) {
    const box = element("textarea", { rows: 7, maxlength: longest, "aria-label": "Your answer", keydown });
    const count = (text) => `${text.length.toLocaleString("en")} of ${longest.toLocaleString("en")} characters`;
    const answer = typedAnswer(box, put, (text) => (text.length < longest ? [count(text)] : [`${count(text)}: no more fit.`, true]));
    // A screen reader would read the count out after every letter.
    answer.parts[1].role = null;
    return answer;
  },
  choice({ id }, put, choices) {
    const radios = choices.map((_, at) => element("input", { type: "radio", name: id, change: () => put(at + 1) }));
    const labels = choices.map((html, at) => element("label", {}, radios[at], element("span", { class: "lesson-text" }, fromHtml(html))));
    const status = element("p", { role: "status", class: "fine" });
    const show = (pick) => {
      radios.forEach((radio, at) => (radio.checked = pick === at + 1));
      setText(status, pick ? KEPT : "");
    };
    return { parts: [element("div", { role: "radiogroup", "aria-label": "Your answer" }, ...labels), status], show };
  },
  challenge() {
    const status = element("p", { role: "status" });
    return { parts: [status], show: (attempt) => setText(status, attempt ? "Your solution is kept, whatever you try now." : "") };
  },
};

// Whatever the student gives is recorded at once, in the browser. `choices` are HTML.
export function answerBox(assignment, student, id, choices = []) {
  const task = assignment.tasks.find((one) => one.id === id);
  const { parts, show } = ANSWERS[task.kind](task, (value) => record(student, id, value), choices);
  const changed = element("p", { class: "fault" }, "This task has changed since you did it. Please do it again.");
  const node = element("div", { class: "answer" }, element("p", {}, element("b", {}, task.worth)), changed, ...parts);
  follow(node, () => {
    const { value, state } = statesOf(assignment, student).find((one) => one.id === id);
    changed.hidden = state !== "changed";
    // In the app, the last student's problem stays on the screen until the server has answered.
    node.hidden = sitting().student !== student;
    show(value);
  });
  return node;
}

const sum = (tasks) => Number(tasks.reduce((total, { points }) => total + points, 0).toPrecision(12));

export function progressInWords(assignment, student) {
  const done = statesOf(assignment, student).filter(({ state }) => state === "done");
  const words = "{done} of {count} {count:task|tasks} done, worth {points} of {all} {all:point|points}";
  return fill(words, { done: done.length, count: assignment.tasks.length, points: sum(done), all: sum(assignment.tasks) });
}

// The last screen.
export function overview(course, assignment, student, open) {
  const row = (task, at) => {
    const link = element("button", { type: "button", click: () => openTask(open, task) }, `${at + 1}. ${task.title}`);
    const cells = [link, String(task.points || "–"), `${MARKS[task.state]} ${STATES[task.state]}`];
    return element("tr", { class: task.state }, ...cells.map((cell) => element("td", {}, cell)));
  };
  const [caption, rows] = [element("caption"), element("tbody")];
  const head = element("thead", {}, element("tr", {}, ...["Task", "Points", "State"].map((name) => element("th", {}, name))));
  const node = element("div", { class: "tasks-done" }, element("table", {}, caption, head, rows), handInAssignment(course, assignment, student));
  follow(node, () => {
    const states = statesOf(assignment, student);
    caption.textContent = `${progressInWords(assignment, student)} if right.`;
    if (hasChanged(rows, states.map(({ state }) => state))) rows.replaceChildren(...states.map(row));
  });
  return node;
}

// A student's answers and met challenges, kept in their own browser, and the code that hands them in.
// gdssl_core/lessons/result_code.py describes the code. The app uses this module too.

import { element } from "../viewer/elements.js";

const KEY = "gdssl-progress-1";
// Stands in where a browser allows no storage, as some do inside a frame.
let unsaved = null;

export function progress() {
  try {
    return { answers: {}, met: {}, ...(unsaved ?? JSON.parse(localStorage.getItem(KEY))) };
  } catch {
    return (unsaved = { answers: {}, met: {} });
  }
}

function save(record) {
  try {
    localStorage.setItem(KEY, JSON.stringify(record));
    unsaved = null;
  } catch {
    unsaved = record;
  }
}

// Only the first prediction counts, as the answer is known afterwards.
export function remember({ answers = {}, met = {} }) {
  const old = progress();
  save({ answers: { ...answers, ...old.answers }, met: { ...old.met, ...met } });
}

export async function resultCode(record, prefix) {
  const deflated = new Blob([JSON.stringify(record)]).stream().pipeThrough(new CompressionStream("deflate"));
  return (
    prefix +
    btoa(
      Array.from(new Uint8Array(await new Response(deflated).arrayBuffer()), (byte) => String.fromCharCode(byte)).join(
        "",
      ),
    )
  );
}

// `questions` and `challenges` are the keys of this course's steps. Other courses can share the storage.
export function handIn({ questions, challenges, prefix, longest }, onCleared = () => {}) {
  const among = (keys, table) => Object.fromEntries(Object.entries(table).filter(([key]) => keys.includes(key)));
  const others = (keys, table) => Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));
  const [summary, status] = [element("p"), element("span", { role: "status" })];
  const box = element("textarea", {
    readonly: "",
    rows: 3,
    "aria-label": "Your result code",
    focus: () => box.select(),
  });
  const show = async () => {
    const record = { answers: among(questions, progress().answers), met: among(challenges, progress().met) };
    const [made, met] = Object.values(record).map((table) => Object.keys(table).length);
    const kept = unsaved
      ? "This browser cannot keep that once you leave the page."
      : "That is saved in this browser only.";
    summary.textContent =
      `You have made ${made} of ${questions.length} predictions, and met ${met} of ${challenges.length} challenges. ` +
      `${kept} To hand your work in, copy this code into your course system, which adds your name.`;
    box.value = await resultCode(record, prefix);
    status.textContent =
      box.value.length > longest ? "The code is too long to mark. Meet a challenge again with fewer label edits." : "";
  };
  const copy = async () => {
    box.focus();
    // A page that is not on HTTPS has no clipboard.
    const copied = await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false,
    );
    status.textContent = copied ? "Copied." : "The code is selected. Copy it with your keyboard or the menu.";
  };
  const clear = () => {
    if (!confirm("Delete your predictions and challenges from this browser?")) return;
    save({ answers: others(questions, progress().answers), met: others(challenges, progress().met) });
    show().then(onCleared);
  };
  show();
  window.addEventListener("storage", show);
  const buttons = [
    ["Copy the code", copy],
    ["Delete my progress", clear],
  ].map(([text, click]) => element("button", { type: "button", click }, text));
  return element("div", { class: "hand-in" }, summary, box, element("div", {}, ...buttons, status));
}

// A control for any setting, made from its entry in the table of settings.

import { message } from "../solver/words.js";
import { element } from "../common/elements.js";
import { site } from "./files.js";
import { write } from "./link.js";

// A slider runs over places in a list, which holds the present value even if a link put it between two stops.
function slider(setting, put) {
  let values = [];
  const reading = element("output", { "aria-hidden": "true" });
  const input = element("input", { type: "range", min: 0, input: () => put(values[input.value]) });
  const show = (value, offered = setting.places) => {
    const rank = (one) => (typeof one === "string" ? -Infinity : one);
    values = [...new Set([...offered, value])].sort((a, b) => rank(a) - rank(b));
    Object.assign(input, {
      max: values.length - 1,
      value: values.indexOf(value),
      ariaValueText: (reading.textContent = write(value)),
    });
  };
  return { input, reading, show };
}

function menu({ options }, put) {
  const input = element("select", { change: () => put(input.value) });
  const show = (value, offered) => {
    // In the table's order, which is the app's.
    const names = Object.keys(options).filter((name) => !offered || offered.includes(name));
    if ([...input.options].map((option) => option.value).join() !== names.join()) {
      input.replaceChildren(...names.map((name) => element("option", { value: name }, options[name])));
    }
    input.value = value;
  };
  return { input, show };
}

function box(_, put) {
  const input = element("input", { type: "checkbox", change: () => put(input.checked) });
  return { input, show: (value) => (input.checked = value) };
}

function undoButton(put) {
  const node = element("button", { type: "button", click: () => put([]) });
  return {
    node,
    show: (edits) =>
      Object.assign(node, { textContent: message("edit.undo", { count: edits.length }), ariaDisabled: !edits.length }),
  };
}

let made = 0;

// `change` gets the changed settings. A control is hidden while fewer than two values are offered.
function control(key, change) {
  const [setting, put, id] = [site.settings[key], (value) => change({ [key]: value }), `control-${made++}`];
  if (setting.kind === "Edits") return undoButton(put);
  const { input, reading, show } = { Number: slider, Choice: menu, Switch: box }[setting.kind](setting, put);
  Object.assign(input, { id, name: key });
  input.setAttribute("aria-describedby", `${id}-help`);
  const help = element(
    "dfn",
    { tabindex: 0, "data-meaning": setting.help, role: "img", "aria-label": `About ${setting.label}` },
    "?",
  );
  const top = element(
    "p",
    {},
    element("label", { for: id }, setting.label),
    help,
    reading,
    element("span", { id: `${id}-help`, hidden: "" }, setting.help),
  );
  const node = element("div", { class: `control ${setting.kind.toLowerCase()}` }, top, input);
  return { node, show: (value, offered) => ((node.hidden = offered?.length < 2), show(value, offered)) };
}

export function controls(keys, change) {
  const all = keys.map((key) => control(key, change));
  return {
    node: element("div", { class: "controls" }, ...all.map(({ node }) => node)),
    show: (settings, offered = () => undefined) =>
      all.forEach(({ show }, at) => show(settings[keys[at]], offered(keys[at]))),
  };
}

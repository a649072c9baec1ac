// The controls of the properties panel. Each shows a draft as it changes, and writes when it is left.

import { button, isComposing, make, pressed } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { symbol } from "./names.js";
import { basis, commit, dropDraft, preview } from "./session.js";

export const isExpression = (value) => JSON.stringify(value ?? "").includes("{{");

export function labelled(element, label) {
  return Object.assign(element, { ariaLabel: label });
}

export function symbolButton(name, label, action) {
  return Object.assign(button("button.icon", action, symbol(name)), { ariaLabel: label, title: label });
}

/**
 * Tie a box to an edit. `editOf` gives the edit for its text, or nothing if that will not do.
 * While it holds text that is not written, its class says so, and the panel leaves it alone.
 */
export function editing(input, editOf) {
  const against = basis();
  const run = crypto.randomUUID();
  let saved = input.value;
  const draft = (event) => {
    input.classList.add("unwritten");
    const edit = !event.isComposing && editOf(input.value);
    if (edit) preview(edit, against);
  };
  const finish = () => {
    if (!input.classList.contains("unwritten")) return;
    input.classList.remove("unwritten");
    const edit = input.value !== saved && editOf(input.value);
    if (edit) {
      saved = input.value;
      commit(edit, against, run);
    } else {
      input.value = saved;
      dropDraft();
    }
  };
  input.addEventListener("input", draft);
  input.addEventListener("compositionend", draft);
  input.addEventListener("change", finish);
  input.addEventListener("blur", finish);
  input.addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    if (event.key === "Escape") input.value = saved;
    if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey && input.type !== "color")) {
      event.preventDefault();
      finish();
    }
  });
  return input;
}

export function textBox(label, value, editOf, tag = "input") {
  const input = Object.assign(make(tag), { value, spellcheck: false, autocomplete: "off" });
  return editing(labelled(input, label), editOf);
}

export const rounded = (number) => Number(number.toFixed(2));

/** `range` may hold a `min`, a `max` and a `step`, which the arrow keys take. */
export function numberBox(label, value, unit, editOf, { min = -9999, max = 9999, step = 0.5 } = {}) {
  const input = Object.assign(make("input"), {
    value: rounded(value),
    inputMode: "decimal",
    autocomplete: "off",
  });
  const read = (text) =>
    text.trim() ? Number(text.normalize("NFKC").replace(/[,\u3002]/, ".")) : Number.NaN;
  input.addEventListener("keydown", (event) => {
    const by = { ArrowUp: step, ArrowDown: -step }[event.key];
    if (!by || isComposing(event)) return;
    event.preventDefault();
    const next = (read(input.value) || 0) + by * (event.shiftKey ? 10 : 1);
    input.value = rounded(Math.min(Math.max(next, min), max));
    input.dispatchEvent(new Event("input"));
  });
  editing(labelled(input, label), (text) => read(text) >= min && read(text) <= max && editOf(read(text)));
  return make("span.number", input, make("span.unit", unit));
}

/** `options` holds pairs of a value and its name. */
export function menu(label, options, value, onChoice) {
  const element = labelled(make("select"), label);
  element.append(...options.map(([one, name]) => new Option(name, one, false, one === value)));
  element.addEventListener("change", () => onChoice(element.value));
  return element;
}

/** `options` holds triples of a value, its name and what its button shows. */
export function segments(label, options, isOn, onChoice) {
  const buttons = options.map(([value, name, content]) => {
    const element = button("button", () => onChoice(value), content);
    return pressed(Object.assign(element, { ariaLabel: name, title: name }), isOn(value));
  });
  return Object.assign(make("div.segments", buttons), { role: "group", ariaLabel: label });
}

/** Shows that an expression gives a value, what it comes to on this card, and a button that replaces it. */
export function formula(label, written, result, replace) {
  const text = typeof written === "string" ? written : JSON.stringify(written);
  const replacing = replace && button("button.link", replace, word("replaceFormula"));
  if (replacing)
    Object.assign(replacing, { ariaLabel: word("replaceOf", { label }), title: word("replaceTip") });
  return make(
    "div.formula",
    make("p", make("span.result", result), replacing),
    Object.assign(make("code", text), { title: `${word("formulaTip")}\n${text}` }),
  );
}

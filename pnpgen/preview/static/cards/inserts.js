// The game's terms and icons, offered under the boxes. Typing { or : and some letters narrows them.

import { all, button, byId, fill, isComposing, make } from "../shared/dom.js";
import { ask } from "../shared/server.js";
import { news } from "../shared/state.js";

const BEGUN = /(?<![A-Za-z0-9\\]):[\p{L}][\p{L}\p{N}_-]*$|(?<!\\)\{[^\s{}]*$/u;

const element = byId("inserts");
const form = byId("form");
let offered = [];
let box = null; // the one that was typed in last
let focused = null; // the box of any kind that had the focus last

const begun = () => (box && BEGUN.exec(box.value.slice(0, box.selectionStart))?.[0]) ?? "";

function insert({ text, caretFromEnd }) {
  box = box?.isConnected ? box : all("textarea:not([readonly])", form).at(-1);
  if (!box) return;
  const partial = narrowed().length ? begun() : "";
  box.focus();
  box.setSelectionRange(box.selectionStart - partial.length, box.selectionEnd);
  document.execCommand("insertText", false, text); // unlike setRangeText, this can be undone with Ctrl+Z
  box.setSelectionRange(box.selectionEnd - caretFromEnd, box.selectionEnd - caretFromEnd);
  narrow();
}

/** Put a text where the caret was last, which may be in a box of one line. */
export function insertText(text) {
  const boxes = all(":is(textarea, input):not([readonly], [inputmode])", form);
  box = boxes.includes(focused)
    ? focused
    : (boxes.findLast((one) => one.matches("textarea")) ?? boxes.at(-1));
  insert({ text, caretFromEnd: 0 });
}

/** Those that go on from what has been begun. */
function narrowed() {
  const start = begun().toLowerCase();
  return start ? offered.filter(({ text }) => text.toLowerCase().startsWith(start)) : [];
}

function narrow() {
  const matches = narrowed();
  const shown = matches.length ? matches : offered;
  element.classList.toggle("narrowed", matches.length > 0);
  for (const one of offered) {
    one.element.hidden = !shown.includes(one);
    one.element.tabIndex = one === shown[0] ? 0 : -1;
  }
}

function offer(text, caretFromEnd, tip, ...content) {
  const one = { text, caretFromEnd };
  one.element = Object.assign(
    button("button", () => insert(one), content),
    { title: tip, ariaLabel: text },
  );
  return one;
}

let loaded = "";

export async function loadInserts(key) {
  const { terms = [], icons = [] } = await ask("inserts", { key, lang: news.lang });
  if (loaded === JSON.stringify([terms, icons])) return;
  loaded = JSON.stringify([terms, icons]);
  const picture = (src) => src && Object.assign(new Image(), { src, alt: "" });
  offered = [
    ...terms.map(([name, text, takesValue]) =>
      offer(`{${name}${takesValue ? " " : ""}}`, Number(takesValue), text, `{${name}}`),
    ),
    ...icons.map(([name, src]) => offer(`:${name}:`, 0, `:${name}:`, picture(src), make("span", name))),
  ];
  fill(
    element,
    offered.map((one) => one.element),
  );
  narrow();
}

function onBoxEvent({ target, isComposing }) {
  if (!target.matches("textarea:not([readonly])") || isComposing) return;
  box = target;
  narrow();
}

for (const name of ["focusin", "input", "keyup", "click"]) form.addEventListener(name, onBoxEvent);
form.addEventListener("focusin", ({ target }) => {
  focused = target;
});
form.addEventListener("keydown", (event) => {
  const [first] = event.target === box ? narrowed() : [];
  if (first && event.key === "Enter" && !isComposing(event) && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    insert(first);
  }
});
element.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const buttons = all("button:not([hidden])", element);
  buttons.at((buttons.indexOf(event.target) + by) % buttons.length).focus();
});

// Notes as they are shown, and the box in which one is typed.

import { button, isComposing, make } from "../shared/dom.js";
import { change, stepName, undoStep } from "../shared/edits.js";
import { toast } from "../shared/toast.js";
import { word } from "../shared/words.js";

const marked = ([old, now]) => (old === now ? now : [old && make("del", old), now && make("ins", now)]);

function since({ fields, copies: [old, now], reprinted }) {
  const heading = [word("noteCardChanged"), reprinted && word("noteReprinted", { date: reprinted })];
  return make(
    "div.playtest-change",
    make("b", heading.filter(Boolean).join(" · ")),
    fields.map(([name, chunks]) => make("p", `${name}: `, chunks.map(marked))),
    old !== now && make("p", word("noteCopies", { old, now })),
    old === now && !fields.length && make("p", word("noteRedrawn")),
  );
}

/** Returns the elements for one card's notes. A change is shown once for the notes on one version. */
export function noteList(notes) {
  const isLastOfVersion = (note, index) =>
    JSON.stringify(note.change) !== JSON.stringify(notes[index + 1]?.change);
  return notes.map((note, index) => [
    make("div.playtest-note", make("p", note.text), make("time", note.date)),
    note.change && isLastOfVersion(note, index) && since(note.change),
  ]);
}

/** A box that adds a note. `keyOf` gives the card's key, or null for the game; `added` follows a write. */
export function noteBox(label, keyOf, added) {
  const text = Object.assign(make("textarea"), { rows: 1, placeholder: label, ariaLabel: label });
  let sending = false;
  async function send() {
    const typed = text.value;
    if (sending || !typed.trim()) return;
    sending = true;
    const { refusal, step, label: name } = await change("add-note", { key: keyOf(), text: typed });
    sending = false;
    if (refusal) return;
    if (text.value.startsWith(typed)) text.value = text.value.slice(typed.length);
    toast(stepName(name), word("undo"), () => undoStep(name, step));
    added(typed);
  }
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    event.stopPropagation(); // Ctrl+Enter would save the card as well
    send();
  });
  return { text, element: make("div.playtest-box", text, button("button.action", send, word("addNote"))) };
}

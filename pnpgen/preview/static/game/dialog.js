// The dialogs that change how a game is made up, and the boxes in them.

import { all, button, enable, fill, isComposing, make, once } from "../shared/dom.js";
import { change, stepName, undoStep } from "../shared/edits.js";
import { problem } from "../shared/problems.js";
import { ask } from "../shared/server.js";
import { news } from "../shared/state.js";
import { toast, toastRefusal } from "../shared/toast.js";
import { languageName, word } from "../shared/words.js";
import { cautionList } from "./cautions.js";

let made = 0;

/** The game's decks, fields and terms as they are in its files now; nothing if they cannot be changed. */
export async function describeGame() {
  const answer = await ask("structure", { lang: news.lang });
  if (answer.refusal) toastRefusal(answer.refusal);
  return answer.refusal ? null : answer;
}

export const inPageLanguage = (texts) => texts[news.lang] || Object.values(texts).find(Boolean) || "";

export const textBox = (value = "", settings = {}, kind = "input") =>
  Object.assign(make(kind), { value, autocomplete: "off", dir: "auto" }, settings);

export const labelled = (label, control, remark) =>
  make(
    "div.setting",
    make("label", make("span", label), control),
    remark && (remark.nodeType ? remark : make("p.remark", remark)),
  );

export function tickBox(label, settings = {}) {
  const input = Object.assign(make("input"), { type: "checkbox" }, settings);
  return { input, element: make("label.tick-row", input, make("span", label)) };
}

/** A box for each of the game's languages. `read()` gives their texts. */
export function languageBoxes(label, languages, texts = {}, kind = "input") {
  const boxes = languages.map((lang) => {
    const within = languages.length > 1 ? languageName(lang) : "";
    const input = textBox(texts[lang] ?? "", { lang, ariaLabel: `${label} ${within}`.trim() }, kind);
    return { lang, input, row: make("label.box", within && make("span.within", within), input) };
  });
  return {
    element: make(
      "div.setting",
      make("span", label),
      boxes.map(({ row }) => row),
    ),
    read: () => Object.fromEntries(boxes.map(({ lang, input }) => [lang, input.value])),
  };
}

/** Open a dialog over the page, whose own keys do nothing meanwhile. It is removed when it closes. */
function openDialog(title, ...content) {
  const heading = Object.assign(make("h2", title), { id: `game-dialog-${++made}` });
  const form = make("form", heading, content);
  const dialog = make("dialog.game-dialog", form);
  dialog.setAttribute("aria-labelledby", heading.id);
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (isComposing(event) && ["Enter", "Escape"].includes(event.key)) event.preventDefault();
    else if (event.key === "Enter" && event.repeat && !event.target.matches("textarea"))
      event.preventDefault();
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
  closed.then(() => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, form, closed };
}

/** Say what has been done, with a way to undo it. */
export function announce({ step, label }) {
  if (step) toast(stepName(label), word("undo"), () => undoStep(label, step));
}

/**
 * Ask for one change. `request()` gives the body for the server's `action`, unless `obstacle()` gives a reason.
 * Whatever the server has to say first is shown, and `verb` must then be pressed again.
 * With `asksAtOnce`, that is fetched as the dialog opens. Resolves to the answer if the change was written.
 */
export async function changeDialog({ title, content = [], verb, action, request, asksAtOnce, ...looks }) {
  const notes = Object.assign(make("div.notes"), { ariaLive: "polite" });
  const submit = make(`button.action.primary${looks.removes ? ".danger" : ""}`, verb);
  const cancel = button("button.action", () => dialog.close(), word("cancelChange"));
  const { dialog, form, closed } = openDialog(
    title,
    make("div.content", content, notes),
    make("div.buttons", submit, cancel),
  );
  let accepted = "";
  let edits = 0;
  let written = null;

  async function send() {
    if (submit.ariaDisabled === "true") return;
    const obstacle = looks.obstacle?.();
    if (obstacle) return fill(notes, make("p.remark.warning", obstacle));
    const editsBefore = edits;
    for (const one of [submit, cancel]) enable(one, asksAtOnce && !accepted && one === cancel);
    submit.textContent = word("checkingChange");
    const answer = await change(action, { ...request(), lang: news.lang, accepted }, { quiet: true });
    for (const one of [submit, cancel]) enable(one, true);
    submit.textContent = verb;
    if (answer.label) {
      written = answer;
      return dialog.close();
    }
    if (edits !== editsBefore) return;
    accepted = answer.plan ?? "";
    if (answer.refusal) fill(notes, !answer.declined && problem(answer.refusal));
    else fill(notes, cautionList(answer.cautions, looks));
    if (answer.cautions && !asksAtOnce) submit.textContent = word("changeAnyway", { verb });
    notes.scrollIntoView({ block: "nearest" });
  }

  form.addEventListener("submit", send);
  form.addEventListener("input", () => {
    edits += 1;
    accepted = "";
    fill(notes);
    if (submit.ariaDisabled !== "true") submit.textContent = verb;
    if (asksAtOnce) send();
  });
  dialog.addEventListener("cancel", (event) => cancel.ariaDisabled === "true" && event.preventDefault());
  const [first] = all("input:not([type=checkbox], [type=radio]), textarea", form);
  (first ?? cancel).focus();
  if (first?.matches("input")) first.select();
  if (asksAtOnce) send();
  await closed;
  if (written && !document.querySelector(".game-dialog[open]")) announce(written);
  return written;
}

/**
 * Show a list whose buttons open further dialogs. `draw(game, opens)` gives its rows, and is called again
 * after each change. `opens(label, dialog, name)` makes such a button, and `name` is its accessible one.
 */
export async function listDialog({ title, remark, draw, add }) {
  const game = await describeGame();
  if (!game) return;
  const rows = make("div.rows");
  const status = Object.assign(make("p.done"), { role: "status" });
  const redraw = async () => {
    const latest = await describeGame();
    if (latest) fill(rows, draw(latest, opens));
  };
  const undo = async ({ label, step }) => {
    await undoStep(label, step);
    fill(status);
    adding.focus();
    redraw();
  };
  const follow = async (open) => {
    const written = await open();
    if (!written?.step) return;
    const undoing = button(
      "button.link",
      once(() => undo(written)),
      word("undo"),
    );
    fill(status, make("span", stepName(written.label)), undoing);
    redraw();
  };
  const opens = (label, open, name, kind = "button.quiet") =>
    Object.assign(
      button(
        kind,
        once(() => follow(open)),
        label,
      ),
      { ariaLabel: name ?? label },
    );
  const adding = opens(add.label, add.open, null, "button.action.primary");
  const close = button("button.action", () => dialog.close(), word("doneChanging"));
  fill(rows, draw(game, opens));
  const { dialog } = openDialog(
    title(game),
    make("div.content", remark && make("p.remark", remark), rows),
    make("div.buttons", adding, close, status),
  );
  dialog.classList.add("list");
  adding.focus();
}

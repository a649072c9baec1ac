// Editing the open card. What is typed is a draft: it is drawn and checked at once, and kept until it is
// saved or discarded, through a refusal, another card, a reload or a restart.

import { all, byId, enable, isComposing, isTyping, make, onClick, once, refill } from "../shared/dom.js";
import { edit, redo, stepName, undo, undoStep, whichCard } from "../shared/edits.js";
import { problem } from "../shared/problems.js";
import { ask, oneAtATime, sleep } from "../shared/server.js";
import { can, choice, choose, news, on } from "../shared/state.js";
import { hideToast, toast, toastRefusal } from "../shared/toast.js";
import { word } from "../shared/words.js";
import { toggleChosen } from "./cards.js";
import { omitProblem, openedCard, showDraft } from "./detail.js";
import { afterSave, asQuestion, changesOf, setDraft, textsOf, type, withDraft } from "./drafts.js";
import { facets } from "./filters.js";
import { Form, languageOf } from "./form.js";
import { loadInserts } from "./inserts.js";
import { idAfterTyping } from "./naming.js";

const PICTURE_TIME = 50; // milliseconds for which a quick draft's picture has the server to itself

const dialog = byId("detail");
const boxes = new Form(byId("form"), onInput);

/** Of the open card: its `form` from the server or the `refusal` of one, and why it was `notSaved`. */
let open = {};
let writing = null; // the edit that the server has not answered yet
let writes = 0;
let redos = []; // what would reverse each undo since the last typing or edit

function onInput(field, text, composing) {
  const title = byId("detail-title").textContent;
  const fields = open.form?.fields ?? [];
  const newId = idAfterTyping(open.origin, openedCard(), fields, field, text);
  if (newId) type(open.origin, title, fields, ...newId);
  type(open.origin, title, fields, field, text);
  choose({ typedIn: open.origin });
  drawEditor();
  const lang = languageOf(field);
  if (lang && lang !== (choice.lang ?? news.lang)) choose({ lang });
  if (!composing) drawDraft();
}

const drawDraft = oneAtATime(async () => {
  const asked = open;
  const { card } = openedCard();
  if (!card || !open.form) return;
  const typed = () => asQuestion(choice.drafts[open.origin]);
  const { changes, base } = typed();
  if (!changes.length && card.count) {
    open.faces = null;
    if (!open.saved) showDraft(null);
    return;
  }
  const question = { ...whichCard(card), lang: choice.lang ?? news.lang, changes, base };
  const quick = await ask("quick-draft", question);
  if (asked === open && quick.sides) {
    showDraft({ ...quick, problems: open.faces?.problems });
    await sleep(PICTURE_TIME);
  }
  const isOvertaken = JSON.stringify(typed().changes) !== JSON.stringify(changes);
  if (asked !== open || (quick.sides && isOvertaken)) return;
  const answer = await ask("draft", question);
  if (asked !== open) return;
  open.faces = answer.refusal ? open.faces : answer;
  showDraft(answer.refusal ? { ...open.faces, problems: [answer.refusal] } : answer);
});

const loadForm = oneAtATime(async () => {
  const asked = open;
  const { card } = openedCard();
  if (!card) return;
  await writing;
  const writesBefore = writes;
  const answer = await ask("form", whichCard(card));
  if (asked !== open) return;
  if (writes !== writesBefore) {
    loadForm(); // this answer may be from before that edit
    return;
  }
  const isFirst = !open.form;
  open.refusal = answer.refusal;
  open.form = answer.refusal ? open.form : answer;
  open.saved = false;
  drawEditor();
  if (isFirst && document.activeElement === document.body) (open.focused ?? byId("close")).focus();
  if (isFirst && news.changes.marks[card.key] === "added") selectTitle(card);
  await drawDraft();
  if (open.form && (isFirst || !news.status.busy)) loadInserts(card.key);
});

function selectTitle({ title }) {
  const box = title === word("newCard") && all("#form textarea").find(({ value }) => value === title);
  if (box) {
    box.focus();
    box.select();
  }
}

function drawEditor() {
  const { card, component } = openedCard();
  const isTyped = open.origin in choice.drafts;
  const hasForm = isTyped || (open.form && !open.refusal);
  dialog.dataset.form = hasForm ? "yes" : can("edit") && !open.refusal ? "awaited" : "no";
  if (hasForm) {
    open.facets ??= new Map(facets(component));
    boxes.isDie = Boolean(component?.dice);
    boxes.show(open.form?.fields ?? [], choice.drafts[open.origin] ?? {}, open.facets);
  }
  if (!card && isTyped) byId("detail-title").textContent = choice.drafts[open.origin].title;
  byId("detail-place").textContent = card?.at ?? "";
  byId("detail-unsaved").hidden = !isTyped;
  byId("detail-chosen").checked = choice.chosen.includes(open.origin);
  enable(byId("save"), card && isTyped);
  enable(byId("discard"), isTyped);
  for (const name of ["duplicate", "remove"]) enable(byId(name), card && open.form && !isTyped);
  const refusal = open.notSaved ?? (card && open.refusal);
  omitProblem(refusal);
  refill(
    byId("refusal"),
    [refusal, isTyped],
    () =>
      refusal && [
        make("h3", word(isTyped ? "notSaved" : "elsewhere")),
        problem({ ...refusal, severity: isTyped ? "error" : "note" }),
      ],
  );
}

function onDetail() {
  if (open.origin !== choice.card) {
    // The buttons under the boxes are hidden until the form comes, and so lose the focus.
    open = { origin: choice.card, focused: all("#actions :focus")[0] };
    boxes.clear();
  }
  if (open.revision !== news.revision) {
    open.revision = news.revision;
    drawEditor();
    if (can("edit")) loadForm();
  }
}

/** After a refusal for a conflict, the draft is shown against the new file, and may then be saved to it. */
async function showConflict(card) {
  const asked = open;
  const form = await ask("form", card);
  if (form.refusal || asked !== open || !choice.drafts[open.origin]) return;
  open.form = form;
  setDraft(open.origin, { ...choice.drafts[open.origin], overrules: form.version });
  open.notSaved.hint = word("saveAgain");
}

/** Run one edit at a time, with all that follows from its answer. */
async function exclusively(work) {
  if (writing || !open.form || !openedCard().card) return;
  writes += 1;
  writing = work({ ...whichCard(openedCard().card), version: open.form.version });
  try {
    await writing;
  } finally {
    writing = null;
  }
}

async function saveCard(card) {
  const asked = open;
  const sent = choice.drafts[asked.origin];
  if (!sent) return;
  const { refusal, version, step } = await edit("save", { ...card, ...asQuestion(sent) });
  asked.notSaved = refusal;
  if (!refusal) {
    const fields = withDraft(asked.form.fields, sent);
    Object.assign(asked, { form: { version, fields }, saved: true });
    afterSave(asked.origin, sent, fields);
    if (!step || asked !== open) loadForm();
  } else if (asked !== open) toastRefusal(refusal);
  else if (refusal.code === "file-changed") await showConflict(card);
  if (choice.card) drawEditor();
}

const save = () => exclusively(saveCard);

/** Put `draft` in the place of a card's own, and show that card. */
function replaceDraft(origin, draft) {
  setDraft(origin, draft);
  choose({ view: "cards", card: origin });
  open.notSaved = null;
  drawEditor();
  drawDraft();
}

/** Keep only these of a card's changes, and give the function that brings the others back. */
function dropTyping(origin, changes) {
  const draft = choice.drafts[origin];
  const restore = () => {
    redos = redos.filter((other) => other !== restore);
    hideToast();
    replaceDraft(origin, draft);
  };
  replaceDraft(origin, { ...draft, changes });
  redos.push(restore);
  return restore;
}

const discard = () => toast(word("discarded"), word("undo"), dropTyping(open.origin, {}));

/** Take back what was typed in the box of a card that was typed in last. */
function undoTyping(origin) {
  const changes = Object.entries(changesOf(origin));
  const [name] = changes.pop();
  const restore = dropTyping(origin, Object.fromEntries(changes));
  toast(word("typingUndone", { field: JSON.parse(name)[0] }), word("redo"), restore);
}

async function changeCard(action, card) {
  const { origin } = open;
  const { title } = openedCard().card;
  const { refusal, step } = await edit(action, { ...card, base: textsOf(open.form.fields) });
  if (refusal) {
    toastRefusal(refusal);
    loadForm();
    return;
  }
  if (action === "remove" && choice.card === origin) choose({ card: null });
  toast(stepName([action, title]), word("undo"), () => undoStep([action, title], step));
}

/** Outside a box, unsaved text is undone before any change of a file, and brought back first too. */
function onUndoKey(event) {
  event.preventDefault();
  if (event.repeat) return;
  const typedIn = [choice.card, choice.typedIn].find((origin) => origin && origin in choice.drafts);
  if (event.shiftKey) (redos.pop() ?? redo)();
  else if (typedIn) undoTyping(typedIn);
  else if (undo()) redos.push(redo);
}

function onKey(event) {
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key.toLowerCase() === "z" && !isTyping(event)) onUndoKey(event);
  if (!dialog.open || isComposing(event)) return;
  const submits = event.key === "Enter" && (command || event.target.matches("#form input"));
  if (submits || (command && event.key === "s")) {
    event.preventDefault();
    if (!event.repeat) save();
  } else if (event.key === "Enter" && event.repeat && event.target.matches("#actions button")) {
    event.preventDefault();
  } else if (event.key === "e" && !command && !isTyping(event)) {
    event.preventDefault();
    all("#form :is(textarea, input)")[0]?.focus();
  }
}

on("detail", onDetail);
on("choice", (changes) => {
  if (changes.card === null) open = {};
  if ("typedIn" in changes) redos = [];
});
on("restart", () => {
  // These would bring text back under an origin that may now be another card's.
  redos = [];
  hideToast();
});
byId("form").addEventListener("input", hideToast);
onClick(byId("save"), once(save));
onClick(byId("discard"), once(discard));
for (const action of ["duplicate", "remove"]) {
  const change = () => exclusively((card) => changeCard(action, card));
  onClick(byId(action), once(change));
}
byId("detail-chosen").addEventListener("change", () => toggleChosen(open.origin));
// Problems that appear take room from the boxes, and must not push out the one that is typed in.
new ResizeObserver(() => all("#form :focus")[0]?.scrollIntoView({ block: "nearest" })).observe(
  byId("detail-facts"),
);
addEventListener("keydown", onKey);
addEventListener("beforeunload", (event) => Object.keys(choice.drafts).length && event.preventDefault());

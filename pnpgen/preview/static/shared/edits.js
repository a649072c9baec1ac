// Changing the files: saving, adding, duplicating and removing a card, and taking that back.

import { openCard } from "../cards/cards.js";
import { byId, enable, onClick } from "./dom.js";
import { originToAsk } from "./restart.js";
import { ask } from "./server.js";
import { can, choose, everyCard, news, on, originOf, shownComponents } from "./state.js";
import { toast, toastRefusal } from "./toast.js";
import { word } from "./words.js";

let expected = false;
let awaited = null; // a new card's origin
let adding = false;

/** Whether the cards that have just come were changed from this page. */
export function takeExpectedChange() {
  const was = expected;
  expected = false;
  return was;
}

export function openNewCard() {
  const card = awaited && everyCard().find((one) => originOf(one) === awaited);
  if (!card) return;
  awaited = null;
  openCard(card);
}

/** Returns what the server needs in order to find a card. */
export const whichCard = (card) => ({ key: card.key, origin: originToAsk(card) });

/** `card` says which it is, and holds the version of its file and whatever else the action needs. */
export async function edit(action, card) {
  expected = true;
  choose({ typedIn: null });
  const answer = await ask("edit", { action, lang: news.lang, ...card });
  if (answer.refusal) {
    expected = false;
  } else if (action === "add" || action === "duplicate") {
    awaited = answer.origin;
    openNewCard();
  }
  return answer;
}

/**
 * Ask for any other change to the game's files, and show a refusal unless `quiet`.
 * `change.asGame` may make a game of a lone file or a bundled game, with the reader's consent, and resolves to whether it did.
 */
export async function change(action, body, { quiet = false } = {}) {
  expected = true;
  let answer = await ask(action, body);
  if (["needs-game", "bundled-game"].includes(answer.refusal?.code) && change.asGame) {
    if (!(await change.asGame())) return { ...answer, declined: true };
    // The new game knows a card by its key, and not by the origin that it had in the old.
    answer = await ask(action, body?.origin ? { ...body, origin: null } : body);
  }
  expected = !answer.refusal;
  if (answer.refusal && !quiet) toastRefusal(answer.refusal);
  return answer;
}

async function add(component) {
  if (adding) return;
  adding = true;
  const last = whichCard(
    [...shownComponents(), ...news.cards.components].find(({ id }) => id === component).cards.at(-1),
  );
  const { refusal } = await edit("add", { ...last, version: "", base: [], title: word("newCard") });
  adding = false;
  if (refusal) toastRefusal(refusal);
}

const STEP_WORDS = { save: "stepSave", add: "stepAdd", duplicate: "stepDuplicate", remove: "stepRemove" };

/** Returns the words for a step of the history, such as: Saved “Fireball”. */
export const stepName = ([action, title]) => word(STEP_WORDS[action] ?? action, { title });

/** Undo the step with this `number`, whatever has been done since. `step` is its action and its title. */
export async function undoStep(step, number) {
  expected = true;
  const { refusal } = await ask("undo", { step: number });
  if (refusal) toastRefusal(refusal);
  else if (number) toast(word("undone", { step: stepName(step) }));
  else toast(word("undone", { step: stepName(step) }), word("redo"), redo);
}

export const undo = () => news.history.undo && undoStep(news.history.undo);

export async function redo() {
  const step = news.history.redo;
  if (!step) return;
  expected = true;
  const { refusal } = await ask("undo", { redo: true });
  if (refusal) toastRefusal(refusal);
  else toast(stepName(step));
}

export function drawHistory() {
  byId("history").hidden = !can("undo");
  for (const name of ["undo", "redo"]) {
    const step = news.history[name];
    enable(byId(name), step);
    byId(name).title = step ? `${word(name)}: ${stepName(step)}` : word(name);
  }
}

on("add", add);
onClick(byId("undo"), undo);
onClick(byId("redo"), redo);

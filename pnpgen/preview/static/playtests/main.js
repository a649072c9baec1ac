// Playtest notes: beside the open card, and all together in a panel above the cards.

import { drawCards, openCard } from "../cards/cards.js";
import { openedCard } from "../cards/detail.js";
import { button, byId, make, refill } from "../shared/dom.js";
import { ask, oneAtATime } from "../shared/server.js";
import { can, choice, everyCard, news, on } from "../shared/state.js";
import { word } from "../shared/words.js";
import { noteBox, noteList } from "./list.js";

let notes = [];
let refusal = null;
let fetchedFor = null;
let typedFor = null; // the origin of the card whose note is in the box
const unsent = new Map(); // what was typed for other cards, by their origins

const fetchNotes = oneAtATime(async () => {
  const answer = await ask("notes", {});
  refusal = answer.refusal ?? null;
  notes = answer.notes ?? notes;
  const counts = {};
  for (const { key } of notes) if (key) counts[key] = (counts[key] ?? 0) + 1;
  if (JSON.stringify(counts) !== JSON.stringify(news.noted)) {
    news.noted = counts;
    drawCards();
  }
  drawCardNotes();
  drawAllNotes();
});

function afterCardNote(text) {
  for (const [origin, typed] of unsent) if (typed === text) unsent.delete(origin);
  fetchNotes();
}

const cardBox = noteBox(word("cardNoteAsk"), () => openedCard().card.key, afterCardNote);
const cardNotes = make("div");
const beside = make("section.playtests", make("h3", word("playtestNotes")), cardNotes, cardBox.element);
byId("detail-facts").append(beside);

const gameBox = noteBox(word("gameNoteAsk"), () => null, fetchNotes);
const [gameNotes, otherNotes] = [make("div"), make("div")];
const panel = byId("playtests");
panel.append(make("h3", word("notesOnGame")), gameNotes, gameBox.element, otherNotes);

function fault() {
  if (!refusal) return null;
  const place = [refusal.file, refusal.line].filter(Boolean).join(":");
  return make("p.remark.warning", [place, refusal.message].filter(Boolean).join(": "));
}

function drawCardNotes() {
  if (typedFor !== choice.card) {
    unsent.set(typedFor, cardBox.text.value);
    typedFor = choice.card;
    cardBox.text.value = unsent.get(typedFor) ?? "";
  }
  const { card } = openedCard();
  const its = notes.filter(({ key }) => key === card?.key);
  cardBox.element.hidden = !can("add-note");
  beside.hidden = !card || !(its.length || refusal || can("add-note"));
  refill(cardNotes, [its, refusal], () => [fault(), noteList(its)]);
}

function cardHeading({ key, title }) {
  if (!key) return make("h3", title, make("span.pill.warning", word("noteCardRemoved")));
  const open = () => {
    const card = everyCard().find((one) => one.key === key);
    if (card) openCard(card);
  };
  return make("h3", button("button.link", open, title));
}

function drawAllNotes() {
  const ofGame = notes.filter(({ title }) => !title);
  const byCard = new Map();
  for (const note of notes.filter(({ title }) => title)) {
    const name = JSON.stringify([note.key, note.title]);
    byCard.set(name, [...(byCard.get(name) ?? []), note]);
  }
  gameBox.element.hidden = !can("add-note");
  byId("playtests-toggle").hidden = !(notes.length || refusal || can("add-note"));
  byId("noted-toggle").hidden = !(notes.some(({ key }) => key) || choice.noted);
  panel.hidden = !choice.playtests || byId("playtests-toggle").hidden;
  refill(gameNotes, [ofGame, refusal], () => [fault(), noteList(ofGame)]);
  refill(otherNotes, notes, () => [...byCard.values()].map((its) => [cardHeading(its[0]), noteList(its)]));
}

on("news", () => {
  if (!can("notes") || !news.cards || news.status.busy || fetchedFor === news.revision) return;
  fetchedFor = news.revision;
  fetchNotes();
});
on("detail", drawCardNotes);
on("choice", (changes) => ("playtests" in changes || "noted" in changes) && drawAllNotes());

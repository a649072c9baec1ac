// The Table view: its tools, and drawing it again when there is news.

import { all, byId, make, onClick, once, refill } from "../shared/dom.js";
import { hintOf } from "../shared/hints.js";
import { choose, news, on } from "../shared/state.js";
import { word } from "../shared/words.js";
import { addRow, fillSelected, removeSelectedRows } from "./commands.js";
import { chosenComponent, fetchDeck, isShown } from "./deck.js";
import { cardOf, drawRows, faultsAt, followCards, reveal } from "./grid.js";
import { drawHead } from "./head.js";
import "./keys.js";
import { drawNotes, drawReadingLines } from "./notes.js";
import { drawRefusals } from "./refusals.js";
import { arrangeRows, isEditable, view } from "./rows.js";
import { followRows, selectedCount, selectedRows, selection } from "./selection.js";
import { drawStrip, MOST_CARDS } from "./strip.js";
import { activeLock, box, commit, drawBox, hasLostItsCell, typing } from "./typing.js";

const menu = byId("table-deck");

function drawDecks() {
  const components = news.cards?.components ?? [];
  const decks = components.map(({ id, title }) => [title, id]);
  const component = chosenComponent();
  refill(menu, decks, () => decks.map(([title, id]) => new Option(title, id)));
  menu.hidden = components.length < 2;
  menu.value = component?.id;
  const copies = component?.cards.reduce((sum, card) => sum + card.count, 0);
  const tally = component ? word("tableTally", { n: component.cards.length, copies }) : "";
  byId("table-tally").textContent = component?.dice ? word("diceOf", component.dice) : tally;
}

function drawTools() {
  byId("table-add").hidden = !isEditable();
  byId("table-remove").hidden = !isEditable();
  byId("table-remove").textContent = word("removeRows", { n: selectedRows().length });
  byId("table-fill").hidden = !isEditable() || selectedCount() < 2;
  byId("table-fill").textContent = word("fillCells", { n: selectedCount() });
}

function hint() {
  const { row, column } = selection.active;
  const lock = activeLock();
  const [fault] = faultsAt(view.rows[row], column);
  if (lock)
    return [
      make("span.pill.note", word("cellLocked")),
      [lock.message, hintOf(lock)].filter(Boolean).join("; "),
    ];
  if (selectedCount() > 1) return word("hintRange", { n: selectedCount() });
  if (typing.row) return word(view.columns[column].isList ? "hintList" : "hintTyping");
  return fault ? [make(`span.dot.${fault.severity}`), fault.message] : word("hintSelected");
}

function drawSelection() {
  const { row } = selection.active;
  drawTools();
  drawRows();
  drawBox();
  byId("table-hint").replaceChildren(...(box.hidden ? [] : [hint()].flat()));
  drawStrip(
    view.rows
      .slice(row, row + MOST_CARDS)
      .map(cardOf)
      .filter(Boolean),
  );
}

/** A control that is made again takes the focus from its old self. */
function draw() {
  if (!isShown()) return;
  arrangeRows();
  if (hasLostItsCell()) return commit(); // which is refused, and so keeps the text in sight
  const focused = document.activeElement.dataset.focus;
  followRows();
  followCards();
  drawDecks();
  drawNotes();
  drawHead();
  drawRefusals();
  drawSelection();
  const successor = focused && all("#table [data-focus]").find((one) => one.dataset.focus === focused);
  if (successor) successor.focus();
}

function onTool(id, command) {
  const act = () => {
    command();
    box.focus({ preventScroll: true });
  };
  onClick(byId(id), once(act));
}

onTool("table-add", addRow);
onTool("table-remove", removeSelectedRows);
onTool("table-fill", fillSelected);
menu.addEventListener("change", () => choose({ deck: menu.value }));
on("deck", draw);
on("typing", draw);
on("selection", (shown) => {
  if (shown) reveal(shown);
  drawSelection();
});
on("choice", (changes) => ("view" in changes || "deck" in changes) && fetchDeck());
on("news", (fresh) => {
  drawReadingLines();
  if (fresh.cards || (fresh.status && !fresh.status.busy)) fetchDeck();
  draw();
});

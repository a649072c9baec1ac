// The Table view: its tools, and drawing it again when there is news.

import { all, byId, fill, make, refill } from "../dom.js";
import { can, choose, news, on } from "../state.js";
import { word } from "../words.js";
import { cardsByOrigin, chosenComponent, fetchDeck, isShown, table } from "./deck.js";
import { drawNotes, drawReadingLines } from "./notes.js";
import { roleMenu } from "./roles.js";
import { drawStrip } from "./strip.js";

const MOST_ROWS = 50;
const menu = byId("table-deck");

function drawTools() {
  const components = news.cards?.components ?? [];
  const decks = components.map(({ id, title }) => [title, id]);
  const component = chosenComponent();
  refill(menu, decks, () => decks.map(([title, id]) => new Option(title, id)));
  menu.hidden = components.length < 2;
  menu.value = component?.id;
  const copies = component?.cards.reduce((sum, card) => sum + card.count, 0);
  byId("table-tally").textContent = component
    ? word("tableTally", { n: component.cards.length, copies })
    : "";
}

function drawRows() {
  const { columns = [], rows = [] } = table.deck ?? {};
  const heading = ({ heading, part }) => make("th", heading, part && ` ${part}`);
  const menuOf = (column, index) => make("td", columns[index - 1]?.key !== column.key && roleMenu(column));
  refill(byId("table-head"), [columns, table.deck?.rolesInLayout, can("role")], () => [
    make("tr.roles", columns.map(menuOf)),
    make("tr.headings", columns.map(heading)),
  ]);
  const row = ({ cells }) =>
    make(
      "tr",
      cells.map((text) => make("td", text)),
    );
  fill(byId("table-body"), rows.slice(0, MOST_ROWS).map(row));
  const cards = cardsByOrigin();
  drawStrip(rows.map(({ origin }) => cards.get(origin)).filter(Boolean));
}

/** A control that is made again takes the focus from its old self. */
function draw() {
  if (!isShown()) return;
  const focused = document.activeElement.dataset.focus;
  drawTools();
  drawNotes();
  drawRows();
  if (focused)
    all("#table [data-focus]")
      .find((one) => one.dataset.focus === focused)
      ?.focus();
}

menu.addEventListener("change", () => choose({ deck: menu.value }));
on("deck", draw);
on("choice", (changes) => ("view" in changes || "deck" in changes) && fetchDeck());
on("news", (fresh) => {
  drawReadingLines();
  if (fresh.cards || (fresh.status && !fresh.status.busy)) fetchDeck();
  draw();
});

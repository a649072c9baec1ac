// The table's rows. Only those near the screen are drawn, so that a large deck is as quick as a small one.

import { arrange, byId, make, refill } from "../shared/dom.js";
import { problemsOf } from "../shared/problems.js";
import { cardsByOrigin } from "./deck.js";
import { NUMBER_WIDTH, widths } from "./head.js";
import { numberIn, view } from "./rows.js";
import { isSelected, selection } from "./selection.js";

const ROW_HEIGHT = 30; // as in table.css
const SPARE_ROWS = 12;
const LETTERS_SHOWN = 200;
const LETTERS_THAT_FIT = 40;

const scroller = byId("table-scroller");
const [above, below] = [make("tr.gap"), make("tr.gap")];
let drawn = new Map(); // the rows' elements, by origin
let cards = new Map();

export const cardOf = (row) => cards.get(row.origin);

const headHeight = () => byId("table-head").offsetHeight;
export const rowsInSight = () => Math.max(1, Math.floor((scroller.clientHeight - headHeight()) / ROW_HEIGHT));

/** Returns a cell's box within the scroller's content. */
export function boxOf({ row, column }) {
  const left = widths.slice(0, column).reduce((sum, width) => sum + width, NUMBER_WIDTH);
  return { left, top: headHeight() + row * ROW_HEIGHT, width: widths[column], height: ROW_HEIGHT };
}

export function reveal(place) {
  const { left, top, width, height } = boxOf(place);
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
  scroller.scrollLeft = Math.min(Math.max(scrollLeft, left + width - clientWidth), left - NUMBER_WIDTH);
  scroller.scrollTop = Math.min(Math.max(scrollTop, top + height - clientHeight), top - headHeight());
}

/** Tell whether a problem points at a cell: by its column in a table, or else by its line. */
function isAbout(found, row, index) {
  const { place } = view.columns[index];
  if (place) return found.message.split(": ")[0].endsWith(`, ${place}`);
  return Boolean(found.line) && row.lines[index] === found.line;
}

const faultsOf = (row) =>
  (cardOf(row) ? problemsOf(cardOf(row)) : []).filter(({ severity }) => severity !== "note");

/** Returns the problems that point at a cell, gravest first. */
export const faultsAt = (row, index) => faultsOf(row).filter((found) => isAbout(found, row, index));

function cellContent(text, { isList, role }) {
  if (!text && role === "copies") return make("span.unwritten", "1");
  const lines = text.slice(0, LETTERS_SHOWN).split("\n");
  if (isList) return lines.filter(Boolean).map((line) => make("span.item", line));
  return lines.map((line, index) => [index > 0 && make("span.break"), line]);
}

function cell(row, index) {
  const text = row.texts[index];
  const column = view.columns[index];
  const [fault] = faultsAt(row, index);
  const element = make("td", cellContent(text, column));
  element.dataset.column = index;
  element.classList.toggle(
    "figure",
    column.role === "copies" || (column.role !== "id" && numberIn(text) !== null),
  );
  element.classList.toggle("locked", Number.isInteger(row.locks[index]));
  element.classList.toggle("unprinted", column.role === "hidden");
  if (row.unsaved[index]) element.classList.add(row.unsaved[index]);
  if (fault) element.dataset.severity = fault.severity;
  if (fault || text.length > LETTERS_THAT_FIT) element.title = fault?.message ?? text;
  return element;
}

function numberCell(row) {
  const faults = faultsOf(row);
  const element = make(
    "th.row-number",
    faults.length > 0 && make(`span.dot.${faults[0].severity}`),
    row.number,
  );
  element.title = faults.map(({ message }) => message).join("\n");
  return element;
}

function rowElement(row, index, columnsText) {
  const element = drawn.get(row.origin) ?? make("tr");
  refill(element, [row, faultsOf(row), columnsText], () => [
    numberCell(row),
    view.columns.map((_, column) => cell(row, column)),
  ]);
  element.dataset.row = index;
  element.ariaRowIndex = index + 3; // after the two rows of the head
  const { active } = selection;
  const [number, ...cells] = element.children;
  number.classList.toggle("selected", isSelected(index, active.column));
  for (const [column, one] of cells.entries()) {
    one.classList.toggle("selected", isSelected(index, column));
    one.classList.toggle("active", index === active.row && column === active.column);
  }
  return element;
}

export function drawRows() {
  const { rows } = view;
  const top = Math.min(Math.floor(scroller.scrollTop / ROW_HEIGHT), rows.length - rowsInSight());
  const first = Math.max(0, top - SPARE_ROWS);
  const near = rows.slice(first, first + rowsInSight() + 2 * SPARE_ROWS);
  const columnsText = JSON.stringify(view.columns);
  drawn = new Map(near.map((row, step) => [row.origin, rowElement(row, first + step, columnsText)]));
  above.style.height = `${first * ROW_HEIGHT}px`;
  below.style.height = `${(rows.length - first - near.length) * ROW_HEIGHT}px`;
  byId("table-grid").ariaRowCount = rows.length + 2;
  arrange(byId("table-body"), [above, ...drawn.values(), below]);
}

export function followCards() {
  cards = cardsByOrigin();
}

scroller.addEventListener("scroll", drawRows);
new ResizeObserver(drawRows).observe(scroller);

// The one box that is typed in. It lies on the active cell, unseen, with that cell's text selected in it.
// So whatever is typed replaces the text, and an input method is at work there from its first key.

import { byId } from "../shared/dom.js";
import { emit, on } from "../shared/state.js";
import { word } from "../shared/words.js";
import { changesTo } from "./commands.js";
import { table } from "./deck.js";
import { boxOf, reveal } from "./grid.js";
import { headingOf, lockOf, typedRow, view } from "./rows.js";
import { selectedColumns, selectedRows, selection } from "./selection.js";
import { cellName, columnName, INTERRUPTED, submit } from "./unsaved.js";

export const box = byId("table-cell");

/** `row` is the row of a batch for the cell being typed in, as it was when that began. */
export const typing = { row: null, deck: null, movesCaret: false };

export const activeLock = () => lockOf(view.rows[selection.active.row], selection.active.column);

/** Begin with what the box holds. If the arrows do not move the caret, they save and go to a neighbour. */
function begin(movesCaret) {
  if (typing.row) return;
  const { row, column } = selection.active;
  Object.assign(typing, { row: typedRow(view.rows[row], [[column, ""]]), deck: table.deck, movesCaret });
  box.classList.add("typing");
  reveal(selection.active);
  emit("typing");
}

export function editActiveCell() {
  if (activeLock()) return;
  begin(true);
  box.setSelectionRange(box.value.length, box.value.length);
}

/** Stop typing, and return the row of a batch with the typed text. */
function end() {
  const { row } = typing;
  row.cells[0].text = box.value;
  typing.row = null;
  box.classList.remove("typing");
  return row;
}

const isChanged = ({ cells: [cell] }) => cell.text !== cell.was;

export function cancel() {
  end();
  emit("typing");
}

export function commit(refusal = null) {
  if (!typing.row) return;
  const row = end();
  if (isChanged(row)) submit([row], typing.deck, refusal);
  else emit("typing");
}

/** Give every selected cell the typed text. Returns why that cannot be done, if it cannot, and goes on typing. */
export function commitToAll() {
  const { changed, lock } = changesTo(selectedRows(), selectedColumns(), () => box.value);
  if (lock) return lock;
  const typed = end();
  const name = cellName(typed.origin, typed.cells[0]);
  for (const { origin, cells } of changed) {
    for (const cell of cells) if (cellName(origin, cell) === name) cell.was = typed.cells[0].was;
  }
  if (changed.length) submit(changed);
  else emit("typing");
}

/** Tell whether the cell that is being typed in has left the table, with its card or its column. */
export function hasLostItsCell() {
  const { row, deck } = typing;
  if (!row) return false;
  const isSameDeck = deck.component === table.deck?.component && deck.secret === table.deck.secret;
  return !(isSameDeck && view.rowIndex.has(row.origin) && view.columnIndex.has(columnName(row.cells[0])));
}

export function drawBox() {
  const { row, column } = selection.active;
  box.hidden = !(view.rows.length && view.columns.length);
  if (box.hidden) return;
  const { left, top, width } = boxOf(selection.active);
  Object.assign(box.style, { left: `${left}px`, top: `${top}px`, minWidth: `${width}px` });
  if (typing.row) return;
  box.ariaLabel = word("cellLabel", {
    heading: headingOf(view.columns[column]),
    number: view.rows[row].number,
  });
  box.readOnly = Boolean(activeLock());
  const text = view.rows[row].texts[column];
  if (box.value !== text) box.value = text;
  if (document.activeElement === box) box.select();
}

box.addEventListener("focus", () => typing.row || box.select());
box.addEventListener("compositionstart", () => begin(false));
box.addEventListener("input", () => begin(false));
box.addEventListener("mousedown", () => {
  typing.movesCaret = true;
});
// The box stays the active element while another window has the focus, and typing then goes on afterwards.
box.addEventListener("blur", () => document.activeElement !== box && commit());
addEventListener("pagehide", () => commit(INTERRUPTED));
addEventListener("beforeunload", (event) => typing.row && event.preventDefault());
on("rows added", (renamed) => {
  if (typing.row) typing.row.origin = renamed.get(typing.row.origin) ?? typing.row.origin;
});

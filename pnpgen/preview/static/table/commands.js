// What can be done to the selected cells and rows. Each is one step of Undo.

import { change } from "../shared/edits.js";
import { emit, news } from "../shared/state.js";
import { toast, toastRefusal } from "../shared/toast.js";
import { word } from "../shared/words.js";
import { inTurn, table, takeDeck } from "./deck.js";
import { columnsOfHeadings, plainHeading } from "./headings.js";
import { lockOf, titleColumn, typedRow, view } from "./rows.js";
import { select, selectedColumns, selectedRows, selection } from "./selection.js";
import { formatCells, parseCells } from "./tsv.js";
import { newOrigin, offerUndo, rowsTitle, submit } from "./unsaved.js";

function newRow(texts) {
  const row = { origin: newOrigin(), number: view.rows.length + 1, texts: [], cells: [] };
  return { ...typedRow(row, texts), isNew: true };
}

/** Returns the rows of a batch for the cells that `textAt(row, column)` changes, and why one is locked if it is. */
export function changesTo(rows, columns, textAt) {
  const changed = [];
  let lock;
  for (const index of rows) {
    const row = view.rows[index];
    const pairs = columns.map((column) => [column, textAt(index, column)]);
    const texts = pairs.filter(([column, text]) => text !== undefined && text !== (row?.texts[column] ?? ""));
    for (const [column] of texts) lock ??= lockOf(row ?? view.rows.at(-1), column);
    if (texts.length) changed.push(row ? typedRow(row, texts) : newRow(texts));
  }
  return { changed, lock };
}

/** Returns whether the cells could be set. */
function setCells(rows, columns, textAt) {
  const { changed, lock } = changesTo(rows, columns, textAt);
  if (lock) toastRefusal(lock);
  else if (changed.length) submit(changed);
  return !lock;
}

const setSelected = (text) => setCells(selectedRows(), selectedColumns(), () => text);

export const clearSelected = () => setSelected("");
export const fillSelected = () => setSelected(view.rows[selection.active.row].texts[selection.active.column]);

export const selectedAsText = () =>
  formatCells(selectedRows().map((row) => selectedColumns().map((column) => view.rows[row].texts[column])));

/** Paste rows from the selection's top, each cell under its heading. A heading that is new becomes a field. */
function pasteByHeadings([headings, ...texts], columns) {
  const names = headings.map(plainHeading);
  const unnamed = texts.flatMap((row) => row.flatMap((text, at) => (text.trim() && !names[at] ? [at] : [])));
  if (unnamed.length) return toast(word("pasteNoHeading", { number: unnamed[0] + 1 }));
  const targets = columns.map((column, at) => (column < 0 ? names[at] : column));
  const twice = targets.findIndex((target, at) => target !== "" && targets.indexOf(target) < at);
  if (twice >= 0) return toast(word("pasteHeadingTwice", { heading: headings[twice] }));
  const [top] = selectedRows();
  const known = columns.filter((column) => column >= 0);
  const rows = [];
  for (const [step, pasted] of texts.entries()) {
    const { changed, lock } = changesTo([top + step], known, (_, column) => pasted[columns.indexOf(column)]);
    if (lock) return toastRefusal(lock);
    const shown = view.rows[top + step];
    const row = changed[0] ?? (shown ? typedRow(shown, []) : newRow([]));
    for (const [at, text] of pasted.entries()) {
      const cell = { key: names[at], part: null, heading: headings[at], was: "", text, adds_field: true };
      if (columns[at] < 0 && text.trim()) row.cells.push(cell);
    }
    if (row.cells.length) rows.push(row);
  }
  if (rows.length) submit(rows);
}

/** Paste from the selection's top left, adding rows past the end. One cell fills the whole selection. */
export function paste(copied) {
  const texts = parseCells(copied);
  const named = texts.length > 1 && columnsOfHeadings(texts[0]);
  if (named) return pasteByHeadings(texts, named);
  const [[top], [left]] = [selectedRows(), selectedColumns()];
  const width = texts.reduce((most, row) => Math.max(most, row.length), 0);
  const needed = texts.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
  const room = view.columns.length - left;
  if (needed > room) return toast(word("pasteTooWide", { n: needed, room }));
  if (texts.length * width === 1) return setSelected(texts[0][0]);
  const rows = texts.map((_, step) => top + step);
  const columns = Array.from({ length: Math.min(width, room) }, (_, step) => left + step);
  const first = { row: top, column: left };
  if (setCells(rows, columns, (row, column) => texts[row - top][column - left])) {
    select(first, { row: rows.at(-1), column: columns.at(-1) }, first);
  }
}

/** Add a card at the end, with a title in each language, and select that. */
export function addRow() {
  const column = titleColumn();
  const title = view.columns[column];
  const isTitle = ({ key, isLanguage }, index) => index === column || (key === title.key && isLanguage);
  const columns = view.columns.flatMap((one, index) => (isTitle(one, index) ? [index] : []));
  const row = view.rows.length;
  if (setCells([row], columns, () => word("newCard"))) select({ row, column });
}

export function removeSelectedRows() {
  const { component, secret } = table.deck;
  const emptied = view.columns.map((_, column) => [column, ""]);
  const inFile = ({ texts, cells, unsaved }) =>
    texts.map((text, at) => (unsaved[at] === "refused" ? cells[at] : text));
  const rows = selectedRows()
    .map((index) => view.rows[index])
    .map((row) => typedRow({ ...row, texts: inFile(row) }, emptied));
  const title = rowsTitle(rows);
  inTurn(async () => {
    if (secret !== news.session.secret) return;
    const { deck, step } = await change("remove-rows", { component, title, rows });
    if (!deck) return;
    takeDeck(deck, secret);
    emit("deck");
    offerUndo("stepRemoveRows", title, step);
  });
}

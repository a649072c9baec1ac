// The rows as they are shown: in the reader's order, with any text that is not saved yet.

import { can, choice, choose, emit, news } from "../shared/state.js";
import { pageLanguage, word } from "../shared/words.js";
import { table } from "./deck.js";
import { batches, columnName, followFile } from "./unsaved.js";

const NUMBER = /^[$€£¥]?\s*([-+−]?)[$€£¥]?(\d+(?:,\d{3})*(?:[.,]\d+)?|\.\d+)\s*[%x×]?$/;
const collator = new Intl.Collator(pageLanguage, { numeric: true });

/** Each row is the server's, with its `number`, the `texts` to show, and each cell's `unsaved` batch if any. */
export const view = { columns: [], rows: [], rowIndex: new Map(), columnIndex: new Map() };

// Rows are sorted when that is asked for, and then stay put, so that typing moves nothing.
let sorted = { by: null, ranks: new Map() };

export function numberIn(text) {
  const [, sign, digits] = NUMBER.exec(text) ?? [];
  if (!digits) return null;
  const size = Number(digits.replace(/,(?=\d{3}(\D|$))/g, "").replace(",", "."));
  return sign && sign !== "+" ? -size : size;
}

/** Numbers come before words, and empty cells last, in either direction. */
function ranksOf(rows, { key, part, direction }) {
  const index = view.columnIndex.get(columnName({ key, part }));
  const blank = view.columns[index].role === "copies" ? "1" : "";
  const keyed = rows.map(({ origin, texts }) => {
    const text = texts[index] || blank;
    const number = numberIn(text);
    return { origin, text, number, kind: text ? Number(number === null) : 2 };
  });
  keyed.sort(
    (a, b) =>
      a.kind - b.kind || direction * (a.kind ? collator.compare(a.text, b.text) : a.number - b.number),
  );
  return new Map(keyed.map(({ origin }, rank) => [origin, rank]));
}

export function currentSort() {
  const sort = choice.sorts?.[table.deck?.component];
  return sort && view.columnIndex.has(columnName(sort)) ? sort : null;
}

/** Sort upwards, then downwards, then not at all. With no column, go back to the file's order. */
export function sortBy(column) {
  const now = currentSort();
  const isSame = column && now && columnName(now) === columnName(column);
  const isLast = !column || (isSame && now.direction < 0);
  const sort = isLast ? null : { key: column.key, part: column.part, direction: isSame ? -1 : 1 };
  choose({ sorts: { ...choice.sorts, [table.deck.component]: sort } });
  emit("deck");
}

function withUnsaved({ component, columns, rows }) {
  const shown = (row, index) => [
    row.origin,
    { ...row, number: index + 1, texts: [...row.cells], unsaved: [] },
  ];
  const byOrigin = new Map(rows.map(shown));
  for (const batch of batches.filter((one) => one.component === component)) {
    for (const { origin, isNew, cells } of batch.rows) {
      if (isNew)
        byOrigin.set(...shown({ origin, cells: columns.map(() => ""), locks: [], lines: [] }, byOrigin.size));
      const row = byOrigin.get(origin);
      for (const cell of row ? cells : []) {
        const index = view.columnIndex.get(columnName(cell));
        if (index === undefined) continue;
        row.texts[index] = cell.text;
        row.unsaved[index] = batch.refusal ? "refused" : "saving";
      }
    }
  }
  return [...byOrigin.values()];
}

export function arrangeRows() {
  const { deck } = table;
  view.columns = deck?.columns ?? [];
  view.columnIndex = new Map(view.columns.map((column, index) => [columnName(column), index]));
  if (deck) followFile(deck);
  view.rows = deck ? withUnsaved(deck) : [];
  const sort = currentSort();
  const by = JSON.stringify([deck?.component, deck?.secret, sort]);
  if (by !== sorted.by) sorted = { by, ranks: sort ? ranksOf(view.rows, sort) : new Map() };
  const rank = ({ origin }) => sorted.ranks.get(origin) ?? sorted.ranks.size;
  view.rows.sort((a, b) => rank(a) - rank(b));
  view.rowIndex = new Map(view.rows.map((row, index) => [row.origin, index]));
}

/** Returns why a cell cannot be changed, as a diagnostic, or nothing if it can. */
export function lockOf(row, column) {
  return can("cells") ? table.deck.reasons[row.locks[column]] : { message: word("pageReadOnly") };
}

/** Tell whether any cell can be changed. */
export const isEditable = () =>
  can("cells") && view.rows.some(({ locks }) => !locks.length || locks.includes(null));

export const headingOf = ({ heading, part }) => (part ? `${heading} (${part})` : heading);

/** Returns the column that names the cards, in the language that is shown. */
export function titleColumn() {
  const titles = view.columns.filter(({ role }) => role === "title");
  const column = titles.find(({ part }) => part === news.lang) ?? titles[0];
  return Math.max(0, view.columns.indexOf(column ?? view.columns.find(({ isField }) => isField)));
}

/** Returns a row of a batch, which gives `texts`, pairs of a column's index and its text, to this row. */
export function typedRow(row, texts) {
  const cell = ([index, text]) => {
    const { key, part } = view.columns[index];
    return { key, part, heading: headingOf(view.columns[index]), was: row.texts[index] ?? "", text };
  };
  const title = row.texts[titleColumn()] || new Map(texts).get(titleColumn()) || `${row.number}`;
  return {
    origin: row.origin,
    title: title.slice(0, 60),
    seen: JSON.stringify(row.cells),
    cells: texts.map(cell),
  };
}

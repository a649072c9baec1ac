// The selected cells. They are known by their cards and columns, so they stay with those when rows move.

import { emit, on } from "../shared/state.js";
import { table } from "./deck.js";
import { view } from "./rows.js";
import { columnName } from "./unsaved.js";

/** `active` is the cell that is typed in, and `far` the opposite corner. Each has its `row` and `column` now. */
export const selection = { active: { row: 0, column: 0 }, far: { row: 0, column: 0 } };

let component = null;

const within = (index, list) => Math.max(0, Math.min(index, list.length - 1));

function corner(place) {
  const [row, column] = [within(place.row, view.rows), within(place.column, view.columns)];
  return { row, column, origin: view.rows[row]?.origin, name: columnName(view.columns[column] ?? {}) };
}

/** Select from one place to another. `shown` is the one to bring into sight. */
export function select(active, far = active, shown = far) {
  Object.assign(selection, { active: corner(active), far: corner(far) });
  emit("selection", shown && corner(shown));
}

/** Find the corners again in new rows. One whose card has gone passes to the card in its place. */
export function followRows() {
  const found = ({ row, column, origin, name }) =>
    component === table.deck?.component
      ? corner({ row: view.rowIndex.get(origin) ?? row, column: view.columnIndex.get(name) ?? column })
      : corner({ row: 0, column: 0 });
  const [active, far] = [found(selection.active), found(selection.far)];
  const isWhole = active.row - far.row === selection.active.row - selection.far.row;
  Object.assign(selection, { active, far: isWhole ? far : active });
  component = table.deck?.component;
}

const between = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);

export const selectedRows = () => between(selection.active.row, selection.far.row);
export const selectedColumns = () => between(selection.active.column, selection.far.column);
export const selectedCount = () => selectedRows().length * selectedColumns().length;

export function isSelected(row, column) {
  const { active, far } = selection;
  return (row - active.row) * (row - far.row) <= 0 && (column - active.column) * (column - far.column) <= 0;
}

on("rows added", (renamed) => {
  for (const one of Object.values(selection)) one.origin = renamed.get(one.origin) ?? one.origin;
});

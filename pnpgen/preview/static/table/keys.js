// The keys, the mouse and the clipboard in the table, which work as in a spreadsheet.

import { byId, isComposing } from "../shared/dom.js";
import { redo, undo } from "../shared/edits.js";
import { toastRefusal } from "../shared/toast.js";
import { clearSelected, fillSelected, paste, selectedAsText } from "./commands.js";
import { inTurn } from "./deck.js";
import { rowsInSight } from "./grid.js";
import { view } from "./rows.js";
import { select, selection } from "./selection.js";
import { box, cancel, commit, commitToAll, editActiveCell, typing } from "./typing.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const END = Number.MAX_SAFE_INTEGER;

const body = byId("table-body");
let tabLeaves = false; // after Escape, so that the keyboard is not trapped in the cells
let tabbedFrom = null; // the column to which Enter goes back after some tabs
let isDragging = false;

/** Returns the rows and columns that a key moves by, or nothing if it is no such key. */
function stepsOf({ key }, command) {
  if (key in ARROWS) return ARROWS[key].map((step) => step * (command ? END : 1));
  return {
    Home: [command ? -END : 0, -END],
    End: [command ? END : 0, END],
    PageUp: [-rowsInSight(), 0],
    PageDown: [rowsInSight(), 0],
  }[key];
}

function move([rows, columns], extend) {
  const from = extend ? selection.far : selection.active;
  const to = { row: from.row + rows, column: from.column + columns };
  tabbedFrom = null;
  select(extend ? selection.active : to, to);
}

/** Go to the next cell or the one before, row by row. Returns false at either end of the table. */
function tab(by) {
  const { row, column } = selection.active;
  const width = view.columns.length;
  const next = row * width + column + by;
  if (next < 0 || next >= view.rows.length * width) return false;
  const to = { row: Math.floor(next / width), column: next % width };
  tabbedFrom = to.row === row ? (tabbedFrom ?? column) : null;
  select(to);
  return true;
}

function enter({ altKey, shiftKey }, command) {
  if (altKey || shiftKey) {
    typing.movesCaret = true;
    document.execCommand("insertText", false, "\n"); // unlike setRangeText, this can be undone with Ctrl+Z
  } else if (command) {
    const lock = commitToAll();
    if (lock) toastRefusal(lock);
  } else {
    const { column } = selection.active;
    commit();
    move([1, (tabbedFrom ?? column) - column], false);
  }
}

/** Each of these two returns whether it has used the key. */
function onKeyWhileTyping(event, command) {
  const { key } = event;
  if (key === "Enter") enter(event, command);
  else if (key === "Escape") cancel();
  else if (key === "F2") typing.movesCaret = !typing.movesCaret;
  else if (key === "Tab") {
    commit();
    return tab(event.shiftKey ? -1 : 1);
  } else if (key in ARROWS && !typing.movesCaret && !event.shiftKey && !command) {
    commit();
    move(ARROWS[key], false);
  } else return false;
  return true;
}

function onKeyOnCell(event, command) {
  const { key, shiftKey } = event;
  const { active, far } = selection;
  const steps = !event.altKey && stepsOf(event, command);
  const shortcuts = {
    a: () => select({ row: 0, column: 0 }, { row: END, column: END }, null),
    d: fillSelected,
    y: () => inTurn(redo),
    z: () => inTurn(shiftKey ? redo : undo),
    " ": () => select({ row: 0, column: active.column }, { row: END, column: far.column }, null),
  };
  const shortcut = command && !event.altKey && shortcuts[key.toLowerCase()];
  if (steps) move(steps, shiftKey);
  else if (shortcut) shortcut();
  else if (key === "Tab") return !tabLeaves && tab(shiftKey ? -1 : 1);
  else if (key === "Enter" || key === "F2") editActiveCell();
  else if (key === "Delete" || key === "Backspace") clearSelected();
  else if (key === "Escape") select(active);
  else return false;
  return true;
}

box.addEventListener("keydown", (event) => {
  if (isComposing(event) || event.key === "Shift") return;
  const wasTyping = Boolean(typing.row);
  const onKey = wasTyping ? onKeyWhileTyping : onKeyOnCell;
  if (onKey(event, event.ctrlKey || event.metaKey)) event.preventDefault();
  tabLeaves = event.key === "Escape" && !wasTyping;
});

/** While a cell is being typed in, the clipboard is the box's own. */
function onClipboard(name, action) {
  box.addEventListener(name, (event) => {
    if (typing.row) return;
    event.preventDefault();
    action(event.clipboardData);
  });
}

onClipboard("copy", (data) => data.setData("text/plain", selectedAsText()));
onClipboard("cut", (data) => {
  data.setData("text/plain", selectedAsText());
  clearSelected();
});
onClipboard("paste", (data) => data.getData("text/plain") && paste(data.getData("text/plain")));

/** Returns the place under the mouse. A row's number stands for all its columns, and has no `column`. */
function placeOf({ target }) {
  const cell = target.closest("tr[data-row] > *");
  const column = cell?.dataset.column;
  return cell && { row: Number(cell.parentElement.dataset.row), column: column && Number(column) };
}

function selectTo(place, extend) {
  const from = extend ? selection.active : place;
  tabbedFrom = null;
  if (place.column === undefined) select({ row: from.row, column: 0 }, { row: place.row, column: END }, null);
  else select(from, place);
}

body.addEventListener("mousedown", (event) => {
  const place = placeOf(event);
  if (!place || event.button) return;
  event.preventDefault();
  box.blur(); // which saves, and ends an input method's composition
  selectTo(place, event.shiftKey);
  box.focus({ preventScroll: true });
  isDragging = true;
  tabLeaves = false;
});
body.addEventListener("mousemove", (event) => {
  const place = isDragging && event.buttons === 1 && placeOf(event);
  if (place) selectTo(place, true);
});
addEventListener("mouseup", () => {
  isDragging = false;
});
body.addEventListener("dblclick", (event) => placeOf(event)?.column !== undefined && editActiveCell());

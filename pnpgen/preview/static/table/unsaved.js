// What has been typed or pasted in the table, from then until the file holds it.
//
// A batch is one step of Undo: `{id, component, secret, rows, refusal}`. Each of its rows is
// `{origin, isNew, title, seen, cells}`, and each cell `{key, part, heading, was, text}`, with `now` after a conflict.
// A batch that is refused stays, also over a reload, until it is saved or discarded.

import { change, stepName, undoStep } from "../shared/edits.js";
import { choice, choose, emit, news } from "../shared/state.js";
import { toast } from "../shared/toast.js";
import { word } from "../shared/words.js";
import { inTurn, table, takeDeck } from "./deck.js";

export const INTERRUPTED = { code: "interrupted" };
export const CONFLICT = { code: "conflict" };

export const batches = (choice.unsavedCells ?? []).map((one) => ({
  ...one,
  refusal: one.refusal ?? INTERRUPTED,
}));

let lastId = Date.now();

export const columnName = ({ key, part }) => JSON.stringify([key, part]);
export const cellName = (origin, column) => `${origin}\n${columnName(column)}`;

/** Returns a name for a row that is in no file yet. No card's origin starts so. */
export const newOrigin = () => `/new ${++lastId}`;

export const rowsTitle = (rows) =>
  rows.length > 1 ? word("severalRows", { n: rows.length }) : word("namedRow", { title: rows[0].title });

function store() {
  choose({ unsavedCells: batches });
  emit("deck");
}

export function discard(batch) {
  if (batches.includes(batch)) batches.splice(batches.indexOf(batch), 1);
  store();
}

/** Returns the names of a batch's cells, and of its rows that are in no file yet. */
const namesIn = ({ rows }) =>
  rows.flatMap(({ origin, cells }) => [
    ...(origin.startsWith("/new") ? [origin] : []),
    ...cells.map((cell) => cellName(origin, cell)),
  ]);

/** Typing in a refused batch corrects it: the two become one, which is tried as a whole. */
function absorbRefused(batch) {
  const names = new Set(namesIn(batch));
  const isCorrected = (other) => other.refusal && namesIn(other).some((name) => names.has(name));
  for (const other of batches.filter(isCorrected)) {
    const rows = new Map(other.rows.map((row) => [row.origin, row]));
    for (const row of batch.rows) {
      const earlier = rows.get(row.origin) ?? { ...row, cells: [] };
      const cells = new Map(earlier.cells.map((cell) => [columnName(cell), cell]));
      for (const cell of row.cells) {
        const { was, now } = cells.get(columnName(cell)) ?? cell;
        cells.set(columnName(cell), { ...cell, was: now ?? was });
      }
      rows.set(row.origin, { ...earlier, cells: [...cells.values()] });
    }
    batch.rows = [...rows.values()];
    batches.splice(batches.indexOf(other), 1);
  }
}

function noteConflicts(batch, conflicts) {
  const inFile = new Map(conflicts.map((found) => [cellName(found.origin, found), found.now]));
  for (const { origin, cells } of batch.rows) {
    for (const cell of cells) cell.now = inFile.get(cellName(origin, cell));
  }
}

/** New rows have their origins now. Whatever else names them follows. */
function renameRows(added, origins) {
  const renamed = new Map(added.map((row, index) => [row.origin, origins[index]]));
  for (const row of batches.flatMap((one) => one.rows)) row.origin = renamed.get(row.origin) ?? row.origin;
  emit("rows added", renamed);
}

export function offerUndo(action, title, step) {
  toast(stepName([action, title]), word("undo"), () => inTurn(() => undoStep([action, title], step)));
}

async function send(batch) {
  if (!batches.includes(batch)) return;
  absorbRefused(batch);
  const { component, secret } = batch;
  const rows = batch.rows.filter((row) => !row.isNew || row.cells.some((cell) => cell.text.trim()));
  if (!rows.length) return discard(batch);
  const title = rowsTitle(rows);
  const asked = rows.map(({ origin, isNew, cells }) => ({ origin: isNew ? null : origin, cells }));
  const answer =
    secret === news.session.secret
      ? await change("cells", { component, title, rows: asked }, { quiet: true })
      : { refusal: INTERRUPTED };
  noteConflicts(batch, answer.conflicts ?? []);
  batch.refusal = answer.conflicts ? CONFLICT : answer.refusal;
  if (batch.refusal) return store();
  const added = rows.filter((row) => row.isNew);
  renameRows(added, answer.added);
  takeDeck(answer.deck, secret);
  discard(batch);
  const action = added.length < rows.length ? "stepCells" : "stepAddRows";
  if (rows.length > 1 && answer.step) offerUndo(action, title, answer.step);
}

/** Save these rows' cells as one step, or only keep them if there is a `refusal` already. */
export function submit(rows, deck = table.deck, refusal = null) {
  const batch = { id: ++lastId, component: deck.component, secret: deck.secret, rows, refusal };
  batches.push(batch);
  store();
  if (!refusal) inTurn(() => send(batch));
}

/** Try a refused batch again. Its text now replaces what the file was shown to hold. */
export function retry(batch) {
  for (const cell of batch.rows.flatMap((row) => row.cells)) cell.was = cell.now ?? cell.was;
  batch.refusal = null;
  store();
  inTurn(() => send(batch));
}

/**
 * Note what the file holds for each unsaved row. After a restart, which gives new origins, a row is found
 * again as the only one that has all those texts.
 */
export function followFile({ component, secret, rows }) {
  const own = batches.filter((batch) => batch.component === component);
  if (!own.length) return;
  const texts = new Map(rows.map(({ origin, cells }) => [origin, JSON.stringify(cells)]));
  for (const batch of own) {
    for (const row of batch.rows.filter(({ isNew }) => !isNew)) {
      if (batch.secret !== secret) {
        const same = rows.filter(({ origin }) => texts.get(origin) === row.seen);
        row.origin = same.length === 1 ? same[0].origin : `/gone ${++lastId}`;
      }
      row.seen = texts.get(row.origin) ?? row.seen;
    }
    batch.secret = secret;
  }
}

addEventListener("beforeunload", (event) => batches.length && event.preventDefault());

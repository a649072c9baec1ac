// Under the table: what was typed and could not be saved, why, and what can be done about it.

import { button, byId, make, refill } from "../shared/dom.js";
import { problem, some } from "../shared/problems.js";
import { toast } from "../shared/toast.js";
import { word } from "../shared/words.js";
import { formatCells } from "./tsv.js";
import { box } from "./typing.js";
import { batches, CONFLICT, discard, INTERRUPTED, retry } from "./unsaved.js";

const MOST_LISTED = 4;

const isConflict = ({ now }) => now !== undefined;

function typedCell({ title, heading, text, now }) {
  return make(
    "li",
    make("strong", `${title} · ${heading}`),
    make("span", word("youTyped", { text: text || word("blank") })),
    now !== undefined && make("span", word("nowInFile", { text: now || word("blank") })),
  );
}

function reason(refusal) {
  if (refusal.code === CONFLICT.code) return make("p", word("cellsChangedInFile"));
  return refusal.code === INTERRUPTED.code ? make("p", word("typingInterrupted")) : problem(refusal);
}

function copyTyped({ rows }) {
  const text = formatCells(rows.map(({ cells }) => cells.map((cell) => cell.text)));
  navigator.clipboard.writeText(text).then(() => toast(word("typedCopied")));
}

/** Every conflict is listed, since saving would replace them all. */
function notice(batch) {
  const cells = batch.rows.flatMap(({ title, cells }) => cells.map((cell) => ({ ...cell, title })));
  const conflicts = cells.filter(isConflict);
  const act = (kind, label, action) =>
    button(
      kind,
      () => {
        action(batch);
        box.focus({ preventScroll: true });
      },
      label,
    );
  return make(
    "section",
    make(
      "header",
      make("h3", word("notSaved")),
      act("button.action", word(conflicts.length ? "saveMine" : "tryAgain"), retry),
      act("button.quiet", word("copyTyped"), copyTyped),
      act("button.quiet", word("discard"), discard),
    ),
    reason(batch.refusal),
    make("ul", conflicts.length ? conflicts.map(typedCell) : some(cells, MOST_LISTED, typedCell)),
  );
}

export function drawRefusals() {
  const refused = batches.filter((batch) => batch.refusal);
  const facts = refused.map(({ id, refusal }) => [id, refusal]);
  refill(byId("table-unsaved"), facts, () => refused.map(notice));
}

// What there is to say of how a deck was read: above its table, and in a line above a lone file's cards.

import { button, byId, make, refill } from "../shared/dom.js";
import { problem } from "../shared/problems.js";
import { can, choose, news } from "../shared/state.js";
import { toast } from "../shared/toast.js";
import { word } from "../shared/words.js";
import { table } from "./deck.js";
import { overrule, roleName } from "./roles.js";

const ROW_WORDS = {
  above: "row-above",
  headings: "row-headings",
  total: "row-total",
  section: "row-section",
  remark: "row-remark",
  placeholder: "row-placeholder",
};

const link = (label, action, body) =>
  can(action) && button("button.link", () => overrule(action, body), label);

/** A game is read as its file says, so only a lone file, which has a `command`, gets this doubt. */
function copiesNote({ columns, command }) {
  const candidates = columns.filter((column) => command && column.total);
  const use = ({ key, heading, total }) =>
    link(word("useAsCopies", { heading, n: total }), "role", { key, role: "copies" });
  return candidates.length > 0 && make("p.warning", make("span", word("copiesUnsure")), candidates.map(use));
}

function everyRowSwitch({ leftOut, rowsStated }, hasDoubtfulRows) {
  const leavesOut = leftOut.some((row) => row.byShape);
  if (!(leavesOut || rowsStated === "all" || hasDoubtfulRows)) return null;
  const box = Object.assign(make("input"), {
    type: "checkbox",
    checked: !leavesOut,
    disabled: !can("reading"),
  });
  box.dataset.focus = "every row";
  box.addEventListener("change", async () => {
    const { refusal } = await overrule("reading", { change: box.checked ? "all-rows" : "card-rows" });
    if (refusal) box.checked = !leavesOut;
  });
  return make("label", box, word("everyRow"));
}

function rowsNote(deck, hasDoubtfulRows) {
  const everyRow = everyRowSwitch(deck, hasDoubtfulRows);
  const row = ({ number, kind, text }) =>
    make(
      "li",
      word("leftOutRow", { number, why: word(ROW_WORDS[kind]) }),
      kind !== "placeholder" && make("q.name", text),
    );
  const rows = deck.leftOut.length > 0 && [
    make("span", word("rowsLeftOut")),
    make("ul", deck.leftOut.map(row)),
  ];
  return (rows || everyRow) && make("div", rows, everyRow);
}

function layoutNote({ layout, rolesInLayout }) {
  if (rolesInLayout.includes("cost")) return null;
  const roles = rolesInLayout.map(roleName).join(word("comma"));
  return make(
    "p",
    make("span", word(roles ? "fewRolesInLayout" : "noRolesInLayout", { layout, roles })),
    layout === "default" && link(word("useClassic"), "reading", { change: "classic" }),
  );
}

const forgetLink = () => link(word("forgetChoices"), "forget-reading");

function commandNote({ command, isStated }) {
  if (!command?.includes(" --")) return null;
  const copy = () => navigator.clipboard.writeText(command).then(() => toast(word("commandCopied")));
  return make(
    "p",
    make("span", word("loneCommand")),
    make("code", command),
    button("button.link", copy, word("copyCommand")),
    isStated && forgetLink(),
  );
}

export function drawNotes() {
  const { deck, refusal } = table;
  const hasDoubtfulRows = news.problems.list.some(
    (found) => found.code === "not-a-card" && found.component === deck?.component,
  );
  const facts = [{ ...deck, rows: null }, refusal, hasDoubtfulRows, can("role")];
  refill(byId("table-notes"), facts, () => [
    refusal && refusal.code !== "stopped" && problem(refusal),
    refusal && !deck && news.readings?.length > 0 && make("p", forgetLink()),
    deck && [copiesNote(deck), rowsNote(deck, hasDoubtfulRows), layoutNote(deck), commandNote(deck)],
  ]);
}

function readingLine(reading, tab) {
  const { component, title, count, count_candidates: candidates, rows_left_out: leftOut } = reading;
  const named = ([role, heading]) =>
    word("roleIs", { role: roleName(role), heading: [heading].flat().join(word("comma")) });
  const doubt =
    candidates.length > 0 && make("span.doubt", word("copiesCouldBe", { heading: candidates[0] }));
  const parts = [
    !title && word("noTitleFound"),
    ...Object.entries(reading.roles).map(named),
    count ? named(["copies", count]) : doubt || word("oneOfEach"),
    leftOut.length > 0 && word("rowsLeftOutCount", { n: leftOut.length }),
  ].filter(Boolean);
  return make(
    "p",
    make("strong", tab ?? word("readAs")),
    make(
      "span",
      parts.map((part, index) => [index > 0 && " · ", part]),
    ),
    button("button.link", () => choose({ view: "table", deck: component }), word("seeTable")),
  );
}

export function drawReadingLines() {
  const readings = news.readings ?? [];
  const titleOf = ({ component }) => news.cards?.components.find(({ id }) => id === component)?.title;
  const tabs = readings.length > 1 ? readings.map(titleOf) : [];
  refill(byId("readings"), [readings, tabs], () =>
    readings.map((one, index) => readingLine(one, tabs[index])),
  );
}

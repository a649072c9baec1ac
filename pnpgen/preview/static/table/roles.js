// The menu above each column, which says what it is taken for, and changes that.

import { make } from "../shared/dom.js";
import { change } from "../shared/edits.js";
import { can } from "../shared/state.js";
import { word } from "../shared/words.js";
import { chosenComponent, fetchDeck, table } from "./deck.js";

const ROLE_WORDS = {
  none: "role-none",
  title: "role-title",
  copies: "role-copies",
  cost: "role-cost",
  type: "role-type",
  colour: "role-colour",
  art: "role-art",
  rules: "role-rules",
  flavour: "role-flavour",
  subtitle: "role-subtitle",
  attack: "role-attack",
  defence: "role-defence",
  health: "role-health",
  footer: "role-footer",
  hidden: "role-hidden",
  id: "role-id",
  setting: "role-setting",
};
const EVIDENCE_WORDS = { stated: "by-stated", layout: "by-layout", heading: "by-heading", shape: "by-shape" };

export const roleName = (role) => word(ROLE_WORDS[role]);

const optionName = (role) =>
  role === "copies" && chosenComponent()?.dice ? word("sidesField") : roleName(role);

/** Ask for a change to how the deck is read. */
export async function overrule(action, body) {
  const answer = await change(action, { component: table.deck?.component, ...body });
  await fetchDeck();
  return answer;
}

function rolesFor({ key, role, isField, isWritten }) {
  if (isField || (role === "copies" && isWritten)) return Object.keys(ROLE_WORDS).slice(0, -2);
  return key === "id" ? [...new Set(["id", "title", role])] : [role];
}

function options(column) {
  const roles = rolesFor(column);
  const used = ["none", "copies", "id", "setting", ...table.deck.rolesInLayout];
  const option = (role) => new Option(optionName(role), role);
  const unused = make("optgroup", roles.filter((role) => !used.includes(role)).map(option));
  unused.label = word("rolesUnused");
  return [roles.filter((role) => used.includes(role)).map(option), unused.children.length > 0 && unused];
}

/** A closed menu would take each role that the keys pass on the way, and so take it from another column. */
function openFirst(event) {
  const wouldChange = /^(Arrow|Page|Home|End|\S$)/.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (!(wouldChange && event.target.showPicker)) return;
  event.preventDefault();
  event.target.showPicker();
}

export function roleMenu(column) {
  const menu = make("select", options(column));
  menu.value = column.role;
  menu.ariaLabel = word("roleOf", { heading: column.heading });
  menu.disabled = !can("role") || menu.length < 2;
  menu.dataset.role = column.role;
  menu.dataset.focus = `role ${column.key}`;
  menu.addEventListener("keydown", openFirst);
  menu.addEventListener("change", async () => {
    const { refusal } = await overrule("role", { key: column.key, role: menu.value });
    if (refusal) menu.value = column.role;
  });
  const why = column.total
    ? make(table.deck.command ? "small.doubt" : "small", word("couldBeCopies", { n: column.total }))
    : make("small", column.evidence && word(EVIDENCE_WORDS[column.evidence]));
  return [menu, why];
}

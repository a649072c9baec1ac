// Telling whether a pasted row is headings, and which column each of them names.

import { view } from "./rows.js";

export const plainHeading = (text) => text.trim().replace(/\s+/g, " ").toLowerCase();

function spellings({ part }, names) {
  const spelt = names.flatMap((name) => (part ? [`${name}.${part}`, `${name} (${part})`] : [name]));
  return spelt.map(plainHeading);
}

/** Returns the index of the column that a heading names, or -1. A heading with no language names the first. */
function columnNamed(heading, namesOf) {
  const { columns } = view;
  const exact = columns.findIndex((column) => spellings(column, namesOf(column)).includes(heading));
  const whole = columns.findIndex((column) => spellings({}, namesOf(column)).includes(heading));
  return exact < 0 ? whole : exact;
}

/**
 * Returns the index of each heading's column, with -1 for one that the deck lacks, or null if this row is a card.
 * A row is headings if it names two columns, or one by the title's own heading, or holds nothing else.
 */
export function columnsOfHeadings(row) {
  const headings = row.map(plainHeading);
  const own = headings.map((heading) => columnNamed(heading, (column) => [column.heading, column.key]));
  const columns = [...own];
  for (const [index, heading] of headings.entries()) {
    const usual = columnNamed(heading, (column) => column.usualHeadings);
    if (own[index] < 0 && !columns.includes(usual)) columns[index] = usual;
  }
  const named = new Set(columns.filter((column) => column >= 0));
  const namesTitle = own.some((column) => view.columns[column]?.role === "title");
  return named.size > 1 || namesTitle || own.every((column) => column >= 0) ? columns : null;
}

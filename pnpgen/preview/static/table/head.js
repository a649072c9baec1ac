// The head of the table: the columns' widths, their roles, and the headings, which sort.

import { addField, removeField, renameField } from "../game/fields.js";
import { button, byId, drawing, make, refill } from "../shared/dom.js";
import { can } from "../shared/state.js";
import { languageName, word } from "../shared/words.js";
import { table } from "./deck.js";
import { roleMenu } from "./roles.js";
import { currentSort, headingOf, isEditable, sortBy, view } from "./rows.js";
import { columnName } from "./unsaved.js";

export const NUMBER_WIDTH = 58;
const WIDTHS = {
  least: 112,
  leastOfPart: 84,
  most: 360,
  doubt: 164,
  last: 44,
  letter: 7.2,
  item: 14,
  padding: 26,
};
const ICONS = {
  pencil: "M10.5 3 13 5.5 5.5 13H3v-2.5zM9 4.5 11.5 7",
  cross: "m4 4 8 8m0-8-8 8",
  plus: "M8 3v10M3 8h10",
};
const WIDE_LETTER = /[\u2e80-\uffef]/g;

/** Each column's width in pixels. A column may grow, but never shrinks while its deck is shown. */
export const widths = [];

let widest = { component: null, of: new Map() };

const textWidth = (text) => (text.length + 0.85 * (text.match(WIDE_LETTER)?.length ?? 0)) * WIDTHS.letter;

function widthOf(column, index) {
  const shownWidth = (text) => textWidth(text) + (column.isList ? text.split("\n").length * WIDTHS.item : 0);
  const lengths = view.rows.map(({ texts }) => shownWidth(texts[index])).sort((a, b) => a - b);
  const usual = lengths[Math.floor(lengths.length * 0.95)] ?? 0;
  const needed = Math.max(usual, textWidth(headingOf(column)) + 24) + WIDTHS.padding;
  const least = column.total ? WIDTHS.doubt : column.part ? WIDTHS.leastOfPart : WIDTHS.least;
  const width = Math.ceil(
    Math.min(Math.max(needed, least, widest.of.get(columnName(column)) ?? 0), WIDTHS.most),
  );
  widest.of.set(columnName(column), width);
  return width;
}

function drawWidths() {
  if (widest.component !== table.deck?.component)
    widest = { component: table.deck?.component, of: new Map() };
  widths.splice(0, widths.length, ...view.columns.map(widthOf));
  const each = [NUMBER_WIDTH, ...widths, WIDTHS.last];
  byId("table-grid").style.width = `${each.reduce((sum, width) => sum + width)}px`;
  refill(byId("table-columns"), each, () =>
    each.map((width) => {
      const column = make("col");
      column.style.width = `${width}px`;
      return column;
    }),
  );
}

function roleCell(column, index) {
  if (view.columns[index - 1]?.key === column.key) return null;
  const colSpan = view.columns.filter(({ key }) => key === column.key).length;
  return Object.assign(make("td", roleMenu(column)), { colSpan });
}

function iconButton(label, path, action) {
  const icon = drawing("svg", { viewBox: "0 0 16 16" }, drawing("path", { d: path }));
  return Object.assign(button("button.icon", action, icon), { title: label, ariaLabel: label });
}

/** A language's column stands for its whole field, and a key's column for just that key. */
function fieldButtons({ heading, part, isLanguage }) {
  const path = part && !isLanguage ? [heading, part] : [heading];
  const [name, { component }] = [path.join("."), table.deck];
  return make(
    "span.field-buttons",
    iconButton(word("renameWhat", { name }), ICONS.pencil, () => renameField(component, path)),
    iconButton(word("removeWhat", { name }), ICONS.cross, () => removeField(component, path)),
  );
}

function heading(column) {
  const { heading, part, isLanguage } = column;
  const sort = currentSort();
  const name = make("span.name", heading, part && make("span.part", isLanguage ? languageName(part) : part));
  const sorter = button("button.sorter", () => sortBy(column), name);
  sorter.title = word("sortBy", { heading: headingOf(column) });
  const cell = make("th", make("div", sorter, column.isField && isEditable() && fieldButtons(column)));
  if (sort && columnName(sort) === columnName(column))
    cell.ariaSort = sort.direction > 0 ? "ascending" : "descending";
  return cell;
}

function numberHeading() {
  const unsort = button("button.sorter", () => sortBy(null), "#");
  unsort.title = word("fileOrder");
  return make("th.row-number", unsort);
}

export function drawHead() {
  drawWidths();
  const { columns } = view;
  const facts = [
    table.deck?.component,
    columns,
    table.deck?.rolesInLayout,
    currentSort(),
    can("role"),
    isEditable(),
  ];
  const adder = () => iconButton(word("addField"), ICONS.plus, () => addField(table.deck.component));
  refill(byId("table-head"), facts, () => [
    make("tr.roles", make("td.row-number"), columns.map(roleCell), make("td.last")),
    make("tr.headings", numberHeading(), columns.map(heading), make("td.last", isEditable() && adder())),
  ]);
}

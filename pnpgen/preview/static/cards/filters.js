// Which cards are shown: the search, and the list of components and field values beside the cards.

import { button, byId, make, pressed, refill } from "../shared/dom.js";
import { isFaulty, problemsOf } from "../shared/problems.js";
import { choice, choose, news, shownComponents } from "../shared/state.js";
import { word } from "../shared/words.js";

const MOST_VALUES = 12;
const LONGEST_VALUE = 24;

const APOSTROPHES = /[‘’ʼ′`´]/g;
const ACCENTS = /[\u0300-\u036f]/g; // not the marks of other scripts, such as Japanese, which make another letter

/** Returns a text as the search compares it: in lower case, with no accents and one kind of apostrophe. */
const folded = (text) =>
  text.replace(APOSTROPHES, "'").normalize("NFKD").replace(ACCENTS, "").normalize("NFC").toLowerCase();
const fieldOf = (card, name) => card.fields.find(([field]) => field === name)?.[1];

export const copies = (cards) => cards.reduce((sum, card) => sum + card.count, 0);

function chosenComponent() {
  const components = shownComponents();
  return components.length === 1 ? components[0] : components.find(({ id }) => id === choice.component);
}

/** The fields by which a component's cards fall into a few groups, each with its values' copies. */
export function facets(component) {
  const fields = new Map();
  for (const card of component?.cards.filter(({ count }) => count) ?? []) {
    for (const [name, value] of card.fields) {
      if (!fields.has(name)) fields.set(name, new Map());
      fields.get(name).set(value, (fields.get(name).get(value) ?? 0) + card.count);
    }
  }
  const sorts = (values) =>
    values.size > 1 &&
    values.size <= Math.min(MOST_VALUES, component.cards.length / 2) &&
    [...values.keys()].every((value) => value.length <= LONGEST_VALUE);
  const inOrder = (values) =>
    [...values].sort(([a], [b]) => a.localeCompare(b, undefined, { numeric: true }));
  return [...fields].filter(([, values]) => sorts(values)).map(([name, values]) => [name, inOrder(values)]);
}

/** A test of a component and one of its cards. A chosen value that no card has any more is passed over. */
export function cardFilter() {
  const chosen = chosenComponent();
  const offered = new Map(choice.fields.length ? facets(chosen) : []);
  const fields = choice.fields.filter(([name, value]) =>
    offered.get(name)?.some(([other]) => other === value),
  );
  const terms = folded(choice.search).split(/\s+/).filter(Boolean);
  const matches = (card) => {
    const text = folded([card.id, ...card.fields.map(([, value]) => value), news.texts[card.key]].join("\n"));
    return terms.every((term) => text.includes(term));
  };
  return (component, card) =>
    (!chosen || component === chosen) &&
    (!choice.faulty || isFaulty(card)) &&
    (!choice.changed || card.key in news.changes.marks) &&
    (!choice.noted || card.key in news.noted) &&
    fields.every(([name, value]) => fieldOf(card, name) === value) &&
    (!terms.length || matches(card));
}

/** The card that the search names: by its title or id, before any that only mentions the words. */
export function bestMatch(cards) {
  const tidy = (text) => folded(text).trim().replace(/\s+/g, " ");
  const wanted = tidy(choice.search);
  const tests = [
    (card) => card.title === choice.search.trim(),
    (card) => card.title.toLowerCase() === choice.search.trim().toLowerCase(),
    (card) => tidy(card.title) === wanted,
    (card) => tidy(card.id) === wanted,
    (card) => wanted.split(" ").every((term) => tidy(card.title).includes(term)),
    (card) => news.texts[card.key]?.split("\n").some((line) => tidy(line) === wanted),
  ];
  return tests.map((test) => cards.find(test)).find(Boolean) ?? cards[0];
}

function worst(cards) {
  const severities = new Set(cards.flatMap(problemsOf).map((found) => found.severity));
  return ["error", "warning"].find((severity) => severities.has(severity));
}

function option(label, figure, on, changes, severity) {
  const content = [
    make("span.name", label),
    severity && make(`span.dot.${severity}`),
    make("span.figure", figure),
  ];
  return pressed(
    button("button.option", () => choose(changes), content),
    on,
  );
}

export function drawFilters() {
  const chosen = chosenComponent();
  const rows = shownComponents().map(({ id, title, cards, dice }) => [
    id,
    title,
    dice?.n ?? copies(cards),
    worst(cards),
  ]);
  const groups = facets(chosen);
  refill(byId("filters"), [rows, groups, chosen?.id, choice.fields], () => [
    make("h3", word("components")),
    rows.length > 1 &&
      option(
        word("everything"),
        rows.reduce((sum, row) => sum + row[2], 0),
        !chosen,
        { component: null, fields: [] },
      ),
    rows.map(([id, title, count, severity]) =>
      option(title, count, id === chosen?.id, { component: id, fields: [] }, severity),
    ),
    groups.map(([name, values]) => [
      make("h3", name),
      values.map(([value, count]) => {
        const on = choice.fields.some((pair) => pair[0] === name && pair[1] === value);
        const others = choice.fields.filter(([field]) => field !== name);
        return option(value, count, on, { fields: on ? others : [...others, [name, value]] });
      }),
    ]),
  ]);
}

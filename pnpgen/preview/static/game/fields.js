// Adding, renaming and removing a deck's fields, and the keys of a field that holds a mapping.
// `component` is a deck or its id. Each dialog resolves to the server's answer once it has written, or to null.

import { make } from "../shared/dom.js";
import { ask } from "../shared/server.js";
import { choice, news, originOf } from "../shared/state.js";
import { word } from "../shared/words.js";
import { deckTitle } from "./cautions.js";
import { changeDialog, labelled, listDialog, textBox, tickBox } from "./dialog.js";

const idOf = (component) => component.id ?? component;
const nameBox = (value) => textBox(value, { required: true, maxLength: 60, spellcheck: false });

/** Unsaved text is kept by its field's name, and would have no place once that has gone. */
function unsavedIn(decks, [field]) {
  const cards = news.cards.components.filter(({ id }) => decks.includes(id)).flatMap((deck) => deck.cards);
  const typedIn = (card) => Object.keys(choice.drafts[originOf(card)]?.changes ?? {});
  const isField = (name) => JSON.parse(name)[0].toLowerCase() === field.toLowerCase();
  const card = cards.find((one) => typedIn(one).some(isField));
  return card && word("saveFirst", { title: card.title });
}

/** The choice between one card and all, for a key. `read()` gives the card's id, or null. */
function cardChoice(card) {
  if (!card) return { read: () => null };
  const one = tickBox(word("onlyOnCard", { title: card.title }), {
    type: "radio",
    name: "on",
    checked: true,
  });
  const every = tickBox(word("onEveryCard"), { type: "radio", name: "on" });
  return {
    element: make("div.ticks", one.element, every.element),
    read: () => (one.input.checked ? card.id : null),
  };
}

export function addField(component) {
  const deck = idOf(component);
  const [name, text] = [nameBox(""), textBox()];
  const translated = news.status.languages.length > 1 && tickBox(word("fieldTranslated"));
  return changeDialog({
    title: word("addFieldTo", { deck: deckTitle(deck) }),
    content: [
      labelled(word("fieldName"), name, word("fieldNameTip")),
      labelled(word("fieldStart"), text, word("fieldStartTip")),
      translated.element,
    ],
    verb: word("addVerb"),
    action: "field",
    request: () => ({
      action: "add",
      deck,
      path: [name.value],
      text: text.value,
      translated: translated.input?.checked,
    }),
  });
}

/** `others` are keys that other cards have, and are offered. */
function addKey(deck, field, card, others) {
  const [name, text, on] = [nameBox(""), textBox("", { required: true }), cardChoice(card)];
  const offered = make(
    "datalist",
    others.map((key) => new Option(key)),
  );
  offered.id = "offered-keys";
  name.setAttribute("list", offered.id);
  return changeDialog({
    title: word("addKeyTo", { field }),
    content: [labelled(word("fieldName"), name), offered, labelled(word("keyValue"), text), on.element],
    verb: word("addVerb"),
    action: "field",
    request: () => ({ action: "add", deck, path: [field, name.value], text: text.value, card: on.read() }),
  });
}

/** `name` is a field's, or is a pair of that and one of its keys, which may then be changed on just `card`. */
export async function renameField(component, name, card = null) {
  const [deck, path] = [idOf(component), [name].flat()];
  const [box, on] = [nameBox(path.at(-1)), cardChoice(card)];
  const found = await ask("field", { action: "uses", deck, path });
  const others = (found.others ?? []).map((id) =>
    tickBox(word("renameAlsoIn", { deck: deckTitle(id) }), { checked: true, value: id }),
  );
  const also = () => others.filter(({ input }) => input.checked).map(({ input }) => input.value);
  const files = new Set(found.uses?.map(({ file }) => file.split(/[\\/]/).at(-1)));
  const used = found.total > 0 && word("usedIn", { n: found.total, files: [...files].join(word("comma")) });
  return changeDialog({
    title: word("renameWhat", { name: path.join(".") }),
    content: [
      labelled(word("newName"), box, !card && used),
      on.element,
      others.map(({ element }) => element),
    ],
    verb: word("renameVerb"),
    action: "field",
    obstacle: () => unsavedIn([deck, ...also()], path),
    request: () => ({ action: "rename", deck, path, name: box.value, also: also(), card: on.read() }),
  });
}

export function removeField(component, name, card = null) {
  const [deck, path] = [idOf(component), [name].flat()];
  const on = cardChoice(card);
  return changeDialog({
    title: word("removeWhat", { name: path.join(".") }),
    content: on.element ?? make("p", word("removeFieldText", { deck: deckTitle(deck) })),
    verb: word("removeVerb"),
    action: "field",
    removes: true,
    asksAtOnce: true,
    unused: () => !on.read() && word("nothingUsesIt"),
    obstacle: () => unsavedIn([deck], path),
    request: () => ({ action: "remove", deck, path, card: on.read() }),
  });
}

function fieldRows(deck, card, opens) {
  const row = (kind, path, about, on, ...more) =>
    make(
      `div.entry.${kind}`,
      make("strong.name", path.at(-1)),
      make("span.name", about),
      more,
      opens(
        word("renameVerb"),
        () => renameField(deck, path, on),
        word("renameWhat", { name: path.join(".") }),
      ),
      opens(
        word("removeVerb"),
        () => removeField(deck, path, on),
        word("removeWhat", { name: path.join(".") }),
      ),
    );
  return deck.fields.map(({ name, sample, keys }) => {
    const hasKey = (cards) => card && cards.includes(card.id);
    const missing = keys.filter(([, cards]) => !hasKey(cards)).map(([key]) => key);
    const add = () => addKey(deck.id, name, card, missing);
    return [
      row(
        "whole",
        [name],
        sample,
        null,
        keys.length > 0 && opens(word("addKey"), add, word("addKeyTo", { field: name })),
      ),
      keys.map(([key, cards]) =>
        row("key", [name, key], word("onCards", { n: cards.length }), hasKey(cards) ? card : null),
      ),
    ];
  });
}

/** List a deck's fields. With a `card`, a key can be added to or taken from just that one. */
export function showFields(component, card = null) {
  const id = idOf(component);
  return listDialog({
    title: () => word("fieldsOf", { deck: deckTitle(id) }),
    draw: ({ decks }, opens) =>
      decks.filter((deck) => deck.id === id).map((deck) => fieldRows(deck, card, opens)),
    add: { label: word("addField"), open: () => addField(id) },
  });
}

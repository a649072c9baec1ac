// The id of a card that Add a card has made. It follows the card's first real title, in the id's own box.

import { everyCard } from "../shared/state.js";
import { word } from "../shared/words.js";
import { changesOf } from "./drafts.js";
import { nameOf } from "./form.js";

const FIRST_ID = /^card(-\d+)?$/;

function isReferredTo({ id }) {
  const names = (text) => text.split(/\s*[,;]\s*/).includes(id);
  return everyCard().some((other) => other.fields.some(([, text]) => names(text)));
}

/** Returns an id made from a title that no other card of the component has, or the card's own. */
function idFrom(title, card, component) {
  const words = title.toLowerCase().replace(/['’]/g, "");
  const stem = words.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-");
  if (!stem) return card.id;
  const taken = new Set(component.cards.filter((other) => other !== card).map(({ id }) => id));
  let id = stem;
  for (let number = 2; taken.has(id); number += 1) id = `${stem}-${number}`;
  return id;
}

/**
 * Returns the id's field and its new text, for when `text` is about to be typed into `field`. Returns null
 * if the id is to stay: the card has been named before, another card refers to it, or its id was typed.
 */
export function idAfterTyping(origin, { card, component }, fields, field, text) {
  const idField = fields.find(({ isId }) => isId);
  const titles = fields.filter(({ isTitle }) => isTitle);
  if (!card || !idField || !field.isTitle || !FIRST_ID.test(card.id)) return null;
  if (titles.some((title) => title.text !== word("newCard")) || isReferredTo(card)) return null;
  const idFor = (changes) => {
    const typed = titles.map((title) => changes[nameOf(title)]?.text).find(Boolean);
    return idFrom(typed ?? "", card, component);
  };
  const before = changesOf(origin);
  if ((before[nameOf(idField)]?.text ?? card.id) !== idFor(before)) return null;
  return [idField, idFor({ ...before, [nameOf(field)]: { text: text === field.text ? "" : text } })];
}

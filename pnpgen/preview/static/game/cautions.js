// What the server has to say before it makes a change: uses of a field, altered cards and new errors.

import { make } from "../shared/dom.js";
import { place, some } from "../shared/problems.js";
import { news } from "../shared/state.js";
import { word } from "../shared/words.js";

const MOST_NAMED = 4;

export const deckTitle = (id) => news.cards?.components.find((one) => one.id === id)?.title ?? id;

function obstacleText({ obstacle, others }) {
  if (obstacle === "built-in") return word("useBuiltIn");
  if (obstacle === "shared") return word("useShared");
  if (obstacle === "other-deck")
    return word("useOtherDeck", { decks: others.map(deckTitle).join(word("comma")) });
  return word(obstacle === "alias" ? "useAlias" : "useName");
}

function useList({ uses, total }, removes) {
  const item = (use) =>
    make(
      "li",
      Object.assign(make("code.where", place(use).split(/[\\/]/).slice(-2).join("/")), { title: place(use) }),
      make("code", use.text),
      make("p.remark", removes ? use.isCheck && word("checkGoesToo") : obstacleText(use)),
    );
  return [
    make("h3", word(removes ? "stillUsed" : "notCarried", { n: total })),
    make("ul.uses", uses.map(item)),
    total > uses.length && make("p.more", word("more", { n: total - uses.length })),
  ];
}

/** `removes` is set if something is being removed, and `unused()` then says that nothing uses it. */
export function cautionList(cautions, { removes, unused }) {
  const { uses, errors, altered } = cautions;
  const titles = altered.slice(0, MOST_NAMED).join(word("comma")) + (altered.length > MOST_NAMED ? "…" : "");
  return [
    uses.length > 0 && useList(cautions, removes),
    altered.length > 0 && make("p.remark.warning", word("wouldAlter", { n: altered.length, titles })),
    errors.length > 0 && [make("h3", word("wouldBreak")), some(errors, 3)],
    !(uses.length || errors.length || altered.length) && make("p.remark.sound", unused()),
  ];
}

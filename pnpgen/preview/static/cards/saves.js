// Pointing out what a save has done to the cards.

import { choice, everyCard, news, originOf } from "../shared/state.js";
import { toast } from "../shared/toast.js";
import { word } from "../shared/words.js";
import { showCard, tileOf } from "./cards.js";

const MOST_LIT = 20;

let last = { secret: null, lang: null, cards: new Map() };

const looks = (card) => card && `${card.count} ${card.sides.map((side) => side.look)}`;

/** Light up the cards that changed. Unless it is `expected`, say so when that cannot be seen. */
export function pointOutChanges(expected) {
  const before = last;
  const cards = new Map(everyCard().map((card) => [originOf(card), card]));
  last = { secret: news.session.secret, lang: news.lang, cards };
  if (before.secret !== last.secret || before.lang !== last.lang || !before.cards.size) return;
  const changed = everyCard().filter(
    (card) => card.count && looks(before.cards.get(originOf(card))) !== looks(card),
  );
  const inSight = changed.map((card) => tileOf(originOf(card))).filter((tile) => tile?.inSight);
  if (changed.length <= MOST_LIT) for (const tile of inSight) tile.glow();
  if (expected || choice.card) return;
  const gone = [...before.cards].filter(([origin]) => !last.cards.has(origin));
  if (gone.length && gone.length <= 3) {
    const titles = gone.map(([, card]) => card.title).join(word("comma"));
    toast(word("removedCards", { titles }));
  } else if (changed.length && !(inSight.length && choice.view === "cards")) {
    const text =
      changed.length > 1
        ? word("manyChanged", { n: changed.length })
        : word("oneChanged", { title: changed[0].title });
    toast(text, word("show"), () => showCard(changed[0].key));
  }
}

// What a save has done to the cards: pointing it out, and keeping hold of them when the preview starts again.

import { showCard, tileOf } from "./cards.js";
import { choice, choose, everyCard, news, originOf } from "./state.js";
import { toast } from "./toast.js";
import { word } from "./words.js";

const MOST_LIT = 20;

let last = { lang: null, cards: new Map() };

const looks = (card) => card && `${card.count} ${card.sides.map((side) => side.look)}`;

/** Light up the cards that changed. Unless it is `expected`, say so when that cannot be seen. */
export function pointOutChanges(expected) {
  const before = last;
  last = { lang: news.lang, cards: new Map(everyCard().map((card) => [originOf(card), card])) };
  if (before.lang !== news.lang || !before.cards.size) return;
  const changed = everyCard().filter(
    (card) => card.count && looks(before.cards.get(originOf(card))) !== looks(card),
  );
  const inSight = changed.map((card) => tileOf(originOf(card))).filter((tile) => tile.inSight);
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

/** Origins hold for one run of the preview. In the next, each card is found by the key that it had last. */
export function followOrigins() {
  const { secret, keys } = choice.run;
  if (secret !== news.session.secret) {
    // A card that had gone keeps a name of its own, or its text would pass to whichever card had its key.
    const lastKey = (origin) =>
      keys[origin] ?? (Object.values(keys).includes(origin) ? `${origin} gone` : origin);
    const renewed = (origin) => origin && originOf({ key: lastKey(origin) });
    const drafts = Object.entries(choice.drafts).map(([origin, draft]) => [renewed(origin), draft]);
    Object.assign(choice, {
      drafts: Object.fromEntries(drafts),
      card: renewed(choice.card),
      typedIn: renewed(choice.typedIn),
      chosen: choice.chosen.map(renewed),
    });
    last = { lang: null, cards: new Map() };
  }
  const latest = Object.entries(news.changes.origins).map(([key, origin]) => [origin, key]);
  choose({ run: { secret: news.session.secret, keys: Object.fromEntries(latest) } });
}

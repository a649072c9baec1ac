// Finding the open, ticked and typed-in cards again when the preview has been restarted.
//
// An origin holds for one run of the preview, and a key may have passed to another card meanwhile. So the
// page stores what tells each of those cards from the others, and looks for that in the next run.

import { choice, choose, emit, news, on, originOf } from "./state.js";

const EARLIER = "/earlier"; // starts the origin of a card that has not been found again; no key starts so

let cached = {};

/** Returns, by origin, the traits that only that card has, surest first. */
function currentTraits() {
  if (cached.changes === news.changes) return cached.traits;
  const cards = Object.entries(news.changes.digests ?? {}).map(([key, [content, title]]) => [
    originOf({ key }),
    [`${key} ${content}`, content, title].filter(Boolean),
  ]);
  const counts = new Map();
  for (const trait of cards.flatMap(([, traits]) => traits)) counts.set(trait, (counts.get(trait) ?? 0) + 1);
  const own = cards.map(([origin, traits]) => [origin, traits.filter((trait) => counts.get(trait) === 1)]);
  cached = { changes: news.changes, traits: new Map(own) };
  return cached.traits;
}

const originsInUse = () =>
  [...new Set([...Object.keys(choice.drafts), ...choice.chosen, choice.card])].filter(Boolean);

const storedTraits = (origin) => choice.run.traits?.[origin];

/** Store the traits of the cards in use. One that has left its file keeps those that it had last. */
function storeTraits() {
  const latest = (origin) => [origin, currentTraits().get(origin) ?? storedTraits(origin) ?? []];
  choose({ run: { secret: news.session.secret, traits: Object.fromEntries(originsInUse().map(latest)) } });
}

/** Replace each origin in the reader's choices that the map `renamed` has. */
function renameOrigins(renamed) {
  const now = (origin) => renamed.get(origin) ?? origin;
  const drafts = Object.entries(choice.drafts).map(([origin, draft]) => [now(origin), draft]);
  const traits = originsInUse().map((origin) => [now(origin), storedTraits(origin)]);
  Object.assign(choice, {
    drafts: Object.fromEntries(drafts),
    card: now(choice.card),
    typedIn: now(choice.typedIn),
    chosen: [...new Set(choice.chosen.map(now))],
    run: { ...choice.run, traits: Object.fromEntries(traits) },
  });
}

/** Returns a map from origins of earlier runs to those of the same cards now. No two drafts get one card. */
function recognise(earlier) {
  const owners = new Map([...currentTraits()].flatMap(([origin, own]) => own.map((one) => [one, origin])));
  const typedIn = new Set(Object.keys(choice.drafts));
  const found = new Map();
  for (const origin of earlier) {
    const owner = owners.get(storedTraits(origin)?.find((trait) => owners.has(trait)));
    if (!owner || (typedIn.has(origin) && typedIn.has(owner))) continue;
    found.set(origin, owner);
    if (typedIn.has(origin)) typedIn.add(owner);
  }
  return found;
}

/** Whether the page still holds the origins of an earlier run. */
const hasRestarted = () => choice.run.secret !== news.session.secret;

/** Returns the origin by which the server is to find a card. One from an earlier run finds none. */
export const originToAsk = (card) => (hasRestarted() ? EARLIER : originOf(card));

/** Bring the reader's choices up to date with new cards. A card that is not found is looked for next time. */
export function followOrigins() {
  if (hasRestarted()) {
    renameOrigins(new Map(originsInUse().map((origin, index) => [origin, `${EARLIER} ${index}`])));
    emit("restart");
  }
  const earlier = originsInUse().filter((origin) => origin.startsWith(EARLIER));
  if (earlier.length) renameOrigins(recognise(earlier));
  storeTraits();
}

on("choice", (changes) => {
  if (!("drafts" in changes || "chosen" in changes || "card" in changes)) return;
  const lacking = originsInUse().filter((origin) => !storedTraits(origin) && currentTraits().has(origin));
  if (!lacking.length) return;
  const added = Object.fromEntries(lacking.map((origin) => [origin, currentTraits().get(origin)]));
  choose({ run: { ...choice.run, traits: { ...choice.run.traits, ...added } } });
});

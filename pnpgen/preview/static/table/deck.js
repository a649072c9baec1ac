// The deck that the table shows, and fetching it.

import { ask, oneAtATime } from "../shared/server.js";
import { choice, emit, everyCard, news, originOf } from "../shared/state.js";

/** `deck` is the server's latest description of it, and `refusal` says why there is no newer one. */
export const table = { deck: null, refusal: null };

let lastTurn = Promise.resolve();

export const isShown = () => choice.view === "table";

export function chosenComponent() {
  const components = news.cards?.components ?? [];
  return components.find(({ id }) => id === choice.deck) ?? components[0];
}

export const cardsByOrigin = () => new Map(everyCard().map((card) => [originOf(card), card]));

/** Run `work` after all that was asked for earlier, so that an old answer cannot follow a newer one. */
export function inTurn(work) {
  lastTurn = lastTurn.then(work).catch(reportError);
  return lastTurn;
}

/** Take in a description of a deck. Its origins hold for this run of the preview, which `secret` names. */
export function takeDeck(deck, secret) {
  if (deck.component === chosenComponent()?.id)
    Object.assign(table, { deck: { ...deck, secret }, refusal: null });
}

export const fetchDeck = oneAtATime(() =>
  inTurn(async () => {
    const [component, { secret }] = [chosenComponent()?.id, news.session];
    if (!component || !isShown()) return;
    const answer = await ask("table", { component });
    if (answer.refusal) {
      table.refusal = answer.refusal;
      if (table.deck?.component !== component) table.deck = null;
    } else {
      takeDeck(answer, secret);
    }
    emit("deck");
  }),
);

// The deck that the table shows, and fetching it.

import { ask, oneAtATime } from "../server.js";
import { choice, emit, everyCard, news, originOf } from "../state.js";

/** `deck` is the server's latest description of it, and `refusal` says why there is no newer one. */
export const table = { deck: null, refusal: null };

export const isShown = () => choice.view === "table";

export function chosenComponent() {
  const components = news.cards?.components ?? [];
  return components.find(({ id }) => id === choice.deck) ?? components[0];
}

export const cardsByOrigin = () => new Map(everyCard().map((card) => [originOf(card), card]));

export const fetchDeck = oneAtATime(async () => {
  const component = chosenComponent()?.id;
  if (!component || !isShown()) return;
  const answer = await ask("table", { component });
  table.refusal = answer.refusal ?? null;
  if (!answer.refusal) table.deck = answer;
  else if (table.deck?.component !== component) table.deck = null;
  emit("deck");
});

// What the views of counts and setups share.

import { showCard } from "../cards/cards.js";
import { button, make } from "./dom.js";
import { problem } from "./problems.js";
import { news } from "./state.js";
import { word } from "./words.js";

export const nothing = (name) => make("div.nothing", word(news.status.busy ? "waiting" : name));

export function row(kind, name, cells) {
  return make(
    kind,
    make("th", name),
    cells.map((cell) => make("td", cell)),
  );
}

export const problemsIn = (view) => news.problems.list.filter((found) => found.view === view);

/** A problem, with a button that leads to its card. */
export const linkedProblem = (found) =>
  problem(found, found.key && button("button.link", () => showCard(found.key), word("show")));

export const problemPanel = (found) => found.length > 0 && make("div.panel", found.map(linkedProblem));

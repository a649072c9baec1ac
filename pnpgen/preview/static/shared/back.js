// The browser's Back closes the open card. One entry of its history serves every card that is opened.

import { choice, choose, on } from "./state.js";

function remember(card) {
  if (history.state) history.replaceState({ card }, "");
  else if (card) history.pushState({ card }, "");
}

on("choice", (changes) => "card" in changes && remember(changes.card));
addEventListener("popstate", ({ state }) =>
  choose(state?.card ? { view: "cards", ...state } : { card: null }),
);
remember(choice.card);

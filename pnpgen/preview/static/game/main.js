// The buttons that lead to changing the game's fields, decks, terms and count rules.

import { openCard } from "../cards/cards.js";
import { openedCard } from "../cards/detail.js";
import { button, byId, drawing, make } from "../shared/dom.js";
import { change } from "../shared/edits.js";
import { can, choose, NO_FILTERS, news, on } from "../shared/state.js";
import { word } from "../shared/words.js";
import { addDeck, changeDeck, changeTitle } from "./decks.js";
import { announce } from "./dialog.js";
import { addField, showFields } from "./fields.js";
import { showTerms } from "./terms.js";

let awaitedDeck = null;
let opening = false;

/** Make a click open one dialog, however often it is pressed while that is being fetched. */
const opens =
  (dialog) =>
  async (...given) => {
    if (opening) return;
    opening = true;
    try {
      await dialog(...given);
    } finally {
      opening = false;
    }
  };

function openNewDeck() {
  const [card] = news.cards?.components.find(({ id }) => id === awaitedDeck)?.cards ?? [];
  if (!card) return;
  awaitedDeck = null;
  choose(NO_FILTERS);
  openCard(card);
}

async function addAndOpenDeck() {
  awaitedDeck = (await addDeck())?.deck;
  openNewDeck();
}

const ofOpenCard = (dialog) =>
  opens(() => {
    const { component, card } = openedCard();
    return component && dialog(component, card);
  });

const pencil = drawing(
  "svg",
  { viewBox: "0 0 16 16" },
  drawing("path", { d: "m10.5 3 2.5 2.5L5.5 13H3v-2.5z" }),
);
const title = Object.assign(button("button.icon.retitle", opens(changeTitle), pencil), {
  ariaLabel: word("renameGame"),
  title: word("renameGame"),
});
const tools = make(
  "div.game-tools",
  button("button.add", opens(addAndOpenDeck), word("addDeck")),
  button("button.quiet", opens(showTerms), word("gameTerms")),
);
const underForm = make(
  "div.field-tools",
  button("button.add", ofOpenCard(addField), word("addField")),
  button("button.quiet", ofOpenCard(showFields), word("changeFields")),
);

function draw() {
  for (const element of [title, tools, underForm]) element.hidden = !(can("structure") && news.cards);
  openNewDeck();
}

byId("title").parentElement.after(title);
byId("tally").after(tools);
byId("form").after(underForm);
draw();
on("news", draw);
on("deck-settings", opens(changeDeck));
on("fix-count", async (fix) => announce(await change("count-rule", fix)));

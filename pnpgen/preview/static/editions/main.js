// Choosing, in the header, the edition whose cards, counts, setups and sheets are shown.

import { byId, refill } from "../shared/dom.js";
import { choice, choose, editionId, news, on } from "../shared/state.js";
import { word } from "../shared/words.js";

const chooser = byId("edition");
const WHOLE_GAME_VIEWS = ["table", "design"]; // these edit files, which hold every edition

function drawChooser() {
  const titles = news.editions.map(({ id, title }) => [id, title]);
  chooser.hidden = !titles.length;
  chooser.disabled = WHOLE_GAME_VIEWS.includes(choice.view);
  refill(chooser, titles, () => [
    new Option(word("wholeGame"), ""),
    titles.map(([id, title]) => new Option(title, id)),
  ]);
  chooser.value = chooser.disabled ? "" : editionId();
}

chooser.addEventListener("change", () => choose({ edition: chooser.value }));
on("news", drawChooser);
on("choice", drawChooser);

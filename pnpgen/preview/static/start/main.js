// On a game's page: the way back to the list, and making a game of a lone file or of a bundled game.

import { button, byId, drawing, make } from "../shared/dom.js";
import { change } from "../shared/edits.js";
import { ask } from "../shared/server.js";
import { can, moveToGame, news, on } from "../shared/state.js";
import { toast } from "../shared/toast.js";
import { word } from "../shared/words.js";
import { askForName } from "./name_dialog.js";

let asked = null; // the question that is open, which every caller waits for
let arrival = null; // the secret that was left behind, and whom to tell once another has come

async function create(name) {
  const { secret } = news.session;
  news.moving = true;
  const answer = await ask("own-copy", { name });
  news.moving = false;
  if (!answer.game) return answer;
  const arrived = new Promise((tell) => {
    arrival = { secret, tell };
  });
  moveToGame(answer.game);
  return { arrived: await arrived };
}

function question() {
  const { kind, name, place } = news.session;
  const title = news.cards?.title ?? name;
  if (kind === "lone") {
    const text = word("asGameText", { file: place });
    return { title: word("asGameTitle"), text, name, confirm: word("startMake") };
  }
  const proposed = word("copyName", { title });
  return {
    title: word("copyTitle", { title }),
    text: word("copyText"),
    name: proposed,
    confirm: word("ownCopy"),
  };
}

async function askAndMove() {
  const answer = await askForName({ ...question(), create });
  if (answer?.arrived) toast(word("asGameDone", { file: news.session.place }));
  return Boolean(answer?.arrived);
}

/** Resolves to true once the next request will reach a game of the reader's own, and to false if they decline. */
change.asGame = () => {
  if (!can("own-copy")) return Promise.resolve(false);
  asked ??= askAndMove().finally(() => {
    asked = null;
  });
  return asked;
};

const arrow = drawing(
  "svg",
  { viewBox: "0 0 16 16" },
  drawing("path", { d: "M13.5 8h-11M7 3.5 2.5 8 7 12.5" }),
);
const allGames = Object.assign(make("a.icon", arrow), { id: "all-games", href: "/start", hidden: true });
const ownCopy = Object.assign(button("button.action", change.asGame, word("ownCopy")), {
  id: "own-copy",
  hidden: true,
});
allGames.title = word("allGames");
allGames.ariaLabel = word("allGames");
byId("top").prepend(allGames);
byId("tabs").after(ownCopy);

on("news", () => {
  allGames.hidden = !news.session.hasStart;
  ownCopy.hidden = !(news.session.kind === "bundled" && can("own-copy"));
  if (arrival && arrival.secret !== news.session.secret) arrival.tell(true);
});
on("other-game", () => arrival?.tell(false));
on("own-copy", change.asGame);

// The gallery: the cards as they were exported. The address holds the open card and the chosen language,
// so that Back closes the card and a link shows what its sender saw.

import { drawCards } from "./cards/cards.js";
import { drawDetail } from "./cards/detail.js";
import { byId } from "./shared/dom.js";
import { drawFrame, restoreScrolls } from "./shared/frame.js";
import { pictureSource } from "./shared/pictures.js";
import { choice, choose, news, on } from "./shared/state.js";
import { word } from "./shared/words.js";

const { languages, cards, texts } = JSON.parse(byId("content").textContent);

const inAddress = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

function draw() {
  const wanted = [choice.lang, ...navigator.languages.flatMap((code) => [code, code.split("-")[0]])];
  const lang = wanted.find((code) => languages.includes(code)) ?? languages[0];
  Object.assign(news, { lang, cards: cards[lang], texts });
  document.title = news.cards.title;
  drawFrame();
  drawCards();
  drawDetail();
}

function putInAddress() {
  const parts = new URLSearchParams();
  if (choice.card) parts.set("card", choice.card);
  if (languages.length > 1) parts.set("lang", news.lang);
  const opens = choice.card && !inAddress("card");
  const address = parts.size ? `#${parts}` : location.pathname + location.search;
  history[opens ? "pushState" : "replaceState"](null, "", address);
}

pictureSource.address = (look) => `images/${look}.webp`;
pictureSource.explain = () => word("noPicture");
Object.assign(news.status, { languages, busy: false });
choice.card = inAddress("card");
choice.lang = inAddress("lang") ?? choice.lang;
on("choice", (changes) => {
  if ("lang" in changes) draw();
  if ("card" in changes || "lang" in changes) putInAddress();
});
addEventListener("popstate", () =>
  choose({ card: inAddress("card"), lang: inAddress("lang") ?? choice.lang }),
);
draw();
restoreScrolls();

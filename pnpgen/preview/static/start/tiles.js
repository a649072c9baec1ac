// A game on the start page: its title, and a few of its cards once it comes into sight.

import { button, fill, make } from "../shared/dom.js";
import { ask, oneAtATime } from "../shared/server.js";
import { pageLanguage, word } from "../shared/words.js";

const waiting = [];
const loaders = new WeakMap();

// Covers are asked for one by one, so that a click never waits behind many.
const loadCovers = oneAtATime(async () => {
  while (waiting.length) await waiting.shift()();
});

const observer = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    observer.unobserve(target);
    waiting.push(loaders.get(target));
  }
  loadCovers();
});

/** `game` has an `id`, a `title`, and either its `place` or, for a template, a line `about` it. */
export function tile(game, action) {
  const fan = make("span.start-fan");
  const title = make("strong.name", game.title);
  const about = make("small", game.about ?? game.place);
  const element = button("button.start-tile", () => action(title.textContent, element), fan, title, about);
  loaders.set(element, async () => {
    const cover = await ask("start/cover", { game: game.id, lang: pageLanguage });
    const pictures = (cover.pictures ?? []).map((src) => Object.assign(make("img"), { src, alt: "" }));
    fill(fan, pictures);
    if (game.about) return;
    title.textContent = cover.title ?? game.title;
    const size = cover.title && word("startPieces", { n: cover.pieces });
    about.textContent = [game.place, cover.unreadable ? word("startUnreadable") : size]
      .filter(Boolean)
      .join(" · ");
  });
  observer.observe(element);
  return element;
}

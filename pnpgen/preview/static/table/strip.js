// The real cards beside the table.

import { openCard } from "../cards/cards.js";
import { arrange, button, byId, make, refill } from "../shared/dom.js";
import { Picture } from "../shared/pictures.js";
import { problem, problemsOf, some } from "../shared/problems.js";
import { news } from "../shared/state.js";
import { word } from "../shared/words.js";

export const MOST_CARDS = 4;
const MOST_PROBLEMS = 3;

const strip = byId("table-strip");

class Place {
  constructor() {
    this.picture = new Picture(strip);
    this.face = button("button.faces", () => openCard(this.card), this.picture.element);
    this.caption = make("figcaption");
    this.problems = make("div.problems");
    this.element = make("figure", this.face, this.caption, this.problems);
  }

  show(card, problems) {
    this.card = card;
    const [side] = news.edited[card.key] ?? card.sides;
    const shape = card.sides[0] && news.cards.shapes[card.sides[0].shape];
    this.face.hidden = !shape;
    if (shape) {
      this.picture.show(side.look, shape, `${card.title}, ${word("front")}`);
      this.element.style.setProperty("--across", shape.width + 2 * shape.bleed);
    }
    refill(this.caption, [card.title, card.count], () => [
      make("span.name", card.title),
      make(card.count > 1 ? "span.copies.several" : "span.copies", `×${card.count}`),
    ]);
    refill(this.problems, problems, () => some(problems, MOST_PROBLEMS, problem));
    return this.element;
  }
}

const places = Array.from({ length: MOST_CARDS }, () => new Place());

/** Show these cards, and the problems of the first. */
export function drawStrip(cards) {
  arrange(
    strip,
    cards.map((card, index) => places[index].show(card, index ? [] : problemsOf(card))),
  );
}

// The cards. Each keeps its element from save to save, so only what has changed is drawn again.

import { all, arrange, button, byId, fill, make, once, refill } from "../shared/dom.js";
import { Picture } from "../shared/pictures.js";
import { inBrief, isSameFault, problemsOf, problemsOfSharedBack } from "../shared/problems.js";
import {
  can,
  choice,
  choose,
  emit,
  everyCard,
  NO_FILTERS,
  news,
  originOf,
  shownCards,
  shownComponents,
} from "../shared/state.js";
import { word } from "../shared/words.js";
import { cardFilter, copies, drawFilters } from "./filters.js";

const scroller = byId("decks");
const decks = new Map();
const nothing = make("div.nothing");
const removed = make("p.removed");
const orphans = make("p.left-out");
let listed = [];

/** The cards that the search and the filters keep. */
export const listedCards = () => listed;

const visibleFaces = () => all(".deck:not([hidden]) .tile:not([hidden]) .faces", scroller);

export const openCard = (card) => choose({ view: "cards", card: originOf(card) });

export function toggleChosen(origin) {
  const others = choice.chosen.filter((other) => other !== origin);
  choose({ chosen: others.length < choice.chosen.length ? others : [...others, origin] });
}

class Tile {
  constructor() {
    this.pictures = [];
    this.faces = button("button.faces", () => openCard(this.card));
    this.caption = make("figcaption");
    this.problems = button("div.problems", () => openCard(this.card));
    this.element = make("figure.tile", this.faces, this.caption, this.problems);
    this.element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "p" && !ctrlKey && !metaKey && this.tick) this.tick.click();
    });
  }

  show(card, sides, caption, problems) {
    this.card = card;
    for (const picture of this.pictures.splice(sides.length)) picture.drop();
    const faces = sides.map((side, index) => {
      this.pictures[index] ??= new Picture(scroller);
      const label = `${card.title}, ${word(side === card.sides[0] ? "front" : "back")}`;
      return this.pictures[index].show(side.look, news.cards.shapes[side.shape], label);
    });
    arrange(this.faces, faces);
    const { width, bleed } = news.cards.shapes[sides[0].shape];
    refill(this.caption, [caption, sides.length, width], () => {
      this.element.style.setProperty("--across", sides.length * (width + 2 * bleed));
      this.faces.ariaLabel = caption.title;
      this.caption.title = caption.title;
      return this.captionParts(caption);
    });
    refill(
      this.problems,
      problems.length && [problems, news.lang],
      () => problems.length > 0 && inBrief(problems),
    );
    const severity = problems[0]?.severity ?? "";
    if (this.element.dataset.severity !== severity) this.element.dataset.severity = severity;
  }

  captionParts({ title, count, mark, chosen, unsaved, notes }) {
    this.tick = null;
    if (chosen !== undefined) {
      const box = { type: "checkbox", checked: chosen, tabIndex: -1, title: word("choose") };
      this.tick = Object.assign(make("input.tick-box"), box);
      this.tick.addEventListener("change", () => toggleChosen(originOf(this.card)));
    }
    return [
      this.tick,
      mark === "changed" && make("span.dot.changed"),
      make("span.name", title),
      unsaved
        ? make("span.pill.warning", word("unsaved"))
        : mark === "added" && make("span.pill.added", word("added")),
      notes > 0 && Object.assign(make("span.noted", notes), { title: word("noteCount", { n: notes }) }),
      make(count > 1 ? "span.copies.several" : "span.copies", `×${count}`),
    ];
  }

  drop() {
    for (const picture of this.pictures) picture.drop();
  }

  /** Fading an element of its own spares the browser from painting every card again for each frame. */
  glow() {
    const ring = this.element.appendChild(make("div.glow"));
    ring.animate({ opacity: [1, 1, 0] }, 1600).finished.then(() => ring.remove());
  }

  get inSight() {
    const box = this.element.getBoundingClientRect();
    const view = scroller.getBoundingClientRect();
    return box.height > 0 && box.bottom > view.top + 60 && box.top < view.bottom - 60;
  }
}

class Deck {
  constructor() {
    this.tiles = new Map();
    this.heading = make("header");
    this.grid = make("div.grid");
    this.leftOut = make("p.left-out");
    this.element = make("section.deck", this.heading, this.grid, this.leftOut);
  }

  match(cards) {
    const before = this.tiles;
    this.tiles = new Map(cards.map(originOf).map((origin) => [origin, before.get(origin) ?? new Tile()]));
    for (const [origin, tile] of before) if (!this.tiles.has(origin)) tile.drop();
  }

  show(component, shown) {
    const { id, title, size, extra, dice } = component;
    const cards = component.cards.filter((card) => card.count);
    const held = news.status.held.includes(id);
    const total = copies(cards);
    this.element.hidden = !shown.length;
    this.element.classList.toggle("held", held);
    this.element.classList.toggle("dice", Boolean(dice));
    refill(this.heading, [title, size, extra, dice, held, total, can("edit")], () => [
      make("h2", title),
      make("p", `${dice ? word("diceOf", dice) : word("pieces", { n: total })} · ${size}`),
      extra && make("span.pill.note", word("extra")),
      held && make("span.pill.error", word("held")),
      can("deck") &&
        button("button.quiet.deck-settings", () => emit("deck-settings", id), word("deckSettings")),
      can("edit") &&
        button(
          "button.add",
          once(() => emit("add", id)),
          word("addCard"),
        ),
    ]);
    const back = cards[0]?.sides[1];
    const oneBack = cards.length > 1 && back && cards.every((card) => card.sides[1]?.look === back.look);
    const ofBack = oneBack ? problemsOfSharedBack(cards) : [];
    const [wanted, chosen] = [new Set(shown), new Set(choice.chosen)];
    this.match(cards);
    const elements = cards.map((card) => {
      const origin = originOf(card);
      const tile = this.tiles.get(origin);
      const caption = {
        title: card.title,
        count: card.count,
        mark: news.changes.marks[card.key],
        chosen: can("download") ? chosen.has(origin) : undefined,
        unsaved: origin in choice.drafts,
        notes: news.noted[card.key],
      };
      tile.show(
        card,
        choice.backs && !oneBack ? card.sides : card.sides.slice(0, 1),
        caption,
        problemsOf(card).filter((found) => !ofBack.some((one) => isSameFault(one, found))),
      );
      if (tile.element.dataset.key !== card.key) tile.element.dataset.key = card.key;
      tile.element.hidden = !wanted.has(card);
      return tile.element;
    });
    if (oneBack && (choice.backs || ofBack.length)) {
      this.back ??= new Tile();
      this.back.element.classList.add("shared");
      this.back.show(
        shown[0]?.count ? shown[0] : cards[0],
        [back],
        { title: word("sharedBack"), count: total },
        ofBack,
      );
      elements.unshift(this.back.element);
    }
    arrange(this.grid, elements);
    const none = shown.filter((card) => !card.count);
    refill(
      this.leftOut,
      none.map((card) => [card.key, card.title]),
      () => [
        none.length > 0 && word("leftOut"),
        none.map((card) => button("button.link", () => openCard(card), card.title)),
      ],
    );
  }

  drop() {
    this.match([]);
    this.back?.drop();
  }
}

export const tileOf = (origin) => [...decks.values()].map((deck) => deck.tiles.get(origin)).find(Boolean);

/** The new faces of edited cards come ahead of the rest of a save. */
export function drawEdited() {
  for (const [key, sides] of Object.entries(news.edited)) {
    tileOf(originOf({ key }))?.pictures.forEach((picture, index) => {
      if (sides[index]) picture.show(sides[index].look, picture.shape, picture.label, true);
    });
  }
}

export function showCard(key) {
  const has = (cards) => cards.some((card) => card.key === key);
  if (has(everyCard()) && !has(shownCards())) choose({ edition: "" });
  const tile = tileOf(originOf({ key }));
  choose({ view: "cards", card: null, ...(tile?.element.hidden && NO_FILTERS) });
  tile?.element.scrollIntoView({ block: "center" });
  tile?.faces.focus({ preventScroll: true });
  tile?.glow();
}

export function focusFirstCard() {
  const first = listed.find((card) => card.count);
  (first ? tileOf(originOf(first)).faces : byId("search")).focus();
}

function showEveryCard() {
  choose(NO_FILTERS);
  focusFirstCard();
}

/** What was typed for a card stays within reach after the card has gone. */
function drawOrphans(cards) {
  const origins = new Set(cards.map(originOf));
  const gone = Object.entries(choice.drafts).filter(([origin]) => !origins.has(origin));
  const link = ([origin, { title }]) => button("button.link", () => choose({ card: origin }), title);
  fill(orphans, gone.length > 0 && word("typedFor"), gone.map(link));
}

function drawTally(cards) {
  const chosen = new Set(choice.chosen);
  const picked = cards.filter((card) => card.count && chosen.has(originOf(card))).length;
  const some = listed.length < cards.length;
  const more = some && can("download") && listed.some((card) => card.count && !chosen.has(originOf(card)));
  const chooseListed = () => choose({ chosen: [...new Set([...chosen, ...listed.map(originOf)])] });
  const print = () => choose({ view: "sheets", order: { ...choice.order, what: "chosen" } });
  const clear = () => {
    choose({ chosen: [] });
    focusFirstCard();
  };
  fill(
    byId("tally"),
    some && make("span", word("someOf", { n: copies(listed), all: copies(cards) })),
    more && button("button.link", chooseListed, word("chooseShown")),
    picked > 0 && [
      button("button.link", print, word("printChosen", { n: picked })),
      button("button.quiet", clear, word("chooseNone")),
    ],
  );
}

export function drawCards() {
  if (!news.cards) {
    fill(nothing, word(news.status.busy ? "waiting" : "noCards"));
    arrange(scroller, [nothing]);
    return;
  }
  const components = shownComponents();
  const cards = shownCards();
  const focused = document.activeElement;
  const place = focused?.matches(".faces") ? visibleFaces().indexOf(focused) : -1;
  for (const [id, deck] of decks) {
    if (!components.some((component) => component.id === id)) {
      deck.drop();
      decks.delete(id);
    }
  }
  const passes = cardFilter();
  listed = components.flatMap((component) => {
    const shown = component.cards.filter((card) => passes(component, card));
    if (!decks.has(component.id)) decks.set(component.id, new Deck());
    decks.get(component.id).show(component, shown);
    return shown;
  });
  removed.hidden = !(choice.changed && news.changes.removed.length);
  fill(removed, word("removedCards", { titles: news.changes.removed.join(word("comma")) }));
  fill(
    nothing,
    cards.length ? [word("noMatch"), button("button.link", showEveryCard, word("clear"))] : word("noCards"),
  );
  nothing.hidden = listed.length > 0;
  arrange(scroller, [orphans, removed, ...components.map(({ id }) => decks.get(id).element), nothing]);
  drawOrphans(everyCard());
  drawTally(cards);
  drawFilters();
  if (place >= 0 && document.activeElement === document.body) {
    // The card with the focus has moved, or has gone and leaves it to the next.
    const faces = visibleFaces();
    (faces.includes(focused) ? focused : (faces[place] ?? faces.at(-1) ?? byId("search"))).focus();
  }
}

/** The arrow keys lead to the next card, or to the nearest in the next row. */
function moveFocus(event) {
  const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!by || !event.target.matches(".faces") || event.altKey) return;
  event.preventDefault();
  const faces = visibleFaces();
  const index = faces.indexOf(event.target);
  let ahead = by > 0 ? faces.slice(index + 1) : faces.slice(0, index).reverse();
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    const box = (element) => element.getBoundingClientRect();
    const from = box(event.target);
    const next = ahead.find((other) => box(other).top !== from.top);
    const across = (other) => Math.abs(box(other).left - from.left);
    ahead = ahead
      .filter((other) => next && box(other).top === box(next).top)
      .sort((a, b) => across(a) - across(b));
  }
  ahead[0]?.focus();
}

scroller.addEventListener("keydown", moveFocus);

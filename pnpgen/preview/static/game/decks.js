// Adding a deck, tokens or dice, and changing a deck's title and size, and the game's title.

import { button, make } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { changeDialog, describeGame, inPageLanguage, labelled, languageBoxes, textBox } from "./dialog.js";
import { showFields } from "./fields.js";

const TOKEN_SIZES = ["16mm", "20mm", "25mm", "30mm", "40mm", "50mm"];
const TOKEN_SHAPES = ["round", "square", "hex", "die"];

/** A list of the usual sizes for a shape, and a box for any other. */
function sizeChoice(presets) {
  const select = make("select");
  const other = textBox("", { placeholder: "63x88mm", ariaLabel: word("otherSize"), spellcheck: false });
  const showOther = () =>
    Object.assign(other, { hidden: select.value !== "", required: select.value === "" });
  select.addEventListener("change", showOther);
  return {
    element: labelled(word("deckSize"), select, other),
    read: () => select.value || other.value,
    offer(shape, size) {
      const cards = presets.map(([name, measures]) => new Option(`${name} · ${measures}`, name));
      const tokens = TOKEN_SIZES.map((one) => new Option(one.replace("mm", " mm"), one));
      const usual = shape === "card" ? cards : TOKEN_SHAPES.includes(shape) ? tokens : [];
      select.replaceChildren(...usual, new Option(word("otherSize"), ""));
      select.value = usual.some(({ value }) => value === size) ? size : "";
      other.value = select.value ? "" : size;
      showOther();
    },
  };
}

/** A box for the number of dice, which shows only for that shape. */
function diceChoice(copies) {
  const box = Object.assign(make("input"), { type: "number", min: 1, max: 100, value: copies });
  const element = labelled(word("howManyDice"), box);
  return {
    element,
    read: () => (element.hidden ? null : Number(box.value) || null),
    offer(shape) {
      element.hidden = shape !== "die";
    },
  };
}

export async function addDeck() {
  const game = await describeGame();
  if (!game) return null;
  const title = languageBoxes(word("deckName"), game.languages);
  const size = sizeChoice(game.sizes);
  const shape = make(
    "select",
    new Option(word("shapeCard"), "card"),
    new Option(word("shapeRound"), "round"),
    new Option(word("shapeSquare"), "square"),
    new Option(word("shapeHex"), "hex"),
    new Option(word("shapeDie"), "die"),
  );
  const dice = diceChoice(1);
  const offerSizes = () => {
    size.offer(shape.value, { card: "poker", die: "16mm" }[shape.value] ?? "25mm");
    dice.offer(shape.value);
  };
  shape.addEventListener("change", offerSizes);
  offerSizes();
  return changeDialog({
    title: word("addDeck"),
    content: [
      title.element,
      make("div.pair", labelled(word("deckShape"), shape), size.element),
      dice.element,
    ],
    verb: word("addVerb"),
    action: "deck",
    obstacle: () => !Object.values(title.read()).join("").trim() && word("nameTheDeck"),
    request: () => ({
      title: title.read(),
      shape: shape.value,
      size: size.read(),
      copies: dice.read(),
      first_card: word(shape.value === "card" ? "newCard" : "newToken"),
    }),
  });
}

export async function changeDeck(id) {
  const game = await describeGame();
  const deck = game?.decks.find((one) => one.id === id);
  if (!deck) return null;
  const title = languageBoxes(word("deckName"), game.languages, deck.title);
  const size = sizeChoice(game.sizes);
  const usual = { card: "poker", board: "420x420mm", standee: "25x40mm" }[deck.shape] ?? "20mm";
  const before = deck.size || usual;
  size.offer(deck.shape, before);
  const dice = diceChoice(deck.copies);
  dice.offer(deck.shape);
  const fields = make(
    "div.setting",
    make("span", word("deckFields")),
    make(
      "p.field-names",
      make("span.name", deck.fields.map(({ name }) => name).join(word("comma"))),
      button("button.link", () => showFields(id), word("changeFields")),
    ),
  );
  return changeDialog({
    title: inPageLanguage(deck.title),
    content: [title.element, deck.shape !== "box" && [size.element, dice.element, fields]],
    verb: word("save"),
    action: "deck",
    request: () => ({
      deck: id,
      title: title.read(),
      size: size.read() === before ? null : size.read(),
      copies: dice.read() === deck.copies ? null : dice.read(),
    }),
  });
}

export async function changeTitle() {
  const game = await describeGame();
  if (!game) return null;
  const title = languageBoxes(word("gameTitle"), game.languages, game.title);
  return changeDialog({
    title: word("renameGame"),
    content: title.element,
    verb: word("save"),
    action: "game-title",
    request: () => ({ title: title.read() }),
  });
}

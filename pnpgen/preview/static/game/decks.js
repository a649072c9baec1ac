// Adding a deck or tokens, and changing a deck's title and size, and the game's title.

import { button, make } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { changeDialog, describeGame, inPageLanguage, labelled, languageBoxes, textBox } from "./dialog.js";
import { showFields } from "./fields.js";

const TOKEN_SIZES = ["16mm", "20mm", "25mm", "30mm", "40mm", "50mm"];
const TOKEN_SHAPES = ["round", "square", "hex"];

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
  );
  const offerSizes = () => size.offer(shape.value, shape.value === "card" ? "poker" : "25mm");
  shape.addEventListener("change", offerSizes);
  offerSizes();
  return changeDialog({
    title: word("addDeck"),
    content: [title.element, make("div.pair", labelled(word("deckShape"), shape), size.element)],
    verb: word("addVerb"),
    action: "deck",
    obstacle: () => !Object.values(title.read()).join("").trim() && word("nameTheDeck"),
    request: () => ({
      title: title.read(),
      shape: shape.value,
      size: size.read(),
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
    content: [title.element, deck.shape !== "box" && [size.element, fields]],
    verb: word("save"),
    action: "deck",
    request: () => ({ deck: id, title: title.read(), size: size.read() === before ? null : size.read() }),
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

// The cards that strain the layout most, and how many have problems, as it is or as a draft would leave it.

import { summaryOf } from "../shared/codes.js";
import { arrange, button, byId, fill, make } from "../shared/dom.js";
import { loadPictures, Picture } from "../shared/pictures.js";
import { ask, oneAtATime, sleep } from "../shared/server.js";
import { choice, emit, on } from "../shared/state.js";
import { word } from "../shared/words.js";
import { basis, design, isWriting } from "./session.js";

const WIDTH = 104; // pixels
const HEIGHT = 150;
const REST = 120; // milliseconds for which a drag has the server to itself

const list = byId("design-strain-cards");
const tally = byId("design-strain-tally");
const tiles = new Map();
let asked = 0;

function reason({ problem, hasWeakText, shrunk, filled }) {
  if (problem) return make(`span.reason.${problem.severity}`, summaryOf(problem) ?? problem.code);
  if (hasWeakText) return make("span.reason.warning", word("weakContrast"));
  if (shrunk) return make("span.reason", word("shrunkTo", { percent: Math.round(100 * (1 - shrunk)) }));
  return filled > 0 && make("span.reason", word("roomLeft", { percent: Math.round(100 * (1 - filled)) }));
}

function tile(card) {
  if (!tiles.has(card.key)) {
    const [picture, caption] = [new Picture(list), make("span.caption")];
    const element = button("button.strained", () => emit("design-open", card.key), picture.element, caption);
    tiles.set(card.key, { picture, caption, element });
  }
  const { picture, caption, element } = tiles.get(card.key);
  element.style.setProperty("--point", `${Math.min(WIDTH / card.shape.width, HEIGHT / card.shape.height)}px`);
  element.title = card.problem?.message ?? "";
  element.ariaCurrent = card.key === design.face.key;
  picture.show(card.look, card.shape, "", true);
  fill(caption, make("span.name", card.title), reason(card));
  return element;
}

function draw({ total, checked, faulty, cards }) {
  const isDone = checked === total;
  const text = faulty ? word("cardsFaulty", { n: faulty, total }) : word("cardsSound", { n: total });
  tally.className = `pill ${faulty ? cards[0].problem.severity : isDone ? "sound" : "note"}`;
  tally.textContent = isDone ? text : word("cardsChecked", { checked, total, faulty });
  for (const [key, { picture }] of tiles) {
    if (cards.some((card) => card.key === key)) continue;
    picture.drop();
    tiles.delete(key);
  }
  arrange(list, cards.map(tile));
  loadPictures();
}

const measure = oneAtATime(async () => {
  const number = asked;
  const isCurrent = () => number === asked && choice.view === "design" && !isWriting();
  await sleep(REST);
  for (let round = 0; isCurrent() && design.face?.layers && !design.refusal; round++) {
    const answer = await ask("design-strain", design.drafted ?? basis().face);
    if (answer.refusal || !isCurrent()) return;
    const isDone = answer.checked === answer.total;
    if (isDone || round % 4 === 3) draw(answer);
    if (isDone) return;
  }
});

on("design-draft", () => {
  asked += 1;
});
on("design-measure", () => {
  asked += 1;
  measure();
});

// One card, large, with its fields and problems. It follows that card through saves, whatever its id becomes.

import {
  arrange,
  button,
  byId,
  isComposing,
  isTyping,
  make,
  onClick,
  pressed,
  refill,
} from "../shared/dom.js";
import { loadPictures, Picture } from "../shared/pictures.js";
import { problemsOf, some } from "../shared/problems.js";
import { choice, choose, emit, news, originOf, shownComponents } from "../shared/state.js";
import { word } from "../shared/words.js";
import { focusFirstCard, listedCards, openCard, tileOf } from "./cards.js";

const MOST_PROBLEMS = 20;
const LARGEST_POINT = 6;
const LEAST_POINT_FOR_BOTH = 1.8; // pixels; where both sides would be smaller, one is shown at a time
const MARGIN = 20;

const dialog = byId("detail");
const stage = byId("detail-faces");
const pictures = [new Picture(stage), new Picture(stage)];
let shown = null; // the origin of the card that was drawn last
let draft = null;
let refusal = null;
let turned = false;

/** The open card and its component; nothing if it has left the game. */
export function openedCard() {
  for (const component of [...shownComponents(), ...(news.cards?.components ?? [])]) {
    const card = component.cards.find((one) => originOf(one) === choice.card);
    if (card) return { card, component };
  }
  return {};
}

/** Show these sides, shapes and problems in place of the saved card's. */
export function showDraft(latest) {
  draft = latest;
  drawDetail();
}

function drawFaces(title, { sides, shapes }) {
  const { width, height, bleed } = shapes[sides[0].shape];
  const around = choice.bleed ? 2 * bleed : 0;
  const fitting = (columns, rows) =>
    Math.min(
      (stage.clientWidth - MARGIN * (columns + 1)) / columns / (width + around),
      (stage.clientHeight - MARGIN * rows) / rows / (height + around),
      LARGEST_POINT,
    );
  const [alone, beside, stacked] = [fitting(1, 1), fitting(sides.length, 1), fitting(1, sides.length)];
  const together = Math.max(beside, stacked) >= Math.min(alone, LEAST_POINT_FOR_BOTH);
  stage.style.flexDirection = stacked > beside ? "column" : "row";
  stage.style.setProperty("--point", `${together ? Math.max(beside, stacked) : alone}px`);
  const names = ["front", "back"];
  const faces = sides.map((side, index) =>
    pictures[index].show(
      side.look,
      shapes[side.shape],
      `${title}, ${word(names[index])}`,
      sides === draft?.sides,
    ),
  );
  arrange(stage, together ? faces : [faces[Number(turned)]]);
  const turn = (index) => {
    turned = index > 0;
    drawDetail();
  };
  byId("detail-sides").hidden = together;
  refill(byId("detail-sides"), turned, () =>
    names.map((name, index) =>
      pressed(
        button("button", () => turn(index), word(name)),
        index === Number(turned),
      ),
    ),
  );
  loadPictures();
}

function drawFacts(card, component) {
  byId("detail-title").textContent = card.title;
  const copies = component.dice ? word("onSides", { n: card.count }) : word("copies", { n: card.count });
  byId("detail-about").textContent = `${component.title} · ${copies}`;
  refill(byId("detail-fields"), [card.id, card.fields], () =>
    [["id", card.id], ...card.fields].map(([name, value]) => [make("dt", name), make("dd", value)]),
  );
  drawProblems(card);
}

function drawProblems(card) {
  const isRefusal = ({ code, message }) => code === refusal?.code && message === refusal.message;
  const problems = (draft?.problems ?? problemsOf(card)).filter((found) => !isRefusal(found));
  refill(byId("detail-problems"), problems, () => some(problems, MOST_PROBLEMS));
}

/** Leave out of the card's problems the one that the editor shows as the reason for a refusal. */
export function omitProblem(found) {
  refusal = found;
  const { card } = openedCard();
  if (card) drawProblems(card);
}

function close() {
  const tile = tileOf(shown);
  shown = null;
  dialog.close();
  if (choice.view !== "cards") return;
  if (tile?.element.offsetParent) tile.faces.focus();
  else focusFirstCard();
}

export function drawDetail() {
  document.body.classList.toggle("detail", Boolean(choice.card && news.cards));
  if (!choice.card || !news.cards) {
    if (dialog.open) close();
    return;
  }
  if (shown !== choice.card) {
    [shown, draft, turned] = [choice.card, null, false];
    for (const picture of pictures) picture.clear();
    for (const name of ["fields", "problems"]) refill(byId(`detail-${name}`), null, () => []);
    for (const name of ["title", "about"]) byId(`detail-${name}`).textContent = "";
  }
  if (!dialog.open) dialog.show();
  const { card, component } = openedCard();
  dialog.classList.toggle("gone", !card);
  if (card) {
    drawFacts(card, component);
    const faces = draft?.sides ? draft : { sides: card.sides, shapes: news.cards.shapes };
    if (faces.sides.length) drawFaces(card.title, faces);
  }
  emit("detail");
}

function step(by) {
  const cards = listedCards();
  const index = cards.findIndex((card) => originOf(card) === choice.card);
  const next = cards.at(index < 0 ? Math.min(by, 0) : (index + by) % cards.length);
  if (next) openCard(next);
}

function onKey(event) {
  if (!dialog.open || isComposing(event) || event.defaultPrevented) return;
  if (event.key === "Escape") choose({ card: null });
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !isTyping(event) && !event.altKey) step(by);
}

onClick(byId("previous"), () => step(-1));
onClick(byId("next"), () => step(1));
onClick(byId("close"), () => choose({ card: null }));
addEventListener("keydown", onKey);
new ResizeObserver(drawDetail).observe(stage);

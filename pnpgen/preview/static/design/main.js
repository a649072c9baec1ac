// The Design tab: which deck, card and side are shown, and drawing its parts.

import { openedCard } from "../cards/detail.js";
import { button, byId, make, onClick, once, pressed, refill } from "../shared/dom.js";
import { inBrief, problem, some } from "../shared/problems.js";
import { can, choice, choose, everyCard, news, on, originOf } from "../shared/state.js";
import { word } from "../shared/words.js";
import "./adding.js";
import { canvas, drawCanvas, stage } from "./canvas.js";
import { drawLayers } from "./layers.js";
import { drawProperties } from "./properties.js";
import { commit, design, designedCard, refresh, select, shownFace } from "./session.js";
import "./strain.js";

const MOST_PROBLEMS = 3;
const ZOOMS = [1, 1.5, 2, 3, 4];

let revision = null;

const deckOf = (card) => news.cards?.components.find((deck) => deck.cards.includes(card));
const sideNow = () => choice.design?.side ?? "front";

function show(card, side = sideNow()) {
  if (card)
    choose({ view: "design", card: null, design: { origin: originOf(card), deck: deckOf(card).id, side } });
}

function fillMenu(id, options, value) {
  refill(byId(id), options, () => options.map(([one, name]) => new Option(name, one)));
  byId(id).value = value;
}

function drawChoices() {
  const card = designedCard();
  if (!card) return;
  const decks = news.cards.components.filter((deck) => deck.cards.length);
  fillMenu(
    "design-deck",
    decks.map(({ id, title }) => [id, title]),
    deckOf(card).id,
  );
  fillMenu(
    "design-card",
    deckOf(card).cards.map(({ key, title }) => [key, title]),
    card.key,
  );
  refill(byId("design-sides"), sideNow(), () =>
    ["front", "back"].map((side) =>
      pressed(
        button("button", () => show(designedCard(), side), word(side === "front" ? "front" : "back")),
        side === sideNow(),
      ),
    ),
  );
}

/** Returns what stands in the face's place, if it cannot be shown. */
function absence() {
  if (design.refusal) return make("div.nothing", problem(design.refusal));
  if (!design.face || design.face.layers) return null;
  const add = once(() => commit({ do: "blank" }));
  const offer = design.face.takesBack && button("button.action.primary", add, word("addBack"));
  return make("div.nothing", word("noBack"), offer);
}

function drawFace() {
  drawCanvas(absence());
  const { problems = [], weakTexts = [] } = (!design.refusal && shownFace()) || {};
  refill(byId("design-problems"), [problems, weakTexts], () => [
    some(problems, MOST_PROBLEMS, (found) => inBrief([found])),
    weakTexts.length > 0 &&
      make(
        "div.problem.note",
        make("p.summary", make("strong", word("weakContrast"))),
        make("p.message", word("weakContrastOf", { texts: weakTexts.join(word("comma")) })),
      ),
  ]);
}

function draw() {
  const { sharedWith = [], sharesSides, sharesRulebook, side } = design.face ?? {};
  const otherSide = sharesSides && word(side === "front" ? "decksBack" : "decksFront");
  const decks = [otherSide, ...sharedWith, sharesRulebook && word("rulebookPages")].filter(Boolean);
  byId("design").classList.toggle("empty", Boolean(design.refusal) || !design.face?.layers);
  byId("design-shared").textContent = decks.length
    ? word("sharedLayout", { decks: decks.join(word("comma")) })
    : "";
  drawFace();
  drawLayers();
  drawProperties();
}

function zoom(by) {
  canvas.zoom = ZOOMS[ZOOMS.indexOf(canvas.zoom) + by] ?? canvas.zoom;
  drawFace();
  stage.querySelector(".selected")?.scrollIntoView({ block: "center", inline: "center" });
}

function onNews() {
  for (const id of ["design-tab", "detail-design"]) byId(id).hidden = !can("design");
  if (choice.view !== "design") return;
  if (news.session.secret && !can("design")) choose({ view: "cards" });
  drawChoices();
  if (revision !== news.revision) refresh();
  revision = news.revision;
}

byId("design-deck").addEventListener("change", ({ target }) => {
  show(news.cards.components.find(({ id }) => id === target.value).cards[0]);
});
const showKey = (key) => show(everyCard().find((card) => card.key === key));
byId("design-card").addEventListener("change", ({ target }) => showKey(target.value));
onClick(byId("detail-design"), () => show(openedCard().card, "front"));
onClick(byId("design-smaller"), () => zoom(-1));
onClick(byId("design-larger"), () => zoom(1));
stage.addEventListener("pointerdown", ({ target }) => target === stage && select([]));
new ResizeObserver(drawFace).observe(stage);
on("design", draw);
on("design-draft", drawFace);
on("design-open", showKey);
on("news", onNews);
on("choice", (changes) => {
  if (choice.view !== "design") return;
  if ("bleed" in changes) drawFace();
  if (!("design" in changes || "view" in changes)) return;
  drawChoices();
  refresh();
});

// The face that is being designed, what is selected on it, and the drafts and edits that the server is asked for.

import { change } from "../shared/edits.js";
import { ask, oneAtATime } from "../shared/server.js";
import { can, choice, emit, everyCard, news, originOf } from "../shared/state.js";

const KEEPS_PATHS = ["set", "place", "follow", "plain", "rename"];

export const design = {
  face: null, // as its files have it
  refusal: null, // why it cannot be shown
  draft: null, // its picture, boxes and problems under an edit that is not written yet
  drafted: null, // that edit, as the server is asked for it
  held: null, // the box that the selected element is being given, ahead of any answer
  heldTurn: null, // likewise its angle
  selected: [], // an element's path; the face itself has none
  turn: 0, // which of the times that it is drawn
  // Replaced whenever paths may have come to name other elements. An edit that was begun before that still
  // carries the old version, and the server refuses it.
  paths: { version: "", number: 0 },
};

let writing = Promise.resolve();
let writes = 0;
let wanted = null;

export const samePath = (a, b) => a.length === b.length && isWithin(a, b);
export const isWithin = (path, outer) => outer.every((index, depth) => path[depth] === index);
export const layerAt = (path) => design.face?.layers?.find((layer) => samePath(layer.path, path));
export const childrenOf = (path) =>
  design.face.layers.filter((layer) => samePath(layer.path.slice(0, -1), path));
export const inFlow = (path) => ["row", "column"].includes(layerAt(path.slice(0, -1))?.kind);
export const shownFace = () => design.draft ?? design.face;
export const isWriting = () => writes > 0;
export const written = () => writing;

/** Returns the selected element's box, as the server last gave it or as it is being changed. */
export function selectedBox() {
  const turns = shownFace()?.boxes?.filter(({ path }) => samePath(path, design.selected)) ?? [];
  const found = turns[design.turn] ?? turns[0];
  return found && { ...found, box: design.held ?? found.box, rotate: design.heldTurn ?? found.rotate };
}

/** Returns the card that is chosen, or failing that the first of its deck or of the game. */
export function designedCard() {
  const { origin, deck } = choice.design ?? {};
  const cards = everyCard();
  const ofDeck = news.cards?.components.find(({ id }) => id === deck)?.cards[0];
  return cards.find((card) => originOf(card) === origin) ?? ofDeck ?? cards[0];
}

const chosenFace = () => ({
  key: designedCard()?.key,
  side: choice.design?.side ?? "front",
  lang: news.lang,
});

/** Returns what an edit that begins now is made against. */
export const basis = () => ({
  face: { key: design.face.key, side: design.face.side, lang: news.lang },
  paths: design.paths,
});

const request = (edit, { face, paths }) => ({ ...face, version: paths.version, edit });

export function select(path, turn = 0) {
  if (samePath(path, design.selected) && turn === design.turn) return;
  emit("design-leaving");
  Object.assign(design, { selected: path, turn, held: null, heldTurn: null });
  emit("design");
}

function take(face, keepsPaths) {
  const old = design.face;
  const isSameLayout = old?.layout === face.layout;
  if (old?.key !== face.key) design.turn = 0;
  if (keepsPaths) {
    design.paths.version = face.version;
  } else if (face.version !== design.paths.version || !isSameLayout) {
    const id = isSameLayout && layerAt(design.selected)?.id;
    design.paths = { version: face.version, number: design.paths.number + 1 };
    design.selected = face.layers?.find((layer) => id && layer.id === id)?.path ?? [];
  }
  Object.assign(design, { face, refusal: null });
}

export const refresh = oneAtATime(async () => {
  await writing;
  const asked = chosenFace();
  if (choice.view !== "design" || !can("design") || !asked.key) return;
  const before = writing;
  const answer = await ask("design", asked);
  if (before !== writing) return void refresh();
  if (answer.refusal) design.refusal = answer.refusal;
  else take(answer, false);
  emit("design");
  emit("design-measure");
});

const fetchDraft = oneAtATime(async () => {
  await writing;
  if (!wanted) return;
  const [asked, before] = [wanted, writing];
  const drafted = request(asked.edit, asked.against);
  const answer = await ask("design-draft", drafted);
  if (!wanted || before !== writing || answer.refusal) return;
  Object.assign(design, { draft: answer, drafted });
  emit("design-draft");
  if (wanted === asked) emit("design-measure");
});

/** Show the face as an edit would leave it. Nothing is written. */
export function preview(edit, against = basis()) {
  wanted = { edit, against };
  fetchDraft();
}

export function dropDraft() {
  wanted = null;
  Object.assign(design, { draft: null, drafted: null, held: null, heldTurn: null });
  emit("design-draft");
  emit("design-measure");
}

/** Write an edit, after those before it. Edits that follow each other with the same `run` are undone together. */
export function commit(edit, against = basis(), run = "") {
  emit("design-writing");
  const { held, selected } = design;
  wanted = null;
  writes += 1;
  writing = writing.then(async () => {
    const answer = await change("design-edit", { ...request(edit, against), run });
    const isStillSelected = design.selected === selected;
    writes -= 1;
    if (!answer.refusal) {
      const keepsPaths = KEEPS_PATHS.includes(edit.do) && against.paths === design.paths;
      take(answer, keepsPaths);
      if (!keepsPaths && isStillSelected) Object.assign(design, { selected: answer.selected, turn: 0 });
    }
    if (design.held === held) design.held = null;
    Object.assign(design, { draft: null, drafted: null, heldTurn: null });
    emit("design");
    emit("design-measure");
    if (answer.refusal) refresh();
  });
  return writing;
}

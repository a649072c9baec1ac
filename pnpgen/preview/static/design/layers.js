// The list of a layout's elements, nested, with those that this card does not show.

import { all, byId, isComposing, make } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { canvas, drawOverlay, stage } from "./canvas.js";
import { commandFor, reorder } from "./commands.js";
import { isContainer } from "./hits.js";
import { kindName, layerName, symbol } from "./names.js";
import { basis, commit, design, isWithin, layerAt, samePath, select } from "./session.js";

const list = byId("design-layers");
const opened = new Set();
let drawnFrom = "";
let dragged = null;

const keyOf = (layer) => `${design.face.layout} ${layer.id ?? layer.path}`;
const isOpen = (path) => opened.has(keyOf(layerAt(path)));
const pathOf = (item) => JSON.parse(item.dataset.path);

function toggle(layer) {
  if (!opened.delete(keyOf(layer))) opened.add(keyOf(layer));
  else if (isWithin(design.selected, layer.path)) select(layer.path);
  drawLayers();
}

function item(path, ...content) {
  const element = make("div.layer", content);
  const isSelected = samePath(path, design.selected);
  Object.assign(element, { role: "treeitem", tabIndex: isSelected ? 0 : -1, ariaSelected: isSelected });
  element.ariaLevel = Math.max(path.length, 1);
  element.dataset.path = JSON.stringify(path);
  element.style.setProperty("--depth", Math.max(path.length - 1, 0));
  return element;
}

function layerItem(layer) {
  const turns = design.face.boxes.filter((one) => one.isDrawn && samePath(one.path, layer.path)).length;
  const element = item(
    layer.path,
    make("span.twisty", isContainer(layer) && symbol("open")),
    symbol(layer.kind),
    make("span.name", layerName(layer)),
    turns > 1 && make("span.tag", `×${turns}`),
  );
  element.classList.toggle("absent", !turns);
  element.title = turns ? kindName(layer.kind) : word("notOnCard");
  element.draggable = true;
  if (isContainer(layer)) element.ariaExpanded = isOpen(layer.path);
  return element;
}

export function drawLayers() {
  const { face, selected } = design;
  const layers = face?.layers ?? [];
  for (let depth = 1; depth < selected.length; depth++) opened.add(keyOf(layerAt(selected.slice(0, depth))));
  const data = JSON.stringify([
    face?.version,
    face?.boxes?.map(({ path, isDrawn }) => [path, isDrawn]),
    selected,
    [...opened],
  ]);
  if (data === drawnFrom) return;
  drawnFrom = data;
  const hadFocus = list.contains(document.activeElement);
  const listed = layers.filter(({ path }) => path.slice(1).every((_, up) => isOpen(path.slice(0, up + 1))));
  const whole = item([], make("span.twisty"), symbol("face"), make("span.name", word("wholeFace")));
  list.replaceChildren(...(face?.layers ? [whole, ...listed.map(layerItem)] : []));
  const current = list.querySelector("[aria-selected=true]");
  current?.scrollIntoView({ block: "nearest" });
  if (hadFocus) current?.focus();
}

function onKey(event) {
  if (isComposing(event)) return;
  const items = all(".layer", list);
  const index = items.indexOf(event.target);
  const layer = layerAt(design.selected);
  const go = (to) => items[to] && select(pathOf(items[to]));
  const holds = layer && isContainer(layer);
  const actions = {
    ArrowDown: () => (event.altKey ? reorder(1) : go(index + 1)),
    ArrowUp: () => (event.altKey ? reorder(-1) : go(index - 1)),
    ArrowRight: () => holds && (isOpen(layer.path) ? go(index + 1) : toggle(layer)),
    ArrowLeft: () => (holds && isOpen(layer.path) ? toggle(layer) : select(design.selected.slice(0, -1))),
    Home: () => go(0),
    End: () => go(items.length - 1),
    Enter: () => stage.focus(),
  };
  const act = actions[event.key] ?? commandFor(event);
  if (!act) return;
  event.preventDefault();
  act();
}

function onClick({ target }) {
  const element = target.closest(".layer");
  const layer = element && layerAt(pathOf(element));
  if (layer && isContainer(layer) && target.closest(".twisty")) toggle(layer);
  else if (element) select(pathOf(element));
}

function hover(path) {
  canvas.hover = path;
  drawOverlay();
}

/** Returns the item under a dragged one, if it is another in the same container. */
function dropTarget({ target }) {
  const element = target.closest(".layer");
  const path = element && dragged && pathOf(element);
  const isBeside = path?.length && samePath(path.slice(0, -1), dragged.path.slice(0, -1));
  return isBeside && !samePath(path, dragged.path) ? element : null;
}

function markDrop(element) {
  for (const one of all("[data-drop]", list)) delete one.dataset.drop;
  if (element) element.dataset.drop = pathOf(element).at(-1) > dragged.path.at(-1) ? "after" : "before";
}

function onDragOver(event) {
  markDrop(dropTarget(event));
  if (dropTarget(event)) event.preventDefault();
}

list.addEventListener("keydown", onKey);
list.addEventListener("click", onClick);
list.addEventListener("pointerover", ({ target }) => {
  hover(target.closest(".layer") && pathOf(target.closest(".layer")));
});
list.addEventListener("pointerleave", () => hover(null));
list.addEventListener("dragstart", ({ target }) => {
  dragged = { path: pathOf(target), against: basis() };
});
for (const name of ["dragenter", "dragover"]) list.addEventListener(name, onDragOver);
list.addEventListener("drop", (event) => {
  const element = dropTarget(event);
  if (element) commit({ do: "move", path: dragged.path, index: pathOf(element).at(-1) }, dragged.against);
});
list.addEventListener("dragend", () => {
  markDrop(null);
  dragged = null;
});

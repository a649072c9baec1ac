// What can be done to the selected element, by key or by button.

import { isComposing, isTyping } from "../shared/dom.js";
import { change, redo, undo } from "../shared/edits.js";
import { on } from "../shared/state.js";
import { toast } from "../shared/toast.js";
import { word } from "../shared/words.js";
import { drawOverlay, stage } from "./canvas.js";
import { cancelDrag } from "./dragging.js";
import { MM, moved } from "./geometry.js";
import { layerName } from "./names.js";
import {
  basis,
  childrenOf,
  commit,
  design,
  inFlow,
  isWriting,
  layerAt,
  preview,
  select,
  selectedBox,
  written,
} from "./session.js";

const PAUSE = 350; // milliseconds after the last nudge at which it is written
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let unwritten = null;
let timer;
let run = "";

function writeNudge() {
  if (!unwritten) return;
  const { edit, against } = unwritten;
  unwritten = null;
  clearTimeout(timer);
  commit(edit, against, run);
}

function nudge(direction, millimetres) {
  const placed = selectedBox();
  if (!placed) return;
  run ||= crypto.randomUUID();
  const delta = direction.map((sign) => sign * millimetres * MM);
  design.held = moved(placed, delta);
  const edit = { do: "place", path: placed.path, turn: placed.turn, box: design.held };
  unwritten = { edit, against: unwritten?.against ?? basis() };
  preview(edit, unwritten.against);
  drawOverlay();
  clearTimeout(timer);
  timer = setTimeout(writeNudge, PAUSE);
}

/** Returns the place that is one step earlier or later among the element's neighbours, if there is one. */
export function stepFrom(path, by) {
  const index = path.at(-1) + by;
  return index >= 0 && index < childrenOf(path.slice(0, -1)).length ? index : null;
}

/** Make an edit that changes the paths, to whatever is selected once the edits before it are written. */
async function rearrange(editOf) {
  writeNudge();
  while (isWriting()) await written();
  const layer = layerAt(design.selected);
  const edit = layer && editOf(layer);
  if (edit) await commit({ path: layer.path, ...edit });
}

export const reorder = (by) =>
  rearrange(({ path }) => stepFrom(path, by) !== null && { do: "move", index: stepFrom(path, by) });
export const duplicate = () => rearrange(() => ({ do: "duplicate" }));
export const free = () => rearrange(() => ({ do: "free" }));

export async function remove() {
  const layer = layerAt(design.selected);
  const { version } = design.face;
  await rearrange(() => ({ do: "remove" }));
  if (layer && version !== design.face.version) {
    toast(word("stepRemove", { title: layerName(layer) }), word("undo"), undo);
  }
}

/** Select the next element beside this one, or the first or last of the face. */
function selectNext(by) {
  const { selected } = design;
  const layers = childrenOf(selected.slice(0, -1));
  const next = layers.at(selected.length ? (selected.at(-1) + by) % layers.length : Math.min(by, 0));
  if (next) select(next.path);
}

/** Returns what a key does on the face or in the list of layers, if anything. */
export function commandFor(event) {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "Delete" || event.key === "Backspace") return event.repeat ? null : remove;
  if (command && event.key.toLowerCase() === "d") return duplicate;
  if (event.key === "[" || event.key === "]") return () => reorder(event.key === "]" ? 1 : -1);
  if (event.key === "Escape") return () => cancelDrag() || select(design.selected.slice(0, -1));
  return null;
}

function onStageKey(event) {
  if (isComposing(event) || event.target !== stage || !design.face?.layers) return;
  const { selected } = design;
  const direction = ARROWS[event.key];
  let act = commandFor(event);
  if (direction && !selected.length) act = () => selectNext(direction[0] + direction[1]);
  else if (direction && inFlow(selected)) act = () => reorder(direction[0] + direction[1]);
  else if (direction) act = () => nudge(direction, event.shiftKey ? 5 : event.altKey ? 0.1 : 0.5);
  else if (event.key === "Enter") act = () => select(childrenOf(selected)[0]?.path ?? selected);
  else if (event.key === "PageDown" || event.key === "PageUp") {
    act = () => selectNext(event.key === "PageDown" ? 1 : -1);
  }
  if (!act) return;
  event.preventDefault();
  act();
}

/** Undo waits for an edit that is on its way, and works in a control too, once that has nothing unwritten. */
async function onUndoKey(event) {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  const isInControl = event.target.matches("#design :is(input, textarea, select):not(.unwritten)");
  if (!isUndo || !(isInControl || (!isTyping(event) && (unwritten || isWriting())))) return;
  event.preventDefault();
  event.stopPropagation();
  const wasWriting = unwritten || isWriting();
  writeNudge();
  await written();
  if (event.shiftKey) redo();
  else if (wasWriting) change("undo", {});
  else undo();
}

function endRun() {
  writeNudge();
  run = "";
}

stage.addEventListener("keydown", onStageKey);
stage.addEventListener("pointerdown", endRun, { capture: true });
stage.addEventListener("blur", endRun);
addEventListener("keydown", onUndoKey, { capture: true });
on("design-leaving", endRun);
on("design-writing", writeNudge);

// Selecting, moving and resizing with the pointer.

import { on } from "../shared/state.js";
import { canvas, drawOverlay, pointOf, stage } from "./canvas.js";
import { boundsOf, depthIn, linesOf, moved, resized, turned } from "./geometry.js";
import { boxesAt, pressedAmong } from "./hits.js";
import {
  basis,
  commit,
  design,
  dropDraft,
  inFlow,
  isWithin,
  layerAt,
  preview,
  samePath,
  select,
  selectedBox,
  shownFace,
} from "./session.js";

const REACH = 5; // pixels within which an edge snaps, or a thin element is hit
const LEAST_DRAG = 3;

let drag = null;
let pressedOn = null; // the selection that the pointer made, rather than the list of layers

/** Returns the lines to snap to on each axis: the face's, the safe zone's and the neighbours'. */
function snapLines({ path, room }) {
  const { shape, boxes } = shownFace();
  const { safe } = design.face;
  const isNeighbour = (other) =>
    other.isDrawn && isWithin(path, other.path.slice(0, -1)) && !isWithin(other.path, path);
  const all = [
    [0, 0, shape.width, shape.height],
    [safe, safe, shape.width - 2 * safe, shape.height - 2 * safe],
    room,
    ...boxes.filter(isNeighbour).map(boundsOf),
  ];
  return [0, 1].map((axis) => all.flatMap((box) => linesOf(box, axis)));
}

function onPress(event) {
  if (event.button || !design.face?.boxes || !event.target.closest(".board")) return;
  const point = pointOf(event);
  const handle = event.target.dataset.handle?.split(",").map(Number);
  const under = boxesAt(point, REACH / canvas.scale);
  const before = selectedBox();
  // One that was chosen in the list can be dragged even where others cover it.
  const staysHeld =
    before && (pressedOn !== design.selected || !before.isDrawn) && depthIn(before, point) >= 0;
  const pressed = event.ctrlKey || event.metaKey ? under.at(-1) : pressedAmong(under);
  if (!handle && !staysHeld) {
    select(pressed?.path ?? [], pressed?.turn);
    pressedOn = design.selected;
  }
  const placed = selectedBox();
  const isAgain = before && pressed && samePath(pressed.path, before.path);
  const clicked = isAgain ? (under[under.indexOf(pressed) + 1] ?? pressed) : pressed;
  drag = { point, handle, placed, clicked, against: basis(), edit: null, hasMoved: false };
  stage.setPointerCapture(event.pointerId);
}

/** In a row or column, a drag chooses a new place among the others. */
function reordering({ path }, point) {
  const parent = path.slice(0, -1);
  const axis = layerAt(parent).kind === "row" ? 0 : 1;
  const others = design.face.boxes.filter((one) => samePath(one.path.slice(0, -1), parent));
  const distance = (one) => Math.abs(linesOf(boundsOf(one), axis)[1] - point[axis]);
  const [nearest] = others.sort((a, b) => depthIn(b, point) - depthIn(a, point) || distance(a) - distance(b));
  const index = nearest.path.at(-1);
  if (index === path.at(-1)) return [null, null];
  const box = [...nearest.box];
  box[axis] += index > path.at(-1) ? box[axis + 2] : 0;
  box[axis + 2] = 0;
  return [
    { do: "move", path, index },
    { ...nearest, box, rotate: 0 },
  ];
}

function onDrag(event) {
  const { placed, handle, against } = drag;
  const point = pointOf(event);
  const delta = point.map((at, axis) => at - drag.point[axis]);
  drag.hasMoved ||= Math.hypot(...delta) * canvas.scale >= LEAST_DRAG;
  if (!drag.hasMoved || !placed || layerAt(placed.path)?.isLocked) return;
  canvas.hover = null;
  if (handle && !handle.some(Boolean)) {
    design.heldTurn = turned(placed, point, event.altKey ? 1 : 15);
    drag.edit = { do: "set", path: placed.path, values: [[["rotate"], `${design.heldTurn}`]] };
    preview(drag.edit, against);
  } else if (!handle && inFlow(placed.path)) {
    [drag.edit, canvas.insertion] = reordering(placed, point);
  } else {
    canvas.lines ??= snapLines(placed);
    const snap = event.altKey ? null : { lines: canvas.lines, reach: REACH / canvas.scale };
    if (event.shiftKey && !handle) delta[Math.abs(delta[0]) < Math.abs(delta[1]) ? 0 : 1] = 0;
    const keepsShape = event.shiftKey !== ["icon", "qr"].includes(layerAt(placed.path)?.kind);
    const box = handle ? resized(placed, handle, delta, snap, keepsShape) : moved(placed, delta, snap);
    if (`${box}` === `${design.held}`) return;
    design.held = box;
    drag.edit = { do: "place", path: placed.path, turn: placed.turn, box };
    preview(drag.edit, against);
  }
  drawOverlay();
}

function onHover(event) {
  const isOnBoard = design.face?.boxes && event.target.closest(".board");
  const path = isOnBoard ? pressedAmong(boxesAt(pointOf(event), REACH / canvas.scale))?.path : null;
  if (`${path}` === `${canvas.hover}`) return;
  canvas.hover = path;
  drawOverlay();
}

function endDrag() {
  const ended = drag;
  drag = null;
  Object.assign(canvas, { lines: null, insertion: null });
  drawOverlay();
  return ended;
}

function onRelease() {
  if (!drag) return;
  const { edit, against, hasMoved, handle, clicked } = endDrag();
  if (edit) {
    commit(edit, against);
  } else if (!hasMoved && !handle) {
    select(clicked?.path ?? [], clicked?.turn);
    pressedOn = design.selected;
  }
}

/** Give up a drag, and return whether there was one. */
export function cancelDrag() {
  if (!drag) return false;
  endDrag();
  dropDraft();
  return true;
}

stage.addEventListener("pointerdown", onPress);
stage.addEventListener("pointermove", (event) => (drag ? onDrag(event) : onHover(event)));
stage.addEventListener("pointerup", onRelease);
stage.addEventListener("pointercancel", cancelDrag);
stage.addEventListener("pointerleave", () => {
  canvas.hover = null;
  drawOverlay();
});
on("choice", (changes) => ("design" in changes || "view" in changes) && cancelDrag());

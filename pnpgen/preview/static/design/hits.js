// Which element a click on the face means.

import { depthIn } from "./geometry.js";
import { design, isWithin, layerAt, samePath, shownFace } from "./session.js";

const CONTAINERS = ["group", "row", "column", "grid"];

export const isContainer = (layer) => CONTAINERS.includes(layer.kind);

/** Returns the boxes under a point, from the outermost down to the one on top. `reach` widens thin ones. */
export function boxesAt(point, reach) {
  const isThin = ({ box }) => Math.min(box[2], box[3]) < 2 * reach;
  const isClipped = ({ clip }) => clip && depthIn({ box: clip, rotate: 0 }, point) < 0;
  const under = shownFace().boxes.filter(
    (placed) =>
      placed.isDrawn &&
      layerAt(placed.path) &&
      !isClipped(placed) &&
      depthIn(placed, point) >= (isThin(placed) ? -reach : 0),
  );
  // A click passes through a bare container, and through the inside of a shape that has only an outline.
  const isSolid = (placed) => {
    const layer = layerAt(placed.path);
    if (placed.isFilled) return true;
    return layer.kind === "shape" ? depthIn(placed, point) < reach : !isContainer(layer);
  };
  const top = under.findLast(isSolid) ?? under.at(-1);
  if (!top) return [];
  const before = shownFace().boxes.slice(0, shownFace().boxes.indexOf(top) + 1);
  return top.path.map((_, depth) =>
    before.findLast(({ path }) => samePath(path, top.path.slice(0, depth + 1))),
  );
}

/** Returns the box that a press takes hold of: the selected one, or the one at the same depth as that. */
export function pressedAmong(boxes) {
  const beside = boxes.findLast(({ path }) => isWithin(design.selected, path.slice(0, -1)));
  const selected = boxes.find(({ path }) => samePath(path, design.selected));
  return selected ?? beside;
}

// What the page calls an element, and the small drawings on its buttons.

import { drawing } from "../shared/dom.js";
import { word } from "../shared/words.js";

const DRAWINGS = {
  text: "M3 4.5V3h10v1.5M8 3v10m-2 0h4",
  image: "M2.5 3h11v10h-11zm0 8 3.5-3.5 3 3 1.5-1.5 3 3M10.5 6h.01",
  icon: "m8 2 1.8 3.9 4.2.5-3.1 2.9.8 4.2L8 11.4l-3.7 2.1.8-4.2L2 6.4l4.2-.5z",
  shape: "M2.5 2.5h7v7h-7zM12 6.8a3.7 3.7 0 1 1-5.2 5.2",
  qr: "M2.5 2.5h4v4h-4zm7 0h4v4h-4zm-7 7h4v4h-4zm7 0h1.5v2h2.5v2M9.5 13.5h.01M13.5 9.5h.01",
  group: "M2.5 5V2.5H5m6 0h2.5V5m0 6v2.5H11m-6 0H2.5V11",
  row: "M2.5 3h4v10h-4zm7 0h4v10h-4z",
  column: "M3 2.5h10v4H3zm0 7h10v4H3z",
  grid: "M2.5 2.5h11v11h-11zM8 2.5v11M2.5 8h11",
  use: "m8 2 6 6-6 6-6-6z",
  face: "M4 2h8v12H4z",
  open: "m6 4 4 4-4 4",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  backward: "M8 1.5V9M5.5 6.5 8 9l2.5-2.5M2 11l6 3 6-3",
  forward: "M8 9.5V2M5.5 4.5 8 2l2.5 2.5M2 11l6 3 6-3",
  duplicate: "M5.5 5.5h8v8h-8zm-3 5v-8h8",
  remove: "M2.5 4.5h11M6 4.5v-2h4v2m-6 0 .5 9h7l.5-9",
  reset: "M3 3v3.5h3.5M3.3 6.3A5 5 0 1 1 3.5 10",
  left: "M2.5 4h11m-11 4h7m-7 4h9",
  center: "M2.5 4h11m-9 4h7m-8 4h9",
  right: "M2.5 4h11m-7 4h7m-9 4h9",
  justify: "M2.5 4h11m-11 4h11m-11 4h11",
  top: "M2.5 2.5h11M8 13V5.5m-2.5 2.5L8 5.5 10.5 8",
  middle: "M2.5 8h11M8 2v3.5M8 14v-3.5",
  bottom: "M2.5 13.5h11M8 3v7.5M5.5 8 8 10.5 10.5 8",
};

export const symbol = (name) =>
  drawing("svg", { class: "symbol", viewBox: "0 0 16 16" }, drawing("path", { d: DRAWINGS[name] }));

export const plainName = (id) => id.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

export const kindName = (kind) =>
  ({
    text: word("kindText"),
    image: word("kindImage"),
    icon: word("kindIcon"),
    shape: word("kindShape"),
    qr: word("kindQr"),
    group: word("kindGroup"),
    row: word("kindRow"),
    column: word("kindColumn"),
    grid: word("kindGrid"),
    use: word("kindUse"),
  })[kind];

export const shapeNames = () => ({
  rect: word("shapeRect"),
  ellipse: word("shapeEllipse"),
  line: word("shapeLine"),
  hexagon: word("shapeHexagon"),
  star: word("shapeStar"),
  outline: word("shapeOutline"),
});

/** Returns an element's id in plain words, or failing that what it shows. */
export function layerName({ id, kind, written }) {
  const content = typeof written[kind] === "string" ? written[kind] : "";
  if (id) return plainName(id);
  if (kind === "shape") return shapeNames()[content] ?? kindName(kind);
  const words = content.replace(/\{\{\s*([\p{L}\p{N}_.]*).*?\}\}/gu, "$1").trim();
  return words ? plainName(words) : kindName(kind);
}

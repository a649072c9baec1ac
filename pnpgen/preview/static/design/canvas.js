// The face, large, with the boxes of its elements drawn over its picture.

import { byId, drawing, fill, make } from "../shared/dom.js";
import { loadPictures, Picture } from "../shared/pictures.js";
import { choice } from "../shared/state.js";
import { word } from "../shared/words.js";
import { isExpression } from "./controls.js";
import { boundsOf, linesOf, MM, matrixOf } from "./geometry.js";
import { design, designedCard, inFlow, layerAt, samePath, selectedBox, shownFace } from "./session.js";

const MARGIN = 36;
const LARGEST_POINT = 12;
const HANDLE = 8; // pixels
const HANDLES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])).filter(([x, y]) => x || y);
const CURSORS = ["ew", "nwse", "ns", "nesw"];

export const stage = byId("design-stage");
const picture = new Picture(stage);
const overlay = drawing("svg", { class: "overlay", "aria-hidden": true });
const board = make("div.board", picture.element, overlay);

/** `scale` is in pixels to the point. The rest is what the pointer adds to the overlay. */
export const canvas = { scale: 1, zoom: 1, hover: null, lines: null, insertion: null };

export function pointOf({ clientX, clientY }) {
  const { left, top } = overlay.getBoundingClientRect();
  return [(clientX - left) / canvas.scale, (clientY - top) / canvas.scale];
}

function outline(placed, kind) {
  const [x, y, width, height] = placed.box;
  const transform = matrixOf(placed);
  return drawing("path", { class: kind, d: `M${x} ${y}h${width}v${height}h${-width}z`, transform });
}

function handles(placed) {
  const [x, y, width, height] = placed.box;
  const side = HANDLE / canvas.scale;
  const matrix = matrixOf(placed);
  const isLevel = !height && layerAt(placed.path).written.shape === "line";
  const fits = ([across, down]) =>
    isLevel ? !down : (across || width > 3 * side) && (down || height > 3 * side);
  return HANDLES.filter(fits).map(([across, down]) => {
    const eighths = Math.round(((Math.atan2(down, across) + Math.atan2(matrix.b, matrix.a)) * 4) / Math.PI);
    return drawing("rect", {
      class: `handle ${CURSORS[(eighths + 8) % 4]}`,
      "data-handle": [across, down],
      x: x + ((across + 1) * width - side) / 2,
      y: y + ((down + 1) * height - side) / 2,
      width: side,
      height: side,
      transform: matrix,
    });
  });
}

/** The handle above an element, which turns it. */
function turningHandle(placed) {
  const [x, y, width] = placed.box;
  const place = { cx: x + width / 2, cy: y - 18 / canvas.scale, r: HANDLE / 2 / canvas.scale };
  return drawing("circle", {
    class: "handle turn",
    "data-handle": "0,0",
    ...place,
    transform: matrixOf(placed),
  });
}

/** Draw each line that the selected element lies on. */
function guides(placed, { width, height }) {
  const bounds = boundsOf(placed);
  const past = 14 / canvas.scale;
  return canvas.lines.flatMap((lines, axis) =>
    linesOf(bounds, axis)
      .filter((edge) => lines.some((line) => Math.abs(line - edge) < 0.01))
      .map((at) => {
        const d = axis ? `M${-past} ${at}H${width + past}` : `M${at} ${-past}V${height + past}`;
        return drawing("path", { class: "guide", d });
      }),
  );
}

function readout(placed) {
  const [x, y, width, height] = boundsOf(placed);
  const [left, top, wide, high] = placed.box.map((length) => Number((length / MM).toFixed(1)));
  const transform = `translate(${x + width / 2} ${y + height}) scale(${1 / canvas.scale})`;
  const size = `${wide} × ${high} mm`;
  const text = inFlow(placed.path) ? size : `${left}, ${top} · ${size}`;
  const across = 6.2 * text.length + 10;
  const plate = drawing("rect", { x: -across / 2, y: 9, width: across, height: 20, rx: 5 });
  return drawing("g", { class: "readout", transform }, plate, drawing("text", { y: 23 }, text));
}

export function drawOverlay() {
  const face = shownFace();
  if (!face?.boxes) return;
  const placed = selectedBox();
  const parts = [];
  if (canvas.lines) parts.push(drawing("path", { class: "safe-zone", d: face.shape.safe }));
  if (canvas.hover) {
    parts.push(
      ...face.boxes.filter(({ path }) => samePath(path, canvas.hover)).map((one) => outline(one, "hover")),
    );
  }
  if (placed) {
    const isRelated = ({ path, turn }) =>
      samePath(path, placed.path.slice(0, -1)) || (samePath(path, placed.path) && turn !== placed.turn);
    parts.push(...face.boxes.filter(isRelated).map((one) => outline(one, "related")));
    if (canvas.lines) parts.push(...guides(placed, face.shape));
    parts.push(outline(placed, placed.isDrawn ? "selected" : "selected blank"));
    const layer = layerAt(placed.path);
    if (layer && !layer.isLocked) {
      parts.push(...handles(placed));
      if (!isExpression(layer.written.rotate) && !inFlow(layer.path)) parts.push(turningHandle(placed));
    }
    if (design.held) parts.push(readout(placed));
  }
  if (canvas.insertion) parts.push(outline(canvas.insertion, "insertion"));
  overlay.replaceChildren(...parts);
}

export function drawCanvas(inItsPlace) {
  const face = shownFace();
  if (inItsPlace) {
    fill(stage, inItsPlace);
    return;
  }
  if (!face?.shape) return;
  const { width, height, bleed } = face.shape;
  const around = choice.bleed ? 2 * bleed : 0;
  const across = (stage.offsetWidth - 2 * MARGIN) / (width + around);
  const down = (stage.offsetHeight - 2 * MARGIN) / (height + around);
  canvas.scale = Math.max(Math.min(across, down, LARGEST_POINT), 0.2) * canvas.zoom;
  board.style.setProperty("--point", `${canvas.scale}px`);
  overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
  overlay.setAttribute("width", width * canvas.scale);
  overlay.setAttribute("height", height * canvas.scale);
  if (!board.isConnected) fill(stage, board);
  const side = word(design.face.side === "front" ? "front" : "back");
  picture.show(face.look, face.shape, `${designedCard()?.title}, ${side}`, true);
  loadPictures();
  drawOverlay();
}

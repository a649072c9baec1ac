// Dragging and zooming the open card's picture. A copy of the picture moves at once, over the true face.

import { openedCard } from "../cards/detail.js";
import { byId, make } from "../shared/dom.js";
import { change, whichCard } from "../shared/edits.js";
import { ask, oneAtATime } from "../shared/server.js";
import { choice, news, originOf } from "../shared/state.js";
import { word } from "../shared/words.js";

const MOST_ZOOM = 4;
const KEY_STEP = 0.04; // of the window
const KEY_ZOOM = 1.1;
const PAUSE = 450; // milliseconds after the last turn of the wheel or key, when the framing is saved
const LONGEST_WAIT = 3000; // milliseconds for which the copy waits for the true face

const stage = byId("detail-faces");
const copy = Object.assign(new Image(), { alt: "", draggable: false });
const area = Object.assign(make("div.art-window", copy), { tabIndex: 0, role: "application" });
Object.assign(area, { ariaLabel: word("artFrameTip"), title: word("artFrameTip") });
const slider = Object.assign(make("input"), { type: "range", min: 100, max: 100 * MOST_ZOOM, step: 5 });
slider.ariaLabel = word("artZoom");
const output = make("output");
export const zoomControl = Object.assign(make("label.art-zoom", slider, output), { hidden: true });

/** The server's description of the open card's picture, with the `card` and the framing as it is shown. */
let shown = {};
let unsaved = null; // the same, while its framing has yet to be written
let drag = null;
let pause;
let waiting;

export const hasPicture = () => Boolean(shown.hasPicture);

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const AXES = ["width", "height"];

/** Returns the share of the picture that the window shows along one axis, which is 1 if it shows all. */
const seen = (axis) => Math.min(shown.window[axis] / (shown.size[axis] * shown.zoom), 1);

/** Returns the point that is in the middle of the window, since the picture stops at its edges. */
const middle = () => AXES.map((axis, n) => clamp(shown.focus[n], seen(axis) / 2, 1 - seen(axis) / 2));

function draw() {
  zoomControl.hidden = !shown.window;
  // The front is the first face, unless the back alone is shown.
  const isTurned =
    byId("detail-sides").lastElementChild?.ariaPressed === "true" && !byId("detail-sides").hidden;
  const front = isTurned ? null : stage.querySelector(".picture");
  if (!(shown.window && front)) {
    area.remove();
    return;
  }
  if (area.parentElement !== front) front.append(area);
  for (const [name, value] of Object.entries(shown.window)) area.style.setProperty(`--art-${name}`, value);
  const point = middle();
  AXES.forEach((axis, n) => {
    const length = (shown.size[axis] * shown.zoom) / shown.window[axis];
    copy.style[axis] = `${100 * length}%`;
    copy.style[n ? "top" : "left"] = `${100 * (0.5 - point[n] * length)}%`;
  });
  if (shown.src && copy.src !== shown.src) copy.src = shown.src;
  copy.hidden = !shown.src;
  slider.value = 100 * shown.zoom;
  output.value = `${Math.round(100 * shown.zoom)}%`;
}

const load = oneAtATime(async () => {
  const { card } = openedCard();
  if (!card || unsaved) return;
  const answer = await ask("art-framing", { ...whichCard(card), lang: choice.lang ?? news.lang });
  if (unsaved || originOf(card) !== choice.card) return;
  shown = { ...answer, card, origin: choice.card, revision: shown.revision };
  draw();
});

/** Follow the open card, and every change to the files. */
export function drawFraming() {
  if (shown.origin !== choice.card) {
    save();
    shown = { origin: choice.card };
    drag = null;
    area.classList.remove("moving");
  }
  if (shown.revision !== news.revision) {
    shown.revision = news.revision;
    load();
  }
  draw();
}

function move(changes) {
  unsaved = Object.assign(shown, changes);
  clearTimeout(pause);
  clearTimeout(waiting);
  area.classList.add("moving");
  draw();
}

function settle() {
  if (!unsaved) area.classList.remove("moving");
}

const save = oneAtATime(async () => {
  const sent = unsaved;
  if (!sent) return;
  clearTimeout(pause);
  const { focus, zoom } = sent;
  const { step } = await change("art-frame", { ...whichCard(sent.card), focus, zoom: Math.max(zoom, 1) });
  if (drag || unsaved.focus !== focus || unsaved.zoom !== zoom) return;
  unsaved = null;
  waiting = setTimeout(settle, step ? LONGEST_WAIT : 0);
  load();
});

function saveSoon() {
  pause = setTimeout(save, PAUSE);
}

/** Move the picture by shares of the window, from where `start` was in its middle. */
function pan(start, by) {
  const moved = (axis, n) => clamp(start[n] - by[n] * seen(axis), seen(axis) / 2, 1 - seen(axis) / 2);
  move({ focus: AXES.map(moved) });
}

const zoomTo = (zoom) =>
  move({ zoom: clamp(Math.round(100 * zoom) / 100, 1, Math.max(MOST_ZOOM, shown.zoom)) });

area.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  drag = { x: event.clientX, y: event.clientY, start: middle() };
  area.setPointerCapture(event.pointerId);
});
area.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (drag) pan(drag.start, [(clientX - drag.x) / area.clientWidth, (clientY - drag.y) / area.clientHeight]);
});
area.addEventListener("lostpointercapture", () => {
  drag = null;
  save();
});
area.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoomTo(shown.zoom * 1.0015 ** -(event.deltaMode ? 30 * event.deltaY : event.deltaY));
    saveSoon();
  },
  { passive: false },
);
area.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const factor = { "+": KEY_ZOOM, "=": KEY_ZOOM, "-": 1 / KEY_ZOOM }[event.key];
  if (way) pan(middle(), [way[0] * KEY_STEP, way[1] * KEY_STEP]);
  else if (factor) zoomTo(shown.zoom * factor);
  else if (event.key === "0") move({ focus: [0.5, 0.5], zoom: 1 });
  else return;
  event.preventDefault();
  saveSoon();
});
slider.addEventListener("input", () => zoomTo(slider.value / 100));
slider.addEventListener("change", saveSoon);
// The true face has come when its picture has another look.
new MutationObserver(settle).observe(stage, { attributeFilter: ["data-look"], subtree: true });

// The panel of properties. A row is drawn again only if its data has changed and it is not being typed in.

import { all, arrange, byId, isAlike, make, restFocus } from "../shared/dom.js";
import { on } from "../shared/state.js";
import { word } from "../shared/words.js";
import { elementRows } from "./element-rows.js";
import { faceRows } from "./face-rows.js";
import { design, dropDraft, layerAt } from "./session.js";

const CONTROLS = "input, textarea, select, button";

const panel = byId("design-properties");
let drawn = new Map();
let drawnFor = "";
let selected = "";
let notice = null; // it shows text that was typed in a box which has gone, until the next selection or edit

function rowsNow() {
  if (!design.face?.layers || design.refusal) return [];
  const layer = layerAt(design.selected);
  return (layer ? elementRows(layer) : faceRows()).flat(Infinity).filter(Boolean);
}

/**
 * Returns a function that gives the focus to the control that is like the focused one, or to a box that has
 * taken a button's place. It never goes to another button, or to the face, where a key would write.
 */
function rememberFocus() {
  const focused = document.activeElement;
  const [name, old] = [...drawn].find(([, { element }]) => element.contains(focused)) ?? [];
  if (!old) return () => {};
  return () => {
    if (focused === document.activeElement) return;
    const element = drawn.get(name)?.element;
    const controls = element ? all(CONTROLS, element) : [];
    const box = focused.matches("button") ? controls.find(({ type }) => type === "text") : null;
    const heir = controls.find((one) => isAlike(one, focused)) ?? box;
    if (!heir) return restFocus(element ?? panel);
    heir.focus({ preventScroll: true });
    if (heir.type === "text") heir.select();
  };
}

/** Give up the edit of a box that is about to go, and keep its text in sight. */
function giveUp(box) {
  box.classList.remove("unwritten");
  const text = word("typedNotSaved", { label: box.ariaLabel, text: box.value });
  notice = Object.assign(make("p.remark.warning", text), { role: "alert" });
  dropDraft();
}

export function drawProperties() {
  const { face, paths, turn } = design;
  const subject = JSON.stringify([face?.key, face?.side, paths.number, design.selected, turn]);
  const restoreFocus = rememberFocus();
  const kept = subject === drawnFor ? drawn : new Map();
  drawnFor = subject;
  drawn = new Map(
    rowsNow().map(({ name, data, draw }) => {
      const text = JSON.stringify(data);
      const old = kept.get(name);
      const stays = old && (old.text === text || old.element.querySelector(".unwritten"));
      return [name, stays ? old : { text, element: draw() }];
    }),
  );
  const rows = [...drawn.values()].map(({ element }) => element);
  const typedIn = panel.querySelector(".unwritten");
  const isInterrupted = typedIn && !rows.some((element) => element.contains(typedIn));
  if (isInterrupted) giveUp(typedIn);
  arrange(panel, notice ? [notice, ...rows] : rows);
  if (selected !== `${design.selected}`) panel.scrollTop = 0;
  selected = `${design.selected}`;
  if (isInterrupted) restFocus(notice, false);
  else restoreFocus();
}

function dropNotice() {
  notice = null;
}

on("design-leaving", () => panel.querySelector(".unwritten")?.blur());
on("design-leaving", dropNotice);
on("design-writing", dropNotice);

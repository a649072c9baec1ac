// The panel of properties. A row is drawn again only if its data has changed and it is not being typed in.

import { all, arrange, byId } from "../dom.js";
import { on } from "../state.js";
import { stage } from "./canvas.js";
import { elementRows } from "./element-rows.js";
import { faceRows } from "./face-rows.js";
import { design, layerAt } from "./session.js";

const CONTROLS = "input, textarea, select, button";

const panel = byId("design-properties");
let drawn = new Map();
let drawnFor = "";
let selected = "";

function rowsNow() {
  if (!design.face?.layers || design.refusal) return [];
  const layer = layerAt(design.selected);
  return (layer ? elementRows(layer) : faceRows()).flat(Infinity).filter(Boolean);
}

/** Returns a function that gives the focus to the control that takes the focused one's place. */
function rememberFocus() {
  const focused = document.activeElement;
  const [name, old] = [...drawn].find(([, { element }]) => element.contains(focused)) ?? [];
  if (!old) return () => {};
  const index = all(CONTROLS, old.element).indexOf(focused);
  return () => {
    if (focused === document.activeElement) return;
    const controls = drawn.has(name) ? all(CONTROLS, drawn.get(name).element) : [];
    const heir =
      controls.find(({ ariaLabel }) => ariaLabel === focused.ariaLabel) ?? controls[index] ?? controls[0];
    (heir ?? stage).focus({ preventScroll: true });
    if (heir?.type === "text") heir.select();
  };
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
  arrange(
    panel,
    [...drawn.values()].map(({ element }) => element),
  );
  if (selected !== `${design.selected}`) panel.scrollTop = 0;
  selected = `${design.selected}`;
  restoreFocus();
}

on("design-leaving", () => panel.querySelector(".unwritten")?.blur());

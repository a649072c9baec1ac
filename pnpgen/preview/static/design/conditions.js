// What decides whether an element is drawn, and how many times.

import { make } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { menu } from "./controls.js";
import { keyRow, remark, row, setting } from "./rows.js";
import { commit, design, selectedBox } from "./session.js";

const FILLED = /^(?:\((.*)\) and )?(\S+|card\['[^']*'\])(?: \| default\(''\))? != ''$/s;

/** Splits a condition into the field that must be filled and any other test. Gives null if it is no one formula. */
function partsOf(written = "true") {
  if (written === "true") return {};
  const test = /^\{\{((?:(?!\}\}).)*)\}\}$/s.exec(`${written}`.trim())?.[1].trim();
  if (!test) return null;
  const [, other, field] = FILLED.exec(test) ?? [];
  return design.face.fields.some(({ expression }) => expression === field)
    ? { other, field }
    : { other: test };
}

function conditionOf(layer, other, field) {
  // Another deck that shares the layout may lack the field.
  const filled = `${field}${design.face.sharedWith.length ? " | default('')" : ""} != ''`;
  if (field) return other ? `{{ (${other}) and ${filled} }}` : `{{ ${filled} }}`;
  if (other) return `{{ ${other} }}`;
  return layer.isInherited && !layer.own.includes("if") ? "true" : null;
}

function filledRow(layer, { other, field = "" }) {
  const options = [
    ["", word(other ? "whateverIsFilled" : "always")],
    ...design.face.fields.map(({ expression, heading }) => [
      expression,
      word("isFilled", { field: heading }),
    ]),
  ];
  const choose = (chosen) =>
    commit(setting(layer, "if", conditionOf(layer, other, chosen), [layer.written.if]));
  return keyRow(layer, "if", word("onlyWhen"), () => menu(word("onlyWhen"), options, field, choose), options);
}

const formulaRow = (text, formula) =>
  formula && row(text, formula, () => make("p.remark", text, " ", make("code", `${formula}`)));

export function conditionRows(layer) {
  const parts = partsOf(layer.written.if);
  return [
    !selectedBox()?.isDrawn && remark(word("notOnCard")),
    formulaRow(word("onlyIf"), parts ? parts.other : layer.written.if),
    formulaRow(word("repeatsFor"), layer.written.repeat),
    parts && filledRow(layer, parts),
  ];
}

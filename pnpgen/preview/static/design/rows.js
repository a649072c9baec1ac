// The rows of the properties panel. Each has a name, the data that it is drawn from, and a way to draw it.

import { make } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { colourControl } from "./colours.js";
import { formula, isExpression, menu, numberBox, rounded, segments, symbolButton } from "./controls.js";
import { MM } from "./geometry.js";
import { layerName, symbol } from "./names.js";
import { commit, design, layerAt } from "./session.js";

const SCALES = { mm: MM, cm: 10 * MM, in: 72, pt: 1, "°": 1, "%": 0.01, "×": 1 };
const LENGTHS = ["mm", "cm", "in", "pt"];

export const row = (name, data, draw) => ({ name, data, draw });
export const heading = (text) => row(`heading ${text}`, null, () => make("h3", text));
export const remark = (text) => row(`remark ${text}`, null, () => make("p.remark", text));

export const setting = ({ path }, key, value, replaces = []) => ({
  do: "set",
  path,
  values: [[[key].flat(), value]],
  replaces: replaces.filter((text) => typeof text === "string"),
});

/** A row for one key of an element. Where that changes an inherited value, a button takes the change back. */
export function keyRow(layer, key, label, draw, data = null) {
  const written = layer.written[key];
  const canReset = layer.isInherited && layer.own.includes(key);
  const reset = () => commit(setting(layer, key, null, [written]));
  const holder = layer.givenBy[key];
  const name = holder && (holder.length ? layerName(layerAt(holder)) : word("wholeFace"));
  return row(key, [written, layer.shown[key], canReset, name, data], () =>
    make(
      "div.property",
      make("span.label", label, canReset && symbolButton("reset", word("resetOf", { label }), reset)),
      make("div.value", name && make("p.remark", word("givenBy", { name })), draw(written)),
    ),
  );
}

/** As `keyRow`, but an expression is shown in the control's place, until it is replaced by `plain`. */
export function guardedRow(layer, key, label, plain, draw, result = plain) {
  return keyRow(layer, key, label, (written) => {
    if (!isExpression(written)) return draw(written);
    const replace = plain !== null && (() => commit(setting(layer, key, plain, [written])));
    return formula(label, written, result, replace);
  });
}

export function numberRow(layer, key, label, usualUnit, fallback, range) {
  const typed = /^(-?[\d.]+)\s*(mm|cm|in|pt)?$/.exec(layer.written[key]);
  const unit = typed?.[2] ?? usualUnit;
  const value =
    (layer.shown[key] ?? (typed ? typed[1] * (typed[2] ? SCALES[unit] : 1) : fallback)) / SCALES[unit];
  const textOf = (number) =>
    LENGTHS.includes(unit) ? `${number}${unit}` : `${rounded(number * SCALES[unit])}`;
  const editOf = (number) => setting(layer, key, textOf(number));
  const draw = () =>
    numberBox(label, value, unit, editOf, unit === usualUnit ? range : { min: 0, step: 0.05 });
  return guardedRow(layer, key, label, textOf(rounded(value)), draw, `${rounded(value)} ${unit}`);
}

export function colourRow(layer, key, label, canBeNone) {
  const colour = { ...layer.colours[key], code: layer.shown[key] || layer.colours[key]?.code || null };
  const draw = (written) =>
    colourControl({ label, path: layer.path, key: [key], written, colour, canBeNone });
  return keyRow(layer, key, label, draw, [colour, colour.var && design.face.colourVars, colourOffers()]);
}

/** Returns what any colour's control offers: the fields that it may follow, and the colours in use. */
export const colourOffers = () => [
  design.face.fields.filter((field) => field.canLead).map(({ name }) => name),
  design.face.coloursInUse,
];

export function menuRow(layer, key, label, names, fallback) {
  const value =
    layer.shown[key] ?? (isExpression(layer.written[key]) ? null : (layer.written[key] ?? fallback));
  const options = Object.entries({ ...names, [value]: names[value] ?? value });
  const draw = () => menu(label, options, value, (chosen) => commit(setting(layer, key, chosen)));
  return guardedRow(layer, key, label, value ?? fallback, draw, names[value] ?? "");
}

export function alignmentRow(layer, key, label, names) {
  const value = layer.shown[key] ?? layer.written[key];
  const options = Object.entries(names).map(([one, name]) => [one, name, symbol(one)]);
  const choose = (chosen) => commit(setting(layer, key, chosen));
  const draw = () => segments(label, options, (one) => one === value, choose);
  return guardedRow(layer, key, label, layer.shown[key] ?? null, draw, names[value] ?? "");
}

/** Keys that are on or off share a row, unless an expression decides one. Each has a label and a sign. */
function switchRows(layer, name, label, switches) {
  const isOn = (key) => layer.shown[key] ?? layer.written[key] === "true";
  const decided = switches.filter(([key]) => isExpression(layer.written[key]));
  const plain = switches.filter((one) => !decided.includes(one));
  const toggle = (key) => commit(setting(layer, key, `${!isOn(key)}`));
  const draw = () => segments(label, plain, isOn, toggle);
  const states = switches.map(([key]) => isOn(key));
  return [
    plain.length > 0 && keyRow(layer, name, label, draw, states),
    decided.map(([key, own]) => guardedRow(layer, key, own, `${isOn(key)}`, null, "")),
  ];
}

export const emphasisRows = (layer) =>
  switchRows(layer, "emphasis", word("emphasis"), [
    ["bold", word("bold"), make("b", "B")],
    ["italic", word("italic"), make("i", "I")],
  ]);

export const typesettingRows = (layer) =>
  switchRows(layer, "typesetting", word("typesetting"), [
    ["smart_quotes", word("smartQuotes"), make("span", "“a”")],
    ["hyphenate", word("hyphenate"), make("span", "ab-")],
    ["tables", word("textTables"), make("span", "a|b")],
  ]);

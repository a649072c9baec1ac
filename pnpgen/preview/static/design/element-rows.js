// The properties of the selected element.

import { button, enable, make } from "../shared/dom.js";
import { news } from "../shared/state.js";
import { word } from "../shared/words.js";
import { duplicate, free, remove, reorder, stepFrom } from "./commands.js";
import { conditionRows } from "./conditions.js";
import { isExpression, menu, numberBox, symbolButton, textBox } from "./controls.js";
import { MM } from "./geometry.js";
import { isContainer } from "./hits.js";
import { kindName, layerName, shapeNames, symbol } from "./names.js";
import { pickButton } from "./picking.js";
import {
  alignmentRow,
  colourRow,
  emphasisRows,
  guardedRow,
  heading,
  keyRow,
  menuRow,
  numberRow,
  remark,
  row,
  setting,
  typesettingRows,
} from "./rows.js";
import { childrenOf, commit, design, inFlow, layerAt, select, selectedBox } from "./session.js";

const PLACING = ["x", "y", "right", "bottom", "inset", "width", "height"];

function titleRow(layer) {
  const { path, isLocked } = layer;
  const steps = [-1, 1].map((by) => stepFrom(path, by) !== null);
  const tool = (name, label, action, isOn = true) => {
    const element = symbolButton(name, label, action);
    enable(element, isOn && !isLocked && !layer.writtenIn);
    return element;
  };
  const earlier = inFlow(path) ? ["up", word("moveEarlier")] : ["backward", word("sendBackward")];
  const later = inFlow(path) ? ["down", word("moveLater")] : ["forward", word("bringForward")];
  return row("title", [layerName(layer), steps], () =>
    make(
      "header",
      make("h2.name", symbol(layer.kind), layerName(layer)),
      tool(...earlier, () => reorder(-1), steps[0]),
      tool(...later, () => reorder(1), steps[1]),
      tool("duplicate", word("duplicate"), duplicate),
      tool("remove", word("remove"), remove),
    ),
  );
}

function nameRow(layer) {
  if (layer.isInherited) return null;
  const editOf = (name) => name.trim() && { do: "rename", path: layer.path, name };
  return keyRow(layer, "id", word("layerName"), () => textBox(word("layerName"), layerName(layer), editOf));
}

/** A menu that sends the element behind any of those that it lies over. */
function behindRow(layer) {
  const { path } = layer;
  const beneath = childrenOf(path.slice(0, -1)).slice(0, path.at(-1));
  if (inFlow(path) || layer.writtenIn || !beneath.length) return null;
  const options = [["", word("putBehind")], ...beneath.map((one, index) => [`${index}`, layerName(one)])];
  const choose = (index) => commit({ do: "move", path, index: Number(index) });
  const draw = () => Object.assign(menu(word("putBehind"), options, "", choose), { className: "follow" });
  return row("behind", options, draw);
}

function centringRow(placed) {
  const { path, turn } = placed;
  const centre = (axis) => () => {
    const box = latestBox(placed);
    const side = design.face.shape[axis ? "height" : "width"];
    commit({ do: "place", path, turn, box: box.with(axis, (side - box[axis + 2]) / 2) });
  };
  return row("centring", null, () =>
    make(
      "p.links",
      button("button.link", centre(0), word("centreAcross")),
      button("button.link", centre(1), word("centreDown")),
    ),
  );
}

/** What a text, picture, icon or QR code shows: a field, or something fixed. */
function contentRows(layer) {
  const { kind } = layer;
  const { fields } = design.face;
  const written = layer.written[kind];
  const isTranslated = typeof written === "object";
  const lang = isTranslated && (news.lang || Object.keys(written)[0]);
  const text = isTranslated ? (written[lang] ?? "") : written;
  const editOf = (value) => setting(layer, isTranslated ? [kind, lang] : kind, value, [text]);
  const sources = [
    ...(kind === "image" ? [["card_parts.art", word("cardsOwnPicture")]] : []),
    ...fields.map(({ expression, heading }) => [expression, heading]),
    ...(kind === "text" ? [["game_title", word("gamesTitle")]] : []),
  ];
  const [source] =
    sources.find(([one]) => [`{{ ${one} }}`, `{{ ${one} | default('') }}`].includes(text)) ?? [];
  const sample = fields.find(({ expression }) => expression === source)?.sample;
  const fixed = kind === "text" ? sample || word("newText") : "";
  const options = [...sources, ["", word(kind === "text" ? "fixedWords" : "sameOnAll")]];
  const bind = (chosen) => commit(editOf(chosen ? `{{ ${chosen} }}` : fixed));
  function draw() {
    if (source) return menu(word("shows"), options, source, bind);
    const box = () => textBox(kind === "text" ? word("words") : kindName(kind), text, editOf, "textarea");
    // Choosing a field would lose a formula, so that has to be cleared from its box first.
    if (isExpression(text)) return [box(), make("p.remark", word("formulaInText"))];
    const picker = () => pickButton(kind, editOf, make("span.name", text || word("nothingChosen")));
    return [menu(word("shows"), options, "", bind), kind === "text" || kind === "qr" ? box() : picker()];
  }
  return keyRow(layer, kind, word("shows"), draw, [options, lang, fixed]);
}

function boxRows(layer) {
  const placed = selectedBox();
  if (!placed) return [];
  const { path } = layer;
  const names = [word("boxX"), word("boxY"), word("boxWidth"), word("boxHeight")];
  const box = (index) => {
    const editOf = (value) => ({
      do: "place",
      path,
      turn: placed.turn,
      box: latestBox(placed).with(index, value * MM),
    });
    return row(`box ${index}`, placed.box[index].toFixed(2), () =>
      make(
        "label.property.half",
        make("span.label", names[index]),
        numberBox(names[index], placed.box[index] / MM, "mm", editOf, {
          min: index < 2 ? -1000 : 0,
          max: 1000,
        }),
      ),
    );
  };
  const keys = PLACING.filter((key) => isExpression(layer.written[key]));
  const replaces = keys.map((key) => layer.written[key]);
  const formulas = () =>
    make(
      "div.formula.wide",
      make("p.remark", word("placedByFormula")),
      keys.map((key) =>
        Object.assign(make("code", `${key}: ${layer.written[key]}`), { title: layer.written[key] }),
      ),
      button("button.link", () => commit({ do: "plain", path, replaces }), word("plainNumbers")),
    );
  return [
    (inFlow(path) ? [2, 3] : [0, 1, 2, 3]).map(box),
    !inFlow(path) && centringRow(placed),
    keys.length > 0 && row("formulas", replaces, formulas),
  ];
}

/** Returns the box that the element has now, which another row may have changed since this one was drawn. */
function latestBox({ path, turn, box }) {
  return design.face.boxes.find((one) => `${one.path}` === `${path}` && one.turn === turn)?.box ?? box;
}

const gapRow = (layer) => numberRow(layer, "gap", word("gap"), "mm", 0, { min: 0 });

function flowRows(layer) {
  if (!inFlow(layer.path)) return [];
  const parent = layerAt(layer.path.slice(0, -1));
  const name = layerName(parent);
  const canFree = layer.canFree && Boolean(selectedBox());
  const draw = () =>
    make(
      "div.formula.wide",
      make("p.remark", word(parent.kind === "row" ? "placedByRow" : "placedByColumn", { name })),
      make(
        "p",
        canFree && button("button.link", free, word("freeIt")),
        button("button.link", () => select(parent.path), word("selectHolder", { name })),
      ),
    );
  const gap = !parent.isLocked && numberRow(parent, "gap", word("gapBetween"), "mm", 0, { min: 0 });
  return [row("flow", [name, canFree], draw), gap && { ...gap, name: "outer gap" }];
}

function fontRow(layer) {
  const font = layer.shown.font ?? layer.written.font ?? "";
  const isFromElsewhere =
    layer.isInherited || layer.written.font === undefined || design.face.face.written.style?.font;
  const editOf = (name) => setting(layer, "font", name || (font && isFromElsewhere ? "" : null));
  const draw = () => pickButton("font", editOf, make("span.name", font || word("usualFont")));
  return guardedRow(layer, "font", word("font"), layer.shown.font ?? null, draw);
}

function typeRows(layer) {
  const range = { min: 1, max: 1000 };
  return [
    heading(word("kindText")),
    fontRow(layer),
    numberRow(layer, "size", word("textSize"), "pt", 9, range),
    numberRow(layer, "min_size", word("leastSize"), "pt", 6, range),
    numberRow(layer, "line_height", word("lineSpacing"), "×", 1.35, { min: 0.5, max: 10, step: 0.05 }),
    emphasisRows(layer),
    typesettingRows(layer),
    colourRow(layer, "color", word("colour"), false),
  ];
}

function alignmentRows(layer) {
  const across = { left: word("alignLeft"), center: word("alignCentre"), right: word("alignRight") };
  const down = { top: word("alignTop"), middle: word("alignMiddle"), bottom: word("alignBottom") };
  return [
    alignmentRow(layer, "align", word("alignAcross"), { ...across, justify: word("alignJustify") }),
    alignmentRow(layer, "valign", word("alignDown"), down),
  ];
}

function lookRows(layer) {
  const hasOutline = (layer.written.stroke ?? "none") !== "none";
  const isSquare = ["rect", "outline", undefined].includes(layer.written.shape);
  return [
    heading(word("fillAndOutline")),
    layer.written.shape !== "line" && colourRow(layer, "fill", word("fill"), true),
    colourRow(layer, "stroke", word("outline"), true),
    hasOutline && numberRow(layer, "stroke_width", word("thickness"), "pt", 0.5, { min: 0, step: 0.25 }),
    isSquare && numberRow(layer, "radius", word("corners"), "mm", 0, { min: 0 }),
    numberRow(layer, "opacity", word("opacity"), "%", 1, { min: 0, max: 100, step: 5 }),
  ];
}

export function elementRows(layer) {
  const { kind } = layer;
  if (layer.isLocked) return [titleRow(layer), remark(word("lockedLayer"))];
  const isFlow = kind === "row" || kind === "column";
  const fits = { cover: word("fitCover"), contain: word("fitContain"), stretch: word("fitStretch") };
  const holdsText = design.face.layers.some(
    (one) => one.kind === "text" && `${one.path},`.startsWith(`${layer.path},`),
  );
  return [
    titleRow(layer),
    layer.writtenIn && remark(word("writtenIn", { file: layer.writtenIn })),
    nameRow(layer),
    conditionRows(layer),
    ["text", "image", "icon", "qr"].includes(kind) && contentRows(layer),
    kind === "shape" && menuRow(layer, "shape", word("kindShape"), shapeNames(), "rect"),
    kind === "image" && menuRow(layer, "fit", word("fit"), fits, "cover"),
    (kind === "icon" || kind === "image") && colourRow(layer, "color", word("iconColour"), false),
    heading(word("position")),
    flowRows(layer),
    boxRows(layer),
    numberRow(layer, "rotate", word("rotation"), "°", 0, { step: 5 }),
    behindRow(layer),
    isFlow && [heading(kindName(kind)), gapRow(layer), alignmentRows(layer)],
    (kind === "text" || (isContainer(layer) && holdsText)) && typeRows(layer),
    kind === "text" && alignmentRows(layer),
    lookRows(layer),
  ];
}

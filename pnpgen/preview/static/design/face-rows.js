// The properties of the whole face: its background, its font, its named colours and its layout's file.

import { button, make, once } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { colourControl, varTarget } from "./colours.js";
import { isExpression } from "./controls.js";
import { symbol } from "./names.js";
import { pickButton } from "./picking.js";
import { colourOffers, heading, remark, row, setting } from "./rows.js";
import { commit, design } from "./session.js";

const property = (label, ...content) =>
  make("div.property", make("span.label", label), make("div.value", content));

function colourRow(target) {
  const data = [target, target.colour.var && design.face.colourVars, colourOffers()];
  return row(`${target.key}`, data, () => property(target.label, colourControl(target, 2)));
}

function fontRow(font = "") {
  const editOf = (name) => setting({ path: [] }, ["style", "font"], name || null);
  const picker = () => pickButton("font", editOf, make("span.name", font || word("usualFont")));
  return row("font", font, () => property(word("font"), picker()));
}

function offer(kind, label, tip) {
  const act = once(() => commit({ do: kind }));
  return row(kind, label, () =>
    make("div.offer", button("button.action", act, label), make("p.remark", tip)),
  );
}

export function faceRows() {
  const { face, colourVars, layout, file, sharedWith, sharesSides, sharesRulebook } = design.face;
  const { background, style, extends: parent } = face.written;
  const target = { label: word("background"), path: [], key: ["background"], written: background };
  const names = Object.keys(colourVars);
  const source = [
    heading(word("layout")),
    file
      ? row("file", file, () => make("p.remark", make("code", file)))
      : remark(word("builtIn", { layout })),
    file && parent && remark(word("extendsLayout", { layout: parent })),
    sharesSides
      ? offer("own", word("ownSide"), word("ownSideTip"))
      : (sharedWith.length > 0 || sharesRulebook) && offer("own", word("ownLayout"), word("ownLayoutTip")),
  ];
  // A design of one's own is easier from a blank face, so that comes first until the deck has one.
  const blank = offer("blank", word("blankFace"), word("blankFaceTip"));
  const isBorrowed = !file || parent;
  return [
    row("title", null, () => make("header", make("h2.name", symbol("face"), word("wholeFace")))),
    remark(word("designHelp")),
    isBorrowed && blank,
    heading(word("faceLook")),
    colourRow({ ...target, colour: face.colours.background, canBeNone: true }),
    !isExpression(style?.font) && typeof style?.font !== "object" && fontRow(style?.font),
    names.length > 0 && [heading(word("namedColours")), names.map((name) => colourRow(varTarget(name)))],
    source,
    !isBorrowed && blank,
  ];
}

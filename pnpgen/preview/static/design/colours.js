// The control for a colour: a plain one, one of the layout's named colours, or one that follows a field.

import { button, make } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { editing, formula, isExpression, labelled, menu, textBox } from "./controls.js";
import { plainName } from "./names.js";
import { commit, design } from "./session.js";

const NEUTRAL = "#808080";

/** The browser's picker has no opacity, so a colour keeps the one that it had. */
function swatch(label, code, editOf) {
  const input = Object.assign(make("input"), { type: "color", value: code?.slice(0, 7) ?? "#fffffe" });
  input.classList.toggle("none", !code);
  return editing(labelled(input, label), (picked) => editOf(picked + (code?.slice(7) ?? "")));
}

function chip(code) {
  const element = make("span.chip");
  element.style.background = code ?? "none";
  return element;
}

/** Returns the place of one of the layout's vars, as `colourControl` takes it. */
export const varTarget = (name) => ({
  label: plainName(name),
  path: [],
  key: ["vars", name],
  written: design.face.face.written.vars[name],
  colour: design.face.colourVars[name],
});

const setting = ({ path, key }, value, replaces = []) => ({
  do: "set",
  path,
  values: [[key, value]],
  replaces,
});

const withHash = (text) => text.trim().replace(/^(?=([\da-f]{3}){1,2}$)/i, "#");

/** A button for each colour that the game uses. Tab passes them by, since a code can be typed. */
function coloursInUse(label, editOf) {
  const offer = ({ code, text }) =>
    Object.assign(
      button("button", () => commit(editOf(text)), chip(code)),
      { title: text, ariaLabel: word("useColour", { label, colour: text }), tabIndex: -1 },
    );
  return make("div.in-use", design.face.coloursInUse.map(offer));
}

function plainColour(target) {
  const { label, path, key, written, colour, canBeNone } = target;
  const editOf = (text) => {
    const value = withHash(text);
    return (value || canBeNone) && setting(target, value || "none");
  };
  const text = typeof written === "string" ? written : (colour.code ?? "");
  const box = textBox(word("codeOf", { label }), text === "none" ? "" : text, editOf);
  box.placeholder = word("noColour");
  const fields = design.face.fields.filter((field) => field.canLead);
  const options = [["", word("followField")], ...fields.map((field) => [field.name, field.heading])];
  const follow = (field) => commit({ do: "follow", path, key, field, otherwise: colour.code ?? NEUTRAL });
  return [
    make("div.colour", swatch(label, colour.code, editOf), box),
    key[0] !== "vars" && coloursInUse(label, editOf),
    ["fill", "background"].includes(key[0]) && make("p.remark", word("gradientTip")),
    fields.length > 0 &&
      colour.code &&
      Object.assign(menu(word("followOf", { label }), options, "", follow), { className: "follow" }),
  ];
}

function followingColour(target) {
  const { label, written, colour } = target;
  const { table, subject, otherwise, otherwiseCode, swatches } = colour.follows;
  const field = design.face.fields.find((one) => one.expression === subject);
  const line = (name, code, editOf) =>
    make(
      "div.swatch",
      swatch(name, code, editOf),
      textBox(word("codeOf", { label: name }), code ?? "", (text) => text.trim() && editOf(withHash(text))),
      Object.assign(make("span.name", name), { title: name }),
    );
  const ofValue = ({ label: name, keys, code }) =>
    line(name, code, (picked) => ({
      do: "set",
      path: [],
      values: keys.map((key) => [["vars", table, key], picked]),
    }));
  const ofOthers = (picked) => setting(target, written.replace(`'${otherwise}'`, `'${picked}'`), [written]);
  const replace = () => commit(setting(target, colour.code ?? NEUTRAL, [written]));
  const name = field?.heading ?? (subject === "card_parts.kind" ? word("theType") : subject);
  return make(
    "div.swatches",
    make("p.remark", word("follows", { field: name })),
    swatches.map(ofValue),
    otherwise && line(word("otherValues"), otherwiseCode, ofOthers),
    labelled(button("button.link", replace, word("oneColour")), word("oneColourOf", { label })),
  );
}

/** `target` says where the colour is set, how it is `written`, and in `colour` what the server makes of that. */
export function colourControl(target, depth = 0) {
  const { label, written, colour } = target;
  if (colour.follows) return followingColour(target);
  if (!isExpression(written)) return plainColour(target);
  const replace = () => commit(setting(target, colour.code ?? NEUTRAL, [written].flat()));
  const named = depth < 2 && design.face.colourVars[colour.var] && varTarget(colour.var);
  return [
    formula(label, written, [chip(colour.code), named ? named.label : colour.code], replace),
    named &&
      make(
        "div.named",
        make("p.remark", word("namedColour", { name: named.label })),
        colourControl(named, depth + 1),
      ),
  ];
}

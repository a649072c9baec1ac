// The buttons that add a text, a picture, an icon, a shape or a QR code.

import { addField } from "../game/fields.js";
import { all, button, byId, fill, make } from "../shared/dom.js";
import { ask } from "../shared/server.js";
import { word } from "../shared/words.js";
import { stage } from "./canvas.js";
import { kindName, shapeNames, symbol } from "./names.js";
import { pick } from "./picking.js";
import { basis, commit, design } from "./session.js";

const NEW_ADDRESS = "https://example.com/";

async function add(kind, what) {
  await commit({ do: "add", kind, ...what });
  const isTyped = (kind === "text" || kind === "qr") && what.content;
  const words = isTyped && document.querySelector("#design-properties textarea");
  (words || stage).focus();
  if (words) words.select();
}

async function addPicked(kind) {
  const content = await pick(kind);
  if (content) add(kind, { content });
}

/** Give the deck a field, and the face a text that shows it. */
async function addNewField() {
  const known = design.face.fields.map(({ name }) => name);
  if (!(await addField(design.face.key.split("/")[0]))) return;
  const { fields = [] } = await ask("design", basis().face);
  const field = fields.find(({ name }) => !known.includes(name));
  if (field) add("text", { field: field.name });
}

/** Returns a menu's entries, each as its label, what it does and a sample. */
function entriesFor(kind) {
  const { fields } = design.face;
  const ofField = ({ name, heading, sample }) => [heading, () => add(kind, { field: name }), sample];
  if (kind === "shape") {
    return Object.entries(shapeNames()).map(([content, name]) => [name, () => add(kind, { content })]);
  }
  if (kind === "qr") return [[kindName(kind), () => add(kind, { content: NEW_ADDRESS })]];
  if (kind === "text") {
    const fixed = [word("fixedWords"), () => add(kind, { content: word("newText") })];
    return [
      ...fields.filter((field) => !field.isPicture).map(ofField),
      fixed,
      [word("newFieldText"), addNewField],
    ];
  }
  const chosen = [word(kind === "image" ? "choosePicture" : "chooseIcon"), () => addPicked(kind)];
  if (kind === "icon") return [chosen, ...fields.filter((field) => field.isIcon).map(ofField)];
  const suited = fields.filter((field) => field.isPicture);
  const own = suited.some((field) => field.isArt) ? [] : [[word("cardsOwnPicture"), () => add(kind, {})]];
  return [...own, ...suited.map(ofField), chosen];
}

function onMenuKey(event) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const items = all("button", event.currentTarget);
  items.at((items.indexOf(event.target) + by) % items.length).focus();
}

function adder(kind) {
  const list = Object.assign(make("div.design-menu"), { popover: "auto", role: "menu" });
  const opener = Object.assign(make("button.quiet", symbol(kind), kindName(kind)), { type: "button" });
  Object.assign(opener, { popoverTargetElement: list, ariaHasPopup: "menu" });
  opener.ariaLabel = word("addKind", { kind: kindName(kind) });
  const entry = ([label, act, sample], index) => {
    const choose = () => {
      list.hidePopover();
      act();
    };
    const element = button("button", choose, make("span", label), sample && make("span.name", sample));
    return Object.assign(element, { role: "menuitem", ariaLabel: label, autofocus: !index });
  };
  list.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    const { left, bottom } = opener.getBoundingClientRect();
    Object.assign(list.style, { left: `${Math.min(left, innerWidth - 270)}px`, top: `${bottom + 4}px` });
    fill(list, entriesFor(kind).map(entry));
  });
  opener.addEventListener("click", (event) => {
    const [[, act], ...others] = entriesFor(kind);
    if (others.length) return;
    event.preventDefault();
    act();
  });
  list.addEventListener("keydown", onMenuKey);
  return [opener, list];
}

fill(byId("design-add"), make("span", word("addLabel")), ["text", "image", "icon", "shape", "qr"].map(adder));

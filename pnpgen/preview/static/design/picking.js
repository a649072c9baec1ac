// Choosing a picture, an icon or a font.

import { pickFont, pickIcon, pickPicture } from "../art/picker.js";
import { button } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { basis, commit } from "./session.js";

/** Resolves to the name that was chosen, or to null. */
export const pick = (kind) => ({ image: pickPicture, icon: pickIcon, font: pickFont })[kind]();

/** Returns a button that opens a picker, and makes the edit that `editOf` gives for the chosen name. */
export function pickButton(kind, editOf, ...content) {
  const label = word(kind === "font" ? "chooseFont" : kind === "icon" ? "chooseIcon" : "choosePicture");
  async function choose() {
    const against = basis();
    const name = await pick(kind);
    if (name !== null) commit(editOf(name), against);
  }
  return Object.assign(button("button.picking", choose, content), { ariaLabel: label, title: label });
}

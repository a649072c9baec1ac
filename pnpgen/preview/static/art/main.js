// Pictures, icons and fonts: the buttons that lead to them.

import { openedCard } from "../cards/detail.js";
import { insertText } from "../cards/inserts.js";
import { button, byId, drawing, make } from "../shared/dom.js";
import { can, choice, on } from "../shared/state.js";
import { word } from "../shared/words.js";
import "./dropping.js";
import { chooseFiles, ENDINGS, setPicture } from "./files.js";
import { drawFraming, hasPicture, zoomControl } from "./framing.js";
import { pick } from "./picker.js";
import { reviewFiles } from "./review.js";

const symbol = (d) => drawing("svg", { viewBox: "0 0 16 16" }, drawing("path", { d }));
const PICTURE = "M2 3h12v10H2zM2 11l3.5-3.5 3 3 2-2L14 12M10.5 5.8v.1";
const LENS = "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm3.3 7.8 3.2 3.2";

async function choosePicture() {
  const { card } = openedCard();
  if (!card) return;
  const title = word("artPictureOf", { title: card.title });
  const item = await pick({ title, use: "picture", card, canRemove: hasPicture() });
  if (item) setPicture(card, item.name);
}

async function insertIcon() {
  const item = await pick({ title: word("artInsertIcon"), use: "icon" });
  if (item) insertText(item.source === "/emoji" ? item.name : `:${item.name}:`);
}

async function addFiles() {
  const files = await chooseFiles(Object.values(ENDINGS).join(), true);
  if (files.length) reviewFiles(files);
}

const pictureButton = button("button.action.art-button", choosePicture, symbol(PICTURE), word("artPicture"));
const pictureTools = Object.assign(make("div.art-tools", pictureButton, zoomControl), { hidden: true });
byId("detail-tools").prepend(pictureTools);

const insertRow = make(
  "div.insert-row",
  button("button.art-button", insertIcon, symbol(LENS), word("artIcon")),
);
const inserts = byId("inserts");
inserts.replaceWith(insertRow);
insertRow.append(inserts);

const filesButton = button("button.icon", addFiles, symbol(PICTURE));
Object.assign(filesButton, { ariaLabel: word("artAddFiles"), title: word("artAddFiles"), hidden: true });
byId("tally").after(filesButton);

on("news", () => {
  filesButton.hidden = !can("art-files");
});
on("detail", () => {
  pictureTools.hidden = !(can("art-picture") && openedCard().card);
  if (can("art-framing")) drawFraming();
});
on("choice", () => choice.card || !can("art-framing") || drawFraming());

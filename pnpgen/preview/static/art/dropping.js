// Files that are dropped on the page. One picture on a card is that card's; anything else is reviewed first.

import { openedCard } from "../cards/detail.js";
import { all, byId, make } from "../shared/dom.js";
import { can, everyCard } from "../shared/state.js";
import { toast, toastRefusal } from "../shared/toast.js";
import { word } from "../shared/words.js";
import { addFiles, announce, kindOf } from "./files.js";
import { openPicker } from "./picker.js";
import { reviewFiles } from "./review.js";

const MOST_FILES = 2001; // one more than the server takes, so that it says so

const notice = Object.assign(make("p.drop-notice"), { hidden: true });
document.querySelector("main").append(notice);

const hasFiles = (event) => event.dataTransfer?.types.includes("Files");

/** Returns the card under the pointer, and the element that shows it. */
function targetOf({ target, dataTransfer }) {
  if (dataTransfer.items.length !== 1) return {};
  if (target.closest?.("#detail")) return { card: openedCard().card, element: byId("detail-faces") };
  const tile = target.closest?.(".tile[data-key]");
  return tile ? { card: everyCard().find(({ key }) => key === tile.dataset.key), element: tile } : {};
}

function showTarget(text, element) {
  for (const other of all(".drop-target")) if (other !== element) other.classList.remove("drop-target");
  element?.classList.add("drop-target");
  notice.hidden = !text;
  notice.textContent = text;
}

/** Returns the files in a dropped entry, which may be a folder. Hidden ones are left out. */
async function filesIn(entry, found = []) {
  if (entry.name.startsWith(".") || found.length >= MOST_FILES) return found;
  if (entry.isFile) {
    found.push(await new Promise((resolve, reject) => entry.file(resolve, reject)));
    return found;
  }
  const reader = entry.createReader();
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found;
    for (const inner of entries) await filesIn(inner, found);
  }
}

async function droppedFiles({ items }) {
  const dropped = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const lists = dropped.map(([entry, file]) => (entry?.isDirectory ? filesIn(entry) : file));
  return (await Promise.all(lists)).flat().filter(Boolean);
}

async function onDrop(event) {
  const { card } = targetOf(event);
  const isFolder = event.dataTransfer.items[0]?.webkitGetAsEntry()?.isDirectory;
  const files = await droppedFiles(event.dataTransfer);
  if (!files.length) return;
  if (openPicker()) {
    openPicker().add(files);
  } else if (card && !isFolder && kindOf(files[0]) === "picture") {
    toast(word("artCopying", { number: 1, total: 1 }));
    const answer = await addFiles([{ file: files[0], use: "picture", card }]);
    if (answer.refusal) toastRefusal(answer.refusal);
    else announce(answer);
  } else {
    reviewFiles(files);
  }
}

/** Whether files can be taken now: not under --read-only, nor while another dialog is in front. */
const isReady = () => can("art-files") && (openPicker() || !document.querySelector("dialog:modal"));

function onDragOver(event) {
  if (!hasFiles(event)) return;
  event.preventDefault(); // or the browser would leave the page for the file
  event.dataTransfer.dropEffect = isReady() ? "copy" : "none";
  if (!isReady() || openPicker()) return;
  const { card, element } = targetOf(event);
  showTarget(card ? word("artDropOnCard", { title: card.title }) : word("artDropAnywhere"), card && element);
}

// An element that comes under the pointer just before a drop gets a `dragenter`, and no `dragover`.
for (const name of ["dragenter", "dragover"]) addEventListener(name, onDragOver);
addEventListener("dragleave", (event) => event.relatedTarget || showTarget(""));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  showTarget("");
  if (isReady()) onDrop(event);
});

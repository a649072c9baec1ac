// The start page: opening a game of this folder, and making a new one.

import { all, byId, fill, onClick } from "../shared/dom.js";
import { problem } from "../shared/problems.js";
import { ask } from "../shared/server.js";
import { can, news } from "../shared/state.js";
import { upload } from "../shared/uploads.js";
import { pageLanguage, word } from "../shared/words.js";
import { askForName } from "./name_dialog.js";
import { tile } from "./tiles.js";

const ROUTE = "start/";
const MOST_NAMED = 4;
const PICTURE = /^image\//;

const tilesOf = (section) => byId(section).querySelector(".start-tiles");
const dialogOf = () => byId("name-dialog");

function refuse(refusal) {
  fill(byId("start-refusal"), problem(refusal));
  byId("start-refusal").scrollIntoView({ block: "nearest" });
}

/** The page may have been left open while the preview was restarted, and so have an old secret. */
async function renewSession() {
  const answer = await fetch("/start/session").catch(() => null);
  if (answer?.ok) news.session = await answer.json();
}

async function open(game, element) {
  element.ariaBusy = true;
  await renewSession();
  const { refusal } = await ask("start/open", { game: game.id });
  element.ariaBusy = false;
  if (!refusal) return location.assign("/");
  dialogOf()?.close();
  refuse(refusal);
}

/** `source` resolves to what the request says of where the game comes from, or to a refusal. */
async function start(question, source) {
  async function create(name, say) {
    const from = await source(say);
    say(word("nameMaking"));
    return from.refusal ? from : ask("start/new", { ...from, name, lang: pageLanguage });
  }
  await renewSession();
  if (await askForName({ confirm: word("startMake"), ...question, create, route: ROUTE }))
    location.assign("/");
}

function templateTile(id, title, about) {
  const question = { title, text: about, name: word("startDefaultName") };
  return tile({ id, title, about }, () => start(question, () => ({ source: id })));
}

function bundledTile(game) {
  return tile(game, (title, element) => {
    if (!can("start/new")) return open(game, element);
    const question = {
      title: word("copyTitle", { title }),
      text: word("copyText"),
      name: word("copyName", { title }),
      confirm: word("ownCopy"),
      other: { label: word("startLook"), action: () => open(game, element) },
    };
    return start(question, () => ({ source: "copy", game: game.id }));
  });
}

function startFromFiles(files) {
  if (!files.length) return;
  const cardFile = files.find(({ type }) => !PICTURE.test(type));
  const names = files.slice(0, MOST_NAMED).map(({ name }) => name);
  if (files.length > MOST_NAMED) names.push(word("more", { n: files.length - MOST_NAMED }));
  const question = {
    title: word("startFromFiles", { n: files.length }),
    text: word("startFilesText", { names: names.join(word("comma")) }),
    name: cardFile?.name.replace(/\.[^.]*$/, "") || word("startDefaultName"),
  };
  start(question, async (say) => {
    const progress = (sent) => say(word("startSending", { number: sent + 1, total: files.length }));
    return { source: "files", ...(await upload(files, { progress, route: ROUTE })) };
  });
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault(); // or the browser would leave the page to show the file
  const isWanted = can("start/new") && !dialogOf();
  event.dataTransfer.dropEffect = isWanted ? "copy" : "none";
  document.body.classList.toggle("dragging", isWanted && event.type === "dragover");
  if (!isWanted || event.type !== "drop") return;
  const hasFolder = [...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
  if (hasFolder) refuse({ severity: "error", code: "upload", message: word("startNoFolders") });
  else startFromFiles([...event.dataTransfer.files]);
}

async function draw() {
  await renewSession();
  const { folder = "", games = [], bundled = [], refusal } = await ask("start/games", {});
  byId("start-folder").textContent = folder;
  byId("start-new").hidden = !can("start/new");
  byId("start-own").hidden = !games.length && can("start/new");
  byId("start-none").hidden = games.length > 0;
  byId("start-bundled").hidden = !bundled.length;
  fill(
    tilesOf("start-own"),
    games.map((game) => tile(game, (_, element) => open(game, element))),
  );
  fill(
    tilesOf("start-new"),
    templateTile("blank", word("startBlank"), word("startBlankText")),
    templateTile("example", word("startExample"), word("startExampleText")),
    byId("start-drop"),
  );
  fill(tilesOf("start-bundled"), bundled.map(bundledTile));
  document.querySelector("main").hidden = false;
  if (refusal) refuse(refusal);
}

document.documentElement.lang = pageLanguage;
for (const element of all("[data-word]")) element.textContent = word(element.dataset.word);
for (const element of all("[data-tip]")) element.title = word(element.dataset.tip);
onClick(byId("start-drop"), () => byId("start-files").click());
byId("start-files").addEventListener("change", ({ target }) => {
  const files = [...target.files];
  target.value = ""; // so that the same files can be chosen again, once they are mended
  startFromFiles(files);
});
for (const name of ["dragenter", "dragover", "dragleave", "drop"]) addEventListener(name, onDrag);
addEventListener("pageshow", draw); // also when the browser's Back brings the page out of its cache

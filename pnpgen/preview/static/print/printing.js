// Printing: what and how, the sheets as they will come out, their PDF, and the record of what is on the table.

import { arrange, button, byId, enable, make, onClick, refill } from "../shared/dom.js";
import { restoreScrolls } from "../shared/frame.js";
import { Picture } from "../shared/pictures.js";
import { some } from "../shared/problems.js";
import { ask, oneAtATime } from "../shared/server.js";
import { can, choice, choose, editionId, news, originOf, shownCards } from "../shared/state.js";
import { paperName, word } from "../shared/words.js";
import {
  dismiss,
  downloadLinks,
  downloadOf,
  earlierDownloads,
  isLost,
  listed,
  ownDownload,
  rememberDownload,
  saveFile,
  setAside,
} from "./downloads.js";

const MOST_PROBLEMS = 10;

const panel = byId("order");
const scroller = byId("pages");
const pages = [];
const sheets = [];
let plan = {}; // the server's answer, and what it was `asked`
let outcome = {}; // of the last download or marking, with what `run` adds about it
let working = false;

function chosenKeys() {
  const chosen = new Set(choice.chosen);
  return shownCards()
    .filter((card) => card.count && chosen.has(originOf(card)))
    .map((card) => card.key);
}

function order() {
  const { what, ...settings } = choice.order;
  return {
    ...settings,
    lang: news.lang,
    edition: editionId(),
    only: what === "chosen" ? chosenKeys() : [],
    changed: what === "changed",
    rulebook: what === "rulebook",
  };
}

const isEmpty = () => choice.order.what === "chosen" && !chosenKeys().length;
const question = () => JSON.stringify([order(), news.revision, news.downloads?.markings]);
const kind = () => ({ what: choice.order.what, lang: news.lang, edition: editionId() });
const savesSoFar = () => `${news.session.secret} ${news.status.saves}`;
const cutterOf = () => choice.order.cutter ?? plan.cutter ?? "none";
const isError = ({ severity }) => severity === "error";
const problemsOf = (answer) => (answer.refusal ? [answer.refusal] : (answer.problems ?? []));

const fetchPlan = oneAtATime(async () => {
  const asked = question();
  if (plan.asked === asked) return;
  plan = { ...(await ask("sheets", order())), asked };
  drawPrinting();
  restoreScrolls();
});

function emptyText() {
  if (isEmpty()) return "noneChosen";
  if (plan.asked !== question()) return "waiting";
  const found = problemsOf(plan);
  if (found.some(({ code }) => code === "no-record")) return "noRecord";
  return choice.order.what === "changed" && !found.length ? "upToDate" : "noSheets";
}

function drawSheets(wanted) {
  for (const page of pages.splice(wanted.length)) page.picture.drop();
  const sides = plan.duplex ? 2 : 1;
  const elements = wanted.map(({ look, width, height, names }, index) => {
    if (!pages[index]) {
      const [picture, caption] = [new Picture(scroller), make("figcaption")];
      pages[index] = { picture, caption, element: make("figure.tile", picture.element, caption) };
    }
    const { picture, caption, element } = pages[index];
    const label = [word("page", { n: index + 1 }), plan.duplex && word(index % 2 ? "back" : "front")]
      .filter(Boolean)
      .join(" · ");
    picture.show(look, { width, height }, label);
    element.style.setProperty("--across", sides * width);
    refill(caption, [label, names], () => [make("strong", label), make("span.name", names.join(", "))]);
    return element;
  });
  sheets.length = Math.ceil(elements.length / sides);
  for (let index = 0; index < sheets.length; index += 1) {
    sheets[index] ??= make("div.sheet");
    arrange(sheets[index], elements.slice(index * sides, (index + 1) * sides));
  }
  arrange(scroller, sheets.length ? sheets : [make("div.nothing", word(emptyText()))]);
}

function drawSettings() {
  const { what, paper = plan.paper, sides = plan.sides, low_ink = plan.lowInk } = choice.order;
  panel.elements.cutter.value = cutterOf();
  panel.elements.cutter.parentElement.hidden = what === "rulebook";
  const papers = [...new Set([...(plan.papers ?? []), paper].filter(Boolean))];
  refill(panel.elements.paper, papers, () => papers.map((name) => new Option(paperName(name), name)));
  panel.elements.what.value = what;
  panel.elements.paper.value = paper;
  panel.elements.sides.value = plan.hasBacks ? sides : "single";
  panel.elements.sides.parentElement.hidden = !plan.hasBacks;
  byId("rulebook").hidden = !plan.hasRulebook && what !== "rulebook";
  panel.elements.low_ink.checked = low_ink;
  byId("chosen-cards").textContent = word("chosenCards", { n: chosenKeys().length });
}

/** The paper cards to pull out, deck by deck. */
function pullList(pull) {
  const item = ([copies, label, stamp, , staying]) =>
    make(
      "li",
      `${copies} × ${label}`,
      staying > 0 && word("leaving", { n: staying }),
      " ",
      stamp && make("code", stamp),
    );
  const decks = [...new Set(pull.map(([, , , deck]) => deck))];
  return decks.map((name) => [
    make("h4", word("fromDeck", { title: name })),
    make("ul", pull.filter(([, , , deck]) => deck === name).map(item)),
  ]);
}

function notPrinted(download) {
  if (download.id === downloadOf(kind())?.id) setAside(kind());
  dismiss(download);
  drawPrinting();
  byId("download").focus();
}

/** Draw a download that Mark as printed leaves out, with buttons of its own. */
function earlierDownload(download) {
  return make(
    "div.earlier",
    make("p.remark.warning", word("earlierDownload")),
    downloadLinks(download),
    button("button.link", () => mark({ download: download.id }, true), word("markEarlier")),
    button("button.link", () => notPrinted(download), word("notPrinted")),
  );
}

/** Draw what a marking has recorded, and where that differs from what was downloaded. */
function markingRemarks({ count, onlyRulebook, rulebookLeftOut, unprintedBacks = [] }) {
  return [
    make("p.remark.sound", word(onlyRulebook ? "markedRulebook" : "marked", { n: count })),
    rulebookLeftOut && make("p.remark.warning", word("rulebookLeftOut")),
    unprintedBacks.length > 0 &&
      make("p.remark.warning", word("backsRecorded", { decks: listed(unprintedBacks) })),
  ];
}

/** Returns the problems that stopped the last action, until the order changes or a save mends them. */
function obstacles(last) {
  const errors = problemsOf(last).filter(isError);
  if (!errors.length || last.order !== JSON.stringify(order())) return [];
  if (last.saves === savesSoFar() || news.status.busy) return problemsOf(last);
  const stoppedIt = (found) => errors.some(({ code, file }) => code === found.code && file === found.file);
  const inGame = news.problems.list.filter(isError).filter(stoppedIt);
  return inGame.length ? inGame : problemsOf(plan).filter(isError).filter(stoppedIt);
}

function cutterTip() {
  if (plan.pictures) return word("cricutTip");
  if (choice.order.what === "rulebook") return "";
  return { silhouette: word("silhouetteTip"), laser: word("laserTip") }[cutterOf()] ?? "";
}

function drawOutcome(hasPages) {
  const last = outcome.kind === JSON.stringify(kind()) ? outcome : {};
  const download = downloadOf(kind());
  const others = can("printed") ? earlierDownloads(kind()) : [];
  const marked = typeof last.count === "number" && (last.isEarlier || !download?.markable);
  const isDone = marked && !download?.markable;
  const links = download && !(isDone && download.files.every(({ fetched }) => fetched)) && download;
  const outdated = links && !isDone && plan.outdated?.includes(download.id);
  // The answer to a download may come ahead of the news of it.
  const lost = isLost(kind()) && !(last.download && last.asked === question());
  const stoppedBy = obstacles(last);
  const failed = stoppedBy.length > 0;
  const planned = isEmpty() ? [] : problemsOf(plan).filter(({ code }) => code !== "no-record");
  const found = failed ? stoppedBy : planned;
  const { pull = [], extras = [], newRulebook } = isEmpty() ? {} : plan;
  const ofDownloads = [links, others, marked && last, outdated, lost];
  refill(byId("outcome"), [ofDownloads, failed, found, pull, extras, newRulebook, hasPages], () => [
    links && downloadLinks(links),
    outdated && make("p.remark.warning", word("outdated")),
    outdated && download.markable && button("button.link", () => notPrinted(download), word("notPrinted")),
    lost && make("p.remark.warning", word("downloadLost")),
    marked && markingRemarks(last),
    others.map(earlierDownload),
    failed && make("h3", word(last.action === "download" ? "stopped" : "notMarked")),
    some(found, MOST_PROBLEMS),
    newRulebook && make("p.remark.warning", word(hasPages ? "newRulebook" : "onlyRulebook")),
    extras.map((title) => make("p.remark.warning", word("changedExtra", { title }))),
    pull.length > 0 && [make("h3", word("pullOut")), pullList(pull)],
  ]);
  const canDownload = hasPages || Boolean(newRulebook);
  byId("cutter-tip").textContent = cutterTip();
  byId("cutter-tip").hidden = !cutterTip();
  const label = plan.pictures ? word("downloadPictures") : word("download");
  byId("download").textContent = working ? word("working") : label;
  enable(byId("download"), canDownload && !working);
  byId("marking").hidden = !can("printed");
  byId("mark-tip").textContent = word(download?.markable ? "markDownloadTip" : "markTip");
  enable(byId("mark"), (canDownload || pull.length > 0 || Boolean(download?.markable)) && !working);
  byId("mark-question").hidden = !last.confirm || Boolean(download?.markable);
}

function planSummary() {
  const { summary, pieces, count, sides } = plan;
  const paper = paperName(plan.paper);
  if (plan.pictures) {
    const values = { summary, pieces, pictures: plan.pictures, sheets: plan.handCut, paper };
    return word(plan.handCut ? "picturesAndSheetsLoad" : "picturesLoad", values);
  }
  if (sides) return word("load", { summary, pieces, sheets: count, paper, sides: word(sides) });
  const values = { summary, pages: plan.pages.length, paper, sides: word("duplex-short") };
  return word(plan.duplex ? "bookletLoad" : "rulebookLoad", values);
}

export function drawPrinting() {
  if (choice.view !== "sheets") return;
  const wanted = isEmpty() ? [] : (plan.pages ?? []);
  byId("summary").textContent = wanted.length ? planSummary() : "";
  drawSettings();
  drawSheets(wanted);
  drawOutcome(wanted.length > 0);
  if (news.cards && !isEmpty() && plan.asked !== question()) fetchPlan();
}

/** Ask the server to act on the order as it stands. The reader may change it before the answer comes. */
async function run(action, more, isEarlier) {
  const about = {
    action,
    isEarlier,
    kind: JSON.stringify(kind()),
    order: JSON.stringify(order()),
    asked: question(),
    saves: savesSoFar(),
  };
  working = true;
  outcome = {};
  drawPrinting();
  outcome = { ...(await ask(action, { ...order(), ...more })), ...about };
  working = false;
  return outcome;
}

async function download() {
  const asked = kind();
  const before = ownDownload(asked);
  rememberDownload(asked, null); // so that a page that is reloaded meanwhile offers the new file
  const { download: id = before, files = [] } = await run("download");
  rememberDownload(asked, id);
  if (files.length) saveFile(files[0]);
  drawPrinting();
}

async function mark(how, isEarlier) {
  if (working) return;
  const asked = kind();
  const { confirm, count } = await run("printed", how, isEarlier);
  if (typeof count === "number" && !isEarlier && isLost(asked)) setAside(asked);
  drawPrinting();
  byId(confirm ? "mark-cancel" : "mark").focus();
}

panel.addEventListener("change", ({ target }) => {
  choose({
    order: { ...choice.order, [target.name]: target.type === "checkbox" ? target.checked : target.value },
  });
});
onClick(byId("download"), download);
onClick(byId("mark"), () => mark({ download: downloadOf(kind())?.id ?? ownDownload(kind()) }));
onClick(byId("mark-anyway"), () => mark({ confirmed: true }));
onClick(byId("mark-cancel"), () => {
  outcome = {};
  drawPrinting();
  byId("mark").focus();
});

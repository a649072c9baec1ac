// Showing what will become of each dropped file, before anything is written.

import { button, enable, make, once } from "../shared/dom.js";
import { ask } from "../shared/server.js";
import { everyCard, news } from "../shared/state.js";
import { toastRefusal } from "../shared/toast.js";
import { word } from "../shared/words.js";
import { addFiles, announce, endingOf, kindOf } from "./files.js";
import { cardFinder } from "./matching.js";
import { Modal } from "./modal.js";

const LEFT_OUT = "none";
const PIXELS = 96;

/** Returns the uses that a file may have, each with its words, and the likeliest first. */
function usesOf(file) {
  const kind = kindOf(file);
  const copy = ["picture", word("artOnlyCopy")];
  const icon = ["icon", word("artAsIcon")];
  const leftOut = [LEFT_OUT, word("artLeaveOut")];
  if (kind === "picture") return endingOf(file) === ".svg" ? [icon, copy, leftOut] : [copy, icon, leftOut];
  if (kind === "font") return [["game-font", word("artAsGameFont")], ["font", word("artOnlyCopy")], leftOut];
  return kind === "set" ? [["icon-set", word("artAsSet")], leftOut] : [leftOut];
}

/** Draws a file small once it is in sight. The page may show no address of a local file, so it is a canvas. */
function thumbnail(file, observer) {
  const element = make("span.thumbnail.whole", endingOf(file).slice(1, 6).toUpperCase());
  element.draw = async () => {
    if (endingOf(file) === ".svg") {
      const src = `data:image/svg+xml,${encodeURIComponent(await file.slice(0, 400_000).text())}`;
      const image = Object.assign(new Image(), { src, alt: "" });
      await image.decode();
      element.replaceChildren(image);
      return;
    }
    const bitmap = await createImageBitmap(file, { resizeWidth: PIXELS, resizeQuality: "medium" });
    const canvas = Object.assign(make("canvas"), { width: bitmap.width, height: bitmap.height });
    canvas.getContext("bitmaprenderer").transferFromImageBitmap(bitmap);
    element.replaceChildren(canvas);
  };
  if (kindOf(file) === "picture") observer.observe(element);
  return element;
}

class Row {
  /** `matches` are the cards that the file's name may mean, and `pictures` those that cards have, by key. */
  constructor(file, matches, pictures, observer) {
    this.file = file;
    this.card = matches.length === 1 ? matches[0] : null;
    this.cards = everyCard();
    const options = usesOf(file).map(([use, text]) => new Option(text, use));
    this.select = Object.assign(make("select", options), { ariaLabel: file.name, disabled: !kindOf(file) });
    if (this.card) {
      this.select.append(this.option(this.card));
      this.select.value = `card ${this.card.key}`;
    }
    if (kindOf(file) === "picture")
      this.select.addEventListener("focus", () => this.listCards(), { once: true });
    const remark = matches.length > 1 ? word("artSeveral", { n: matches.length }) : "";
    const replaces = make("p.remark.warning");
    const sayReplaced = () => {
      const picture = pictures[this.use.card?.key];
      replaces.hidden = !picture;
      replaces.textContent = picture ? word("artReplaces", { picture }) : "";
    };
    sayReplaced();
    this.select.addEventListener("change", sayReplaced);
    const name = make(
      "div",
      make("p.name", file.name),
      make("p.remark", kindOf(file) ? remark : word("artUnusable")),
      replaces,
    );
    this.element = make("li", thumbnail(file, observer), name, this.select);
  }

  option(card) {
    return new Option(card.title, `card ${card.key}`);
  }

  /** A large deck's cards are listed only in the box that is used. */
  listCards() {
    const { value } = this.select;
    if (this.card) this.select.lastChild.remove();
    for (const { title, cards } of news.cards.components) {
      const options = cards.map((card) => this.option(card));
      this.select.append(Object.assign(make("optgroup", options), { label: title }));
    }
    this.select.value = value;
  }

  get use() {
    const { value } = this.select;
    const card = value.startsWith("card ") && this.cards.find(({ key }) => key === value.slice(5));
    return { file: this.file, use: card ? "picture" : value, card: card || undefined };
  }
}

function rowsOf(files, pictures, observer) {
  const find = cardFinder(everyCard());
  const taken = new Set();
  return files.map((file) => {
    const matches = kindOf(file) === "picture" ? find(file.name).filter((card) => !taken.has(card)) : [];
    if (matches.length === 1) taken.add(matches[0]);
    return new Row(file, matches, pictures, observer);
  });
}

function group(title, rows) {
  const items = rows.map((row) => row.element);
  return rows.length > 0 && [make("h3", title), make("ul", items)];
}

/** Returns the problem with some uses, if two files are meant for one card. */
function clash(uses) {
  const cards = uses.map(({ card }) => card).filter(Boolean);
  const twice = cards.find((card, index) => cards.indexOf(card) < index);
  return twice && { severity: "error", code: "upload", message: word("artTwice", { title: twice.title }) };
}

export async function reviewFiles(files) {
  const { pictures, refusal } = await ask("art-present", { lang: news.lang });
  if (refusal) return toastRefusal(refusal);
  const modal = new Modal("review", word("artAddTitle", { n: files.length }));
  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      target.draw().catch(() => {}); // the browser cannot read every kind, and its ending then stays
    }
  });
  const rows = rowsOf(files, pictures, observer);
  const matched = rows.filter((row) => row.card);
  const unmatched = rows.filter((row) => !row.card && kindOf(row.file) === "picture");
  const others = rows.filter((row) => kindOf(row.file) !== "picture");
  const status = Object.assign(make("p.remark"), { role: "status" });
  const chosen = () => rows.map((row) => row.use).filter(({ use }) => use !== LEFT_OUT);
  const send = async () => {
    const uses = chosen();
    const refusal = clash(uses);
    const progress = (index) => {
      status.textContent = word("artCopying", { number: index + 1, total: uses.length });
    };
    enable(add, false);
    const answer = refusal ? { refusal } : await addFiles(uses, progress);
    enable(add, true);
    status.textContent = "";
    if (answer.refusal) modal.showProblems([answer.refusal]);
    if (!answer.names) return;
    modal.close(answer);
    announce(answer);
  };
  const add = Object.assign(button("button.action.primary", once(send), word("artAdd")), { autofocus: true });
  const cancel = button("button.quiet", () => modal.close(null), word("artCancel"));
  const list = make(
    "div.rows",
    group(word("artUnmatched", { n: unmatched.length }), unmatched),
    group(word("artMatched", { n: matched.length }), matched),
    group(word("artOthers"), others),
  );
  list.addEventListener("change", () => enable(add, chosen().length > 0));
  enable(add, chosen().length > 0);
  modal.open(list, modal.notes, make("div.buttons", add, cancel, status));
  await modal.closed;
  observer.disconnect();
}

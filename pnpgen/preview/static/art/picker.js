// Choosing an icon, a picture or a font: one search box, with a way to add a file.

import { all, button, fill, isComposing, make, pressed, refill } from "../shared/dom.js";
import { ask, oneAtATime } from "../shared/server.js";
import { pageLanguage, word } from "../shared/words.js";
import { addFiles, announce, chooseFiles, ENDINGS, kindOf } from "./files.js";
import { Modal } from "./modal.js";

const NEAR_END = 300; // pixels, within which further results are fetched

function sourceName(source) {
  if (source === "") return word("artEverything");
  if (source === "/pictures") return word("artPictures");
  if (source === "/icons") return word("artIcons");
  return source === "/emoji" ? word("artEmoji") : source;
}

function caption({ name, source, en, zh }) {
  if (source === "/emoji") return pageLanguage === "zh" ? zh : en;
  return name.split("/").at(-1) || word("artGameFont");
}

let opened = null;

/** Returns the picker that is open, if any, which takes whatever is dropped on the page. */
export const openPicker = () => opened;

class Picker {
  /** `use` is what an added file becomes, and `card` gets an added picture in the same step. */
  constructor({ title, use, card, canRemove }) {
    Object.assign(this, { use, card, source: "", items: [], total: 0 });
    this.modal = new Modal(use === "font" ? "picker.fonts" : "picker", title);
    const label = word(use === "font" ? "artSearchFonts" : "artSearch");
    this.box = Object.assign(make("input"), { type: "search", placeholder: label, ariaLabel: label });
    Object.assign(this.box, { autocomplete: "off", autofocus: true, maxLength: 200 });
    this.sources = Object.assign(make("div.sources"), { role: "group", ariaLabel: word("artSources") });
    this.results = Object.assign(make("div.results"), { role: "group", ariaLabel: title, tabIndex: -1 });
    this.status = Object.assign(make("p.remark"), { role: "status" });
    const accept = use === "font" ? ENDINGS.font : `${ENDINGS.picture},${ENDINGS.set}`;
    const add = async () => this.add(await chooseFiles(accept, true));
    const remove = () => this.modal.close({ name: "" });
    const footer = make(
      "div.buttons",
      button("button.action", add, word("artAddFile")),
      canRemove && button("button.quiet", remove, word("artRemove")),
      this.status,
    );
    this.load = oneAtATime(() => this.fetch());
    this.listen();
    this.modal.open(make("div.searching", this.box, this.sources), this.results, this.modal.notes, footer);
    this.search();
  }

  listen() {
    this.box.addEventListener("input", (event) => event.isComposing || this.search());
    this.box.addEventListener("compositionend", () => this.search());
    this.box.addEventListener("keydown", (event) => {
      if (isComposing(event) || !["Enter", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "ArrowDown") this.focusResult(0);
      else if (this.isStale) this.takesFirst = true;
      else all("button", this.results)[0]?.click();
    });
    this.results.addEventListener("keydown", (event) => this.onResultKey(event));
    this.results.addEventListener("scroll", () => this.loadMore());
  }

  search() {
    this.asked = { query: this.box.value, source: this.source, pictures: this.use === "picture" };
    this.isStale = true;
    this.takesFirst = false;
    this.load();
  }

  get wantsMore() {
    const { scrollHeight, scrollTop, clientHeight } = this.results;
    return this.items.length < this.total && scrollHeight - scrollTop - clientHeight < NEAR_END;
  }

  loadMore() {
    if (this.wantsMore && this.modal.element.open) this.load();
  }

  async fetch() {
    if (!this.isStale && !this.wantsMore) return;
    const { asked } = this;
    const offset = this.isStale ? 0 : this.items.length;
    const answer = await ask(this.use === "font" ? "art-fonts" : "art-search", { ...asked, offset });
    if (asked !== this.asked) return;
    const { items = [], total = items.length, sources = [], problems = [], refusal } = answer;
    this.modal.showProblems(refusal ? [refusal] : problems);
    if (this.isStale) {
      this.items = [];
      fill(this.results, !items.length && make("p.nothing", word("artNothing")));
      this.results.scrollTop = 0;
    }
    this.isStale = false;
    this.total = items.length ? total : offset;
    this.results.append(...items.map((item, index) => this.result(item, offset + index)));
    this.items.push(...items);
    this.status.textContent = word("artFound", { n: total });
    this.drawSources(sources);
    if (this.takesFirst) all("button", this.results)[0]?.click();
    else this.loadMore();
  }

  result(item, index) {
    const image = item.src && Object.assign(new Image(), { src: item.src, alt: "", draggable: false });
    const kind = item.source === "/pictures" ? "span.thumbnail.whole" : "span.thumbnail";
    const choose = () => this.modal.close(item);
    const element = button("button.result", choose, make(kind, image), make("span.name", caption(item)));
    const title = item.source === "/emoji" ? `${item.name} ${caption(item)}` : item.name;
    return Object.assign(element, { title, tabIndex: index ? -1 : 0 });
  }

  drawSources(sources) {
    const choose = (source) => {
      this.source = source;
      this.search();
    };
    const sum = sources.reduce((total, [, count]) => total + count, 0);
    const shown = sources.length > 1 ? [["", sum], ...sources] : [];
    refill(this.sources, [shown, this.source], () =>
      shown.map(([source, count]) => {
        const figure = make("span.figure", count.toLocaleString());
        const element = button("button", () => choose(source), sourceName(source), figure);
        return pressed(element, source === this.source);
      }),
    );
  }

  focusResult(index) {
    const buttons = all("button", this.results);
    const next = buttons[Math.min(index, buttons.length - 1)];
    for (const one of buttons) one.tabIndex = one === next ? 0 : -1;
    next?.focus();
  }

  onResultKey(event) {
    const columns = getComputedStyle(this.results).gridTemplateColumns.split(" ").length;
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!by) return;
    event.preventDefault();
    const index = all("button", this.results).indexOf(event.target) + by;
    if (index < 0) this.box.focus();
    else this.focusResult(index);
  }

  /** Copy files into the game. A single picture, icon or font is then the choice, as are fonts as one family. */
  async add(files) {
    if (!files.length || this.isAdding) return;
    const isFamily = this.use === "font" && files.length > 1;
    const isChoice = isFamily || (files.length === 1 && kindOf(files[0]) !== "set");
    const use = isFamily ? "font-family" : this.use;
    const card = isChoice ? this.card : undefined;
    const uses = files.map((file) => ({ file, use: kindOf(file) === "set" ? "icon-set" : use, card }));
    this.isAdding = true;
    const answer = await addFiles(uses, (index) => {
      this.status.textContent = word("artCopying", { number: index + 1, total: files.length });
    });
    this.isAdding = false;
    this.status.textContent = "";
    if (answer.refusal) this.modal.showProblems([answer.refusal]);
    if (!answer.names) return;
    announce(answer);
    if (isChoice) this.modal.close(card ? null : { name: answer.names[0] });
    else this.search();
  }
}

/** Open a picker, and resolve to the item that was chosen, or to null. */
export async function pick(options) {
  opened = new Picker(options);
  const item = await opened.modal.closed;
  opened = null;
  return item;
}

const nameOf = (item) => item?.name ?? null;

/** Resolves to what a layout's `icon` takes, or to null. */
export const pickIcon = () => pick({ title: word("artChooseIcon"), use: "icon" }).then(nameOf);

/** Resolves to what a layout's `image` takes, or to null. */
export const pickPicture = () => pick({ title: word("artChoosePicture"), use: "picture" }).then(nameOf);

/** Resolves to what a layout's `font` takes, which is blank for the game's own font, or to null. */
export const pickFont = () => pick({ title: word("artChooseFont"), use: "font" }).then(nameOf);

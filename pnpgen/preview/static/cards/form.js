// The boxes in which a card's texts are typed. A box is kept for as long as its card is open,
// and is not written to while it is typed in, since that would end an input method's composition.

import { arrange, button, fill, make } from "../shared/dom.js";
import { news } from "../shared/state.js";
import { languageName, word } from "../shared/words.js";

let made = 0;

export const nameOf = (field) => JSON.stringify(field.steps);

export const languageOf = (field) =>
  field.steps.slice(1).find((step) => news.status.languages.includes(step));

function stepName(step) {
  if (typeof step === "number") return step + 1;
  return news.status.languages.includes(step) ? languageName(step) : step;
}

class Box {
  /** `values` are those that other cards have, if they are few. */
  constructor(field, label, values, onInput) {
    const oneLine =
      field.isCount || field.isShort || (values && field.steps.length === 1 && !field.text.includes("\n"));
    const within = field.steps.slice(1).map(stepName).join(" ");
    const list =
      oneLine &&
      values &&
      make(
        "datalist",
        values.map(([value]) => new Option(value)),
      );
    this.input = Object.assign(make(oneLine ? "input" : "textarea"), {
      ariaLabel: `${label} ${within}`.trim(),
      autocomplete: "off",
      dir: "auto",
      lang: languageOf(field) ?? "",
    });
    if (field.isCount) Object.assign(this.input, { inputMode: "numeric", placeholder: "1" });
    if (list) {
      list.id = `values-${++made}`;
      this.input.setAttribute("list", list.id);
    }
    this.remark = make("p.remark");
    this.element = make("label.box", within && make("span.within", within), this.input, list, this.remark);
    this.input.addEventListener("input", (event) => onInput(this.field, this.input.value, event.isComposing));
    this.input.addEventListener("compositionstart", () => {
      this.composing = true;
    });
    this.input.addEventListener("compositionend", () => {
      this.composing = false;
      onInput(this.field, this.input.value, false);
    });
  }

  /** `typed` holds the text and what it `was`, if the field has been typed in. */
  show(field, typed) {
    this.field = field;
    const text = typed?.text ?? field.text;
    const isTidier = this.input === document.activeElement && this.input.value.trim() === text;
    if (this.input.value !== text && !this.composing && !isTidier) this.input.value = text;
    if (typeof field.steps.at(-1) === "number") this.input.placeholder = word("addItem");
    this.input.rows = text.split("\n").reduce((rows, line) => rows + 1 + Math.floor(line.length / 44), 0);
    this.input.readOnly = Boolean(field.locked);
    this.element.classList.toggle("typed", Boolean(typed));
    const differs = typed && typed.was !== field.text;
    this.remark.classList.toggle("warning", Boolean(differs));
    fill(
      this.remark,
      field.locked
        ? `${field.locked.message}; ${field.locked.hint}`
        : differs && word("nowInFile", { text: field.text }),
    );
    return this.element;
  }
}

export class Form {
  constructor(element, onInput) {
    this.element = element;
    this.onInput = onInput;
    this.isDie = false;
    this.clear();
  }

  clear() {
    this.boxes = new Map();
    this.groups = new Map();
    this.translated = new Set();
    this.element.replaceChildren();
  }

  /** A text for all languages becomes a box for each, when that is asked for or one has been typed in. */
  split(field, changes) {
    if (!field.canTranslate) return [field];
    const each = news.status.languages.map((lang) => ({
      ...field,
      steps: [...field.steps, lang],
      canTranslate: false,
      isShort: false,
    }));
    return this.translated.has(nameOf(field)) || each.some((one) => nameOf(one) in changes) ? each : [field];
  }

  labelOf(field) {
    if (!field.isCount) return field.heading;
    return this.isDie ? word("sidesField") : word("copiesField");
  }

  heading(field) {
    const translate = () => {
      this.translated.add(nameOf(field));
      this.show(...this.shown);
      this.groups.get(field.steps[0]).querySelector("textarea").focus();
    };
    return make(
      "header",
      make("h3", this.labelOf(field)),
      button("button.link", translate, word("translate")),
    );
  }

  /** Say what the file has, under a list that has changed there since it was typed in. */
  listRemark(key, typedOver, saved) {
    const texts = (fields) =>
      fields.filter(({ steps, text }) => steps[0] === key && text).map(({ text }) => text);
    const differs = JSON.stringify(texts(typedOver)) !== JSON.stringify(texts(saved));
    const items = texts(saved).join(" · ") || word("noItems");
    return differs && saved.length > 0 ? [make("p.remark.warning", word("listInFile", { items }))] : [];
  }

  /**
   * `changes` holds what was typed, by name. A field that the file has lost stays while it holds any, and
   * the boxes of `lists` stay as they were, so that no text comes to stand in another item's place.
   */
  show(saved, { changes = {}, lists = {} }, facets) {
    this.shown = [saved, { changes, lists }, facets];
    const keys = new Set([...saved.map(({ steps }) => steps[0]), ...Object.keys(lists)]);
    const fields = [...keys]
      .flatMap((key) =>
        Object.hasOwn(lists, key) ? lists[key] : saved.filter(({ steps }) => steps[0] === key),
      )
      .flatMap((field) => this.split(field, changes));
    const names = new Set(fields.map(nameOf));
    const lost = Object.keys(changes)
      .filter((name) => !names.has(name))
      .map((name) => ({ steps: JSON.parse(name), heading: JSON.parse(name)[0], text: "" }));
    const rows = new Map();
    for (const field of [...fields, ...lost]) {
      const [name, [key]] = [nameOf(field), field.steps];
      if (!this.boxes.has(name))
        this.boxes.set(name, new Box(field, this.labelOf(field), facets.get(field.heading), this.onInput));
      if (!this.groups.has(key)) this.groups.set(key, make("div.field", this.heading(field)));
      const [box, group] = [this.boxes.get(name), this.groups.get(key)];
      const isShort = box.input.matches("input");
      group.classList.toggle("short", isShort);
      // A word in lower case, such as a type, is more often for rules and layouts than for reading.
      group.querySelector("button").hidden =
        !field.canTranslate || name in changes || (isShort && !/^\p{Lu}/u.test(field.text));
      if (!rows.has(group)) rows.set(group, [group.firstElementChild]);
      rows.get(group).push(box.show(field, changes[name]));
    }
    for (const [key, boxes] of Object.entries(lists))
      rows.get(this.groups.get(key)).push(...this.listRemark(key, boxes, saved));
    for (const [group, children] of rows) arrange(group, children);
    arrange(this.element, [...rows.keys()]);
  }
}

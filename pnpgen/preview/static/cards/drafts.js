// What has been typed and not saved. A draft remembers what it was typed over, so that the server can
// find its place in a file that has changed since. It holds:
//   changes    for each box's name, its `text` and what it `was`, with the box that was typed in last at the end
//   lists      for each field with a list that was typed in, its boxes as they were then
//   titles     the card's title as it was, as pairs of steps and text
//   overrules  the version of the file whose conflicts have been shown
//   title      the card's name on the page, for when it is gone

import { choice, choose } from "../shared/state.js";
import { nameOf } from "./form.js";

export const changesOf = (origin) => choice.drafts[origin]?.changes ?? {};
export const textsOf = (fields) => fields.map(({ steps, text }) => [steps, text]);

const keyOf = (name) => JSON.parse(name)[0];
const hasList = (fields) => fields.some(({ steps }) => steps.some((step) => typeof step === "number"));
const titlesOf = (fields) => textsOf(fields.filter(({ isTitle }) => isTitle));

/** Keep a draft, or forget it if it has no changes. */
export function setDraft(origin, draft) {
  const { [origin]: _, ...others } = choice.drafts;
  const keys = Object.keys(draft.changes).map(keyOf);
  const lists = Object.fromEntries(Object.entries(draft.lists ?? {}).filter(([key]) => keys.includes(key)));
  choose({ drafts: keys.length ? { ...others, [origin]: { ...draft, lists } } : others });
}

/** Record that a box now holds `text`. `fields` are the card's, as the page shows them from the file. */
export function type(origin, title, fields, field, text) {
  const draft = choice.drafts[origin] ?? { title, titles: titlesOf(fields), changes: {} };
  const { [nameOf(field)]: before, ...changes } = draft.changes;
  if (text !== field.text) changes[nameOf(field)] = { text, was: before?.was ?? field.text };
  const own = fields.filter(({ steps }) => steps[0] === field.steps[0]);
  const lists = { ...(hasList(own) && { [field.steps[0]]: own }), ...draft.lists };
  setDraft(origin, { ...draft, changes, lists });
}

/** A draft as the server takes it. */
export function asQuestion({ changes = {}, lists = {}, titles = [], overrules } = {}) {
  const pairs = (part) => Object.entries(changes).map(([name, typed]) => [JSON.parse(name), typed[part]]);
  const base = [...titles, ...textsOf(Object.values(lists).flat()), ...pairs("was")];
  return { changes: pairs("text"), base, overrules };
}

/** Give these fields with a draft's texts in them. */
export function withDraft(fields, { changes, lists = {} }) {
  const keys = [...new Set(fields.map(({ steps }) => steps[0]))];
  return keys
    .flatMap((key) =>
      Object.hasOwn(lists, key) ? lists[key] : fields.filter(({ steps }) => steps[0] === key),
    )
    .map((field) => ({ ...field, text: changes[nameOf(field)]?.text.trim() ?? field.text }));
}

/** The draft `sent` is in the file now, which has these `fields`. Keep only what was typed meanwhile. */
export function afterSave(origin, sent, fields) {
  const draft = choice.drafts[origin] ?? { ...sent, changes: {} };
  const typedBack = Object.entries(sent.changes).map(([name, { was }]) => [name, { text: was }]);
  const since = Object.entries({ ...Object.fromEntries(typedBack), ...draft.changes })
    .filter(([name, { text }]) => text !== sent.changes[name]?.text)
    .map(([name, typed]) => [name, { ...typed, was: sent.changes[name]?.text.trim() ?? typed.was }]);
  const saved = Object.entries(sent.lists ?? {}).map(([key, boxes]) => [key, withDraft(boxes, sent)]);
  setDraft(origin, {
    title: draft.title,
    titles: titlesOf(fields),
    changes: Object.fromEntries(since),
    lists: { ...draft.lists, ...Object.fromEntries(saved) },
  });
}

// A diagnostic, in full and in brief.

import { summaryAndExplanation, summaryOf } from "./codes.js";
import { button, make, once } from "./dom.js";
import { hintOf, messageOf } from "./hints.js";
import { can, emit, needsOwnCopy, news } from "./state.js";
import { word } from "./words.js";

export const place = (found) => (found.file ? (found.line ? `${found.file}:${found.line}` : found.file) : "");

export const problemsOf = (card) => news.problems.cards[card.key] ?? [];

const onBack = ({ card, message }) => message.startsWith(`card "${card}" (back`);
const faultOf = (found) => found.message.slice(`card "${found.card}"`.length);

export const isSameFault = (one, other) => one.code === other.code && faultOf(one) === faultOf(other);

/** Returns the problems that all of these cards which are printed have alike on their backs. */
export function problemsOfSharedBack(cards) {
  const [first = [], ...others] = cards.filter((card) => card.count).map(problemsOf);
  const isOnAll = (found) => others.every((own) => own.some((one) => isSameFault(one, found)));
  return first.filter((found) => onBack(found) && isOnAll(found));
}

export const isFaulty = (card) => problemsOf(card).some((found) => found.severity !== "note");

/** A button that changes the number in a broken count rule, if the server has offered such a `fix`. */
export function countFixButton(fix) {
  if (!fix || !can("count-rule")) return null;
  const [least, most] = fix.amount;
  const amount = most === null ? word("atLeast", { n: least }) : least === most ? least : `${least}–${most}`;
  return button(
    "button.action.fix",
    once(() => emit("fix-count", fix)),
    word("changeRuleTo", { amount }),
  );
}

export const countFixOf = (found) => news.problems.fixes?.[`${found.line} ${found.message}`];

function remedy(found) {
  if (needsOwnCopy(found))
    return button("button.action.primary.own-copy", () => emit("own-copy"), word("ownCopy"));
  return found.hint && make(found.code === "internal" ? "pre.hint" : "p.hint", hintOf(found));
}

export function problem(found, ...more) {
  const [summary, explanation] = summaryAndExplanation(found);
  return make(
    `div.problem.${found.severity}`,
    make("p.place", make("code", place(found)), make("span.code", `${found.severity}[${found.code}]`), more),
    summary,
    make("p.message", messageOf(found)),
    remedy(found),
    countFixButton(countFixOf(found)),
    explanation,
  );
}

/** A card's gravest problem, short enough to stand under it. The large card has them all in full. */
export function inBrief([found, ...others]) {
  const named = `card "${found.card}"`;
  const message = found.message.startsWith(named)
    ? found.message.slice(named.length).replace(` (${news.lang}):`, ":").replace(/^:? /, "")
    : found.message;
  const element = make(
    `div.problem.${found.severity}`,
    make(
      "p.place",
      make("code", place(found).split(/[\\/]/).at(-1)),
      others.length > 0 && make("span.more", word("more", { n: others.length })),
    ),
    summaryOf(found) && make("p.summary", make("strong", summaryOf(found))),
    make("p.message", message),
  );
  element.title = [place(found), found.message, hintOf(found)].filter(Boolean).join("\n");
  return element;
}

export function some(list, most, draw = problem) {
  const rest = list.length - most;
  return [
    list.slice(0, most).map((found) => draw(found)),
    rest > 0 && make("p.more", word("more", { n: rest })),
  ];
}

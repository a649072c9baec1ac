// Hints are written for the terminal. On the page they name its controls, and never an option.

import { paperName, word } from "./words.js";

const control = (name) => `“${word(name)}”`;
const setting = (name, value) => `“${word(name)}: ${value}”`;

/** The options that the page has a control for, and those that a hint reads well without. */
const REWORDINGS = [
  [/, or --sides duplex --split\b.*| or --bleed 0|, or use --out|,? or write elsewhere with --out/g, ""],
  [/--paper (\w+)/g, (_, paper) => setting("paper", paperName(paper))],
  [/(?<!pnpgen .*)--sides (single|duplex-short|duplex|fold)/g, (_, sides) => setting("sides", word(sides))],
  [/use --bleed 0/g, "use larger paper"],
  [/a larger --margin/g, "a larger margin, under print in game.yaml"],
  [/add --(role|count-column|rows) ("[^"]*"|'[^']*'|[^\s;,]+)/g, () => `say so in ${control("table")}`],
  [/ with --size\b/g, ""],
  [/with pnpgen printed/g, () => `with ${control("markPrinted")}`],
];
const CLAUSE = /(?:"[^"]*"|[^;])+/g;
const QUOTED = /"[^"]*"/g;
const OPTION = /(^|\s)--[a-z]/;

const namesOption = (clause) => OPTION.test(clause.replace(QUOTED, ""));

/** Under --read-only the page cannot copy a bundled game, and there is no other remedy. */
const startsGame = (clause) => clause.includes("pnpgen new ");

/** A diagnostic's hint, as the page gives it. What only the terminal can do is left for `check` to say. */
export function hintOf({ code, hint }) {
  const holdsCommands = code === "overflow" && hint?.includes("\n");
  if (!hint || code === "internal" || holdsCommands) return hint;
  const reworded = REWORDINGS.reduce((text, [pattern, instead]) => text.replace(pattern, instead), hint);
  const clauses = reworded.match(CLAUSE) ?? [];
  const kept = clauses.filter((clause) => !namesOption(clause) || startsGame(clause));
  if (kept.length === clauses.length) return reworded;
  return [...kept.map((clause) => clause.trim()), "pnpgen check, in a terminal, says more"].join("; ");
}

export const messageOf = ({ message }) => message.replace(/^--only:?/, `${word("chosenCardsName")}:`);

// What a diagnostic's code means. The texts come from pnpgen/core/catalogue/codes.toml, as data inside the page.

import { button, byId, fill, make } from "./dom.js";
import { pageLanguage, word } from "./words.js";

let table;

/** The problems whose explanation is open, so that it stays open when they are drawn again. */
const opened = new Set();

/** Returns a text's pieces, with those between backticks as code. */
const withCode = (text) => text.split("`").map((piece, index) => (index % 2 ? make("code", piece) : piece));

function rowOf(code) {
  table ??= JSON.parse(byId("codes")?.textContent ?? "{}"); // the gallery has none
  return table[code];
}

export const summaryOf = ({ code }) => rowOf(code)?.summary[pageLanguage];

/** Returns a problem's summary with a button, and the paragraph in which that button shows the explanation. */
export function summaryAndExplanation({ code, file, line, card }) {
  const row = rowOf(code);
  if (!row) return []; // the page was left open while pnpgen was upgraded
  const key = JSON.stringify([code, file, line, card]);
  const explanation = make("p.explanation");
  const toggle = button("button.link", onToggle, word("explain"));

  function draw() {
    toggle.setAttribute("aria-expanded", opened.has(key));
    fill(explanation, opened.has(key) && withCode(row.explanation[pageLanguage]));
  }

  function onToggle() {
    if (opened.has(key)) opened.delete(key);
    else opened.add(key);
    draw();
    explanation.scrollIntoView({ block: "nearest" });
  }

  draw();
  return [make("p.summary", make("strong", row.summary[pageLanguage]), toggle), explanation];
}

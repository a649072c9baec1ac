// A deck's fit in the Counts view: what each thing is worth in a field, and the cards that are furthest off.

import { openCard } from "../cards/cards.js";
import { button, fill, make, refill } from "../shared/dom.js";
import { ask, oneAtATime } from "../shared/server.js";
import { choice, choose, editionId, news } from "../shared/state.js";
import { row } from "../shared/tables.js";
import { pageLanguage, word } from "../shared/words.js";
import { plot } from "./plot.js";

/** By component: its panel's parts, and the cards, field and edition that were last asked about. */
const panels = new Map();

const link = (card) => button("button.link", () => openCard(card), card.title);
const paragraphs = (kind, sentences) => sentences.map((sentence) => make(kind, sentence));

function furthest([heading, cards], field) {
  const line = (card) =>
    row("tr", [link(card), card.remark && make("small", card.remark)], [card.actual, card.fitted]);
  return make(
    "table",
    make("thead", row("tr", heading, [field, word("fitFitted")])),
    make("tbody", cards.map(line)),
  );
}

function findings(fit) {
  if (fit.refusal) return make("p.note", fit.refusal.message);
  if (!fit.summary) return [];
  const unjudged = fit.unjudged.map((card) => make("li", link(card), make("small", card.remark)));
  return [
    make("div.summary", paragraphs("p", fit.summary)),
    fit.points.length > 0 && make("div.pair", plot(fit), make("ul.worths", paragraphs("li", fit.worths))),
    make(
      "div.pair",
      fit.furthest.map((side) => furthest(side, fit.heading)),
    ),
    unjudged.length > 0 && make("div", make("h3", word("fitUnjudged")), make("ul.unjudged", unjudged)),
    make("div", paragraphs("p.note", fit.notes)),
  ];
}

/** Bring each panel on the page up to date with the cards, and with the field that is chosen in it. */
export const fetchFits = oneAtATime(async () => {
  for (const [component, panel] of panels) {
    const { cards, lang } = news;
    const field = panel.select.value;
    const edition = editionId();
    const isCurrent = panel.cards === cards && panel.field === field && panel.edition === edition;
    if (isCurrent || !panel.body.isConnected) continue;
    Object.assign(panel, { cards, field, edition });
    const fit = field ? await ask("fit", { component, field, lang, edition, reader_lang: pageLanguage }) : {};
    refill(panel.body, fit, () => findings(fit));
  }
});

function newPanel(component) {
  const select = make("select");
  select.addEventListener("change", () => {
    choose({ fitted: { ...choice.fitted, [component]: select.value } });
    fetchFits();
  });
  return { select, body: make("div.findings") };
}

/** `fields` holds each field's name and heading. What the panel showed stays until `fetchFits` renews it. */
export function fitPanel(component, title, fields) {
  if (!panels.has(component)) panels.set(component, newPanel(component));
  const { select, body } = panels.get(component);
  const options = [["", word("fitChoose")], ...fields];
  fill(
    select,
    options.map(([name, heading]) => new Option(heading, name, false, name === choice.fitted[component])),
  );
  const heading = make("h2", word("fitHeading", { deck: title }));
  return make("section.panel.fit", make("header", heading, make("label", word("fitField"), select)), body);
}

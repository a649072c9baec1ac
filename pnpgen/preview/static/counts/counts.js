// What is in the box beside what the rules call for, and the make-up of each deck.

import { advicePanel, currentAdvice } from "../cures.js";
import { fetchFits, fitPanel } from "../fit/panel.js";
import { byId, make, refill } from "../shared/dom.js";
import { countFixButton } from "../shared/problems.js";
import { ask, oneAtATime } from "../shared/server.js";
import { choice, editionId, news, on } from "../shared/state.js";
import { nothing, problemPanel, problemsIn, row } from "../shared/tables.js";
import { word } from "../shared/words.js";

const RULE_CODES = ["count", "unique", "one-to-one", "reference", "every", "allowed", "required"];

let stats = { charts: {}, fittable: {} };

// It is filled by itself, so that the rest of the view stays as it is when the cures come.
const adviceBox = make("div");

const isAboutRule = ({ code, severity }) => severity === "error" && RULE_CODES.includes(code);

function figures({ count, expected, difference, fix }) {
  const [least, most] = expected ?? [];
  const called = most === null ? word("atLeast", { n: least }) : least === most ? least : `${least}–${most}`;
  const verdict = difference
    ? [countFixButton(fix), make("span.pill.error", `${difference > 0 ? "+" : "−"}${Math.abs(difference)}`)]
    : null;
  return [count, expected ? called : difference ? 0 : "–", verdict ?? (expected && make("span.tick", "✓"))];
}

/** A row for each group, under a line that says how its rule sorts the cards. */
function groupRows(groups) {
  const rule = ({ by, where }) =>
    [
      by.length && word("byFields", { fields: by.join(word("comma")) }),
      where && word("where", { condition: where }),
    ]
      .filter(Boolean)
      .join(" ");
  return groups.map((one, index) => {
    if (!one.by.length) return row("tr.rule", rule(one), figures(one));
    const heading =
      (!index || rule(groups[index - 1]) !== rule(one)) && row("tr.rule", rule(one), ["", "", ""]);
    return [
      heading,
      row("tr.group", one.group.map((value) => value || word("blank")).join(" · "), figures(one)),
    ];
  });
}

function countTable(counts, titles, extras) {
  const name = ({ id }) => [
    titles.get(id) ?? id,
    titles.has(id) && titles.get(id) !== id && make("code", id),
    extras.includes(id) && make("small", word("extra")),
  ];
  const parts = counts.map((part) =>
    make("tbody", row("tr.main", name(part), figures(part)), groupRows(part.groups)),
  );
  const head = row("tr", word("component"), [word("found"), word("rules"), word("difference")]);
  const inKit = counts.filter(({ id }) => titles.has(id) && !extras.includes(id));
  const total = inKit.reduce((sum, { count }) => sum + count, 0);
  return make(
    "table",
    make("thead", head),
    parts,
    make("tfoot", row("tr.main", word(extras.length ? "inAllButExtras" : "inAll"), [total, "", ""])),
  );
}

function chart({ name, mean, bars }) {
  const longest = Math.max(...bars.map(([, cards]) => cards));
  const rows = bars.map(([label, cards]) => {
    const bar = make("span.bar");
    bar.style.setProperty("--share", cards / longest);
    return [Object.assign(make("dt.name", label), { title: label }), make("dd", bar, cards)];
  });
  return make(
    "figure.chart",
    make("figcaption", name, mean && make("small", word("mean", { mean }))),
    make("dl", rows),
  );
}

function charts(titles) {
  return Object.entries(stats.charts).map(([id, fields]) => [
    fields.length > 0 && make("section.panel.charts", make("h2", titles.get(id)), fields.map(chart)),
    stats.fittable[id]?.length > 0 && fitPanel(id, titles.get(id), stats.fittable[id]),
  ]);
}

const hasStats = () => stats.cards === news.cards && stats.edition === editionId();

const fetchStats = oneAtATime(async () => {
  const { cards, lang } = news;
  const edition = editionId();
  if (hasStats()) return;
  const answer = await ask("stats", { lang, edition });
  const { charts = stats.charts, fittable = stats.fittable } = answer;
  stats = { charts, fittable, cards, edition };
  drawCounts();
});

export function drawCounts() {
  if (choice.view !== "counts") return;
  const counts = (editionId() ? news.editionCounts?.[editionId()] : news.counts) ?? [];
  const found = problemsIn("counts");
  const titles = new Map(news.cards?.components.map(({ id, title }) => [id, title]));
  const extras = (news.cards?.components ?? []).filter(({ extra }) => extra).map(({ id }) => id);
  const isBroken = news.problems.list.some(isAboutRule);
  const answer = isBroken ? currentAdvice() : {};
  const advice = (answer.searching || answer.cures?.length > 0) && answer;
  refill(adviceBox, advice, () => advice && advicePanel(advice));
  refill(
    byId("count-list"),
    [
      counts,
      found,
      isBroken,
      stats.charts,
      stats.fittable,
      [...titles],
      extras,
      counts.length || news.status.busy,
    ],
    () =>
      counts.length
        ? [
            make("div.column", problemPanel(found), make("div.panel", countTable(counts, titles, extras))),
            make("div.column", isBroken && adviceBox, charts(titles)),
          ]
        : nothing("noCards"),
  );
  if (news.cards && !hasStats()) fetchStats();
  fetchFits();
}

on("advice", drawCounts);

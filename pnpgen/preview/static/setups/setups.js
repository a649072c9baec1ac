// Each setup's verdict and measures, what is wrong with it, and what would mend it.

import { advicePanel, currentAdvice } from "../cures.js";
import { byId, drawing, make, refill } from "../shared/dom.js";
import { choice, editionId, news, on } from "../shared/state.js";
import { nothing, problemPanel, problemsIn, row } from "../shared/tables.js";
import { word } from "../shared/words.js";

const MOST_COLUMNS = 8;

// It is filled by itself, so that the rest of the view stays as it is when the cures come.
const adviceBox = make("div");

const rounded = (number) => number.toLocaleString(undefined, { maximumFractionDigits: 2 });

function percent(share) {
  if (share > 0.999 && share < 1) return "> 99.9%";
  const digits = share < 0.01 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 1 };
  return share.toLocaleString(undefined, { style: "percent", ...digits });
}

function histogram({ histogram: bars, min, max }) {
  const tallest = Math.max(...bars.map((bar) => bar.rate));
  const width = Math.min(7, 64 / Math.max(bars.length, Math.min(max - min + 1, 32)));
  const shapes = bars.map(({ value, rate }) => {
    const height = Math.max(0.8, (18 * rate) / tallest);
    const span = Math.min(64 - width, Math.max(max - min, bars.length - 1) * width);
    const box = { x: ((value - min) / (max - min)) * span, y: 18 - height, width: width * 0.8, height };
    return drawing("rect", box, drawing("title", {}, `${rounded(value)}: ${percent(rate)}`));
  });
  return drawing("svg", { class: "histogram", viewBox: "0 0 64 18" }, ...shapes);
}

/** Draw a measure's mean and spread. One that was sampled is marked, and has its 95% interval. */
function measure(result, name) {
  const found = result.measures[name];
  if (!found) return "–";
  const isChance = result.chances.includes(name);
  const written = isChance ? percent : rounded;
  const mean = `${found.runs ? "≈ " : ""}${written(found.mean)}`;
  const hasSpread = !isChance && found.min !== found.max;
  const interval = { low: written(found.ci_low), high: written(found.ci_high) };
  return [
    result.hazards.includes(name) ? make("span.pill.warning", mean) : mean,
    hasSpread && make("small", `${rounded(found.min)}–${rounded(found.max)}${found.max_or_more ? "+" : ""}`),
    hasSpread && histogram(found),
    found.covers < 1 && make("small", word("covers", { share: percent(found.covers) })),
    found.runs > 0 && make("small.estimate", word("interval", interval)),
  ];
}

function failures({ proved, failure_rate: rate, failsAtLeast }) {
  if (proved) return percent(rate);
  if (!rate) return word("noneSeen");
  return failsAtLeast ? word("atLeast", { n: percent(rate) }) : `≈ ${percent(rate)}`;
}

function basis({ proved, runs, measures }) {
  if (!proved) return word("runs", { n: runs });
  const hasEstimates = Object.values(measures).some((found) => found.runs);
  return [word("exact"), hasEstimates && make("small.estimate", word("estimates", { n: runs }))];
}

function setup(name, results) {
  const tone = {
    sound: "sound",
    unknown: "warning",
    hazard: "warning",
    "can-fail": "error",
    impossible: "error",
  };
  const line = (label, cell, kind = "tr") => row(kind, label, results.map(cell));
  const measures = new Set(results.flatMap((result) => Object.keys(result.measures)));
  const table = make(
    "table.verdicts",
    make(
      "thead",
      line(make("h2", name), (result) => word("players", { n: result.players })),
    ),
    make(
      "tbody",
      line(word("verdict"), ({ verdict }) => make(`span.pill.${tone[verdict]}`, word(verdict))),
      line(word("failures"), failures),
      line(word("basis"), basis),
    ),
    make(
      "tbody",
      [...measures].map((each) => line(make("code", each), (result) => measure(result, each))),
    ),
  );
  return make("div.panel", table);
}

/** Many player counts are shared evenly among several tables, so that no verdict is out of sight. */
function inRuns(results) {
  const length = Math.ceil(results.length / MOST_COLUMNS);
  const size = Math.ceil(results.length / length);
  return Array.from({ length }, (_, index) => results.slice(index * size, (index + 1) * size));
}

export function drawSetups() {
  if (choice.view !== "setups") return;
  const results = (editionId() ? news.editionSetups?.[editionId()] : news.setups) ?? [];
  const found = problemsIn("setups");
  const names = [...new Set(results.map((result) => result.setup))];
  const fails = results.some(({ verdict }) => verdict === "can-fail" || verdict === "impossible");
  const isOverLimit = found.some(({ code, severity }) => code === "setup-hazard" && severity !== "note");
  const advice = (fails || isOverLimit) && currentAdvice();
  refill(adviceBox, advice, () => advice && advicePanel(advice));
  refill(byId("setup-list"), [results, found, results.length || news.status.busy], () => [
    problemPanel(found.filter(({ severity }) => severity === "error")),
    adviceBox,
    names.map((name) => inRuns(results.filter((one) => one.setup === name)).map((run) => setup(name, run))),
    problemPanel(found.filter(({ severity }) => severity !== "error")),
    !results.length && !found.length && nothing("noSetups"),
  ]);
}

on("advice", drawSetups);

// Exporting the game from the Print view: for a virtual table, a shop or a factory.

import { all, byId, enable, make, onClick, refill } from "../shared/dom.js";
import { some } from "../shared/problems.js";
import { ask } from "../shared/server.js";
import { editionId, news, on } from "../shared/state.js";
import { word } from "../shared/words.js";
import { fileLink, saveFile } from "./downloads.js";

const MOST_PROBLEMS = 10;

const panel = byId("export");
let outcome = {}; // the server's last answer, what it was `asked`, and the `saves` made by then
let working = false;

const applies = (part) => part.dataset.for.split(" ").includes(panel.elements.to.value);
const saves = () => `${news.session.secret} ${news.status.saves}`;

function order() {
  const inputs = all("[data-for]", panel)
    .filter(applies)
    .flatMap((part) => all("input", part));
  const options = inputs.map(({ name, type, checked, value }) => [
    name,
    type === "checkbox" ? checked : value.trim(),
  ]);
  const to = panel.elements.to.value;
  return { ...Object.fromEntries(options), to, lang: news.lang, edition: editionId() };
}

/** The notes that the page lists anyway would hide those about the export. */
const isAboutExport = ({ severity, code }) =>
  severity !== "note" || !news.problems.list.some((other) => other.code === code);

function draw() {
  for (const part of all("[data-for]", panel)) part.hidden = !applies(part);
  byId("export-button").textContent = word(working ? "working" : "exportButton");
  enable(byId("export-button"), !working);
  const isOutdated = outcome.saves !== saves();
  const isShown = outcome.asked === JSON.stringify(order()) && (outcome.file || !isOutdated);
  const { file, summary, refusal, problems = [] } = isShown ? outcome : {};
  const found = refusal ? [refusal] : problems.filter(isAboutExport);
  refill(byId("export-outcome"), [file, found, isOutdated], () => [
    file && make("div.files", make("p", fileLink(...file)), make("p", make("small", summary))),
    file && isOutdated && make("p.remark.warning", word("exportOutdated")),
    !file && found.length > 0 && make("h3", word("notExported")),
    some(found, MOST_PROBLEMS),
  ]);
}

async function exportGame() {
  const about = { asked: JSON.stringify(order()), saves: saves() };
  working = true;
  outcome = {};
  draw();
  outcome = { ...(await ask("export", order())), ...about };
  working = false;
  if (outcome.file) saveFile(outcome.file);
  draw();
  byId("export-outcome").scrollIntoView({ block: "nearest" });
}

panel.addEventListener("input", draw);
panel.addEventListener("submit", (event) => event.preventDefault());
onClick(byId("export-button"), exportGame);
on("news", draw);
on("choice", draw);

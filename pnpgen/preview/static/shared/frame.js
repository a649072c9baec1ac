// The controls round the cards, which the preview and the gallery share.

import { drawCards, focusFirstCard, listedCards, openCard } from "../cards/cards.js";
import { drawDetail } from "../cards/detail.js";
import { bestMatch } from "../cards/filters.js";
import { all, button, byId, isComposing, isTyping, onClick, pressed, refill } from "./dom.js";
import { loadPictures } from "./pictures.js";
import { choice, choose, NO_FILTERS, news, on } from "./state.js";
import { languageName, pageLanguage, word } from "./words.js";

const BODY_CLASSES = ["trim", "bleed", "safe", "drawer", "filters"];
const search = byId("search");
const unrestored = new Set(all(".scroller"));

export function drawFrame() {
  const { languages } = news.status;
  byId("title").textContent = news.cards?.title ?? "pnpgen";
  byId("languages").hidden = languages.length < 2;
  refill(byId("languages"), [languages, news.lang], () =>
    languages.map((lang) =>
      pressed(
        button("button", () => choose({ lang }), languageName(lang)),
        lang === news.lang,
      ),
    ),
  );
}

/** After a reload, each view goes back to where it was, once it is long enough. */
export function restoreScrolls() {
  for (const scroller of unrestored) {
    const top = choice.scroll[scroller.id] ?? 0;
    if (!top || scroller.scrollHeight > scroller.clientHeight) {
      scroller.scrollTop ||= top;
      unrestored.delete(scroller);
    }
  }
}

function rememberScrolls() {
  const restored = all(".scroller").filter((scroller) => !unrestored.has(scroller));
  choose({
    scroll: { ...choice.scroll, ...Object.fromEntries(restored.map(({ id, scrollTop }) => [id, scrollTop])) },
  });
}

/** Change sizes, keeping the first tile in sight where it is. */
function keepingPlace(scroller, change) {
  const { top } = scroller.getBoundingClientRect();
  const first = all(".tile", scroller).find((tile) => tile.getBoundingClientRect().top >= top);
  const before = first?.getBoundingClientRect().top;
  const atTop = !scroller.scrollTop;
  change();
  if (first?.offsetHeight && !atTop) scroller.scrollTop += first.getBoundingClientRect().top - before;
}

function drawChoices() {
  document.body.dataset.view = choice.view;
  for (const toggle of all("[data-toggle]")) pressed(toggle, choice[toggle.dataset.toggle]);
  for (const name of BODY_CLASSES) document.body.classList.toggle(name, choice[name]);
  for (const slider of all("[data-zoom]")) {
    const zoom = choice.zoom[slider.dataset.zoom];
    byId(slider.dataset.zoom).style.setProperty("--zoom", `${(zoom / 100) * (96 / 72)}px`);
    slider.value = zoom;
    slider.nextElementSibling.value = `${zoom}%`;
  }
  if (search.value !== choice.search) search.value = choice.search;
}

function onChoice(changes) {
  const among = (...names) => names.some((name) => name in changes);
  const filtered = among("edition", ...Object.keys(NO_FILTERS));
  const draw = () => {
    drawChoices();
    if (filtered || among("backs", "chosen") || changes.card === null) drawCards();
  };
  if (among("zoom", "bleed", "backs")) keepingPlace(byId(choice.view === "sheets" ? "pages" : "decks"), draw);
  else draw();
  if (filtered) byId("decks").scrollTop = 0;
  if (among("card", "bleed", "edition")) drawDetail();
  loadPictures();
}

function zoomTo(zoom) {
  if (choice.view in choice.zoom)
    choose({ zoom: { ...choice.zoom, [choice.view]: Math.min(400, Math.max(30, zoom)) } });
}

function onKey(event) {
  if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const zoom = choice.zoom[choice.view];
  // A key changes only what this view has a button to change back.
  const toggle = (name) => () =>
    all(`[data-toggle=${name}]`)
      .find((one) => one.checkVisibility({ visibilityProperty: true }))
      ?.click();
  const actions = {
    "/": () => {
      choose({ view: "cards", card: null });
      search.select();
      search.focus();
    },
    "+": () => zoomTo(zoom + 20),
    "=": () => zoomTo(zoom + 20),
    "-": () => zoomTo(zoom - 20),
    t: toggle("trim"),
    b: toggle("bleed"),
    s: toggle("safe"),
  };
  if (Object.hasOwn(actions, event.key)) {
    event.preventDefault();
    actions[event.key]();
  }
}

function onSearchKey(event) {
  const [first] = listedCards();
  if (isComposing(event) || !first || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Enter") openCard(bestMatch(listedCards()));
  else focusFirstCard();
}

document.documentElement.lang = pageLanguage;
for (const element of all("[data-word]")) element.textContent = word(element.dataset.word);
for (const element of all("[data-label]")) element.ariaLabel = word(element.dataset.label);
for (const element of all("[data-tip]")) element.title = word(element.dataset.tip);
for (const toggle of all("[data-toggle]")) {
  onClick(toggle, () => choose({ [toggle.dataset.toggle]: !choice[toggle.dataset.toggle] }));
}
for (const slider of all("[data-zoom]")) slider.addEventListener("input", () => zoomTo(slider.valueAsNumber));
search.placeholder = word("search");
search.addEventListener("input", () => choose({ search: search.value }));
search.addEventListener("keydown", onSearchKey);
addEventListener("keydown", onKey);
addEventListener("pagehide", rememberScrolls);
on("choice", onChoice);
drawChoices();

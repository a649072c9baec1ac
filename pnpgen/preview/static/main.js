// The preview: its tabs, and the loop that asks the server for news.

import "./shared/back.js";
import { drawCards, drawEdited } from "./cards/cards.js";
import { drawDetail } from "./cards/detail.js";
import { drawCounts } from "./counts/counts.js";
import { all, onClick, pressed } from "./shared/dom.js";
import { drawHistory, openNewCard, takeExpectedChange } from "./shared/edits.js";
import "./cards/editor.js";
import { pointOutChanges } from "./cards/saves.js";
import { drawPrinting } from "./print/printing.js";
import { drawSetups } from "./setups/setups.js";
import { drawFrame, restoreScrolls } from "./shared/frame.js";
import { pictureSource } from "./shared/pictures.js";
import { followOrigins } from "./shared/restart.js";
import { sleep } from "./shared/server.js";
import { choice, choose, emit, gameId, news, on } from "./shared/state.js";
import { drawStatus } from "./shared/status.js";

let asking = new AbortController();

function drawViews() {
  for (const tab of all("#tabs button")) pressed(tab, tab.dataset.view === choice.view);
  drawPrinting();
  drawCounts();
  drawSetups();
  restoreScrolls();
}

function take(fresh) {
  const { held, busy } = news.status;
  // Until a language's cards come, the old language's stay, and must not pass for changed ones.
  Object.assign(news, fresh, { lang: fresh.cards || !news.cards ? fresh.lang : news.lang });
  if (fresh.cards || fresh.session || (busy && !news.status.busy)) news.revision += 1;
  if (fresh.changes) followOrigins();
  const searchable = fresh.texts && choice.search;
  if (
    fresh.cards ||
    fresh.changes ||
    fresh.editions ||
    (fresh.edited && !Object.keys(fresh.edited).length) ||
    fresh.problems ||
    searchable ||
    !news.cards ||
    `${held}` !== `${news.status.held}`
  ) {
    drawCards();
  }
  drawEdited();
  if (fresh.cards) {
    pointOutChanges(takeExpectedChange());
    openNewCard();
  }
  document.title = news.cards ? `${news.cards.title} · pnpgen` : "pnpgen";
  drawFrame();
  drawDetail();
  drawHistory();
  drawViews();
  emit("news", fresh);
}

/** Whether this is from a restarted preview that has yet to say which of its cards is which. */
function isStarting({ session, changes, status }) {
  const isNewRun = news.cards && session && session.secret !== news.session.secret;
  return isNewRun && !changes && status?.busy !== false;
}

async function follow() {
  let since = 0;
  for (;;) {
    asking = new AbortController();
    const query = new URLSearchParams({ since, game: gameId(), ...(choice.lang && { lang: choice.lang }) });
    const fresh = await fetch(`/news?${query}`, { signal: asking.signal })
      .then((answer) => answer.json())
      .catch(() => null);
    if (asking.signal.aborted) {
      since = 0;
      continue;
    }
    if (fresh?.otherGame) {
      since = 0;
      news.otherGame = fresh.otherGame;
      if (!news.moving) drawStatus(false);
      emit("other-game");
      await sleep(250);
      continue;
    }
    news.otherGame = null;
    if (fresh && isStarting(fresh)) {
      since = 0;
      await sleep(100);
      continue;
    }
    since = fresh?.serial ?? 0;
    try {
      if (fresh) take(fresh);
      drawStatus(!fresh);
    } catch (error) {
      reportError(error);
    }
    if (!fresh) await sleep(1000);
  }
}

pictureSource.address = (look, dpi, isDraft) => `/picture/${look}/${dpi}.${isDraft ? "bmp" : "png"}`;
pictureSource.explain = async (address) => {
  const answer = await fetch(address).catch(() => null);
  return answer?.status === 500 ? answer.text() : null;
};
for (const tab of all("#tabs button")) onClick(tab, () => choose({ view: tab.dataset.view, card: null }));
on("moved", () => asking.abort());
on("choice", (changes) => {
  if ("lang" in changes) asking.abort();
  if ("view" in changes || "order" in changes || "edition" in changes) drawViews();
});

drawFrame();
drawStatus(false);
drawCards();
drawViews();
follow();

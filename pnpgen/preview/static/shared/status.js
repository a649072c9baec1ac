// How the game stands: the light in the corner, the marks on the tabs, the banner and the bar of problems.

import { summaryOf } from "./codes.js";
import { all, byId, enable, make, refill } from "./dom.js";
import { countFixButton, countFixOf, place, some } from "./problems.js";
import { news } from "./state.js";
import { linkedProblem, problemsIn } from "./tables.js";
import { word } from "./words.js";

const MOST_LISTED = 200;

function drawBar() {
  const { list } = news.problems;
  const first = list.find((found) => found.severity !== "note");
  const total = (severity) => list.filter((found) => found.severity === severity).length;
  refill(byId("problem-bar"), list, () => [
    !first && make("span.pill.sound", word("noProblems")),
    ["error", "warning", "note"].map(
      (kind) => total(kind) > 0 && make(`span.pill.${kind}`, word(kind, { n: total(kind) })),
    ),
    make(
      "span.first",
      first && [make("code", place(first)), " ", make("strong", summaryOf(first)), " ", first.message],
    ),
  ]);
  const fix = first && countFixOf(first);
  refill(byId("problem-fix"), [fix, news.session.actions], () => countFixButton(fix));
  enable(byId("problem-bar"), list.length);
  refill(byId("problem-list"), list, () => some(list, MOST_LISTED, linkedProblem));
}

function drawBanner(offline) {
  const { broken, held } = news.status;
  const banner = byId("banner");
  banner.hidden = !offline && !broken.length;
  banner.classList.toggle("offline", offline);
  const title = broken[0]?.code === "internal" ? "faultTitle" : "brokenTitle";
  refill(banner, [offline, broken, held], () =>
    offline
      ? make("header", make("h2", word("offlineTitle")), make("p", word("offlineText")))
      : [
          make("header", make("h2", word(title)), make("p", word(held.length ? "heldText" : "mendText"))),
          some(broken, 3),
        ],
  );
}

function drawOtherGame({ isOpen, hasStart }) {
  const link = (href, text) => Object.assign(make("a.link", text), { href });
  byId("banner").hidden = false;
  byId("banner").classList.add("offline");
  refill(byId("banner"), [isOpen, hasStart], () =>
    make(
      "header",
      make("h2", word("otherGameTitle")),
      make("p", word("otherGameText")),
      isOpen && link("/", word("showOpenGame")),
      hasStart && link("/start", word("allGames")),
    ),
  );
}

export function drawStatus(offline) {
  const { busy, broken } = news.status;
  const state = offline || news.otherGame ? "offline" : busy ? "busy" : broken.length ? "broken" : "live";
  byId("status").dataset.state = state;
  byId("status").textContent = word(state);
  for (const tab of all("#tabs button")) {
    tab.classList.toggle(
      "troubled",
      problemsIn(tab.dataset.view).some(({ severity }) => severity === "error"),
    );
  }
  if (news.otherGame) drawOtherGame(news.otherGame);
  else drawBanner(offline);
  drawBar();
}

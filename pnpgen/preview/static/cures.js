// What would mend the game, with a button for each cure that is an edit.

import { openCard } from "./cards/cards.js";
import { announce } from "./game/dialog.js";
import { button, make, once } from "./shared/dom.js";
import { change } from "./shared/edits.js";
import { some } from "./shared/problems.js";
import { ask, oneAtATime } from "./shared/server.js";
import { can, editionId, emit, everyCard, news } from "./shared/state.js";
import { pageLanguage, word } from "./shared/words.js";

let advice = {}; // the answer of `suggest`, and when it was `asked`

const question = () => `${news.revision} ${news.lang} ${editionId()}`;

const fetchAdvice = oneAtATime(async () => {
  const asked = question();
  if (advice.asked === asked) return;
  const answer = await ask("suggest", { lang: news.lang, edition: editionId(), words: pageLanguage });
  advice = answer.refusal?.code === "outdated" ? {} : { ...answer, asked };
  emit("advice");
});

/** Returns the advice for the game as it is now. Until that has come, it asks for it and returns `{searching}`. */
export function currentAdvice() {
  if (!news.status.busy && advice.asked === question()) return advice;
  if (!news.status.busy) fetchAdvice();
  return { searching: true };
}

function copiesChange([key, now, then]) {
  const card = everyCard().find((one) => one.key === key);
  const link = card && button("button.link", () => openCard(card), card.title);
  return card && make("li", link, ` ×${now} → ×${then}`);
}

function editButtons(edits, version, isFirst) {
  return edits.map((edit, index) =>
    button(
      isFirst && !index ? "button.action.primary" : "button.action",
      once(async () => announce(await change("cure", { ...edit, version }))),
      edits.length > 1 ? word("applyTo", { title: edit.title }) : word("applyCure"),
    ),
  );
}

function cure({ kind, sentences: [first, ...rest], assurance, places, edits }, index, answer) {
  const isCopies = kind === "copies";
  return make(
    "article.cure",
    make("p", index > 0 && make("span.or", word("orElse")), make("strong", first)),
    rest.map((text) => make("p", text)),
    isCopies && make("ul", answer.copies.map(copiesChange)),
    // The other mixtures of copies, which are put in English only.
    isCopies && pageLanguage === "en" && make("p.checked", answer.sentences.slice(0, -1).join(" ")),
    make("p.checked", assurance),
    edits.length > 0 && can("cure")
      ? make("div.edits", editButtons(edits, answer.version, !index))
      : make(
          "p.checked",
          places.map((place) => make("code", place)),
        ),
  );
}

export function advicePanel(answer) {
  const { searching, cures = [], problems = [], refusal } = answer;
  const reasons = cures.length ? problems.filter(({ severity }) => severity !== "error") : problems;
  return make(
    "section.panel.advice",
    make("h2", word("suggestion")),
    searching && make("p", word("searching")),
    cures.map((one, index) => cure(one, index, answer)),
    some(refusal ? [refusal] : reasons, 5),
  );
}

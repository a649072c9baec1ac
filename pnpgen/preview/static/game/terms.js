// The game's terms: words and numbers that are written once, and used in card text by name.

import { make } from "../shared/dom.js";
import { news } from "../shared/state.js";
import { word } from "../shared/words.js";
import { changeDialog, inPageLanguage, labelled, languageBoxes, listDialog, textBox } from "./dialog.js";

function editTerm(term) {
  const languages = news.status.languages.length ? news.status.languages : [""];
  const name = textBox("", { required: true, maxLength: 60, spellcheck: false });
  const text = languageBoxes(word("termText"), languages, term?.text, "textarea");
  const meaning = languageBoxes(word("termMeaning"), languages, term?.meaning, "textarea");
  return changeDialog({
    title: term ? word("editWhat", { name: term.name }) : word("addTerm"),
    content: [!term && labelled(word("fieldName"), name, word("termNameTip")), text.element, meaning.element],
    verb: word(term ? "save" : "addVerb"),
    action: "term",
    request: () => ({
      action: term ? "change" : "add",
      name: term?.name ?? name.value,
      text: text.read(),
      meaning: meaning.read(),
    }),
  });
}

const removeTerm = ({ name }) =>
  changeDialog({
    title: word("removeWhat", { name }),
    verb: word("removeVerb"),
    action: "term",
    removes: true,
    asksAtOnce: true,
    unused: () => word("nothingUsesIt"),
    request: () => ({ action: "remove", name }),
  });

function termRows({ terms }, opens) {
  if (!terms.length) return make("p.none", word("noTerms"));
  return terms.map((term) =>
    make(
      "div.entry",
      make("code.name", `{${term.name}}`),
      make("span.name", inPageLanguage(term.text)),
      term.cards > 0 && make("small", word("onCards", { n: term.cards })),
      opens(word("editVerb"), () => editTerm(term), word("editWhat", { name: term.name })),
      opens(word("removeVerb"), () => removeTerm(term), word("removeWhat", { name: term.name })),
    ),
  );
}

export const showTerms = () =>
  listDialog({
    title: () => word("gameTerms"),
    remark: word("termsTip"),
    draw: termRows,
    add: { label: word("addTerm"), open: () => editTerm(null) },
  });

// Asking for a new game's name, and saying where it will be kept, before it is made.

import { button, enable, fill, isComposing, make } from "../shared/dom.js";
import { some } from "../shared/problems.js";
import { ask, oneAtATime } from "../shared/server.js";
import { word } from "../shared/words.js";

const MOST_PROBLEMS = 20;
const LONGEST_NAME = 200;

/**
 * Resolves to the answer of `create`, or to null if the reader declines. It stays open through a refusal.
 *
 * `create(name, say)` makes the game, and may `say` how far it is. `name` is the one to propose.
 * `route` comes before the server's addresses. `other` is a further button's label and action.
 */
export async function askForName({ title, text, name, confirm, create, route = "", other }) {
  const proposed = await ask(`${route}place`, { name: name.slice(0, LONGEST_NAME) });
  if (document.getElementById("name-dialog")) return null; // the second click of a double-click
  const input = Object.assign(make("input"), { value: proposed.free ?? name, maxLength: LONGEST_NAME });
  const place = Object.assign(make("p.remark.name-place"), { id: "name-place", ariaLive: "polite" });
  const problems = Object.assign(make("div.name-problems"), { role: "alert" });
  const yes = button("button.action.primary", submit, confirm);
  const no = button("button.action", () => dialog.close(), word("nameCancel"));
  const dialog = make(
    "dialog",
    make("h2", title),
    make("p", text),
    make("label", word("nameLabel"), input),
    place,
    problems,
    make("div.name-buttons", yes, no, other && button("button.quiet", other.action, other.label)),
  );
  let working = false;
  let made = null;

  function say(remark, isWarning = false) {
    place.textContent = remark;
    place.classList.toggle("warning", isWarning);
  }

  const drawPlace = oneAtATime(async () => {
    const typed = input.value.trim();
    const { folder, taken } = typed ? await ask(`${route}place`, { name: typed }) : {};
    if (working) return;
    if (!folder) say(typed ? "" : word("nameNeeded"));
    else say(word(taken ? "nameTaken" : "namePlace", { folder }), taken);
    enable(yes, typed && !taken);
  });

  function setWorking(on) {
    working = on;
    input.readOnly = on;
    for (const one of [yes, no]) enable(one, !on);
  }

  async function submit() {
    if (working || !input.value.trim()) return;
    setWorking(true);
    fill(problems);
    say(word("nameMaking"));
    const answer = await create(input.value.trim(), say);
    setWorking(false);
    const found = answer.refusal ? [answer.refusal] : answer.problems;
    if (found) {
      fill(problems, make("p", make("strong", word("nameNotMade"))), some(found, MOST_PROBLEMS));
      drawPlace();
      return;
    }
    made = answer;
    dialog.close();
  }

  function onKey(event) {
    event.stopPropagation(); // the page behind has keys of its own
    if (event.key === "Escape" && (working || isComposing(event))) event.preventDefault();
    if (event.key === "Enter" && event.target === input && !isComposing(event)) {
      event.preventDefault();
      if (!event.repeat) yes.click();
    }
  }

  Object.assign(dialog, { id: "name-dialog", ariaLabel: title });
  input.autocomplete = "off";
  input.setAttribute("aria-describedby", place.id);
  input.addEventListener("input", drawPlace);
  dialog.addEventListener("keydown", onKey);
  document.body.append(dialog);
  dialog.showModal();
  input.select();
  drawPlace();
  await new Promise((closed) => dialog.addEventListener("close", closed));
  dialog.remove();
  return made;
}

// A short message at the foot of the page, with one thing to do about it.

import { button, byId, fill, make, once } from "./dom.js";
import { emit, needsOwnCopy } from "./state.js";
import { word } from "./words.js";

const SHOWN_FOR = 8000;

const element = byId("toast");
let timer;
let focusedBefore;

export function hideToast() {
  if (element.contains(document.activeElement)) focusedBefore?.focus({ preventScroll: true });
  element.hidden = true;
}

export function toast(text, label, action) {
  const act = () => {
    hideToast();
    action();
  };
  fill(element, make("span", text), label && button("button", once(act), label));
  element.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hideToast, SHOWN_FOR);
}

element.addEventListener("focusin", ({ relatedTarget }) => {
  focusedBefore = relatedTarget ?? focusedBefore;
});

export function toastRefusal(refusal) {
  const { message, file, hint } = refusal;
  if (needsOwnCopy(refusal)) toast(message, word("ownCopy"), () => emit("own-copy"));
  else toast([file ? `${file}: ${message}` : message, hint].filter(Boolean).join("; "));
}

// Asking the preview to do something.

import { news } from "./state.js";
import { word } from "./words.js";

const failure = (code, message) => ({ refusal: { severity: "error", code, message } });

function stopped() {
  const offline = `${word("offlineTitle")}. ${word("offlineText")}`;
  return failure("stopped", news.otherGame ? word("otherGameTitle") : offline);
}

/** The server's answer. If it would not or could not, that is `{refusal}`, which holds a diagnostic. */
export const ask = (action, body) => post(action, JSON.stringify(body), "application/json");

/** As `ask`, for a body of any type. */
export async function post(action, body, type) {
  try {
    const headers = { "Content-Type": type, "X-Secret": news.session.secret };
    const answer = await fetch(`/${action}`, { method: "POST", headers, body });
    if (answer.ok) return await answer.json();
    if (answer.status === 403) return stopped(); // another run of the preview has taken its place
    return answer.status === 409 ? { refusal: await answer.json() } : failure("server", await answer.text());
  } catch {
    return stopped();
  }
}

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** A function that runs `work` one time after another. Calls that come meanwhile count as one. */
export function oneAtATime(work) {
  let running = false;
  let due = false;
  return async () => {
    due = true;
    if (running) return;
    running = true;
    try {
      while (due) {
        due = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

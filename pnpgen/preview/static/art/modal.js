// A dialog in front of the page, which is made when it is needed and removed when it closes.

import { button, drawing, fill, isComposing, make } from "../shared/dom.js";
import { problem } from "../shared/problems.js";
import { word } from "../shared/words.js";

export class Modal {
  constructor(kind, title) {
    const cross = drawing("svg", { viewBox: "0 0 16 16" }, drawing("path", { d: "m3.5 3.5 9 9m0-9-9 9" }));
    const close = button("button.icon", () => this.close(null), cross);
    close.ariaLabel = word("close");
    this.notes = Object.assign(make("div.notes"), { role: "alert" });
    this.element = make(`dialog.art-dialog.${kind}`, make("header", make("h2", title), close));
    this.element.ariaLabel = title;
    this.result = null;
    /** Resolves to what it was closed with; null if it was dismissed. */
    this.closed = new Promise((resolve) => {
      this.element.addEventListener("close", () => {
        this.element.remove();
        resolve(this.result);
      });
    });
    this.element.addEventListener("keydown", (event) => {
      event.stopPropagation(); // the page behind has keys of its own
      if (event.key !== "Escape") return;
      event.preventDefault();
      if (!isComposing(event)) this.close(null);
    });
  }

  open(...content) {
    this.element.append(...content.filter(Boolean));
    document.body.append(this.element);
    this.element.showModal();
  }

  close(result) {
    this.result = result;
    this.element.close();
  }

  showProblems(problems) {
    fill(
      this.notes,
      problems.map((one) => problem(one)),
    );
  }
}

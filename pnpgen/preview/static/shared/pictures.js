// Faces and sheets. A picture is fetched when it comes near the screen, as finely as the zoom needs,
// and takes the old one's place only once it is ready to be drawn.

import { drawing, make } from "./dom.js";

const RESOLUTIONS = [72, 96, 144, 192, 288, 384, 576, 768, 1152, 1536];
const AT_ONCE = 3;

const pictures = new WeakMap();
const observers = new WeakMap();
const near = new Set();
let loading = 0;
let due = false;

/** Where pictures come from. `explain` says why one cannot be had; nothing if it is worth asking again. */
export const pictureSource = { address: null, explain: null };

function observerOf(scroller) {
  if (!observers.has(scroller)) {
    const seen = (entries) => {
      for (const entry of entries) near[entry.isIntersecting ? "add" : "delete"](pictures.get(entry.target));
      loadPictures();
    };
    observers.set(scroller, new IntersectionObserver(seen, { root: scroller, rootMargin: "600px" }));
  }
  return observers.get(scroller);
}

export class Picture {
  constructor(scroller) {
    this.paper = make("div.paper");
    this.element = make("div.picture", this.paper);
    this.scroller = scroller;
    this.asked = { look: null, dpi: 0 };
    this.loads = { started: 0, shown: 0 };
    pictures.set(this.element, this);
    observerOf(scroller).observe(this.element);
  }

  /** `shape` has a width and a height in points and, for a face, its cut, bleed and outlines. */
  show(look, shape, label, isDraft = false) {
    this.isDraft = isDraft;
    this.look = look;
    if (label !== this.label) this.paper.querySelector("img")?.setAttribute("alt", label);
    this.label = label;
    if (JSON.stringify(shape) !== JSON.stringify(this.shape)) {
      this.shape = shape;
      this.element.dataset.cut = shape.cut ?? "sheet";
      for (const name of ["width", "height", "bleed"])
        this.element.style.setProperty(`--${name}`, shape[name] ?? 0);
      this.guides?.remove();
      this.guides = null;
    }
    if (near.has(this)) loadPictures();
    return this.element;
  }

  clear() {
    this.asked = { look: null, dpi: 0 };
    this.loads.shown = this.loads.started;
    this.paper.replaceChildren();
  }

  drop() {
    observerOf(this.scroller).unobserve(this.element);
    near.delete(this);
  }

  /** What is to be fetched, and how urgently, if anything is. */
  need() {
    if (getComputedStyle(this.element).visibility === "hidden" || !this.element.offsetParent) return null;
    const { width, bleed = 0 } = this.shape;
    const box = this.element.getBoundingClientRect();
    const across = width + (document.body.classList.contains("bleed") ? 2 * bleed : 0);
    // A picture never lines up with the screen's pixels, so a small one on a coarse screen gets twice as many.
    const shown = (box.width / across) * 72;
    const least = Math.max(shown * devicePixelRatio, Math.min(shown * 2, 192)) * 0.98;
    const dpi = RESOLUTIONS.find((step) => step >= least) ?? RESOLUTIONS.at(-1);
    if (this.asked.look === this.look && this.asked.dpi >= dpi && this.asked.dpi <= 2 * dpi) return null;
    const away = Math.max(0, -box.bottom, box.top - innerHeight);
    return { picture: this, dpi, rank: away ? innerHeight + away : box.top };
  }

  drawGuides() {
    if (this.guides || !this.shape.trim) return;
    const { width, height, bleed, trim, outer, safe } = this.shape;
    this.guides = drawing(
      "svg",
      { class: "guides", viewBox: `${-bleed} ${-bleed} ${width + 2 * bleed} ${height + 2 * bleed}` },
      drawing("path", { class: "bleed-zone", d: `${outer} ${trim}` }),
      drawing("path", { class: "trim-line", d: trim }),
      drawing("path", { class: "safe-line", d: safe }),
    );
    this.element.append(this.guides);
  }

  async load(dpi) {
    const asked = { look: this.look, dpi };
    const number = ++this.loads.started;
    this.asked = asked;
    const image = new Image();
    image.draggable = false;
    image.src = pictureSource.address(asked.look, dpi, this.isDraft);
    const content = await image.decode().then(
      () => image,
      () => this.failure(image),
    );
    if (number <= this.loads.shown) return;
    image.alt = this.label;
    if (content) {
      this.loads.shown = number;
      this.paper.replaceChildren(content);
      this.element.dataset.look = asked.look;
    } else {
      setTimeout(() => {
        if (this.asked === asked) this.asked = { look: null, dpi: 0 };
        loadPictures();
      }, 1000);
    }
  }

  async failure(image) {
    if (image.naturalWidth) return image; // decoding ahead is refused when memory is short
    const reason = await pictureSource.explain(image.src);
    return reason && make("p.failure", reason);
  }
}

/** Fetch what the pictures near the screen lack, those in sight first. */
export function loadPictures() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    const needs = [...near].map((picture) => picture.need()).filter(Boolean);
    for (const picture of near) picture.drawGuides();
    for (const { picture, dpi } of needs.sort((a, b) => a.rank - b.rank).slice(0, AT_ONCE - loading)) {
      loading += 1;
      picture.load(dpi).finally(() => {
        loading -= 1;
        loadPictures();
      });
    }
  });
}

addEventListener("resize", loadPictures);

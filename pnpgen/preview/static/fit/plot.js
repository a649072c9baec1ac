// The chart of a fit: each card's value against its fitted value.

import { openCard } from "../cards/cards.js";
import { drawing, onClick } from "../shared/dom.js";
import { word } from "../shared/words.js";

const [LEFT, TOP, SIDE] = [44, 10, 260];

export function plot({ heading, axis, points }) {
  const [low, high] = [axis[0][0], axis.at(-1)[0]];
  const along = (value) => SIDE * Math.min(1, Math.max(0, (value - low) / (high - low)));
  const x = (value) => LEFT + along(value);
  const y = (value) => TOP + SIDE - along(value);
  const text = (words, attributes) => drawing("text", attributes, words);
  const grid = axis.flatMap(([mark, label]) => [
    drawing("path", { class: "grid", d: `M${x(mark)} ${TOP}v${SIDE}M${LEFT} ${y(mark)}h${SIDE}` }),
    text(label, { x: x(mark), y: TOP + SIDE + 17, "text-anchor": "middle" }),
    text(label, { x: LEFT - 9, y: y(mark) + 4, "text-anchor": "end" }),
  ]);
  const dot = ({ key, title, at, actual, fitted, standsOut }) => {
    const place = { class: standsOut ? "out" : "", cx: x(at[0]), cy: y(at[1]), r: 4.5, "data-key": key };
    const tip = drawing("title", {}, word("fitPoint", { title, actual, fitted }));
    return onClick(drawing("circle", place, tip), () => openCard({ key }));
  };
  const label = word("fitChart", { field: heading });
  return drawing(
    "svg",
    { viewBox: `0 0 ${LEFT + SIDE + 16} ${TOP + SIDE + 38}`, role: "img", "aria-label": label },
    ...grid,
    drawing("path", { class: "even", d: `M${LEFT} ${TOP + SIDE}l${SIDE} ${-SIDE}` }),
    text(heading, { class: "axis", x: LEFT + 6, y: TOP + 15 }),
    text(word("fitAxis", { field: heading }), {
      class: "axis",
      x: LEFT + SIDE / 2,
      y: TOP + SIDE + 34,
      "text-anchor": "middle",
    }),
    ...points
      .filter(({ at }) => at[0] > high + (high - low) / 10)
      .map(({ at }) => text("→", { x: x(high) + 5, y: y(at[1]) + 4 })),
    ...points.map(dot).reverse(),
  );
}

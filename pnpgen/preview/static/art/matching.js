// Finding the card that a file's name means.

/** Returns a name without its letter case, accents, spaces, punctuation and leading zeros. */
const folded = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/(?<!\d)0+(?=\d)/g, "")
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN[letter])
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");

const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };

/** Returns a function that lists the cards whose id or title is a file's name. */
export function cardFinder(cards) {
  const byName = new Map();
  for (const card of cards) {
    for (const name of new Set([card.id, card.title].map(folded).filter(Boolean))) {
      if (!byName.has(name)) byName.set(name, []);
      byName.get(name).push(card);
    }
  }
  return (fileName) => byName.get(folded(fileName.replace(/\.[^.]*$/, ""))) ?? [];
}

// The downloads that the server keeps. It knows what each holds; the page only remembers which are its own.

import { make } from "../shared/dom.js";
import { choice, choose, news } from "../shared/state.js";
import { paperName, word } from "../shared/words.js";

const SET_ASIDE = "none"; // an id that no download has

const keyOf = ({ what, lang, edition }) => `${what} ${lang} ${edition}`;
const keptOf = (kind) => (news.downloads?.list ?? []).filter((one) => keyOf(one) === keyOf(kind));

export const fileLink = (download, href) => Object.assign(make("a.link", download), { download, href });

export const ownDownload = (kind) => choice.downloads?.[keyOf(kind)];

export const rememberDownload = (kind, id) =>
  choose({ downloads: { ...choice.downloads, [keyOf(kind)]: id } });

/** This tab's download of a kind, which is `{what, lang, edition}`. If it has none, the latest of any tab. */
export function downloadOf(kind) {
  const kept = keptOf(kind);
  const own = ownDownload(kind);
  return own ? kept.find(({ id }) => id === own) : kept.at(-1);
}

/** Returns the downloads before this tab's that may be on paper, and that marking it would not record. */
export function earlierDownloads(kind) {
  const isWaiting = (one) => one.markable && !one.replaced && !choice.unprinted.includes(one.id);
  const made = downloadOf(kind)?.made ?? Infinity;
  return keptOf(kind).filter((one) => one.made < made && isWaiting(one));
}

/** Stop offering to record a download. */
export const dismiss = ({ id }) => choose({ unprinted: [...choice.unprinted, id] });

/** Go by no download of this kind, until there is another. */
export const setAside = (kind) => rememberDownload(kind, SET_ASIDE);

export const isLost = (kind) => !downloadOf(kind) && (ownDownload(kind) ?? SET_ASIDE) !== SET_ASIDE;

export const saveFile = ([name, address]) => fileLink(name, address).click();

export const listed = (names) => names.join(word("comma"));

const pictureSteps = (handCut) => [
  make("p", word("uploadPictures")),
  handCut > 0 && make("p", word("printHandCut", { n: handCut })),
];

/** Draw a download's files, the cards that they hold, and when they were made. */
export function downloadLinks(download) {
  const { what, files, paper, made, cards, moreCards, markable, unprintedBacks } = download;
  const time = new Date(made * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const held = [...cards, ...(moreCards ? [word("moreCards", { n: moreCards })] : [])];
  return make(
    "div.files",
    files.map(({ name, address, fetched }) =>
      make("p", fileLink(name, address), !fetched && make("small", word("notFetched"))),
    ),
    what !== "all" && held.length > 0 && make("p", word("holds", { cards: listed(held) })),
    make("p", make("small", word("madeAt", { time, paper: paperName(paper) }))),
    download.hasPictures ? pictureSteps(download.handCut) : make("p", word("actualSize")),
    markable &&
      unprintedBacks.length > 0 &&
      make("p.remark.warning", word("backsLeftOut", { decks: listed(unprintedBacks) })),
  );
}

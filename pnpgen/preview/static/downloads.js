// The downloads that the server keeps. It knows what each holds; the page only remembers which are its own.

import { make } from "./dom.js";
import { choice, choose, news } from "./state.js";
import { paperName, word } from "./words.js";

const SET_ASIDE = "none"; // an id that no download has

const keyOf = ({ what, lang }) => `${what} ${lang}`;
const link = (download, href) => Object.assign(make("a.link", download), { download, href });

export const ownDownload = (kind) => choice.downloads?.[keyOf(kind)];

export const rememberDownload = (kind, id) =>
  choose({ downloads: { ...choice.downloads, [keyOf(kind)]: id } });

/** This tab's download of a kind, which is `{what, lang}`. If it has none, the latest of any tab. */
export function downloadOf(kind) {
  const kept = (news.downloads?.list ?? []).filter((one) => keyOf(one) === keyOf(kind));
  const own = ownDownload(kind);
  return own ? kept.find(({ id }) => id === own) : kept.at(-1);
}

/** Go by no download of this kind, until there is another. */
export const setAside = (kind) => rememberDownload(kind, SET_ASIDE);

export const isLost = (kind) => !downloadOf(kind) && (ownDownload(kind) ?? SET_ASIDE) !== SET_ASIDE;

export const saveFile = ([name, address]) => link(name, address).click();

export function downloadLinks({ files, paper, made }) {
  const time = new Date(made * 1000).toLocaleTimeString([], { timeStyle: "short" });
  return make(
    "div.files",
    files.map(({ name, address, fetched }) =>
      make("p", link(name, address), !fetched && make("small", word("notFetched"))),
    ),
    make("p", make("small", word("madeAt", { time, paper: paperName(paper) }))),
    make("p", word("actualSize")),
  );
}

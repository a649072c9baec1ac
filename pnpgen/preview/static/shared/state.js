// What the server has said, what the reader has chosen, and who is told when either changes.

/** The latest of each section: these, and cards, counts and setups once they have come. */
export const news = {
  status: { languages: [], busy: true, broken: [], held: [] },
  session: { secret: "", actions: [] },
  problems: { list: [], cards: {} },
  changes: { origins: {}, marks: {}, removed: [] },
  edited: {},
  editions: [],
  texts: {},
  noted: {}, // how many playtest notes each card has, by its key
  history: {},
  otherGame: null, // what the preview says once it has left this page's game
  moving: false, // whether this page has asked it to
  revision: 0, // rises whenever the files may have changed
};

export const NO_FILTERS = {
  search: "",
  component: null,
  fields: [],
  faulty: false,
  changed: false,
  noted: false,
};

export const choice = {
  ...NO_FILTERS, // `fields` holds pairs of a field's name and the value wanted
  view: "cards",
  lang: null,
  edition: null, // blank for the whole game; until one is chosen, that of --edition
  backs: true,
  trim: false,
  bleed: false,
  safe: false,
  drawer: false,
  filters: false,
  playtests: false,
  zoom: { cards: 100, sheets: 40 },
  scroll: {},
  fitted: {}, // the field that is fitted in the Counts view, by component
  card: null, // the origin of the card that is open
  chosen: [], // the origins of the cards to print
  drafts: {}, // what has been typed and not saved, by origin
  typedIn: null, // the origin of the card that was typed in last, unless a file has been changed since
  order: { what: "all" },
  unprinted: [], // the ids of the downloads of which the reader has said that they were not printed
  run: { secret: "", traits: {} }, // the preview that gave those origins, and how to know their cards again
};

const events = new EventTarget();

/** The id of the game that this page shows. Each game has choices of its own, even in one tab. */
export const gameId = () => document.documentElement.dataset.game ?? "";
const storedAs = () => `choice ${location.pathname}${gameId()}`;

export const on = (name, listener) => events.addEventListener(name, ({ detail }) => listener(detail));
export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

export const can = (action) => news.session.actions.includes(action);
export const needsOwnCopy = ({ code }) => code === "bundled-game" && can("own-copy");
export const everyCard = () => news.cards?.components.flatMap((component) => component.cards) ?? [];

/** The edition that is looked at. There is none for the whole game, or while the chosen one has a fault. */
export const shownEdition = () =>
  news.editions.find(({ id }) => id === (choice.edition ?? news.session.edition));
export const editionId = () => shownEdition()?.id ?? "";

let cut = {}; // the components of the last `edition` that was shown, from these `cards`

/** The components with only the cards of the edition that is looked at. Editing goes by `news.cards`. */
export function shownComponents() {
  const { cards } = news;
  const edition = shownEdition();
  if (!cards || !edition) return cards?.components ?? [];
  if (cut.cards !== cards || cut.edition !== edition) {
    const keys = new Set(edition.keys);
    const sized = (card) => (edition.sides[card.key] ? { ...card, sides: edition.sides[card.key] } : card);
    const components = cards.components
      .filter(({ id }) => Object.hasOwn(edition.sizes, id))
      .map((component) => ({
        ...component,
        size: edition.sizes[component.id],
        cards: component.cards.filter(({ key }) => keys.has(key)).map(sized),
      }));
    cut = { cards, edition, components };
  }
  return cut.components;
}

export const shownCards = () => shownComponents().flatMap((component) => component.cards);

/** A card's key changes with its id, which may be its title. Its origin stays. */
export const originOf = (card) => news.changes.origins[card.key] ?? card.key;

export function choose(changes) {
  Object.assign(choice, changes);
  try {
    sessionStorage.setItem(storedAs(), JSON.stringify(choice));
  } catch {
    // Where storage is forbidden, choices last until the page is reloaded.
  }
  emit("choice", changes);
}

/** Carry the reader's choices over to the game with this id, which was made from the present one. */
export function moveToGame(id) {
  try {
    sessionStorage.removeItem(storedAs());
  } catch {
    // As above.
  }
  document.documentElement.dataset.game = id;
  choose({});
  emit("moved");
}

try {
  Object.assign(choice, JSON.parse(sessionStorage.getItem(storedAs())));
} catch {
  // As above.
}

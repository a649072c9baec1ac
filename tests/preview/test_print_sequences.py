"""Random sequences of edits, downloads and markings. The record has to hold what the PDFs' own text says."""

import itertools
import json
import random
import re
from collections import Counter
from dataclasses import dataclass, field

import pypdfium2
import pytest
import yaml

from pnpgen import pipeline
from pnpgen.core.diagnostics import Report

LANGUAGES = ("en", "zh")
DECKS = ("spells", "items")
STEPS = 50
GAME = {
    "languages": list(LANGUAGES),
    "components": {deck: {"cards": f"{deck}.yaml", "front": "face", "back": "plain"} for deck in DECKS},
    "rulebook": {lang: f"{lang}.md" for lang in LANGUAGES},
    "print": {"contents": False},  # that page shows a card of each deck, which is not for cutting out
}
FACE = 'elements: [{text: "{{ text }}", inset: 5mm}]'


class Designer:
    """Writes the game. No text is used twice, and a card's says which card it is: `c3v17` is on `c3`.

    Unless it `has_ids`, all cards have one name, so a removed card's id passes to the next.
    """

    def __init__(self, project, chance, has_ids):
        self.has_ids = has_ids
        self.project, self.chance, self.numbers = project, chance, itertools.count()
        self.cards, self.rules, self.fingerprints = {}, {}, {}
        self.write("game.yaml", yaml.safe_dump(GAME))
        self.write("layouts/face.yaml", FACE)
        for deck in DECKS * (2 if has_ids else 5):
            self.add_card(deck)
        self.save_cards()
        for lang in LANGUAGES:
            self.rewrite_rules(lang)

    def write(self, name, text):
        return self.project.write(f"demo/{name}", text)

    def add_card(self, deck):
        name = f"c{next(self.numbers)}"
        texts = {lang: f"{name}v{next(self.numbers)}" for lang in LANGUAGES}
        self.cards[name] = {"id": name, "deck": deck, "count": self.chance.randint(1, 3), "text": texts}

    def save_cards(self):
        for deck in DECKS:
            self.write(f"{deck}.yaml", json.dumps([self.as_written(card) for card in self.cards_of(deck)]))

    def cards_of(self, deck):
        return [card for card in self.cards.values() if card["deck"] == deck]

    def as_written(self, card):
        if self.has_ids:
            return card
        return {"name": "Wall", "serial": card["id"], "count": card["count"], "text": card["text"]}

    def key(self, card):
        place = self.cards_of(card["deck"]).index(card)
        by_place = f"Wall-{place + 1}" if place else "Wall"
        return f"{card['deck']}/{card['id'] if self.has_ids else by_place}"

    def rewrite_rules(self, lang):
        self.rules[lang] = f"rule{next(self.numbers)}"
        self.write(f"{lang}.md", f"# Rules\n\n{self.rules[lang]}\n")
        examined = pipeline.examine(pipeline.Request("demo"), Report())
        book = pipeline.rulebook(examined.game, examined.settings, lang, examined.art, Report())
        self.fingerprints[self.rules[lang]] = book.fingerprint

    def edit(self, lang):
        card = self.chance.choice(list(self.cards.values()))
        kind = self.chance.choice(["text", "text", "count", "count", "add", "remove", "rules"])
        if kind == "text":
            card["text"][lang] = f"{card['id']}v{next(self.numbers)}"
        elif kind == "count":
            card["count"] = self.chance.randint(1, 4)
        elif kind == "add" and self.has_ids:  # a new Wall would pass for an edit of a removed one
            self.add_card(card["deck"])
        elif kind in ("add", "remove") and len(self.cards_of(card["deck"])) > 1:
            del self.cards[card["id"]]
        elif kind == "rules":
            self.rewrite_rules(lang)
        self.save_cards()

    def wanted(self, lang):
        return Counter({card["text"][lang]: card["count"] for card in self.cards.values()})


@dataclass
class Pile:
    """What was read in the fetched files of one download."""

    id: str | None
    wanted: Counter
    """The cards of the game when it was made."""
    surplus: set
    """The paper cards that there were too many of then, which the page says to pull out."""
    cards: Counter | None = None
    rules: str | None = None
    unfetched: list = field(default_factory=list)
    was_fetched: bool = False


def card_of(text):
    return text.partition("v")[0]


class Table:
    """Uses the preview, and keeps the paper that a person would have on the table."""

    def __init__(self, designer, client, chance):
        self.designer, self.client, self.chance = designer, client, chance
        self.cards, self.rules, self.piles = {}, {}, {}
        self.settings, self.markings = {}, Counter()

    def order(self, what, lang):
        cards = self.chance.sample(list(self.designer.cards.values()), 2)
        only = [self.designer.key(card) for card in cards] if what == "chosen" else []
        flags = {"changed": what == "changed", "rulebook": what == "rulebook"}
        return self.settings | flags | {"lang": lang, "only": only}

    def change_settings(self):
        choices = {"paper": ["a4", "letter"], "sides": ["duplex", "fold", "single"], "low_ink": [True, False]}
        self.settings = {name: self.chance.choice(values) for name, values in choices.items()}

    def new_pile(self, name, lang):
        wanted = self.designer.wanted(lang)
        return Pile(name, wanted, set(self.cards.get(lang, Counter()) - wanted))

    def download(self, what, lang):
        answer = self.client.post("download", **self.order(what, lang))[1]
        if not answer["files"]:
            assert what == "changed"
            assert lang not in self.cards or not (self.lacks_cards(lang) or self.lacks_rules(lang))
            return
        pile = self.new_pile(answer.get("download"), lang)
        pile.unfetched = answer["files"]
        self.piles.setdefault((what, lang), []).append(pile)
        while pile.unfetched and self.chance.random() < (0.5 if pile.was_fetched else 0.9):
            self.fetch(pile)

    def fetch(self, pile):
        name, address = pile.unfetched.pop(0)
        status, _, data = self.client.get(address)
        assert status == 200
        text = text_of(data)
        if name.endswith("-rules.pdf"):
            [pile.rules] = re.findall(r"rule\d+", text)
            if not pile.was_fetched:
                pile.cards = Counter()
        else:
            pile.cards = Counter(re.findall(r"c\d+v\d+", text))
        pile.was_fetched = True

    def lacks_cards(self, lang):
        return bool(self.designer.wanted(lang) - self.cards[lang])

    def lacks_rules(self, lang):
        return self.rules.get(lang) != self.designer.rules[lang]

    def mark(self, what, lang):
        """Mark as a tab that remembers one of the last downloads, or as a new tab, which remembers none."""
        piles = self.piles.get((what, lang), [])[-2:]
        if piles and self.chance.random() < 0.5:
            pile = self.chance.choice(piles)
            named = {"download": pile.id}
        else:
            pile = next((one for one in self.piles.get((what, lang), [])[::-1] if one.was_fetched), None)
            named = {}
        answer = self.client.post("printed", **self.order(what, lang), **named)[1]
        if pile and (pile.cards is not None or pile.rules):
            self.lay_down(what, lang, pile)
            self.markings[what] += 1
        elif what == "changed" and lang in self.cards and not self.lacks_cards(lang):
            self.pull_out(lang, self.new_pile(None, lang))
        else:
            assert answer["count"] is None, "something was recorded, though nothing was downloaded"
        if pile and pile.unfetched and self.chance.random() < 0.5:
            self.fetch(pile)

    def lay_down(self, what, lang, pile):
        if pile.rules:
            self.rules[lang] = pile.rules
        if pile.cards is not None and what != "rulebook":
            table = self.cards.get(lang, Counter())
            fresh = (table + pile.cards) & pile.wanted if what == "changed" else pile.cards
            replaced = set(map(card_of, [*table, *pile.cards] if what == "all" else pile.cards))
            kept = {text: copies for text, copies in table.items() if card_of(text) not in replaced}
            self.cards[lang] = Counter(kept | {text: fresh[text] for text in pile.cards})
            if what == "changed":
                self.pull_out(lang, pile)
        pile.cards = pile.rules = None

    def pull_out(self, lang, pile):
        for text in pile.surplus:
            self.cards[lang][text] = min(self.cards[lang][text], pile.wanted[text])
        self.cards[lang] = +self.cards[lang]


def text_of(data):
    pdf = pypdfium2.PdfDocument(data)
    try:
        return "\n".join(page.get_textpage().get_text_range() for page in pdf)
    finally:
        pdf.close()


def recorded(path):
    """The copies of each text, and the rulebook's fingerprint, by language."""
    record = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {"format": 2, "printed": {}}
    assert record["format"] == 2
    cards = {
        lang: Counter(card["fields"]["text"] for card in table for _ in range(card["count"]))
        for lang, table in record["printed"].items()
    }
    return cards, record.get("rulebooks", {})


@pytest.mark.parametrize("seed", range(12))
def test_the_record_holds_what_the_downloaded_files_held(project, serve, seed):
    chance = random.Random(seed)
    designer = Designer(project, chance, has_ids=seed < 8)
    kinds = ["all", "all", "changed", "changed", "changed", "chosen", "rulebook"]
    kinds += [] if designer.has_ids else ["chosen"] * 8
    table = Table(designer, serve(project.folder / "demo"), chance)
    what, lang = "all", LANGUAGES[seed % 2]
    steps = ["download", *chance.choices(["edit", "download", "mark", "settings"], [4, 3, 4, 1], k=STEPS)]
    for step in steps:
        if step == "edit":
            designer.edit(lang)
        elif step == "settings":
            table.change_settings()
        elif step == "download":
            table.download(what, lang)
        else:
            table.mark(what, lang)
        rulebooks = {lang: designer.fingerprints[text] for lang, text in table.rules.items()}
        assert recorded(project.folder / "demo/printed.json") == (table.cards, rulebooks)
        if chance.random() < (0.7 if step == "mark" else 0.15):
            what = chance.choice(kinds)
            lang = chance.choice(LANGUAGES) if chance.random() < 0.3 else lang
    assert table.markings

"""A model of a deck that is edited on the page and in its file by turns, and what must then hold.

Every text is a word that is used once, so the model knows where each belongs without pnpgen's help. After
each move the file is read by another reader, and must hold exactly the model's cards.
"""

import copy
import csv
import io
import itertools
import json
import random
import string
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from pnpgen.preview.context import PageContext
from pnpgen.preview.editing import Editing
from pnpgen.preview.game_changes import GameChanges
from pnpgen.preview.turns import Turns

GAME = "components: {deck: {cards: deck.%s, front: bare}}"
LAYOUT = "background: white"
COLUMNS = ["name", "kind", "text", "note"]


@dataclass
class Card:
    number: int
    family: int
    """Copies of one card have the same. After an edit in the file, nobody can say which is which."""
    values: dict
    origin: str | None = None


@dataclass
class Typed:
    name: str
    """The card's, when the typing began."""
    boxes: dict = field(default_factory=dict)
    """For each place, the text that was there and the text that is typed."""
    warned_of: bytes | None = None


@dataclass
class Step:
    action: str
    card: Card
    before: list
    files: tuple
    number: int | None


def write(path, cards, flow):
    if path.suffix == ".csv":
        writer = csv.DictWriter(text := io.StringIO(), COLUMNS)
        writer.writeheader()
        writer.writerows(cards)
        content = text.getvalue()
    elif path.suffix == ".json":
        content = json.dumps(cards, indent=None if flow else 2)
    else:
        content = yaml.safe_dump(cards, sort_keys=False, default_flow_style=None if flow else False)
    path.with_name(".new").write_bytes(content.encode())
    path.with_name(".new").replace(path)


def read(path):
    text = path.read_text()
    readers = {".csv": lambda text: csv.DictReader(io.StringIO(text)), ".json": json.loads}
    return [filled(card) for card in readers.get(path.suffix, yaml.safe_load)(text)]


def filled(values):
    return {key: value for key, value in values.items() if value}


class Session:
    """`seen` counts the kinds of outcome, so that a test can tell that they all came up."""

    def __init__(self, project, suffix, seed):
        self.random, self.numbers, self.seen = random.Random(seed), itertools.count(), Counter()
        self.game = project.write(f"{seed}/game.yaml", GAME % suffix)
        project.write(f"{seed}/layouts/bare.yaml", LAYOUT)
        self.path = self.game.with_name(f"deck.{suffix}")
        self.cards = [self.new_card() for _ in range(3)]
        self.families = Counter(card.family for card in self.cards)
        self.drafts, self.done, self.log = {}, [], []
        self.family_of = {}  # by origin
        self.write()

    def word(self):
        return "".join(self.random.choices(string.ascii_lowercase, k=8))

    def phrase(self):
        return " ".join(self.word() for _ in range(3))

    def new_card(self):
        values = {"name": self.word(), "kind": "beast", "text": self.phrase(), "note": self.phrase()}
        if self.path.suffix != ".csv":
            values["tags"] = [self.word() for _ in range(3)]
        return Card(number := next(self.numbers), number, values)

    def write(self):
        write(
            self.path, [copy.deepcopy(filled(card.values)) for card in self.cards], self.random.random() < 0.5
        )
        self.is_unseen = True

    def run(self, page, moves):
        self.page = page
        weights = {self.type: 5, self.save: 4, self.edit_file: 4, self.race: 3, self.look: 1, self.undo: 1}
        weights |= {self.add: 1, self.duplicate: 2, self.remove: 2, self.undo_earlier: page.names_steps}
        self.look()
        for move in self.random.choices([*weights], [*weights.values()], k=moves):
            self.log.append(move.__name__)
            move()
            assert read(self.path) == [filled(card.values) for card in self.cards], self.log
            for origin, typed in self.drafts.items():
                assert page.typed(origin) == {steps: text for steps, (_, text) in typed.boxes.items()}
        return self.seen

    def look(self):
        """Let the page catch up. Each card must still have its origin, and a new card one of its own."""
        origins = self.page.origins([filled(card.values) for card in self.cards])
        for card, origin in zip(self.cards, origins, strict=True):
            assert self.family_of.setdefault(origin, card.family) == card.family, self.log
            if not (self.is_unseen and self.families[card.family] > 1):
                assert card.origin in (None, origin), self.log
            card.origin = origin
        self.is_unseen = False

    def pick(self, among=lambda card: True):
        """Choose a card as the page last saw it, which may be before the latest edits in the file."""
        if self.is_unseen and (self.page.is_live or max(self.families.values()) > 1):
            self.look()
        cards = [card for card in self.cards if card.origin and among(card)]
        return self.random.choice(cards) if cards else None

    def race(self):
        """Type in a card, change that same card in the file, and save it."""
        if card := self.type():
            self.edit_file(card)
            self.save(card)

    def edit_file(self, card=None):
        typed_in = [card for card in self.cards if card.origin in self.drafts]
        card = card or self.random.choice(typed_in if typed_in and self.random.random() < 0.7 else self.cards)
        tags = card.values.get("tags")
        kinds = ["text", "text", "rename", "rename", "insert", "delete", "replace", "shuffle"]
        kind = self.random.choice(
            kinds + ["add tag", "edit tag", "delete tag", "shuffle tags"] * 2 * bool(tags)
        )
        self.log.append(kind)
        index = self.cards.index(card)
        if kind == "text":
            card.values["text"] = self.phrase()
        elif kind == "rename" and card.values.get("text"):
            self.look()  # with its other texts changed as well, it would be another card
            card.values["name"] = self.word()
            self.write()
            self.look()
        elif kind == "insert":
            self.cards.insert(index, self.new_card())
        elif kind == "replace":
            self.cards[index] = self.new_card()
        elif kind == "delete" and len(self.cards) > 2:
            del self.cards[index]
        elif kind == "shuffle":
            self.random.shuffle(self.cards)
        elif kind == "add tag":
            tags.insert(self.random.randrange(len(tags) + 1), self.word())
        elif kind == "edit tag":
            tags[tags.index(self.tag_of(card))] = self.word()
        elif kind == "delete tag":
            tags.remove(self.tag_of(card))
        elif kind == "shuffle tags":
            self.random.shuffle(tags)
        self.write()

    def tag_of(self, card):
        """Choose an item of a card's list: one that is typed in, if there is one."""
        tags, typed = card.values["tags"], self.drafts.get(card.origin, Typed(""))
        return next((was for was, _ in typed.boxes.values() if was in tags), self.random.choice(tags))

    def type(self):
        if not (card := self.pick()):
            return None
        boxes = self.page.boxes(card.origin)
        assert boxes.get(("note",), "") == card.values.get("note", ""), self.log
        places = [steps for steps in boxes if steps[0] in ("name", "text") or len(steps) == 2]
        steps = self.random.choice(places)
        text = self.phrase() if steps == ("text",) else self.word()
        if len(steps) == 2 and boxes[steps] and self.random.random() < 0.2:
            text = ""
        typed = self.drafts.setdefault(card.origin, Typed(card.values["name"]))
        was = typed.boxes.pop(steps, [boxes[steps]])[0]
        if text != was:
            typed.boxes[steps] = was, text
            self.page.type(card.origin, steps, text)
        else:
            typed.boxes[steps] = was, boxes[steps]
        return card

    def save(self, only=None):
        if not (card := self.pick(lambda card: card.origin in self.drafts and only in (None, card))):
            return
        typed, file = self.drafts[card.origin], self.path.read_bytes()
        values, conflicts = self.saved(card.values, typed)
        if conflicts and typed.warned_of != file:
            assert self.page.save(card.origin) == "file-changed", self.log
            typed.warned_of = file
            self.seen.update(conflicts)
            if self.random.random() < 0.3:
                return
        before = copy.deepcopy(self.cards)
        refusal = self.page.save(card.origin)
        if refusal == "edit-elsewhere" and not any(card.values.get("tags") for card in self.cards):
            return  # no card has the list any more
        assert refusal is None, self.log
        card.values = values
        del self.drafts[card.origin]
        self.did("save", card, before, file)

    def saved(self, old, typed):
        """Give the card as it must be saved, and what the page must ask about first."""
        values, conflicts = copy.deepcopy(old), set()
        if old["name"] != typed.name and ("name",) not in typed.boxes:
            conflicts.add("renamed")
        for steps, (was, text) in typed.boxes.items():
            if len(steps) == 1:
                if old.get(steps[0], "") != was:
                    conflicts.add("text conflict")
                values[steps[0]] = text
            elif was in (tags := values.setdefault("tags", [])):
                self.seen["item moved"] += old["tags"].index(was) != steps[1]
                tags[tags.index(was) : tags.index(was) + 1] = [text] if text else []
            elif text:
                tags.append(text)
                conflicts |= {"item conflict"} if was else set()
        return values, conflicts

    def did(self, action, card, before, file, number=None):
        if self.path.read_bytes() != file:
            self.done.append(Step(action, card, before, (file, self.path.read_bytes()), number))
            self.seen[action] += 1
        if self.page.is_live:
            self.look()

    def add(self):
        self.look()
        before, file = copy.deepcopy(self.cards), self.path.read_bytes()
        name = self.page.add(self.cards[-1].origin, self.word())
        kind = self.cards[-1].values.get("kind")
        is_shared = sum(card.values.get("kind") == kind for card in self.cards) > 1
        card = Card(number := next(self.numbers), number, {"name": name, "kind": kind if is_shared else ""})
        card.family = -1 if self.page.is_live else number  # a real page calls them all "New card"
        self.families[card.family] += 1
        self.cards.append(card)
        self.did("add", card, before, file)
        self.look()

    def duplicate(self):
        if card := self.pick(lambda card: card.origin not in self.drafts):
            self.look()
            before, file = copy.deepcopy(self.cards), self.path.read_bytes()
            number = self.page.change("duplicate", card.origin)
            twin = Card(next(self.numbers), card.family, copy.deepcopy(card.values))
            self.families[card.family] = max(2, self.families[card.family] + 1)
            self.cards.insert(self.cards.index(card) + 1, twin)
            self.did("duplicate", twin, before, file, number)
            self.look()

    def remove(self):
        if len(self.cards) > 2 and (card := self.pick(lambda card: card.origin not in self.drafts)):
            before, file = copy.deepcopy(self.cards), self.path.read_bytes()
            number = self.page.change("remove", card.origin)
            self.cards.remove(card)
            self.did("remove", card, before, file, number)

    def undo(self):
        if not self.done:
            return
        if self.path.read_bytes() != self.done[-1].files[1]:
            assert self.page.undo() == "file-changed", self.log
            return
        assert self.page.undo() is None, self.log
        step = self.done.pop()
        assert self.path.read_bytes() == step.files[0]
        self.cards, self.is_unseen = step.before, False
        self.seen["undo"] += 1
        self.look()

    def undo_earlier(self):
        """Press Undo in the message about a removed card, after other changes."""
        self.look()
        here = {card.origin for card in self.cards}
        steps = [step for step in self.done[:-1] if step.action == "remove" and step.card.origin not in here]
        if not steps:
            return
        step, before, file = steps[-1], copy.deepcopy(self.cards), self.path.read_bytes()
        assert self.page.undo(step.number) is None, self.log
        old = [filled(card.values) for card in self.cards]
        index = next((n for n, card in enumerate(read(self.path)) if old[n : n + 1] != [card]), len(old))
        self.cards.insert(index, copy.deepcopy(step.card))
        self.did("brought back", step.card, before, file)
        self.is_unseen = True  # it may lie on either side of a copy
        self.look()


def editing_of(request, rebuilder, state):
    """The card editor's side of the server, with no server round it."""
    changes = GameChanges(Path(request.game), state, bundled=False)
    return Editing(PageContext(rebuilder, state, changes, Turns()))

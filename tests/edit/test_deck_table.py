"""Edits to many cells and rows at once: each reads back, and every other byte of the file stays."""

import csv
import io
import json
import random
import re

import pytest
import yaml

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.edit.deck_table import DeckTable
from pnpgen.load import load_components
from pnpgen.model.lone_options import NO_OPTIONS

# A file's start, a card with its cells between « and », what lies between two cards, and the end.
SHAPES = {
    "block.yaml": ("# 注\n", "- name: «N{n}»  # why\n  kind: «'k'»\n  text: «old {n}»", "\n\n", "\n"),
    "flow.yaml": ("cards:\n", '  - {{name: «N{n}», kind: «k», text: «"old"»}}', "\n", "\n# end\n"),
    "cards.json": ("[\n", '  {{"name": «"N{n}"», "kind": «"k"», "text": «{n}»}}', ",\n", "\n]\n"),
    "cards.csv": ("name,kind,text\n", '«N{n}»,«k»,«"two\nlines"»', "\n", "\n"),
    "cards.tsv": ("name\tkind\ttext\n", "«N{n}»\t«k»\t«»", "\n", ""),
}
KEYS = ("name", "kind", "text")
PIECES = [*"\"'\\#:,;|\t\n {}[]&*!%-", ": ", " #", "null", "火", "😀", "007", "word "]
ROWS = 6


@pytest.fixture
def table(project):
    """Writes files, and gives the table of the game's deck."""

    def table(name, content, deck="", game=""):
        project.write(name, content.encode())
        file = project.write("game.yaml", f"{game}\ncomponents: {{deck: {{cards: {name}, {deck}}}}}")

        def load(contents, report):
            return load_components(file, report, NO_OPTIONS, contents)

        loaded = load({}, Report())
        return DeckTable(loaded, loaded.components["deck"], load)

    return table


def as_others_read(name, data):
    text = data.decode().replace("\r\n", "\n")
    if name.endswith(".yaml"):
        cards = yaml.load(text, yaml.BaseLoader)
        cards = cards["cards"] if isinstance(cards, dict) else cards
    elif name.endswith(".json"):
        cards = json.loads(text, parse_int=str)
    else:
        cards = csv.DictReader(io.StringIO(text), delimiter="," if name.endswith("csv") else "\t")
    return [[card.get(key) or "" for key in KEYS] for card in cards]


def marked_file(name, numbers, newline):
    start, card, between, end = SHAPES[name]
    return (start + between.join(card.format(n=n) for n in numbers) + end).replace("\n", newline)


def plain(marked):
    return re.sub("[«»]", "", marked)


def typed(chance, may_be_blank):
    if may_be_blank and chance.random() < 0.2:
        return ""
    return ("".join(chance.choices(PIECES, k=chance.randrange(5))) + "x" + chance.choice(PIECES)).strip()


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("seed", range(12))
def test_changed_cells_and_added_rows_read_back_and_nothing_else_changes(table, name, seed):
    chance = random.Random(seed)
    marked = marked_file(name, range(ROWS), chance.choice(["\n", "\r\n"]))
    deck = table(name, plain(marked))
    expected = as_others_read(name, plain(marked).encode())
    places = chance.sample(range(ROWS * len(KEYS)), chance.randint(2, 12))
    changes = {}
    for row, column in (divmod(place, len(KEYS)) for place in places):
        expected[row][column] = typed(chance, may_be_blank=column > 0)
        changes.setdefault(deck.deck.cards[row], {})[deck.columns[column]] = expected[row][column]
    added = [[typed(chance, column > 0) for column in range(3)] for _ in range(chance.choice([0, 1, 3]))]

    [edit] = deck.changed(changes, [dict(zip(deck.columns, row, strict=False)) for row in added])

    assert as_others_read(name, edit.after) == expected + added
    parts = re.split("[«»]", marked)
    pattern = [
        ".*" if index % 2 and index // 2 in places else re.escape(part) for index, part in enumerate(parts)
    ]
    if added:
        pattern[-1] = ".*".join(map(re.escape, re.match(r"([^\r\n]*)(.*)", parts[-1], re.DOTALL).groups()))
    assert re.fullmatch("".join(pattern), edit.after.decode(), re.DOTALL)


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("seed", range(8))
def test_removed_rows_leave_the_file_of_the_others(table, name, seed):
    chance = random.Random(seed)
    newline, gone = chance.choice(["\n", "\r\n"]), chance.sample(range(ROWS), chance.randint(1, ROWS - 1))
    deck = table(name, plain(marked_file(name, range(ROWS), newline)))
    [edit] = deck.removed([deck.deck.cards[row] for row in gone])
    kept = [row for row in range(ROWS) if row not in gone]
    assert edit.after.decode() == plain(marked_file(name, kept, newline))


def after(deck, changes, added=()):
    """The file after `changes`, which holds the texts of rows by their columns' names."""
    columns = {".".join(filter(None, column[:2])): column for column in deck.columns}

    def texts(row):
        return {columns[name]: text for name, text in row.items()}

    cards = {deck.deck.cards[index]: texts(row) for index, row in changes.items()}
    [edit] = deck.changed(cards, [*map(texts, added)])
    return edit.after.decode()


def test_a_table_gains_one_column_of_copies_and_new_rows_get_ids(table):
    deck = table("c.csv", "id,name\n01,A\n02,B\n03,C\n")
    added = [{"name": "D", "count": "4"}, {"id": "09", "name": "E"}]
    assert after(deck, {0: {"count": "2"}, 2: {"count": "3"}}, added) == (
        "id,name,count\n01,A,2\n02,B,\n03,C,3\n10,D,4\n09,E,\n"
    )


def test_languages_and_keys_have_columns_and_a_list_has_lines(table):
    content = """\
- name: {en: Sloop, zh: 单桅船}
  cost: {wood: 1}
  tags:
    - fast
    - small  # just
    - old
- name: Hulk
  cost: {iron: 2}
"""
    deck = table("c.yaml", content, game="languages: [en, zh]")
    rows = [[deck.text(card, column) for column in deck.columns] for card in deck.deck.cards]
    assert rows == [["Sloop", "单桅船", "1", "", "fast\nsmall\nold", ""], ["Hulk", "Hulk", "", "2", "", ""]]
    changes = {0: {"cost.iron": "3", "tags": "small\nold"}, 1: {"name.zh": "废船", "tags": "slow\nbig"}}
    assert after(deck, changes) == (
        content.replace("wood: 1", "wood: 1, iron: 3")
        .replace("    - fast\n", "")
        .replace("Hulk", "{en: Hulk, zh: 废船}")
        + "  tags: [slow, big]\n"
    )


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({0: {"name": "Fine", "twice": "9"}}, "this field is computed"),
        ({0: {"name": "Fine"}, 1: {"text": "new"}}, "alias shares this value"),
        ({0: {"modes": "new"}}, "several parts"),
        ({0: {"name": "Fine"}, 1: {"count": "many"}}, "not a number of copies"),
        ({2: {"name": "", "cost": ""}}, "nothing in it"),
    ],
)
def test_one_cell_that_cannot_be_changed_refuses_them_all(table, changes, reason):
    content = (
        "- {name: A, cost: 1, text: &same Hello, modes: [{a: b}]}\n"
        "- {name: B, cost: 2, text: *same}\n"
        "- {name: C, cost: 3}\n"
    )
    with pytest.raises(Problem, match=reason):
        after(table("c.yaml", content, "computed: {twice: cost * 2}"), changes)


def test_a_card_whose_anchor_others_use_is_removed_only_with_them(table):
    deck = table("c.yaml", "- {name: A}\n- {name: B, tags: [&t big]}\n- {name: C, text: *t}\n")
    with pytest.raises(Problem, match="other cards take a value from this card") as refusal:
        deck.removed(deck.deck.cards[:2])
    assert "c.yaml:2" in refusal.value.hint
    [edit] = deck.removed(deck.deck.cards[1:])
    assert edit.after == b"- {name: A}\n"


@pytest.mark.parametrize(
    ("keys", "reason"),
    [("combine: {suit: [x, y]}", "made by combine"), ("source: 'https://example.com/c.csv'", "downloaded")],
)
def test_combined_and_downloaded_cards_show_their_texts_and_say_why_they_are_locked(table, keys, reason):
    deck = table("c.csv", "name,Qty\nA,2\n", keys)
    card = deck.deck.cards[0]
    assert [deck.text(card, column) for column in deck.columns[:2]] == ["A", "2"]
    assert all(reason in deck.lock(card, column).message for column in deck.columns)
    with pytest.raises(Problem, match=reason):
        deck.removed([card])

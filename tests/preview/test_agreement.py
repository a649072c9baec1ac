"""Whatever is edited, the page says what a fresh `check` says, and shows the faces that a build would."""

import io
import json
import random
import textwrap
from unittest.mock import patch

import pytest
from PIL import Image

from pnpgen import pipeline, simulate
from pnpgen.core import limits
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.drawing_digest import drawing_digest
from pnpgen.graphics.pieces import Face
from pnpgen.load import editions_of
from pnpgen.load.cards import card_file
from pnpgen.model.game_file import GameFile
from pnpgen.preview import advice, views
from pnpgen.resources import BUNDLED
from pnpgen.text import installed
from tests.load.workbook.workbooks import cell, ods, row
from tests.preview.test_incremental import LONG, SQUARE, Followed, looks


def png(colour, side=300):
    Image.new("RGB", (side, side), colour).save(file := io.BytesIO(), "png")
    return file.getvalue()


def font(name):
    return (BUNDLED / "fonts" / f"{name}.ttf").read_bytes()


FILES = {
    "game.yaml": """
        format: 1
        title: Harbour
        languages: [en, zh]
        credits: Us
        ignore: [yaml]
        fonts: {own: {regular: own.ttf}}
        styles: {loud: {color: "#aa0000"}}
        terms:
          hand: 2
          toll: 3
          swift: {text: {en: Swift, zh: 迅捷}, style: loud}
        text_style: {hyphenate: false}
        rulebook: rules.md
        rulebook_style: {columns: 1, page: paper}
        print: {paper: A4}
        components:
          ships:
            cards: ships.yaml
            front: ship
            computed: {worth: "cost + 1"}
          ports: {cards: ports.csv, front: port, back: plain}
          coins: {cards: [{name: Penny, count: 3}], front: default}
          flags: {cards: flags}
        rules:
          - {of: ships, count: 5}
          - {of: ships, where: "worth > terms.toll", count: 2}
        editions:
          light: {where: {kind: fast}, components: [ships, coins], rulebook: none}
          full: {title: Full, rules: [{of: coins, count: 3}]}
        procedures:
          mix: {steps: [{shuffle: ships}]}
        setups:
          usual:
            players: 2
            options: {least: 3}
            steps:
              - do: mix
              - deal: {from: ships, to: held, count: terms.hand}
            measures:
              dear: "total(held[0], 'worth') >= least"
              fast: "count(held[0], kind='fast')"
        """,
    "ships.yaml": """
        - {id: sloop, kind: fast, cost: 1, title: {en: Sloop, zh: 单桅船}, text: "{swift}. :anchor:"}
        - {id: barge, kind: slow, cost: 3, count: 2, title: Barge, text: "[Pay]{loud} {toll}."}
        - {id: cutter, kind: fast, cost: 2, title: Cutter, text: "Tows {ships/barge}."}
        - {id: hulk, kind: slow, cost: 0, title: Hulk, text: Stays put.}
        """,
    "ports.csv": "id,title,ship,art\nnorth,North,sloop,art/sea.png\nsouth,South,hulk,art/map.svg\n",
    "layouts/base.yaml": """
        background: "#dde8f4"
        vars: {big: 14pt}
        elements:
          - {id: name, text: "{{ title }}", x: 5mm, y: 5mm, width: 50mm, height: 10mm, size: "{{ big }}"}
        """,
    "layouts/ship.yaml": """
        extends: base
        elements:
          - {text: "{{ text }} {{ worth }}", x: 5mm, y: 20mm, width: 50mm, height: 12mm, font: own}
          - {use: badge, x: 5mm, y: 60mm, width: 40mm, height: 20mm}
        """,
    "layouts/badge.yaml": """
        elements:
          - {text: "{{ game_title }} {{ card_number }}/{{ card_total }} {toll}", height: 8mm}
        """,
    "layouts/port.yaml": """
        extends: base
        elements:
          - {text: "{{ ships[ship].title }} {{ terms.hand }}", x: 5mm, y: 20mm, width: 50mm, height: 10mm}
          - {image: "{{ art }}", x: 5mm, y: 40mm, width: 20mm, height: 20mm}
        """,
    "icons/anchor.svg": SQUARE,
    "art/sea.png": png("navy"),
    "art/map.svg": SQUARE.replace("<rect", '<image href="isle.png" width="9" height="9"/><rect y="7"'),
    "art/isle.png": png("green"),
    "flags/red.png": png("red", 60),
    "fonts/own.ttf": font("NotoSans-Italic"),
    "layouts/paper.yaml": "background: ivory",
    "rules.md": "# Rules\n\nDraw {hand} ships. {swift} :anchor:\n\n![A sloop](card:ships/sloop)\n",
}

# Each is undone when it comes up again. These replace a text.
GAME_EDITS = {
    "format": [("format: 1", "# A comment.\nformat: 1")],
    "title": [("title: Harbour", "title: Haven")],
    "languages": [("[en, zh]", "[zh, en]")],
    "credits": [("credits: Us", "credits: Them")],
    "ignore": [("[yaml]", "[low-resolution, safe-zone, setup-proved]")],
    "fonts": [("regular: own.ttf", "regular: own.ttf, features: [smcp]")],
    "styles": [("#aa0000", "#eeeeee"), ("styles: {", "styles: {soft: {italic: true}, ")],
    "terms": [
        ("hand: 2", "hand: 3"),
        ("toll: 3", "toll: 1"),
        ("zh: 迅捷", "zh: 快"),
        ("terms:\n", "terms:\n  tide: High\n"),
    ],
    "text_style": [("hyphenate: false", "hyphenate: true")],
    "rulebook": [("rulebook: rules.md", "rulebook: other.md")],
    "rulebook_style": [("columns: 1", "columns: 2"), ("page: paper", "cover: paper")],
    "print": [("paper: A4", "paper: A5, lang: zh")],
    "components": [
        ("cost + 1", "cost * 2"),
        ("back: plain", "back: plain, size: tarot"),
        ("front: ship", "front: ship\n    ignore: [contrast]"),
        ("Penny", "Pound"),
        ("front: default", "front: classic"),
        ("{cards: flags}", "{cards: flags, picture_bleed: 2mm}"),
    ],
    "rules": [("count: 5", "count: 6"), ("worth > terms", "worth < terms")],
    "editions": [
        ("{kind: fast}", "{kind: slow}"),
        ("rulebook: none", "needs: [full]"),
        ("coins, count: 3", "coins, count: 4"),
    ],
    "procedures": [("{shuffle: ships}", "{shuffle: ports}")],
    "setups": [("least: 3", "least: 1"), ("players: 2", "players: 1-2"), ("kind='fast'", "title='Hulk'")],
}
TEXT_EDITS = [
    *(("game.yaml", *edit) for edits in GAME_EDITS.values() for edit in edits),
    ("ships.yaml", "- {id: sloop", "# A comment.\n- {id: sloop"),
    ("ships.yaml", "en: Sloop", "en: Yawl"),
    ("ships.yaml", "kind: slow, cost: 3", "kind: fast, cost: 0"),
    ("ships.yaml", "title: Barge", "title: Lighter"),
    ("ships.yaml", "count: 2", "count: 1"),
    ("ships.yaml", "title: Hulk", "title: Wreck"),
    ("ships.yaml", "Stays put.", LONG),
    ("ships.yaml", "Tows", "{tide} [tows]{soft} :wind:"),
    (
        "ships.yaml",
        "- {id: cutter",
        "- {id: raft, kind: fast, cost: 9, title: Raft, text: New.}\n- {id: cutter",
    ),
    ("ports.csv", "North,sloop", "North,raft"),
    ("layouts/base.yaml", "big: 14pt", "big: 12pt"),
    ("layouts/base.yaml", "x: 5mm", "x: 0mm"),
    ("layouts/base.yaml", "id: name", "id: name, ignore: [safe-zone]"),
    ("layouts/ship.yaml", "extends: base", "# A comment.\nextends: base"),
    ("layouts/ship.yaml", "font: own", "font: DejaVu Sans"),
    ("layouts/badge.yaml", "{toll}", "{ships/hulk} {tide}"),
    ("layouts/port.yaml", "terms.hand", "terms.toll"),
    ("layouts/paper.yaml", "ivory", "navy"),
    ("rules.md", "Draw", "{tide} :wind: Take"),
]
# These replace a whole file, which is not there while its content is None.
FILE_EDITS = [
    ("icons/anchor.svg", SQUARE.replace("8", "5")),
    ("icons/wind.svg", SQUARE),
    ("icons/anchor.png", png("teal")),
    ("art/sea.png", png("gold", 40)),
    ("art/sea.png", None),
    ("art/isle.png", png("brown")),
    ("art/isle.png", None),
    ("flags/red.png", png("pink", 60)),
    ("flags/blue.png", png("blue", 60)),
    ("fonts/own.ttf", font("NotoSans-Bold")),
    ("fonts/own.ttf", None),
    ("fonts/more.ttf", font("DejaVuSans")),
    ("layouts/plain.yaml", "background: gold\n"),
    ("other.md", "# Other\n\n![The sea](art/sea.png)\n"),
]
# While a file cannot be read, the page keeps its last good cards, so these are undone at once.
BREAKING_EDITS = [("layouts/base.yaml", None), ("ships.yaml", "- {"), ("game.yaml", "title: [")]


def write(path, content):
    if content is None:
        path.unlink(missing_ok=True)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def followed(project, files):
    folder = project.folder / "cards" / "harbour"
    for name, content in files.items():
        write(folder / name, textwrap.dedent(content) if isinstance(content, str) else content)
    return Followed(folder)


def replace_file(game, name, content):
    """Returns the old content."""
    path = game.folder / name
    old = path.read_bytes() if path.exists() else None
    write(path, content)
    game.refresh({path})
    return old


def as_json(data):
    return json.loads(json.dumps(data))


def rulebook_looks(examined):
    rules = pipeline.rulebook(examined.game, examined.settings, examined.lang, examined.art, Report())
    return rules and [drawing_digest(Face(page.size, "card", page.frame)) for page in rules.pages]


def problems_on(game):
    listed = game.news()["problems"]["list"]
    return sorted(str({key: one[key] for key in one if key not in ("key", "view")}) for one in listed)


def assert_agrees(game, lang=""):
    request = pipeline.Request(game.folder, {"lang": lang} if lang else {})
    with patch.dict(card_file._yaml_trees, clear=True):
        checked = pipeline.check(pipeline.Request(game.folder), report := Report())
        built = pipeline.examine(request, Report()) if lang and lang != checked.lang else checked
    news = game.news(lang)
    assert problems_on(game) == sorted(str(found.as_json()) for found in report)
    assert news["counts"] == as_json(views.counts(checked.game, Report()).data)
    assert news["setups"] == as_json(views.setups(simulate.check_setups(checked.game, Report())).data)
    for name, edition in editions_of(checked.game).items():
        assert news["editionCounts"][name] == as_json(views.counts(edition, Report()).data)
        assert news["editionSetups"][name] == as_json(
            views.setups(simulate.check_setups(edition, Report())).data
        )
    assert game.looks(lang) == looks(built.pieces)
    shown = pipeline.examine(request, Report(), reuse=game.rebuilder.reuse())
    assert rulebook_looks(shown) == rulebook_looks(built)
    asked = advice.InLanguage(lang=lang)
    assert advice.stats(game.rebuilder, asked) == advice.stats(checked, asked)
    return {found.code for found in report}


def test_every_key_of_the_game_file_is_edited_here():
    assert GAME_EDITS.keys() == GameFile.model_fields.keys()


@pytest.mark.parametrize("seed", range(4))
def test_after_each_random_edit_the_page_agrees_with_check(project, seed):
    """The seeds share the edits out, so that each is made at least once."""
    edits = [*TEXT_EDITS, *FILE_EDITS]
    random.Random(0).shuffle(edits)
    edits, chance = edits[seed::4], random.Random(seed)
    turns = [*range(len(edits)), *chance.sample(range(len(edits)), 6)]
    chance.shuffle(turns)
    game = followed(project, FILES)
    assert "setup-proved" in assert_agrees(game)
    for turn in turns:
        name, *change = edits[turn]
        print("editing", name, str(change)[:100])
        if len(change) == 2:
            game.edit(name, *change)
            edits[turn] = name, *reversed(change)
        else:
            edits[turn] = name, replace_file(game, name, *change)
        assert_agrees(game, chance.choice(["en", "zh"]))


@pytest.mark.parametrize(("name", "content"), BREAKING_EDITS)
def test_a_broken_file_has_the_errors_of_check_and_edits_meanwhile_are_not_lost(project, name, content):
    game = followed(project, FILES)
    good = replace_file(game, name, content)
    pipeline.check(pipeline.Request(game.folder), report := Report())
    broken = game.news()["status"]["broken"]
    assert broken and all(found in [error.as_json() for error in report.errors] for found in broken)
    replace_file(game, "icons/anchor.svg", SQUARE.replace("8", "5"))
    game.edit("ports.csv", "North,", "Arctic,")
    replace_file(game, name, good)
    assert_agrees(game)


def test_a_setup_is_played_again_when_a_term_that_it_reads_changes(project):
    game = followed(project, FILES)
    assert "setup-proved" in assert_agrees(game)
    game.edit("game.yaml", "hand: 2", "hand: 9")
    assert "setup-proved" not in assert_agrees(game)


def test_a_cell_that_is_shown_alike_but_holds_another_number_is_a_change(project):
    def deck(weight):
        heavy = cell("heavy", f'office:value-type="float" office:value="{weight}"')
        return ods(row(cell("name"), cell("weight")) + row(cell("Ace"), heavy))

    files = {"game.yaml": "components: {deck: {cards: deck.ods, front: own}}", "deck.ods": deck(1)}
    game = followed(project, files | {"layouts/own.yaml": 'elements: [{text: "{{ weight + 1 }}"}]'})
    before = game.looks()
    replace_file(game, "deck.ods", deck(2))
    assert_agrees(game)
    assert game.looks() != before


def test_a_game_without_languages_has_no_warning_about_its_own_print_language(project):
    game = followed(project, {"game.yaml": "print: {lang: fr}\ncomponents: {deck: {cards: [{name: Ace}]}}"})
    assert_agrees(game)


def test_a_file_whose_saving_went_unseen_is_noticed_at_the_next_save(project):
    game = followed(project, FILES)
    game.edit("ships.yaml", "Tows", ":wind: Tows")
    write(game.folder / "icons/wind.svg", SQUARE)
    game.edit("ships.yaml", "Tows", "Pulls")
    assert "unknown-icon" not in assert_agrees(game)


def test_a_font_that_is_installed_meanwhile_is_found_at_the_next_save(project, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(project.folder / "share"))
    if (folder := project.folder / "share/fonts") not in installed.font_folders():
        pytest.skip("this system keeps its fonts elsewhere")
    layout = 'elements: [{text: "{{ name }}", font: Tide Emoji}]'
    deck = "components: {deck: {cards: [{name: Ace}], front: own}}"
    game = followed(project, {"game.yaml": deck, "layouts/own.yaml": layout})
    assert "unknown-font" in assert_agrees(game)
    names = [name.encode("utf-16-be") for name in ("Noto Emoji", "Tide Emoji")]
    write(folder / "tide.ttf", font("NotoEmoji-Regular").replace(*names))
    game.refresh()
    assert "unknown-font" not in assert_agrees(game)


def test_a_picture_from_outside_the_game_is_named_for_as_long_as_it_is_used(project):
    project.write("art/a.png", png("red", 900))
    project.write("cards/g/game.yaml", "components: {deck: {cards: deck.csv}}")
    project.write("cards/g/deck.csv", "name,art\nAce,art/a.png\nTwo,\n")
    game = Followed(project.folder / "cards/g")
    assert "outside-file" in assert_agrees(game)
    game.edit("deck.csv", "Two", "Three")
    assert "outside-file" in assert_agrees(game)
    game.edit("deck.csv", "art/a.png", "")
    assert "outside-file" not in assert_agrees(game)


def heavy_game(project, elements):
    cards = "name\n" + "".join(f"Card {number}\n" for number in range(10))
    deck = "components: {deck: {cards: deck.csv, front: own}}"
    return followed(
        project, {"game.yaml": deck, "deck.csv": cards, "layouts/own.yaml": f"elements: {elements}"}
    )


def test_kept_cards_count_towards_the_limit_on_expressions(project, monkeypatch):
    monkeypatch.setattr(limits, "EXPRESSION_WORK", 10_500)
    game = heavy_game(project, '[{text: "{{ ([name | length] * 1000) | length }}"}]')
    assert "limit" not in assert_agrees(game)
    game.edit("deck.csv", "name\n", "name\nOne more\nAnd another\n")
    assert "limit" in assert_agrees(game)


def test_another_card_can_put_kept_ones_past_the_limit_on_elements(project, monkeypatch):
    monkeypatch.setattr(limits, "ELEMENTS_IN_A_GAME", 100)
    game = heavy_game(project, """[{repeat: "{{ 10 if name == 'Card 3' else 1 }}", text: x, if: false}]""")
    assert "limit" not in assert_agrees(game)
    game.edit("deck.csv", "name\n", "name\nOne more\n")
    assert "limit" in assert_agrees(game)

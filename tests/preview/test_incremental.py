"""What is kept from save to save must never show: the preview always equals a fresh look at the files."""

import json
import random
import shutil
from unittest.mock import patch

import pytest
from PIL import Image

from pnpgen import pipeline, simulate
from pnpgen.compose import Composer
from pnpgen.compose.layout.memo import Memo
from pnpgen.compose.scope import formula
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.drawing_digest import drawing_digest
from pnpgen.preview.rebuilder import Rebuilder, Superseded
from pnpgen.preview.state import PreviewState
from pnpgen.resources import BUNDLED
from tests.preview.browser import save

LONG = "Goes on and on. " * 30
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><rect width="8" height="8"/></svg>'


class Followed:
    def __init__(self, folder):
        self.folder, self.state = folder, PreviewState()
        self.rebuilder = Rebuilder(pipeline.Request(folder), self.state)
        self.refresh()

    def refresh(self, changed=None):
        with patch.object(Composer, "compose", autospec=True, side_effect=Composer.compose) as compose:
            if self.rebuilder.read_cards(changed):
                self.rebuilder.show_cards()
            self.rebuilder.read()
            self.rebuilder.show_cards()
            self.rebuilder.show_the_rest()
        return sorted({call.args[1].id for call in compose.call_args_list})

    def edit(self, name, old, new):
        """The ids of the cards that had to be composed."""
        save(self.folder / name, old, new)
        return self.refresh({self.folder / name})

    def news(self, lang="en"):
        return {name: part for name, part in json.loads(self.state.updates(lang)).items() if name != "serial"}

    def looks(self, lang="en"):
        return {
            (component["id"], card["id"]): [side["look"] for side in card["sides"]]
            for component in self.news(lang)["cards"]["components"]
            for card in component["cards"]
            if card["count"]
        }

    def problems(self, key):
        return [(found["code"], found["line"]) for found in self.news()["problems"]["cards"].get(key, [])]

    def assert_fresh(self):
        fresh = Followed(self.folder)
        for lang in ("en", "zh"):
            assert self.news(lang) | {"changes": None} == fresh.news(lang) | {"changes": None}

    def assert_as_check(self):
        """The preview, a build and a build that shares nothing between cards all agree. Gives the pieces."""
        listed = sorted(
            str({**found, "key": None, "view": None}) for found in self.news()["problems"]["list"]
        )
        pieces, found = checked(self.folder)
        with patch.object(Memo, "key", return_value=None), patch.object(formula, "_MAX_RESULTS", 0):
            unshared, found_unshared = checked(self.folder)
        assert self.looks() == looks(pieces) == looks(unshared)
        assert [piece.fingerprints for piece in pieces] == [piece.fingerprints for piece in unshared]
        assert listed == found == found_unshared
        return pieces


def checked(folder):
    examined = pipeline.check(pipeline.Request(folder), report := Report())
    return examined.pieces, sorted(str({**found.as_json(), "key": None, "view": None}) for found in report)


def looks(pieces):
    return {(p.component, p.id): [drawing_digest(face) for face in (p.front, p.back) if face] for p in pieces}


@pytest.fixture
def game(harbour):
    return Followed(harbour)


def test_faces_and_problems_are_those_of_check(game):
    game.edit("ships.yaml", "Slips past.", LONG)
    game.edit("ships.yaml", "en: Sloop", "en: Yawl")
    game.edit("layouts/port.yaml", "x: 5mm, y: 5mm", "x: 0mm, y: 5mm")
    game.assert_as_check()
    assert {"overflow", "safe-zone"} <= {found["code"] for found in game.news()["problems"]["list"]}


def test_a_layouts_fault_is_listed_once_and_shown_on_each_card(game):
    game.edit("layouts/port.yaml", "ships[ship].title", "nonsense")
    assert [found["code"] for found in game.news()["problems"]["list"]].count("unknown-field") == 1
    assert [game.problems(f"ports/{port}") for port in ("north", "south", "east")] == [
        [("unknown-field", 2)]
    ] * 3


@pytest.mark.parametrize(
    ("file", "old", "new", "composed"),
    [
        ("ships.yaml", "Sails twice.", "Sails thrice.", "sloop"),
        ("ships.yaml", "en: Sloop", "en: Yawl", "north sloop south"),
        ("ships.yaml", "en: Barge", "en: Lighter", "barge east"),
        ("ships.yaml", "kind: slow", "kind: fast", "barge east north south"),
        ("ships.yaml", "- id: sloop", "# A comment.\n\n- id: sloop", ""),
        ("ports.yaml", "Cold.", "Icy.", "north"),
        ("layouts/port.yaml", "y: 30mm", "y: 31mm", "east north south"),
        ("game.yaml", "count: 5", "count: 6", ""),
    ],
)
def test_only_what_changed_is_composed(game, file, old, new, composed):
    assert game.edit(file, old, new) == composed.split()
    game.assert_fresh()


def test_an_edited_cards_face_comes_first_and_is_the_one_that_follows(game):
    before = game.looks()
    save(path := game.folder / "ships.yaml", "en: Sloop", "en: Yawl")
    assert game.rebuilder.read_cards({path})
    early = game.news()["edited"]
    assert [*early] == ["ships/sloop"] and game.looks() == before
    game.rebuilder.show_cards()
    assert [side["look"] for side in early["ships/sloop"]] == game.looks()["ships", "sloop"]
    assert game.looks()["ships", "sloop"] != before["ships", "sloop"] and game.news()["edited"] == {}


def test_after_random_edits_the_preview_and_builds_agree(game):
    edits = [
        ("ships.yaml", "Stays put.", LONG),
        ("ships.yaml", "- id: sloop", "# moved\n- id: sloop"),
        ("ships.yaml", "zh: 单桅船", "zh: 小船"),
        ("ships.yaml", "id: barge", "id: lighter"),
        ("ships.yaml", "count: 2", "count: 0"),
        ("ships.yaml", "text: Slips past.", "text: Slips past.\n  back_layout: ship"),
        ("ships.yaml", "Sails twice.", '"Sails :wind: twice."'),
        ("ports.yaml", "ship: barge", "ship: hulk"),
        ("ports.yaml", "Cold.", "Cold., depth: 3"),
        ("layouts/badge.yaml", "width: 10mm", "width: 12mm"),
        ("layouts/ship.yaml", "elements:", "# moved\nelements:"),
        ("layouts/port.yaml", "item.key", "item.value.text"),
        ("icons/anchor.svg", 'r="4"', 'r="3"'),
        ("game.yaml", "en: Harbour", "en: Haven"),
        ("game.yaml", "front: port,", "front: port, size: tarot,"),
        ("game.yaml", "setups:", "\nsetups:"),
        ("game.yaml", "back: ship}", "back: default}"),
        ("ports.yaml", "text: Warm.", "art: gone.png, text: Warm."),
        ("ports.yaml", "text: Windy.", "art: icons/anchor.svg, text: Windy."),
        ("layouts/port.yaml", "elements:", 'vars: {own: "{{ ships[ship] }}"}\nelements:'),
        ("layouts/port.yaml", "ships[ship].title", "own.text"),
        ("layouts/ship.yaml", '"#dde8f4"', "black"),
        ("layouts/ship.yaml", "size: 14pt", "size: 14pt, ignore: contrast"),
    ]
    chance = random.Random(6)
    drawn_as = {}
    for turn in range(60):
        index = chance.randrange(len(edits))
        file, old, new = edits[index]
        game.edit(file, old, new)
        edits[index] = file, new, old
        for piece in game.assert_as_check():
            for face in (piece.front, piece.back):  # a face that is drawn otherwise has another fingerprint
                assert drawn_as.setdefault(face.fingerprint, drawing_digest(face)) == drawing_digest(face)
        if turn % 10 == 0:
            game.assert_fresh()


def test_a_picture_on_one_card_makes_anothers_missing_picture_an_error(game):
    game.edit("game.yaml", "back: ship}", "back: default}")
    game.edit("ports.yaml", "text: Warm.", "art: gone.png, text: Warm.")
    assert {found["severity"] for found in game.news()["problems"]["cards"]["ports/south"]} == {"warning"}
    game.edit("ports.yaml", "text: Windy.", "art: icons/anchor.svg, text: Windy.")
    assert game.problems("ports/south") == [("missing-image", 2)]
    assert game.news()["problems"]["cards"]["ports/south"][0]["severity"] == "error"
    game.assert_as_check()


def test_added_changed_and_removed_are_right_in_every_language(game):
    def changes():
        assert game.news("en")["changes"]["marks"] == game.news("zh")["changes"]["marks"]
        return game.news("zh")["changes"]

    for file, good, broken in [
        ("ships.yaml", "text: Sails", 'text: "Sails'),
        ("game.yaml", "[en, zh]", "[en, zh"),
    ]:
        game.edit(file, good, broken)
        game.edit(file, broken, good)
    assert (changes()["origins"], changes()["marks"], changes()["removed"]) == ({}, {}, [])
    game.edit("ships.yaml", "{en: Hulk, zh: 废船}", "{en: Wreck, zh: 沉船}")
    game.edit("ports.yaml", "id: north", "id: arctic")
    game.edit("ports.yaml", east := "- {id: east, title: East, text: Windy., ship: barge}\n", "")
    game.edit("ports.yaml", "- {id: south", "- {id: west, title: West, ship: sloop}\n- {id: south")
    marks = {"ships/hulk": "changed", "ports/west": "added"}
    assert changes()["origins"] == {"ports/arctic": "ports/north"} and changes()["removed"] == ["East"]
    assert {key: mark for key, mark in changes()["marks"].items() if key in marks or "ships" in key} == marks
    game.edit("ports.yaml", "- {id: west, title: West, ship: sloop}\n", east)
    game.edit("ships.yaml", "{en: Wreck, zh: 沉船}", "{en: Hulk, zh: 废船}")
    assert (changes()["marks"], changes()["removed"]) == ({}, [])


def test_a_card_file_that_is_broken_at_first_has_no_changes_when_it_is_mended(harbour):
    save(harbour / "ships.yaml", "text: Sails", 'text: "Sails')
    game = Followed(harbour)
    game.edit("ships.yaml", 'text: "Sails', "text: Sails")
    assert game.news()["changes"]["marks"] == {}


def test_a_kept_problem_moves_with_its_line(game):
    game.edit("ships.yaml", "Stays put.", LONG)
    assert game.problems("ships/hulk")[0] == ("overflow", 17)
    assert game.edit("ships.yaml", "- id: sloop", "\n\n- id: sloop") == []
    assert game.problems("ships/hulk")[0] == ("overflow", 19)


def test_a_problem_that_names_no_card_is_put_on_the_card_at_its_line(game):
    game.edit("ships.yaml", "Slips past.", "Slips past #1 buoy.")
    assert game.problems("ships/cutter") == [("yaml", 13)]


def test_fonts_and_art_are_kept_until_a_file_of_theirs_changes_or_appears(game):
    assets = game.rebuilder.assets
    game.edit("ships.yaml", "Sails twice.", '"Sails :wind:"')
    game.refresh()
    assert game.rebuilder.assets is assets
    assert game.problems("ships/sloop")[0][0] == "unknown-icon"
    (icon := game.folder / "icons" / "wind.svg").write_text(SQUARE)
    game.refresh({icon})
    assert game.problems("ships/sloop") == []
    game.assert_fresh()


def test_a_changed_picture_or_font_changes_the_cards_that_use_it(game):
    picture, font = game.folder / "flag.png", game.folder / "own.ttf"
    Image.new("RGB", (200, 200), "red").save(picture)
    shutil.copy(BUNDLED / "fonts" / "NotoSans-Regular.ttf", font)
    flag = "elements:\n  - {image: flag.png, x: 40mm, y: 60mm, width: 10mm, height: 10mm}"
    game.edit("layouts/port.yaml", "elements:", f"style: {{font: own.ttf}}\n{flag}")
    changes = {
        picture: lambda: Image.new("RGB", (200, 200), "blue").save(picture),
        font: lambda: shutil.copy(BUNDLED / "fonts" / "NotoSans-Bold.ttf", font),
    }
    for file, change in changes.items():
        before = game.looks()
        change()
        game.refresh({file})
        assert {key[0] for key, looks in game.looks().items() if looks != before[key]} == {"ports"}
    game.assert_fresh()


def test_setups_are_played_again_only_when_something_that_they_read_changes(game, monkeypatch):
    plays, play = [], simulate.simulate
    monkeypatch.setattr(simulate, "simulate", lambda *given: plays.append(1) or play(*given))
    game.edit("ships.yaml", "Sails twice.", "Sails thrice.")
    assert (len(plays), game.news()["setups"][0]["measures"]["fast"]["mean"]) == (0, pytest.approx(0.8))
    game.edit("ships.yaml", "kind: slow", "kind: fast")
    assert (len(plays), game.news()["setups"][0]["measures"]["fast"]["mean"]) == (1, pytest.approx(1.6))


def test_cards_come_first_and_overtaken_work_is_picked_up(game):
    before = game.looks("en"), game.looks("zh")
    save(game.folder / "layouts/badge.yaml", "width: 10mm", "width: 8mm")
    game.rebuilder.read()
    game.rebuilder.show_cards()  # in the language that was asked for last
    assert (game.looks("en") == before[0], game.looks("zh") == before[1]) == (True, False)

    def overtake():
        raise Superseded

    with pytest.raises(Superseded):
        game.rebuilder.show_the_rest(overtake)
    game.refresh()
    game.assert_fresh()


@pytest.mark.parametrize(
    ("file", "old", "new", "held"),
    [
        ("ships.yaml", "text: Sails", 'text: "Sails', ["ships"]),
        ("layouts/port.yaml", "elements:", "elements: [", ["ports"]),
        ("layouts/badge.yaml", "width:", "widht:", ["ships", "ports"]),
        ("game.yaml", "front: port", "front: por", ["ports"]),
        ("game.yaml", "languages: [en, zh]", "languages: [en, zh", ["ships", "ports"]),
    ],
)
def test_a_broken_file_leaves_the_last_good_cards(game, file, old, new, held):
    good = game.looks("en"), game.looks("zh")
    game.edit(file, old, new)
    game.refresh()
    news = game.news()
    assert (game.looks("en"), game.looks("zh")) == good
    assert news["status"]["held"] == held
    assert [found["file"] for found in news["status"]["broken"]] == [f"cards/harbour/{file}"]
    game.edit(file, new, old)
    game.assert_fresh()


def test_other_decks_follow_saves_while_one_is_broken(game):
    game.edit("ships.yaml", "text: Sails", 'text: "Sails')
    assert game.edit("ports.yaml", "Cold.", "Icy.") == ["north"]


def test_a_game_file_that_goes_missing_is_an_error_over_the_cards(game):
    good = game.looks()
    (game.folder / "game.yaml").unlink()
    game.refresh()
    assert ([found["code"] for found in game.news()["status"]["broken"]], game.looks()) == (["no-game"], good)


@pytest.mark.parametrize(
    "step",
    [
        "pipeline.load",
        "pipeline.examining.check_rules",
        "pipeline.reuse.Composer",
        "pipeline.runs.lay_out",
        "preview.views.setups",
    ],
)
def test_an_unexpected_exception_is_shown_and_survived(game, monkeypatch, step):
    good = game.looks()
    with monkeypatch.context() as broken:
        broken.setattr(f"pnpgen.{step}", lambda *given, **named: 1 / 0)
        game.refresh()
    assert "ZeroDivisionError" in game.news()["status"]["broken"][0]["message"]
    assert (game.looks(), game.news()["status"]["busy"]) == (good, False)
    game.refresh()
    game.assert_fresh()


def test_a_changed_term_redraws_just_the_cards_that_use_it(game):
    game.edit("game.yaml", "rules:", "terms: {swift: Swift, toll: 2, tide: High}\nrules:")
    game.edit("ships.yaml", "Sails twice.", '"{swift}."')
    game.edit("layouts/port.yaml", '.title }}"', ".title }} {toll} {{ terms.tide if id == 'east' }}\"")
    assert game.edit("game.yaml", "Swift", "Quick") == ["sloop"]
    assert game.edit("game.yaml", "High", "Low") == ["east"]
    assert game.edit("game.yaml", "toll: 2", "toll: 3") == ["east", "north", "south"]
    game.assert_as_check()

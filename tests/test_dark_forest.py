"""Dark Forest as a box: its rulebook, its terms, and the pieces that we added."""

import re
from functools import cache
from pathlib import Path

import pytest

from pnpgen import pipeline
from pnpgen.compose import Composer
from pnpgen.compose.art.lookup import Art
from pnpgen.core.diagnostics import Report
from pnpgen.core.values import in_language
from pnpgen.graphics.frames import Text
from pnpgen.graphics.marks import marks_of
from pnpgen.load import load_game
from pnpgen.model.printing import PrintSettings
from pnpgen.simulate import SimulationRequest
from pnpgen.simulate.replay import replay
from pnpgen.text.fonts import FontBook

GAME = Path(__file__).parent.parent / "cards" / "dark-forest"
pytestmark = pytest.mark.usefixtures("project")


@cache
def game():
    return load_game(GAME, Report())


def rulebook(game, lang):
    report = Report()
    art = Art(game.resources, FontBook.of(game, report))
    book = pipeline.rulebook(game, PrintSettings(), lang, art, report)
    assert list(report) == []
    return book.pages


def words(frame):
    return " ".join(
        "".join(run.text for run in leaf.runs) for leaf, *_ in marks_of(frame) if isinstance(leaf, Text)
    )


def actions():
    return {card.id: card.fields for card in game().components["actions"].cards}


def test_both_rulebooks_have_the_same_sections_pictures_and_rulings():
    def outline(lang):
        sections = re.split(r"^#+ .*", (GAME / f"rules.{lang}.md").read_text(encoding="utf-8"), flags=re.M)
        pictures = r"\((?:card|back|setup):([^ )]+)"
        return [(re.findall(pictures, text), text.count("{ruling}")) for text in sections]

    assert outline("zh") == outline("en")


@pytest.mark.parametrize(
    ("lang", "renamed"),
    [
        (
            "zh",
            {"进度": "等级", "领主": "首脑", "飞船": "星舰", "导弹": "弹头", "神谕": "天启", "濒死": "垂危"},
        ),
        ("en", {"progress": "level", "lord": "king", "weapon": "gun", "oracle": "omen", "dying": "lost"}),
    ],
)
def test_renaming_a_keyword_is_one_edit(project, lang, renamed):
    file = project.copy_game("dark-forest") / "game.yaml"
    text = file.read_text(encoding="utf-8")
    for old, new in renamed.items():
        text, edits = re.subn(rf"(text: {{.*{lang}: ){old}\b", rf"\1{new}", text)
        assert edits == 1
    file.write_text(text, encoding="utf-8")
    edited = load_game(file, Report())
    pieces = Composer(edited, lang).pieces(Report())
    faces = [face for piece in pieces for face in (piece.front, piece.back) if face]
    said = " ".join(words(one.frame) for one in (*faces, *rulebook(edited, lang))).lower()
    said = re.sub("光帆飞船|世代飞船", "", said)  # the names of cards are not keywords
    assert [old for old in renamed if old in said] == []
    assert all(new in said for new in renamed.values())


def test_the_worked_example_still_fits_its_cards():
    cards = actions()
    assert (cards["antimatter-salvo"]["dots"], cards["antimatter-salvo"]["missiles"]) == (2, 1)
    assert (cards["physicist"]["progress"], cards["fusion-age"]["progress"]) == (1, 2)
    assert [cards[one]["class"] for one in ("light-sail", "silent-scout", "droplet")] == [
        "ship",
        "ship",
        "weapon",
    ]


def test_no_weapon_can_kill_a_fresh_civilisation_without_its_whole_coordinate():
    weakest = min(card.fields["progress"] for card in game().components["civilisations"].cards)
    weapons = [card for card in actions().values() if card["class"] == "weapon"]
    [wide] = [card for card in weapons if card["missiles"] >= weakest and card["dots"] < 3]
    assert "never their last point" in in_language(wide["effect"], "en")
    assert "至少留下 1 点" in in_language(wide["effect"], "zh")


def test_no_two_weapons_have_the_same_figures_and_each_states_its_damage():
    weapons = [card for card in actions().values() if card["class"] == "weapon"]
    assert len({(card["dots"], card["missiles"]) for card in weapons}) == len(weapons) == 5
    for card in weapons:
        for lang in ("zh", "en"):
            assert re.findall(r"\*\*(\d)\*\*", in_language(card["effect"], lang)) == [str(card["missiles"])]


@pytest.mark.parametrize(
    ("lang", "rulings"),
    [
        ("zh", ["互不重复", "已死亡的成员也算", "本回合就能用", "查看身份", "保密的牌亮给别人看"]),
        ("en", ["share one.", "its dead.", "use it in this turn.", "each identity,", "a secret card."]),
    ],
)
def test_what_the_original_does_not_say_is_marked_as_ours(lang, rulings):
    text = (GAME / f"rules.{lang}.md").read_text(encoding="utf-8")
    assert [words for words in rulings if f"{words}{{ruling}}" not in text] == []


@pytest.mark.parametrize("card", ["brain-in-a-vat", "civilisation-backup"])
@pytest.mark.parametrize(("file", "mentions"), [("rules.zh.md", 1), ("rules.en.md", 1), ("aids.yaml", 2)])
def test_an_oracle_that_overrules_a_stated_rule_is_named_there(card, file, mentions):
    rules = re.split("## (?:Quick reference|规则速查)", (GAME / file).read_text(encoding="utf-8"))[0]
    assert rules.count(f"{{actions/{card}}}") == mentions


@pytest.mark.parametrize("players", [6, 8])
def test_standard_hands_look_alike_and_only_a_roots_has_four_action_cards(players):
    piles = replay(game(), SimulationRequest("standard", [players]), Report()).piles
    for player in range(players):
        [identity] = piles[f"identity[{player}]"]
        fourth = "actions" if identity.card.fields["role"] == "root" else "decoys"
        assert sorted(one.card.component for one in piles[f"hand[{player}]"]) == [*["actions"] * 3, fourth]


def test_the_slower_wasteland_is_sound(project):
    run = project.run("simulate", GAME, "--setup", "wasteland", "--set", "one_dot_weapons=false", "--json")
    assert [result["verdict"] for result in run.json["results"]] == ["sound"] * 19

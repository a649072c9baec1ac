import re
from itertools import combinations

import pytest
from PIL import ImageChops

from pnpgen.compose import Composer
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.units import CARD_SIZES
from pnpgen.load import load_game
from pnpgen.model.lone_options import LoneOptions
from tests.faces import Printed, compose, picture, write_game
from tests.preview.test_incremental import Followed

WOLF = {
    "Name": "Wolf",
    "Mana cost": 7,
    "Card type": "Beast",
    "Effect": "Bites.",
    "Flavor": "Grey.",
    "ATK": 4,
    "DEF": 5,
    "HP": 6,
}
LANG = dict(zip(["名称", "费用", "类型", "效果", "背景", "攻击", "防御", "生命"], WOLF.values(), strict=True))
LONG = " ".join(f"Step {number} is **bold. And kept** whole." for number in range(30))
LIME = (0, 255, 0)


def front(project, card, more="", layout="classic", **component):
    return Printed(compose(project, f"extends: {layout}\n{more}", [card], size="poker", **component)[0].front)


def lone(project, text, layout="classic"):
    """The pieces of a lone CSV file, and its warnings and errors."""
    project.write("deck.csv", text)
    report = Report()
    pieces = Composer(load_game("deck.csv", report, LoneOptions(layout=layout))).pieces(report)
    return pieces, [found for found in report if found.severity != "note"]


def words(face):
    return Printed(face).text.replace(" ", "")


@pytest.mark.parametrize("card", [WOLF, LANG])
def test_usual_headings_find_their_places(project, card):
    printed = front(project, card)
    assert sorted(printed.text) == sorted("7WolfBeastBites.Grey.456")  # and no heading is printed
    cost, title, kind, flavour, attack, defence, health = map(printed.char, "7WaG456")
    assert cost["x1"] < title["x0"] and title["bottom"] < kind["top"] < flavour["top"] < attack["top"]
    assert attack["x0"] < defence["x0"] < health["x0"]
    assert "Italic" in flavour["fontname"]


@pytest.mark.parametrize("layout", ["classic", "party"])
@pytest.mark.parametrize(("shape", "size"), [("card", "poker"), ("card", "88x63mm"), ("round", "80mm")])
def test_no_filled_field_is_dropped(project, layout, shape, size):
    headings = "name subtitle type art text quote artist rarity cost attack defence health level"
    card = {name: f"q{number:02}" for number, name in enumerate(headings.split())}
    card |= {"notes": "a longer one q90", "zero": 0, "list": ["q91", "q92"]}
    [piece] = compose(project, f"extends: {layout}", [card], shape=shape, size=size)
    text = words(piece.front)
    assert sorted(re.findall(r"q\d\d", text)) == sorted(re.findall(r"q\d\d", str(card)))
    assert "zero0" in text


@pytest.mark.parametrize("layout", ["classic", "party"])
@pytest.mark.parametrize(
    ("shape", "size"),
    [("card", size) for size in (*CARD_SIZES, "88x63mm", "30x45mm", "148x210mm")]
    + [(shape, size) for shape in ("round", "square", "hex") for size in ("20mm", "38mm", "70mm")],
)
def test_every_size_and_shape_prints_without_a_warning(project, layout, shape, size):
    project.write(
        "g/a.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path d="M0 0H4V3Z"/></svg>'
    )
    small = {"Name": "Gold", "Mana cost": 2}
    cards = [small] if size == "20mm" else [WOLF, {**WOLF, "art": "a.svg", "artist": "Al"}, small]
    pieces = compose(project, f"extends: {layout}", cards, shape=shape, size=size, back=f"{layout}-back")
    assert "Gold" in words(pieces[-1].front)
    assert len({piece.back for piece in pieces}) == 1


def test_types_differ_in_grey_and_by_their_emblems(project):
    pieces = compose(project, "extends: classic", [{"name": "A", "type": f"k{n}"} for n in range(12)])
    faces = [Printed(piece.front).image.convert("L") for piece in pieces]
    frames = [face.getpixel((32, 400)) for face in faces]
    assert min(abs(one - other) for one, other in combinations(frames[:6], 2)) >= 24
    emblems = [face.crop((200, 300, 400, 550)).point(lambda grey: 255 * (grey > 240)) for face in faces]
    assert all(ImageChops.difference(*pair).histogram()[255] > 1000 for pair in combinations(emblems, 2))


def test_a_type_keeps_its_colour_whatever_its_subtype_or_language(project):
    kinds = ["Spell", {"en": "Beast — Wolf", "zh": "狼"}, {"en": "beast", "zh": "兽"}, "Red", "Trap"]
    cards = [{"name": "A", "type": kind} for kind in kinds]
    layout, top = "extends: classic\nvars: {colours: {Trap: lime}}", {"languages": ["en", "zh"]}
    spell, wolf, beast, red, trap = (
        Printed(piece.front).at(3.2, 40) for piece in compose(project, layout, cards, lang="zh", top=top)
    )
    assert wolf == beast != spell
    assert red[0] > 2 * max(red[1:])
    assert trap == LIME


def test_roles_name_a_field_and_the_displaced_one_is_still_printed(project):
    card = {"name": "Wolf", "cost": 2, "Gems": 9, "notes": "secret", "power": 4}
    printed = front(project, card, "roles: {cost: gems, attack: none, hidden: notes}")
    assert printed.text.replace(" ", "") == "Wolf9cost2power4"


def test_a_misspelt_role_field_is_an_error_in_the_layout(project):
    write_game(project, "extends: classic\nroles:\n  cost: gms", [{"name": "Wolf", "gems": 9}])
    [error] = project.run("check", "g", "--json").found("unknown-field")
    assert (error["file"], error["line"], error["hint"]) == ("g/layouts/face.yaml", 3, 'did you mean "gems"?')


def test_a_paragraph_headed_attack_is_a_text(project):
    assert (
        "ATTACKRoll two dice" in front(project, {"name": "Wolf", "attack": "Roll two dice and add one."}).text
    )


def test_a_card_with_only_an_id_prints_that(project):
    assert front(project, {"id": "wolf"}).text == "wolf"


def test_a_long_brief_for_the_artist_is_a_text(project):
    brief = "A wolf at dusk on a ridge, seen from below. " * 5
    assert front(project, {"name": "Wolf", "art": brief}).text.count("ridge") == 5


def test_a_colour_code_is_that_colour_and_a_lone_rank_is_large(project):
    printed = front(project, {"colour": "#0F0", "rank": 7}, "roles: {type: colour}")
    assert printed.at(3.2, 40) == LIME and printed.char("7")["size"] > 30


def test_numbers_are_printed_only_when_asked_for(project):
    assert front(project, {"name": "Wolf"}).text == "Wolf"
    assert front(project, {"name": "Wolf"}, "vars: {numbered: true}").text == "Wolf1/1"


def test_party_sets_a_lone_column_large(project):
    pieces, problems = lone(project, "Frage,Kategorie\nWho snores the loudest?,Night\n", "party")
    printed = Printed(pieces[0].front)
    assert printed.char("W")["size"] >= 20 > 2 * printed.char("N")["size"]
    assert (words(pieces[0].back), problems) == ("deck", [])


def test_long_text_goes_on_to_a_back_that_prints_it(project):
    cards = [
        {"name": "Long", "text": LONG, "flavour": "Fin."},
        {"name": "Short", "text": "Yes."},
        {"name": "B"},
    ]
    long, short, other = compose(project, "extends: classic", cards, size="poker", back="classic-continued")
    start, end = words(long.front).removeprefix("Long"), words(long.back).removeprefix("Long")
    assert start + end == LONG.replace("*", "").replace(" ", "") + "Fin."
    assert start.endswith("whole.") and len(start) > 300
    assert min(char["size"] for char in Printed(long.front).chars) > 7.49
    assert short.back is other.back


def test_a_text_with_no_full_stop_is_divided_between_words(project):
    text = " ".join(f"w{number}" for number in range(200))
    [piece] = compose(project, "extends: classic", [{"text": text}], size="poker", back="classic-continued")
    assert words(piece.front) + words(piece.back) == text.replace(" ", "")
    assert words(piece.front) and words(piece.back).startswith("w")


@pytest.mark.parametrize(("back", "text"), [("classic-back", LONG * 2), ("classic-continued", LONG * 5)])
def test_text_that_has_nowhere_to_go_is_an_error(project, back, text):
    compose(project, "extends: classic", [{"name": "Long", "text": text}], back=back, expect=["overflow"])


def test_a_column_is_all_tags_or_all_texts(project):
    pieces, _ = lone(project, "name,rule\nA,Go.\nB,Go twice and then stop at once.\n", "default")
    short, long = (Printed(piece.front).char("G") for piece in pieces)
    assert (short["fontname"][7:], short["size"], short["x0"]) == (
        long["fontname"][7:],
        long["size"],
        long["x0"],
    )


@pytest.mark.parametrize("layout", ["default", "classic"])
@pytest.mark.parametrize(
    ("value", "said"),
    [
        ("art/a.png", "there is no image"),
        ("a.gif", "there is no image"),
        ("https://example.org/a.png?v=2", "web address"),
        ("https://example.org/d/123", "web address"),
        ("a.psd", "cannot be read"),
    ],
)
def test_art_that_cannot_be_printed_gets_one_warning(project, layout, value, said):
    _, [found] = lone(project, f"name,art\nA,{value}\nB,{value}\n", layout)
    assert (found.severity, found.code, found.file, found.line) == ("warning", "missing-image", "deck.csv", 2)
    assert said in found.message and '"A" and 1 other' in found.message


def test_a_link_or_a_brief_is_no_missing_art(project):
    assert lone(project, "name,source,art\nA,https://example.org/wiki,a wolf at dusk\n")[1] == []


@pytest.mark.parametrize(
    ("file", "kind", "value"),
    [
        ("a.gif", "GIF", "a.gif"),
        ("a.tif", "TIFF", "a.tif"),
        ("art/a.png", "PNG", "a.png"),
        ("7.png", "PNG", "7"),
    ],
)
def test_art_is_found(project, file, kind, value):
    project.write(file, picture((1000, 1000), "lime", kind))
    [piece], problems = lone(project, f"name,art\nA,{value}\n")
    assert (Printed(piece.front).at(30, 30), words(piece.front), problems) == (LIME, "A", [])


def test_beside_art_that_is_there_a_missing_png_is_an_error_and_a_gif_a_warning(project):
    project.write("a.png", picture((1000, 1000)))
    _, problems = lone(project, "name,art,more\nA,a.png,\nB,b.png,\nC,c.gif,\n", "default")
    assert {(found.card, found.severity) for found in problems} == {("B", "error"), ("C", "warning")}


def test_a_second_picture_is_mentioned(project):
    for name in "ab":
        project.write(f"{name}.png", picture((1000, 1000)))
    assert [found.code for found in lone(project, "name,art,icon\nA,a.png,b.png\n")[1]] == ["unused-column"]


def test_the_preview_follows_what_one_card_changes_for_all(project):
    cards = [{"name": name, "type": kind, "rank": "low"} for name, kind in zip("ABC", "xyy", strict=True)]
    write_game(project, "extends: classic", cards, top={"languages": ["en", "zh"]})
    game = Followed(project.folder / "g")
    assert game.edit("cards.yaml", "name: C", "name: D") == ["D"]
    for old, new in [("type: x", "type: y"), ("name: D\n  type: y\n  rank: low", "rank: " + "high " * 9)]:
        game.edit("cards.yaml", old, new)
        game.assert_as_check()


def test_classic_is_mentioned_only_after_default(project):
    project.write("deck.csv", "name\nWolf\n")
    assert "--layout classic" in project.run("build", "deck.csv").out
    chosen = project.run("build", "deck.csv", "--layout", "classic").out
    assert "--layout classic" not in chosen and "both sides" in chosen


@pytest.mark.parametrize(
    ("layout", "pinned"),
    [
        ("classic", ("0f33fbce846fef0e", "edeb0148b7da8cea")),
        ("party", ("8c8d15de940ea21e", "54e47000efcba95c")),
    ],
)
def test_fingerprints_stay_the_same(project, layout, pinned):
    """Print records hold them, so a change to a built-in layout makes its users reprint."""
    [piece] = compose(project, f"extends: {layout}", [WOLF], size="poker", back=f"{layout}-back")
    assert piece.fingerprints == pinned

"""A layout that shows a card's face, as `image: card:deck/fire`."""

import json

import pytest
import yaml

from pnpgen import pipeline
from pnpgen.compose import CardCache, Composer
from pnpgen.compose.finish import LowInk
from pnpgen.core import limits
from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.preview.editing import DraftAsked
from pnpgen.preview.rebuilder import Rebuilder
from pnpgen.preview.state import PreviewState
from tests.faces import Printed
from tests.preview import interleavings

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
CARD = """
background: "{{ colour }}"
elements: [{id: title, text: "{{ name }}", inset: 4mm, height: 9mm, size: 8pt, color: white}]
"""
FIRE = {"id": "fire", "name": "Fire", "colour": "red"}
ICE = {"id": "ice", "name": "Ice", "colour": "blue"}
SHOWS_FIRE = "{image: card:deck/fire, x: 10mm, y: 10mm, width: 30mm}"


def write(project, elements=SHOWS_FIRE, cards=(FIRE, ICE), card=CARD, deck=None, aid=None, **top):
    components = {
        "aid": {"cards": [{"id": "aid"}], "size": "100x100mm", "front": "aid", **(aid or {})},
        "deck": {"cards": list(cards), "size": "60x80mm", "front": "card", "back": "back", **(deck or {})},
    }
    project.write("g/game.yaml", yaml.safe_dump({**top, "components": components}, sort_keys=False))
    project.write("g/layouts/card.yaml", card)
    project.write("g/layouts/back.yaml", "background: lime")
    project.write("g/layouts/aid.yaml", f"elements:\n  - {elements}\n")


def composed(lang="", cache=None):
    report = Report()
    cards = Composer(load_game("g", report), lang, card_cache=cache).compose_all(report)
    return list(cards.values()), report


def aid_piece(lang="", cache=None):
    cards, report = composed(lang, cache)
    assert not list(report)
    return cards[0].piece


def diagnostics(project, *more):
    return project.run("check", "g", "--json", *more).json["diagnostics"]


def test_the_card_is_cut_out_and_scaled_and_its_text_stays_text(project):
    write(project)
    aid = Printed(aid_piece().front)
    assert aid.box(RED) == pytest.approx((10, 10, 40, 50), abs=0.3)
    assert aid.at(10.1, 10.1) == WHITE  # a rounded corner
    assert aid.text == "Fire"
    assert aid.char("F")["size"] == pytest.approx(4, abs=0.1)


@pytest.mark.parametrize(
    ("keys", "colour", "box"),
    [
        ("image: back:deck/ice, width: 30mm", GREEN, (0, 0, 30, 40)),
        ("image: card:deck, width: 30mm", RED, (0, 0, 30, 40)),
        ("image: card:deck/ice", BLUE, (12.5, 0, 87.5, 100)),
        ("image: card:deck/ice, width: 30mm, height: 20mm, fit: cover", BLUE, (0, 0, 30, 20)),
        ("image: card:deck/ice, width: 30mm, anchor: center, rotate: 90", BLUE, (30, 35, 70, 65)),
        ("image: card:deck/ice, width: 30mm, shadow: lime, shadow_offset: 45mm", GREEN, (45, 45, 75, 85)),
        (
            'row: [{image: "card:deck/{{ item.key }}", repeat: "{{ deck }}"}], height: 40mm',
            BLUE,
            (30, 0, 60, 40),
        ),
    ],
)
def test_it_is_placed_as_any_picture_is(project, keys, colour, box):
    write(project, f"{{{keys}}}")
    assert Printed(aid_piece().front).box(colour) == pytest.approx(box, abs=0.3)


def test_an_art_field_may_name_a_face(project):
    write(project, aid={"front": "classic", "cards": [{"name": "Aid", "art": "card:deck/ice"}]})
    aid = Printed(aid_piece().front)
    assert "Ice" in aid.text and "card:" not in aid.text


def test_it_is_in_the_language_being_built(project):
    write(project, cards=[FIRE | {"name": {"en": "Fire", "de": "Feuer"}}], languages=["en", "de"])
    assert Printed(aid_piece("de").front).text == "Feuer"


def test_the_fingerprint_follows_the_shown_face_and_no_other(project):
    def fingerprint(*cards):
        write(project, cards=cards)
        return aid_piece().front.fingerprint

    assert fingerprint(FIRE, ICE) == fingerprint(FIRE, ICE | {"name": "Frost"})
    assert fingerprint(FIRE, ICE) != fingerprint(FIRE | {"name": "Flame"}, ICE)


def test_the_cache_follows_the_card_its_layout_and_what_that_reads(project):
    cache, first = CardCache(), "{image: card:deck, width: 30mm}"
    reads_ice = CARD.replace("{{ name }}", "{{ deck.ice.name }}")
    write(project, first)
    before = aid_piece(cache=cache)
    write(project, first, [FIRE, ICE | {"name": "Frost"}])
    assert aid_piece(cache=cache) is before
    for cards, layout, text in [
        ([FIRE | {"name": "Flame"}, ICE], CARD, "Flame"),
        ([FIRE | {"count": 0}, ICE], CARD, "Ice"),
        ([FIRE, ICE], CARD, "Fire"),
        ([FIRE, ICE], reads_ice, "Ice"),
        ([FIRE, ICE | {"name": "Frost"}], reads_ice, "Frost"),
    ]:
        write(project, first, cards, layout)
        assert Printed(aid_piece(cache=cache).front).text == text


def test_the_cache_notices_a_card_that_was_missing(project):
    cache = CardCache()
    write(project, cards=[ICE])
    assert not composed(cache=cache)[1].ok
    write(project)
    assert Printed(aid_piece(cache=cache).front).text == "Fire"


@pytest.mark.parametrize(
    ("name", "code", "hint"),
    [
        ("card:deck/fier", "unknown-card", 'did you mean "fire"?'),
        ("card:dek/fire", "unknown-component", 'did you mean "deck"?'),
        ("card:fire", "unknown-component", 'did you mean "card:deck/fire"?'),
        ("back:aid", "no-back", "for its front, write card:aid"),
    ],
)
def test_a_wrong_name_is_an_error_at_its_line(project, name, code, hint):
    write(project, f"{{image: {name}}}")
    [found] = diagnostics(project)
    assert (found["code"], found["hint"], found["line"]) == (code, hint, 2)
    assert found["file"].endswith("aid.yaml")


def test_a_circle_is_refused_once_and_named(project):
    write(project, card="elements:\n  - {image: card:aid}")
    [found] = diagnostics(project)
    assert found["message"].endswith("card:aid/aid → card:deck/fire → card:aid/aid")
    assert (found["severity"], found["line"]) == ("error", 2)
    assert found["file"].endswith("aid.yaml")


def test_a_deck_that_shows_all_of_itself_is_refused(project):
    cards = [{"id": f"c{n}"} for n in range(30)]
    write(
        project,
        "{image: card:deck}",
        cards,
        'elements: [{image: "card:deck/{{ item.key }}", repeat: "{{ deck }}"}]',
    )
    [found] = diagnostics(project)
    assert found["message"].endswith("card:deck/c0 → card:deck/c0")


def test_a_back_may_show_its_own_front(project):
    write(project)
    project.write("g/layouts/back.yaml", 'elements: [{image: "card:deck/{{ id }}", inset: 9mm}]')
    cards, report = composed()
    assert not list(report)
    assert [Printed(card.piece.back).text for card in cards[1:]] == ["Fire", "Ice"]


def chain(length):
    return [{"id": f"c{n}", "next": f"card:deck/c{n + 1}" if n + 1 < length else ""} for n in range(length)]


@pytest.mark.parametrize(("more", "codes"), [(0, []), (1, ["limit"])])
def test_the_depth_is_bounded(project, more, codes):
    cards = chain(limits.SHOWN_FACE_DEPTH + more)
    write(project, "{image: card:deck}", cards, 'elements: [{image: "{{ next }}"}]')
    assert [found["code"] for found in diagnostics(project)] == codes


def test_shown_elements_count_towards_the_limit(project):
    layout = 'elements: [{columns: 10, rows: 10, grid: [{image: "{{ next }}"}]}]'
    write(project, "{image: card:deck}", chain(5), layout)
    assert {found["code"] for found in diagnostics(project)} == {"limit"}


def test_an_error_of_the_card_is_reported_once_and_makes_both_faulty(project):
    write(project, cards=[FIRE | {"name": "word " * 99}, ICE])
    cards, report = composed()
    assert [(found.code, found.card) for found in report] == [("overflow", "fire")]
    assert [card.faulty for card in cards] == [True, True, False]


def test_an_edition_hears_of_an_error_in_a_card_that_it_only_needs(project):
    editions = {"base": {"components": ["deck"]}, "more": {"components": ["aid"], "needs": ["base"]}}
    write(project, cards=[FIRE | {"name": "word " * 99}], editions=editions)
    built = project.run("build", "g", "--edition", "more", "--json")
    assert (built.status, built.codes) == (1, ["shown-card"])


def test_an_edition_may_not_show_a_card_outside_it(project):
    write(project, editions={"base": {"components": ["deck"]}, "more": {"components": ["aid"]}})
    [found] = diagnostics(project)
    assert found["code"] == "outside-edition" and "deck/fire" in found["message"]


def test_a_miniature_is_checked_as_one_picture(project):
    pale = CARD.replace("color: white", "color: red")
    write(
        project, "{image: card:deck/fire, width: 9mm}\n  - {shape: rect, fill: gold, height: 3mm}", card=pale
    )
    assert [(found["code"], found["card"]) for found in diagnostics(project)] == [("contrast", "fire")]
    write(project, "{image: card:deck/fire, width: 9mm}\n  - {shape: rect, fill: gold}")
    assert [(found["code"], found["component"]) for found in diagnostics(project)] == [("covered", "aid")]


def test_low_ink_redraws_a_miniature_as_it_does_the_card(project):
    card = CARD.replace("[{", "[{shape: rect, fill: blue, y: 30mm, x: 9mm, width: 20mm, height: 20mm}, {")
    write(project, "{row: [{image: card:deck/fire, repeat: 2}], height: 24mm}", card=card)
    aid = Printed(LowInk().piece(aid_piece()).front)
    assert aid.text == "FireFire"
    assert max(aid.chars[-1]["non_stroking_color"]) < 0.3
    assert aid.box(RED) is aid.box(BLUE) is None  # at 6 mm, a square of the aid's own would keep its fill


def test_the_icons_of_a_shown_card_are_credited(project):
    info = {"name": "Dots", "author": {"name": "Ann"}, "license": {"title": "CC BY 3.0"}}
    icons = {"prefix": "dots", "info": info, "icons": {"dot": {"body": '<path d="M0 0H9V9Z"/>'}}}
    project.write("g/icons/dots.json", json.dumps(icons))
    write(project, card="elements: [{icon: dots/dot, inset: 9mm}]")
    [credit] = aid_piece().front.credits
    assert "Ann" in credit


def test_a_token_keeps_a_rim_of_its_colour_in_low_ink(project):
    write(project, deck={"shape": "round", "size": "30mm"}, card="background: red")
    aid = Printed(LowInk().piece(aid_piece()).front)
    assert aid.box(RED) == pytest.approx((10, 10, 40, 40), abs=0.4)
    assert aid.at(25, 25) == WHITE


def test_a_rulebooks_cover_repeats_no_error_and_keeps_to_its_edition(project):
    project.write("g/rules.md", "Play.")
    project.write("g/layouts/cover.yaml", "elements: [{image: card:deck/fire, inset: 30mm}]")
    book = {"rulebook": "rules.md", "rulebook_style": {"cover": "cover"}}
    write(project, "{group: []}", [FIRE | {"name": "word " * 99}], **book)
    assert [found["code"] for found in diagnostics(project)] == ["overflow"]
    editions = {"base": {"components": ["deck"]}, "more": {"components": ["aid"]}}
    write(project, "{group: []}", editions=editions, **book)
    [found] = diagnostics(project)
    assert found["code"] == "outside-edition" and '"more"' in found["message"]


def test_the_page_says_before_saving_that_a_renamed_card_is_shown(project):
    write(project, "{image: card:deck/Fire}", deck={"cards": "deck.csv"})
    project.write("g/deck.csv", "name,colour\nFire,red\nIce,blue\n")
    request, state = pipeline.Request(project.folder / "g" / "game.yaml"), PreviewState()
    rebuilder = Rebuilder(request, state)
    rebuilder.read()
    rebuilder.show_cards()
    editing = interleavings.editing_of(request, rebuilder, state)

    def codes(key):
        draft = editing.draft(DraftAsked(key=key, lang="", changes=[(("name",), "Flame")]))
        return [found["code"] for found in draft["problems"]]

    assert (codes("deck/Fire"), codes("deck/Ice")) == (["unknown-card"], [])


def test_diff_names_the_shown_card_that_changed(project):
    both = f"{SHOWS_FIRE}\n  - {{image: card:deck/ice, x: 50mm, y: 10mm, width: 30mm}}"
    write(project, both)
    project.run("printed", "g")
    write(project, both, cards=(FIRE | {"name": "Flame"}, ICE))
    said = project.run("diff", "g").out
    assert "it shows deck/fire, which changed" in said
    assert "redrawn" not in said

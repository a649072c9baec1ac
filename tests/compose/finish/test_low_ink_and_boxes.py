import pytest
from PIL import Image, ImageStat

from pnpgen.compose.finish.low_ink import LowInk
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.geometry import extent
from pnpgen.graphics.units import MM
from pnpgen.pipeline import Request, examine
from tests.faces import STAR, Printed, compose, picture

DARK = """
    background: navy
    elements:
      - {image: art.png, x: 5mm, y: 40mm, width: 30mm, height: 30mm}
      - {text: Light, x: 5mm, y: 5mm, size: 20pt, color: white}
      - {text: Gold, x: 5mm, y: 45mm, size: 20pt, color: gold}
      - {icon: star, x: 45mm, y: 5mm, width: 5mm, color: white}
      - {shape: rect, x: 5mm, y: 20mm, width: 50mm, height: 12mm, fill: white}
      - {shape: ellipse, x: 8mm, y: 23mm, width: 6mm, height: 6mm, fill: black}
      - {text: "7", x: 8mm, y: 23mm, width: 6mm, height: 6mm, color: white, align: center, valign: middle}
      - {shape: ellipse, x: 18mm, y: 23mm, width: 6mm, height: 6mm, fill: white, stroke: black}
"""


def ink(image):
    return 1 - ImageStat.Stat(image.convert("L")).mean[0] / 255


@pytest.fixture
def both(project):
    project.write("g/art.png", picture((400, 400), "darkred"))
    project.write("g/icons/star.svg", STAR)
    [piece] = compose(project, DARK)
    return Printed(piece.front), Printed(LowInk().piece(piece).front)


def test_low_ink_empties_a_dark_card(both):
    full, low = both
    assert ink(full.image) > 0.7
    assert ink(low.image) < 0.05


def test_light_text_turns_dark_unless_its_ground_stays(both):
    _, low = both
    assert low.text == "LightGold7"
    assert [max(low.char(letter)["non_stroking_color"]) for letter in "LG7"] == [0.15, 0.15, 1]


def test_filled_and_empty_pips_stay_apart_and_light_icons_stay_visible(both):
    _, low = both
    assert (low.at(9, 26), low.at(21, 26)) == ((0, 0, 0), (255, 255, 255))
    assert ink(low.image.crop((440, 40, 510, 110))) > 0.03


def low_ink(project, layout, **component):
    return Printed(LowInk().piece(compose(project, layout, **component)[0]).front)


def test_colours_that_tell_things_apart_are_kept(project):
    coins = "{shape: ellipse, repeat: [gold, red], x: '{{ 9 * loop.index }}mm', width: 4mm, height: 4mm"
    card = low_ink(project, f"{{background: navy, elements: [{coins}, fill: '{{{{ item }}}}'}}]}}")
    assert (card.at(11, 2), card.at(20, 2), card.at(30, 30)) == ((255, 215, 0), (255, 0, 0), (255, 255, 255))
    token = low_ink(project, "background: red", shape="round", size="20mm")
    assert (token.at(10, 0.5), token.at(10, 10)) == ((255, 0, 0), (255, 255, 255))


def test_a_number_stays_dark_on_its_white_halo(project):
    points = "M10 0l3 7 7 3-7 3-3 7-3-7-7-3 7-3z"
    project.write("g/icons/star.svg", f'<svg viewBox="0 0 20 20"><path d="{points}"/></svg>')
    card = low_ink(project, "{background: navy, elements: [{text: ':star(3):', inset: 6mm, color: white}]}")
    assert max(card.char("3")["non_stroking_color"]) < 0.2


@pytest.mark.parametrize(
    ("options", "ignore", "count"), [([], [], 0), (["--low-ink"], [], 1), (["--low-ink"], ["contrast"], 0)]
)
def test_text_that_low_ink_loses_is_one_warning(project, options, ignore, count):
    layout = """
        background: red
        elements:
          - {shape: ellipse, fill: "#cde", x: 17.5mm, y: 27.5mm, width: 25mm, height: 25mm}
          - {text: "7", color: "#eee", x: 29mm, y: 38mm}
        """
    project.write("cards/g/layouts/mine.yaml", layout)
    project.write(
        "cards/g/game.yaml",
        f"components: {{d: {{front: mine, ignore: {ignore}, cards: [{{id: a}}, {{id: b}}]}}}}",
    )
    found = project.run("build", "g", "--json", *options).found("contrast")
    assert [one["message"].startswith('card "a" and 1 other: in low ink,') for one in found] == [True] * count


def test_what_a_clip_hides_is_no_background(project):
    pale = "{x: 0mm, y: 0mm, width: 60mm, height: 10mm, clip: true, group: [%s]}"
    pale %= "{shape: rect, fill: '#eee', x: 0mm, y: 0mm, width: 60mm, height: 60mm}"
    text = "{text: X, x: 9mm, y: 30mm, color: '#eee'}"
    card = low_ink(project, f"{{background: navy, elements: [{pale}, {text}]}}")
    assert max(card.char("X")["non_stroking_color"]) < 0.2


def test_a_white_bitmap_emblem_keeps_a_rim(project):
    (project.folder / "g").mkdir()
    emblem = Image.new("RGBA", (120, 120), "#ffffff00")
    emblem.paste("white", (20, 20, 100, 100))
    emblem.save(project.folder / "g/emblem.png")
    card = low_ink(project, "{background: navy, elements: [{image: emblem.png, x: 5mm, y: 5mm, width: 6mm}]}")
    assert card.image.convert("L").getextrema()[0] < 130


def test_a_shared_back_stays_shared_in_low_ink(project):
    low = LowInk()
    first, second = map(
        low.piece, compose(project, "extends: default", [{"name": "a"}, {"name": "b"}], back="plain")
    )
    assert first.back is second.back


def box_game(project, count, thickness="0.3mm"):
    game = f"""
        title: Trial
        components:
          deck: {{cards: [{{name: a, count: {count}}}]}}
          box: {{box: {{holds: [deck], thickness: {thickness}}}, front: plain, extra: true}}
    """
    project.write("g/game.yaml", game)


@pytest.mark.parametrize(
    ("count", "thickness", "stack"), [(20, "0.3mm", 6), (54, "0.3mm", 16.2), (54, "0.5mm", 27)]
)
def test_a_box_is_folded_round_its_deck_with_a_little_play(project, count, thickness, stack):
    box_game(project, count, thickness)
    face = examine(Request("g"), Report()).pieces[-1].front
    dashed = [extent(shape.outline) for shape in face.frame.items[1:] if shape.stroke.dash]
    folds = sorted(box.x / MM for box in dashed if box.width == 0)
    side, front, other_side, back = (end - start for start, end in zip([0, *folds], folds, strict=False))
    assert (side, front) == pytest.approx((other_side, back))
    assert stack < side < stack + 3
    assert 63.5 < front < 66.5
    assert 88.9 < max(box.height for box in dashed) / MM < 92
    assert extent(face.frame.items[-1].outline) == pytest.approx((0, 0, *face.size))
    assert Printed(face).text.count("Trial") == 5


def test_a_box_is_printed_only_when_asked_for(project):
    box_game(project, 9)
    assert "box" not in project.run("build", "g").out
    assert "1 box on 1 sheet" in project.run("build", "g", "--only", "box").out


def test_a_box_larger_than_the_paper_is_an_error(project):
    box_game(project, 400)
    outcome = project.run("build", "g", "--only", "box", "--json")
    assert (outcome.status, outcome.codes) == (1, ["too-large"])


def test_words_that_a_box_would_cut_are_warnings(project):
    project.write("g/layouts/lid.yaml", "elements: [{text: 2 to 4 players, inset: 3.5mm, align: center}]")
    box = f"{{box: {{holds: [deck]}}, front: lid, title: {'Very long ' * 9}}}"
    project.write("g/game.yaml", f"components: {{deck: {{cards: [{{name: a, count: 30}}]}}, box: {box}}}")
    assert project.run("check", "g", "--json").codes == ["safe-zone", "long-title"]

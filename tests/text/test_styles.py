"""Span styles, HTML, lists, numbered icons and halos, as they stand in the PDF."""

import pypdfium2
import pytest
from PIL import Image

from pnpgen.graphics.units import MM
from tests.faces import STAR, check, compose, picture, print_card
from tests.text.made_fonts import block_font, builder, saved

BODY = "elements: [{id: body, text: '{{ text }}', inset: 5mm, size: 10pt}]"
BLOCKS = {"fonts": {"default": {"regular": "blocks.ttf"}}}
RED, BLACK, WHITE = (255, 0, 0), (0, 0, 0), (255, 255, 255)


def layout(keys):
    return BODY.replace("size: 10pt", keys if "size" in keys else f"size: 10pt, {keys}")


def printed(project, text, face=BODY, top=None, **styles):
    return print_card(project, face, {"text": text}, top={"styles": styles, **(top or {})})


def checked(project, text, face=BODY, **styles):
    return check(project, face, [{"text": text}], top={"styles": styles})


def font_of(char):
    return char["fontname"].partition("+")[2]


def test_styles_nest_and_keep_the_words_in_order(project):
    project.write("g/fonts/blocks.ttf", block_font("e"))
    styles = {
        "k": {"bold": True, "color": "red"},
        "r": {"italic": True, "size": "80%"},
        "f": {"font": "blocks.ttf"},
    }
    card = printed(project, "a [b [c]{k} *d*]{r} [e]{f}", **styles)
    assert card.text == "a b c d e"
    assert [(font_of(c), round(c["size"]), c["non_stroking_color"]) for c in map(card.char, "abcde")] == [
        ("NotoSans-Regular", 10, (0, 0, 0)),
        ("NotoSans-Italic", 8, (0, 0, 0)),
        ("NotoSans-BoldItalic", 8, (1, 0, 0)),
        ("NotoSans-Regular", 8, (0, 0, 0)),
        ("Blocks", 10, (0, 0, 0)),
    ]


def test_a_style_can_undo_the_bold_of_its_text(project):
    card = printed(project, "a[b]{k}", layout("bold: true"), k={"bold": False})
    assert [font_of(char) for char in card.chars] == ["NotoSans-Bold", "NotoSans-Regular"]


def test_a_line_grows_to_hold_larger_words(project):
    card = printed(project, "a\n[b]{k}\nc", layout("paragraph_gap: 0"), k={"size": "30pt"})
    a, b, c = (char["matrix"][5] for char in card.chars)
    assert (card.char("b")["size"], a - b, b - c) == pytest.approx(
        (30, 13.5 + 0.91 * 20, 13.5 + 0.19 * 20), abs=0.02
    )
    assert checked(
        project, "[b]{k}", layout("height: 20pt, min_size: 9pt, size: 10pt"), k={"size": "30pt"}
    ).codes == ["overflow"]


def test_smaller_words_never_go_below_the_floor_unseen(project):
    assert checked(project, "[b]{k}", k={"size": "50%"}).codes == ["small-text"]
    tight = layout("height: 7pt")
    assert checked(project, "b", tight, k={"size": "80%"}).codes == []
    assert checked(project, "[b]{k}", tight, k={"size": "80%"}).codes == ["overflow"]


def test_small_capitals_are_the_fonts_own_or_are_imitated(project):
    real = printed(project, "[Ag]{k}", k={"small_caps": True})
    assert (real.text, real.char("g")["size"]) == ("Ag", pytest.approx(10))
    assert real.box(BLACK)[3] == pytest.approx(5 + 9.1 / MM, abs=0.15)  # no descender
    project.write("g/fonts/blocks.ttf", block_font("AGg"))
    imitated = printed(project, "[Ag]{k}", top=BLOCKS, k={"small_caps": True})
    assert (imitated.text, imitated.char("g")["size"]) == ("Ag", pytest.approx(7.8))


@pytest.mark.parametrize("text", ["a[b c]{k}d", "a<u>b c</u>d"])
def test_an_underline_runs_under_just_its_words(project, text):
    card = printed(project, text, layout("size: 30pt"), k={"underline": True})
    under = [x / 10 for x in range(600) if card.at(x / 10, 5 + 30 * 1.045 / MM) == BLACK]
    assert (under[0], under[-1]) == pytest.approx(
        (card.char("b")["x0"] / MM, card.char("d")["x0"] / MM), abs=0.25
    )
    assert len(under) == pytest.approx(10 * (under[-1] - under[0]), abs=2)


def test_an_icon_takes_the_colour_and_size_of_its_style(project):
    project.write("g/icons/star.svg", STAR)
    left, _, right, _ = printed(project, "[:star:]{k}", k={"color": "red", "size": "200%"}).box(RED)
    assert right - left == pytest.approx(22 / MM, abs=0.2)


def test_a_coloured_word_is_checked_for_contrast_and_not_against_its_neighbours(project):
    assert checked(project, "a [b]{k} c", k={"color": "white"}).codes == ["contrast"]
    crowded = layout("line_height: 0.6, paragraph_gap: 0, halo: yellow")
    assert checked(project, "aa[bb]{k}\n[cc]{k}dd", crowded, k={"color": "navy"}).codes == []


@pytest.mark.parametrize(
    ("text", "styles", "code", "file", "hint"),
    [
        ("[a]{keywrod}", {"keyword": {}}, "unknown-style", "g/cards.yaml", 'did you mean "keyword"?'),
        ("a]{k}", {"k": {}}, "markup", "g/cards.yaml", "[some words]"),
        ("[a]{k}", {"k": {"font": "none.otf"}}, "unknown-font", "g/game.yaml", ""),
        ("a", {"k": {"color": "rde"}}, "colour", "g/game.yaml", "red"),
        ("a", {"k": {"size": "5000%"}}, "length", "g/game.yaml", ""),
    ],
)
def test_a_wrong_style_is_an_error_where_it_was_written(project, text, styles, code, file, hint):
    outcome = checked(project, text, **styles)
    [error] = outcome.found(code)
    assert (outcome.status, outcome.codes, error["file"]) == (1, [code], file)
    assert hint in (error["hint"] or "")


def test_without_styles_brackets_and_braces_print_as_typed(project):
    assert printed(project, r"[a]{k} \{ \[").text == r"[a]{k} \{ \["


def test_a_fingerprint_holds_what_a_style_does_and_not_its_name(project):
    def fingerprint(text, **styles):
        return compose(project, BODY, [{"text": text}], top={"styles": styles})[0].front.fingerprint

    assert fingerprint("**a**") == fingerprint("[a]{k}", k={"bold": True}) == fingerprint("<b>a</b>")
    reds = fingerprint("[a]{k}", k={"color": "red"}), fingerprint("[a]{j}", j={"color": "#f00"})
    assert reds[0] == reds[1] != fingerprint("[a]{k}", k={"color": "blue"})


def test_a_layout_sets_features_and_names_a_feature_that_its_font_lacks(project):
    assert [char["text"] for char in printed(project, "fi", layout("features: [-liga]")).chars] == ["f", "i"]
    outcome = check(project, layout("features: swsh"), [{"text": "a"}, {"text": "b"}])
    assert [found["file"] for found in outcome.found("font-feature")] == ["g/layouts/face.yaml"]


def test_superscripts_and_subscripts(project):
    a, up, down = printed(project, "a<sup>2</sup><sub>3</sub>").chars
    assert up["matrix"][5] > a["matrix"][5] > down["matrix"][5]
    assert up["size"] == down["size"] == pytest.approx(6.5)


def test_html_that_is_not_read_is_reported_at_the_cards_row(project):
    project.write(
        "h.csv",
        'name,text\nA,"Gain <span style=""color:red"">Fury</span>"\n'
        "B,<u>a</u> &amp; <Boss>\nC,<font size=1>s</font>",
    )
    outcome = project.run("check", "h.csv", "--json")
    [found] = outcome.found("markup")
    assert (found["file"], found["line"]) == ("h.csv", 2) and "1 other" in found["message"]


def line_starts(card):
    starts = {}
    for char in card.chars:
        starts.setdefault(round(char["matrix"][5]), char["x0"])
    return list(starts.values())


@pytest.mark.parametrize("bullet", ["• ", "- ", "* ", "12. ", "•"])
def test_a_list_item_hangs_under_its_first_word(project, bullet):
    card = printed(project, f"{bullet}X{' word' * 8}\nnext{' word' * 8}")
    assert line_starts(card) == pytest.approx([5 * MM, card.char("X")["x0"], 5 * MM, 5 * MM], abs=0.02)


def test_a_minus_sign_is_no_bullet(project):
    assert line_starts(printed(project, f"-1{' word' * 8}")) == pytest.approx([5 * MM] * 2, abs=0.02)


@pytest.mark.parametrize(
    "face",
    [
        layout("width: 100pt, height: 25pt, min_size: 10pt, size: 10pt"),
        "elements: [{inset: 5mm, width: 100pt, height: 25pt, size: 10pt, min_size: 10pt,"
        " column: [{text: '{{ text }}'}]}]",
    ],
)
def test_a_hanging_indent_is_given_up_rather_than_overflow(project, face):
    assert printed(project, "• " + "字" * 19, face).lines == ["• " + "字" * 9, "字" * 10]


def test_kerning_that_widens_a_line_is_given_up_rather_than_overflow(project):
    font = builder("a")
    font.addOpenTypeFeatures("feature kern { pos block block 500; } kern;")
    project.write("g/fonts/blocks.ttf", saved(font))
    for room, second in ((45, 25), (40, 20)):
        card = printed(project, "aa", layout(f"width: {room}pt, min_size: 10pt, size: 10pt"), BLOCKS)
        assert card.chars[1]["x0"] - 5 * MM == pytest.approx(second, abs=0.02)


RING = STAR.replace("<path", '<path fill="none" stroke="black"')


@pytest.mark.parametrize(
    ("icon", "colour"),
    [(STAR, (1, 1, 1)), (STAR.replace("<path", '<path fill="gold"'), (0, 0, 0)), (RING, (0, 0, 1))],
)
def test_a_number_stands_out_in_the_middle_of_its_icon(project, icon, colour):
    project.write("g/icons/coin.svg", icon)
    card = printed(project, ":coin(12):", layout("color: blue"))
    assert (card.text, card.chars[0]["non_stroking_color"]) == ("12", colour)
    left, right = card.chars[0]["x0"] - 5 * MM, card.chars[1]["x1"] - 5 * MM
    assert (left + right) / 2 == pytest.approx(6.1, abs=0.05)
    assert right - left < 9


def haloed(project, text, keys="", **more):
    project.write("g/fonts/blocks.ttf", block_font("ab"))
    return printed(project, text, layout(f"size: 20pt, halo: red, {keys}"), BLOCKS, **more)


def spread(card, inner=BLACK):
    """How far the halo reaches beyond the ink on each side, in points."""
    return pytest.approx(
        [abs(a - b) * MM for a, b in zip(card.box(RED), card.box(inner), strict=True)], abs=0.45
    )


@pytest.mark.parametrize("text", ["a", "**a**", ":star:", ":photo:"])
@pytest.mark.parametrize(("keys", "reach"), [("", 2), ("halo_width: 4pt", 4)])
def test_a_halo_goes_round_letters_imitated_bold_and_icons(project, text, keys, reach):
    project.write("g/icons/star.svg", STAR)
    project.write("g/icons/photo.png", picture((200, 200), "black"))
    assert spread(haloed(project, text, keys)) == [reach] * 4


def test_the_halo_of_a_bitmap_follows_what_is_not_see_through(project):
    image = Image.new("RGBA", (200, 200))
    image.paste("black", (0, 50, 100, 150))
    image.save(project.write("g/icons/half.png", b""))
    assert spread(haloed(project, ":half:")) == [2] * 4


def test_imitated_bold_stays_bold_with_a_halo(project):
    project.write("g/fonts/blocks.ttf", block_font("a"))
    face = layout("size: 60pt, halo: red")
    plain, bold = (printed(project, text, face, BLOCKS).box(BLACK) for text in ("a", "**a**"))
    assert bold[2] - bold[0] > plain[2] - plain[0] + 0.4


def test_a_white_icon_with_a_halo_can_be_seen_on_white(project):
    project.write("g/icons/star.svg", STAR.replace("<path", '<path fill="#fefefe"'))
    assert haloed(project, "a :star:", "color: white").box(RED)[2] > 25


def test_no_halo_lies_over_the_letters_of_another_colour(project):
    card = haloed(project, "a[b]{k}", "halo_width: 6pt", k={"color": "blue"})
    assert card.box(BLACK)[2] - 5 == pytest.approx(38 / MM, abs=0.15)
    assert pypdfium2.PdfDocument(card.pdf)[0].get_textpage().get_text_range() == card.text == "ab"


def test_imitated_bold_in_a_see_through_colour_is_one_even_shade(project):
    project.write("g/fonts/blocks.ttf", block_font("a"))
    card = printed(project, "**a**", layout("size: 60pt, color: '#00000080'"), BLOCKS)
    column = {card.at(20, y / 10)[0] for y in range(50, 300)}
    assert min(column) == pytest.approx(127, abs=2)

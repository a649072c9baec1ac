"""Fonts of every kind, found by file or by name, as they stand in the PDF."""

import io
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pikepdf
import pytest
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.DefaultTable import DefaultTable

from pnpgen.graphics.typeface import open_typeface
from pnpgen.graphics.units import MM
from pnpgen.resources import BUNDLED
from pnpgen.text.fonts import FontBook
from pnpgen.text.installed import font_folders
from pnpgen.text.label import label
from tests.faces import STAR, check, print_card
from tests.text.made_fonts import (
    block_font,
    builder,
    collection,
    colour_font,
    saved,
    variable_cff_font,
    variable_font,
)

BODY = "elements: [{id: body, text: '{{ text }}', inset: 5mm, size: 20pt}]"
NOTO = BUNDLED / "fonts" / "NotoSans-Regular.ttf"


def default(regular, **more):
    return {"fonts": {"default": {"regular": regular, **more}}}


def printed(project, text, top=None, layout=BODY, **more):
    return print_card(project, layout, {"text": text}, top=top, **more)


def checked(project, top, text="a", layout=BODY):
    return check(project, layout, [{"text": text}], top=top)


def names(card):
    return [char["fontname"].partition("+")[2] for char in card.chars]


def ink_height(card):
    """In thousandths of an em."""
    _, top, _, bottom = card.box((0, 0, 0))
    return pytest.approx((bottom - top) * MM / 20 * 1000, abs=30)


@pytest.fixture
def installed(project, monkeypatch):
    """The only folder in which installed fonts are looked for."""
    folder = project.folder.parent / "installed"
    (folder / "deep").mkdir(parents=True)
    monkeypatch.setattr("pnpgen.text.installed.font_folders", lambda: [folder, folder / "absent"])
    return folder


@pytest.mark.parametrize(
    ("file", "options"),
    [
        ("a.ttf", {}),
        ("a.otf", {"cff": True}),
        ("a.otf", {"cff": True, "em": 2000, "height": 1400}),
        ("a.woff", {"flavor": "woff"}),
        ("a.woff2", {"flavor": "woff2"}),
        ("a.WOFF2", {"flavor": "woff2", "cff": True}),
        ("思源黑体.ttf", {"name": "思源黑体"}),
    ],
)
def test_each_kind_of_font_prints(project, file, options):
    project.write(f"g/fonts/{file}", block_font(**options))
    card = printed(project, "a", default(file))
    assert (card.text, ink_height(card)) == ("a", 700)
    assert card.char("a")["width"] == pytest.approx(20 * 2000 / options.get("em", 1000))


@pytest.mark.parametrize(
    ("file", "text", "height", "name"),
    [
        ("v.ttf", "a", 400, "Vary-Regular"),
        ("v.ttf", "**a**", 700, "Vary-Bold"),
        ("v.ttf#Medium", "a", 500, "Vary-Medium"),
    ],
)
def test_a_variable_font_gives_its_regular_and_bold_whatever_its_default(project, file, text, height, name):
    project.write("g/fonts/v.ttf", variable_font())
    card = printed(project, text, default(file))
    assert (ink_height(card), names(card)) == (height, [name])


def test_a_variable_font_may_have_postscript_outlines(project):
    project.write("g/fonts/v.otf", variable_cff_font())
    assert [ink_height(printed(project, text, default("v.otf"))) for text in ("a", "**a**")] == [400, 700]


def test_a_variable_italic_gives_the_bold_italic_too(project):
    project.write("g/fonts/v.ttf", variable_font())
    project.write("g/fonts/i.ttf", variable_font("Lean", "Italic"))
    card = printed(project, "*a*\n**a**\n***a***", default("v.ttf", italic="i.ttf", bold="v.ttf"))
    assert names(card) == ["Lean-RegularItalic", "Vary-Bold", "Lean-BoldItalic"]


@pytest.mark.parametrize(
    ("choice", "used"),
    [
        ("", ["One", "One"]),
        ("#1", ["Two", "Two-Bold"]),
        (" # two", ["Two", "Two-Bold"]),
        ("#Two Bold", ["Two-Bold"] * 2),
    ],
)
def test_a_face_is_chosen_from_a_collection(project, choice, used):
    project.write(
        "g/fonts/c.ttc",
        collection(builder("a", "One"), builder("a", "Two"), builder("a", "Two", style="Bold")),
    )
    top = default(f"c.ttc{choice}")
    assert names(printed(project, "a\n**a**", top)) == used
    assert [("One, Two" in note["hint"]) for note in checked(project, top).found("font-collection")] == [
        True
    ] * (not choice)


def test_a_face_that_a_collection_lacks_is_an_error(project):
    project.write("g/fonts/c.ttc", collection(builder("a", "Northern"), builder("a", "Two")))
    [error] = checked(project, default("c.ttc#Nothern")).found("unknown-font")
    assert error["hint"] == 'did you mean "Northern"?'


def without(table, instead=b"zzzz"):
    return block_font().replace(table, instead, 1)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is an empty file"),
        (b"\n<!DOCTYPE html><html>", "is a web page"),
        (b"PK\3\4", "is a zip archive"),
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS pointer"),
        (b"%!PS-AdobeFont-1.0", "Type 1"),
        (b"hello", "is not a TrueType, OpenType or WOFF file"),
        (block_font()[:40], "is cut short"),
        (block_font()[:300], "is cut short"),
        (block_font(flavor="woff2")[:-20], "is cut short"),
        (block_font(flavor="woff2")[:-60] + bytes(60), "cannot be unpacked"),
        (without(b"glyf", instead=b"CBDT"), "has only bitmaps or colour pictures"),
        (without(b"glyf"), "has no outlines"),
        (without(b"cmap"), 'lacks the table "cmap"'),
        (b"ttcf\0\1\0\0\0\0\0\0", "holds no font"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_font_that_cannot_be_used_gets_its_true_reason(project, content, reason):
    project.write("g/fonts/a.ttf", content)
    outcome = checked(project, default("a.ttf"))
    [error] = outcome.found("font")
    assert "g/fonts/a.ttf" in error["message"] and reason in error["message"]
    assert (outcome.status, error["file"]) == (1, "g/game.yaml")


@pytest.mark.parametrize(
    ("bits", "codes"), [(0, []), (4, []), (8, []), (2, ["font-embedding"]), (0x200, ["font-embedding"])]
)
def test_a_font_that_forbids_embedding_prints_with_a_warning(project, bits, codes):
    project.write("g/fonts/a.ttf", block_font(fsType=bits))
    outcome = checked(project, default("a.ttf"))
    assert (outcome.status, outcome.codes) == (0, codes)
    assert names(printed(project, "a", default("a.ttf"))) == ["Blocks"]


def test_a_font_that_cannot_be_subset_prints_from_its_outlines(project):
    font = builder()
    font.font["post"] = DefaultTable("post")
    font.font["post"].data = b"junk"
    project.write("g/fonts/a.ttf", saved(font))
    card = printed(project, "a", default("a.ttf"))
    assert (ink_height(card), b"CIDFontType0C" in card.pdf) == (700, True)


@pytest.mark.parametrize(("height", "used"), [(0, "NotoSans-Regular"), (700, "Blocks")])
def test_a_colour_font_never_prints_blank(project, height, used):
    project.write("g/fonts/a.ttf", colour_font("a\ue000", height))
    assert names(printed(project, "a", default("a.ttf"))) == [used]
    assert (
        checked(project, default("a.ttf"), "\ue000").codes
        == ["colour-font", "missing-glyph"][: 1 if height else 2]
    )


def test_a_letter_that_a_font_leaves_blank_comes_from_another(project):
    project.write("g/fonts/a.ttf", block_font("a\ue000", height=0))
    assert names(printed(project, "a\ue000", default("a.ttf"))) == ["NotoSans-Regular", "Blocks"]


@pytest.mark.parametrize("cff", [False, True])
def test_a_font_whose_outlines_are_all_empty_gets_a_warning(project, cff):
    project.write("g/fonts/a.otf", block_font("abc", height=0, cff=cff))
    project.write("g/fonts/b.otf", block_font("abc", cff=cff))
    outcome = checked(project, default("a.otf"))
    [warning] = outcome.found("font")
    assert (outcome.status, warning["severity"]) == (0, "warning")
    assert "a.otf has no outline for any character" in warning["message"]
    assert checked(project, default("b.otf", bold="a.otf")).codes == ["font"]
    assert checked(project, default("b.otf")).codes == []


def test_an_installed_family_is_found_with_its_styles_and_a_note(project, installed):
    for number, style in enumerate(["Bold Italic", "Bold", "Italic", "Regular"]):
        (installed / f"deep/{number}.otf").write_bytes(block_font("a", "Old Town", style=style, cff=True))
    (installed / "broken.ttf").write_bytes(b"junk")
    card = printed(project, "a\n**a**\n*a*\n***a***", default("old town"))
    assert names(card) == ["OldTown", "OldTown-Bold", "OldTown-Italic", "OldTown-BoldItalic"]
    outcome = checked(project, default("Old Town"))
    [note] = outcome.found("installed-font")
    assert (note["severity"], note["file"], outcome.codes) == ("note", "g/game.yaml", [])
    assert str(installed / "deep/3.otf") in note["message"]
    assert (
        checked(project, default("Old Twon")).found("unknown-font")[0]["hint"] == 'did you mean "Old Town"?'
    )


def test_a_layout_may_name_an_installed_font_and_is_told_once(project, installed):
    (installed / "a.ttf").write_bytes(block_font("a", "Old Town"))
    outcome = check(project, BODY.replace("inset", "font: Old Town, inset"), [{"text": "a"}, {"text": "aa"}])
    assert [(found["code"], found["file"]) for found in outcome.json["diagnostics"]] == [
        ("installed-font", "g/layouts/face.yaml")
    ]


def test_a_copy_in_the_game_takes_the_place_of_the_installed_font(project, installed):
    (installed / "a.ttf").write_bytes(block_font("a", "Old Town"))
    project.write("g/fonts/copy.ttf", block_font("a", "Old Town", height=300))
    assert checked(project, default("Old Town")).json["diagnostics"] == []
    assert ink_height(printed(project, "a", default("Old Town"))) == 300


@pytest.mark.parametrize(
    ("platform", "variable", "place"),
    [
        ("win32", "WINDIR", "Fonts"),
        ("win32", "LOCALAPPDATA", "Microsoft/Windows/Fonts"),
        ("darwin", "HOME", "Library/Fonts"),
        ("linux", "XDG_DATA_HOME", "fonts"),
        ("linux", "XDG_DATA_DIRS", "fonts"),
    ],
)
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no HOME, and its paths hold colons")
def test_each_system_is_searched_where_it_keeps_fonts(tmp_path, monkeypatch, platform, variable, place):
    (tmp_path / place).mkdir(parents=True)
    (tmp_path / place / "a.ttf").write_bytes(block_font("a", "Old Town"))
    for name in ("XDG_DATA_DIRS", "HOME"):
        monkeypatch.setenv(name, str(tmp_path / "elsewhere"))
    monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr(sys, "platform", platform)
    assert "Old Town" in [face.family for face in FontBook().installed.faces]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege on Windows")
def test_a_linked_folder_is_searched_once_though_it_links_back(project, installed):
    (linked := installed.parent / "linked").mkdir()
    (linked / "a.ttf").write_bytes(block_font("a", "Old Town"))
    (installed / "link").symlink_to(linked)
    (linked / "back").symlink_to(installed)
    (installed / "broken.ttf").symlink_to(installed / "gone.ttf")
    assert [face.path for face in FontBook().installed.faces] == [installed / "link/a.ttf"]
    assert checked(project, default("Old Town")).codes == []


def test_the_systems_own_folders_are_searched_whatever_the_data_folders_are(monkeypatch):
    monkeypatch.setenv("XDG_DATA_DIRS", "/opt/share")
    monkeypatch.setattr(sys, "platform", "linux")
    folders = [folder.as_posix() for folder in font_folders()[2:]]
    assert folders == ["/opt/share/fonts", "/usr/local/share/fonts", "/usr/share/fonts"]


def test_a_missing_glyph_names_an_installed_font_that_serves(project, installed):
    (installed / "some.ttf").write_bytes(block_font("한", "Some"))
    (installed / "whole.ttf").write_bytes(block_font("한글", "Whole Hangul"))
    [error] = checked(project, None, "한글").found("missing-glyph")
    assert '{regular: "Whole Hangul"}' in error["hint"]
    assert checked(project, {"fonts": {"extra": {"regular": "Whole Hangul"}}}, "한글").codes == []
    assert "installed" not in checked(project, None, "क").found("missing-glyph")[0]["hint"]


def test_own_font_comes_first_and_the_bundled_ones_fill_in(project):
    project.write("g/fonts/blocks.ttf", block_font())
    assert names(printed(project, "ab字", default("blocks.ttf"))) == [
        "Blocks",
        "NotoSans-Regular",
        "PnPSansSC-Regular",
    ]


def test_own_font_supplies_what_no_bundled_font_has_and_comes_before_the_bundled_hebrew(project):
    project.write("g/fonts/blocks.ttf", block_font("한ש"))
    card = printed(project, "한\nש\nל", {"fonts": {"other": {"regular": "blocks.ttf"}}})
    assert names(card) == ["Blocks", "Blocks", "DejaVuSans"]


def test_two_fonts_with_one_name_stay_two(project):
    project.write("g/fonts/one.ttf", block_font("a"))
    project.write("g/fonts/two.ttf", block_font("b"))
    layout = "elements: [{text: a, font: one.ttf, inset: 5mm}, {text: b, font: two.ttf, x: 5mm, y: 25mm}]"
    card = print_card(project, layout)
    assert card.at(8, 7) == card.at(8, 27) == (0, 0, 0)


def width(card):
    return card.chars[-1]["x1"] - card.chars[0]["x0"]


def test_kerning_and_ligatures_are_on_until_a_family_turns_them_off(project):
    on, off = (
        printed(project, "AVA fi", default(NOTO.name, features=tags)) for tags in ([], ["-kern", "-liga"])
    )
    assert [char["text"] for char in on.chars] == [*"AVA ", "fi"]
    assert [char["text"] for char in off.chars] == [*"AVA fi"]
    assert width(off) - width(on) == pytest.approx(20 * 0.08, abs=0.1)


def test_a_feature_changes_the_glyphs_and_not_the_text(project):
    lining, old_style = (
        printed(project, "1", default(NOTO.name, features=[tag])) for tag in ("lnum", "onum")
    )
    assert (old_style.text, ink_height(lining), ink_height(old_style)) == ("1", 714, 550)


@pytest.mark.parametrize(
    ("tag", "code", "said"), [("smpc", "font-feature", '"smcp"'), ("small caps", "value", "four-letter")]
)
def test_a_wrong_feature_is_reported(project, tag, code, said):
    [found] = checked(project, default(NOTO.name, features=[tag])).found(code)
    assert said in found["hint"]


def test_fonts_are_embedded_as_subsets(project):
    project.write("g/icons/star.svg", STAR)
    with pikepdf.open(io.BytesIO(printed(project, "a **b** 字 :star: 🔥").pdf)) as pdf:
        fonts = [font.DescendantFonts[0] for font in pdf.pages[0].Resources.Font.values()]
        programs = [TTFont(io.BytesIO(font.FontDescriptor.FontFile2.read_bytes())) for font in fonts]
    assert sorted(program["maxp"].numGlyphs for program in programs) == [2, 2, 2, 3]


@pytest.mark.parametrize("path", sorted((BUNDLED / "fonts").glob("*.ttf")), ids=lambda path: path.stem)
def test_glyphs_and_widths_agree_with_fonttools(path):
    typeface = open_typeface(path)
    with TTFont(path) as font:
        for code, name in font.getBestCmap().items():
            glyph = typeface.glyph(chr(code))
            assert (glyph, typeface.advance(glyph)) == (
                font.getGlyphID(name),
                font["hmtx"][name][0] / typeface.em,
            )


def test_an_instance_of_a_variable_font_pickles_as_itself(project):
    typeface = open_typeface(project.write("v.ttf", variable_font()), 0, (("wght", 700.0),))
    assert pickle.loads(pickle.dumps(typeface)) is typeface


def test_threads_that_share_fonts_set_the_same_text():
    texts = [f"Office {number} مرحبا لا 第{number}张 AVA{number}" for number in range(200)]
    alone = [label(FontBook(), text, 9, width=60) for text in texts[::20]]
    shared = FontBook()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda text: label(shared, text, 9, width=60), texts))[::20] == alone

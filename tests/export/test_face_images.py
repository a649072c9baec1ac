"""`--to png` and `--to pdf`, and the options that every target takes."""

import io
import re

import pdfplumber
import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops
from pytest import approx

from pnpgen.export.file_names import file_names
from pnpgen.pdf.raster import rasterise, rasterise_pages
from tests.export.games import (
    GREEN,
    RED,
    WHITE,
    back_of,
    cards,
    code,
    colours,
    contents,
    export,
    front_of,
    images,
    picture,
    quantities,
    write_game,
    write_layout,
)


@pytest.mark.parametrize(
    ("size", "options", "pixels", "dpi"),
    [
        ("poker", [], (750, 1050), 300),
        ("poker", ["--bleed", "0.125in"], (825, 1125), 300),
        ("poker", ["--dpi", "72", "--bleed", "0"], (180, 252), 72),
        ("euro-poker", ["--dpi", "97", "--bleed", "3mm"], (264, 359), 97),
        ("10x7mm", ["--dpi", "2400"], (945, 661), 2400),
    ],
)
def test_an_image_has_its_exact_size_and_carries_its_dpi(project, size, options, pixels, dpi):
    write_game(project, deck={"size": size, "cards": cards(1)})
    image = picture(export(project, "png", *options).folder / "deck/c0-front.png")
    assert (image.size, image.mode) == (pixels, "RGB")
    assert image.info["dpi"] == approx((dpi, dpi), abs=0.02)
    assert colours(image) == {front_of(0)}


def test_an_image_is_the_page_of_the_pdf(project):
    write_game(project, deck={"front": "default", "cards": [{"id": "a", "title": "你好, world", "cost": 3}]})
    image = picture(export(project, "png", "--dpi", "144").folder / "deck/a-front.png")
    page = rasterise((export(project, "pdf", "--bleed", "0").folder / "deck.pdf").read_bytes(), 0, 144)
    unlike = ImageChops.difference(image, page).convert("L").histogram()
    assert sum(image.convert("L").histogram()[:128]) > 1000
    assert sum(unlike[100:]) < 20


def test_fine_art_keeps_its_detail_at_a_high_dpi(project):
    stripes = Image.frombytes("L", (1200, 1200), bytes([0, 0, 255, 255]) * 360_000)
    stripes.save(buffer := io.BytesIO(), "PNG")
    write_game(project, deck={"front": "art", "size": "1in", "cards": cards(1)})
    write_layout(project, "art", {"image": "stripes.png"})
    project.write("cards/demo/stripes.png", buffer.getvalue())
    image = picture(export(project, "png", "--dpi", "1200").folder / "deck/c0-front.png").convert("L")
    darkest, lightest = image.crop((500, 500, 520, 520)).getextrema()
    assert darkest < 20 and lightest > 235


def test_the_list_pairs_each_card_with_its_count_and_faces(project):
    write_game(
        project,
        same={"back": "green", "cards": cards(2, count=3)},
        own={"back": "rear", "cards": cards(2)},
        bare={"cards": [*cards(1), {"id": "unused", "count": 0}]},
    )
    outcome = export(project, "png", "--dpi", "20")
    rows = quantities(outcome.folder)
    assert [list(row.values()) for row in rows] == [
        ["same", "c0", "Card 0", "3", "same/c0-front.png", "same/back.png"],
        ["same", "c1", "Card 1", "3", "same/c1-front.png", "same/back.png"],
        ["own", "c0", "Card 0", "1", "own/c0-front.png", "own/c0-back.png"],
        ["own", "c1", "Card 1", "1", "own/c1-front.png", "own/c1-back.png"],
        ["bare", "c0", "Card 0", "1", "bare/c0-front.png", ""],
    ]
    assert len(images(outcome.folder)) == 8
    assert colours(picture(outcome.folder / "same/back.png")) == {GREEN}
    assert colours(picture(outcome.folder / "own/c1-back.png")) == {back_of(1)}
    assert [found["component"] for found in outcome.found("no-back")] == ["bare"]
    assert len(outcome.json["games"][0]["files"]) == 9


def test_a_shared_face_is_drawn_once(project, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "pnpgen.export.png_files.rasterise_pages",
        lambda pdf, dpi: (drawn.append(page) or page for page in rasterise_pages(pdf, dpi)),
    )
    write_game(project, deck={"back": "green", "cards": cards(5, ink=code(RED), count=4)})
    folder = export(project, "png", "--dpi", "20").folder
    assert len(drawn) == 2
    assert [colours(picture(folder / name)) for name in images(folder)] == [{GREEN}] + [{RED}] * 5


def test_a_spreadsheet_shows_the_list_as_typed(project):
    shown = {"火球": "火球", "a, b": "a, b", "12": "12", "010": '="010"', "1-2": '="1-2"', "+1": '="+1"'}
    shown |= {"=1+1": '="=1+1"', "1e5": '="1e5"', "Mar 3": '="Mar 3"', "true": '="true"', '"q"': '="""q"""'}
    write_game(project, deck={"front": "green", "cards": [{"id": id_, "n": 1} for id_ in shown]})
    folder = export(project, "png", "--dpi", "10").folder
    assert (folder / "quantities.csv").read_bytes().startswith(b"\xef\xbb\xbfcomponent,id,")
    assert [row["id"] for row in quantities(folder)] == list(shown.values())


def test_awkward_ids_get_files_of_their_own_that_never_change(project):
    ids = ["火球术", "../../up", "a/b", "a\\b", "a_b", "Fire", "fire", "CON", "nul.x", "why?", "back", ".."]
    ids += ["长" * 300, "长" * 301, "é", "e\u0301"]
    deck = [card | {"id": id_} for card, id_ in zip(cards(len(ids)), ids, strict=True)]
    write_game(project, deck={"back": "green", "cards": deck})
    folder = export(project, "png", "--dpi", "10").folder
    fronts = [row["front"] for row in quantities(folder)]
    assert fronts[0] == "deck/火球术-front.png"
    assert [colours(picture(folder / name)) for name in fronts] == [{front_of(n)} for n in range(len(ids))]
    assert images(project.folder) == sorted(f"out/demo/png/{name}" for name in [*fronts, "deck/back.png"])

    write_game(project, deck={"back": "green", "cards": deck[::-1]})
    assert [row["front"] for row in quantities(export(project, "png", "--dpi", "10").folder)] == fronts[::-1]
    only = export(project, "png", "--dpi", "10", "--only", "Fire")
    assert images(only.folder) == sorted([fronts[5], "deck/back.png"])


@given(
    st.sets(st.text("aAßsS. /:\n长", max_size=4) | st.sampled_from(["aux", "COM1.a", "é" * 99]) | st.text())
)
def test_names_are_safe_on_windows_and_differ_in_more_than_case(ids):
    names = list(file_names(ids).values())
    assert len({name.casefold() for name in names}) == len(ids)
    for name in names:
        assert re.fullmatch(r'(?![. ])[^<>:"/\\|?*\x00-\x1f]+(?<![. ])', name)
        assert name.split(".")[0].lower() not in ("aux", "com1", "con", "nul")
        assert len(f"{name}-front.png".encode()) <= 255


@pytest.mark.parametrize(("shape", "share"), [("round", 0.785), ("hex", 0.75)])
def test_a_token_is_transparent_outside_its_cut_unless_it_bleeds(project, shape, share):
    write_game(project, coins={"shape": shape, "cards": cards(1)})
    image = picture(export(project, "png").folder / "coins/c0-front.png")
    opaque = sum(image.getchannel("A").histogram()[128:])
    assert opaque / (image.width * image.height) == approx(share, abs=0.01)
    assert colours(picture(export(project, "png", "--bleed", "2mm").folder / "coins/c0-front.png")) == {
        front_of(0)
    }


def test_pdf_pages_hold_one_face_each_within_trim_and_bleed_boxes(project):
    deck = cards(2)
    deck[0] |= {"count": 2, "back_layout": "rear"}
    write_game(project, deck={"cards": deck}, small={"size": "mini", "cards": cards(1)})
    folder = export(project, "pdf").folder
    with pikepdf.open(folder / "deck.pdf") as pdf:
        for page in pdf.pages:
            assert [float(n) for n in page.TrimBox] == approx([9, 9, 189, 261], abs=0.001)
            assert [float(n) for n in page.BleedBox] == approx([0, 0, 198, 270], abs=0.001)
            assert page.MediaBox == page.BleedBox
    pages = [colours(page) for page in rasterise_pages((folder / "deck.pdf").read_bytes(), 36)]
    assert pages == [{front_of(0)}, {back_of(0)}] * 2 + [{front_of(1)}, {WHITE}]

    with pikepdf.open(export(project, "pdf", "--bleed", "0").folder / "small.pdf") as pdf:
        [page] = pdf.pages
        assert [float(n) for n in page.TrimBox] == approx([0, 0, 126, 180], abs=0.001)


def test_a_lone_file_exports_in_its_encoding_with_real_text(project):
    project.write("牌.csv", "名称,数量\n火球,2\n".encode("gbk"))
    assert project.run("export", "牌.csv", "--to", "pdf", "--encoding", "gbk", "--out", "shop").status == 0
    [file] = (project.folder / "shop/牌/pdf").glob("*.pdf")
    with pdfplumber.open(file) as pdf:
        assert [page.extract_text() for page in pdf.pages] == ["火球", "火球"]


def test_the_language_applies_and_the_home_printer_settings_do_not(project):
    write_game(project)
    project.write(
        "cards/demo/game.yaml",
        """
        format: 1
        languages: [zh, en]
        print: {low_ink: true, stamp: true, bleed: 5mm}
        components:
          deck: {front: green, cards: [{id: a, title: {zh: 火, en: Fire}}]}
        """,
    )
    folder = export(project, "png", "--lang", "en").folder
    image = picture(folder / "deck/a-front.png")
    assert (quantities(folder)[0]["title"], image.size, colours(image)) == ("Fire", (750, 1050), {GREEN})


@pytest.mark.parametrize("target", ["png", "pdf", "tgc", "mpc", "tts"])
def test_a_game_with_errors_writes_nothing(project, target):
    write_game(project, deck={"cards": cards(1)})
    export(project, target)
    before = contents(project.folder / "out")
    write_game(project, deck={"cards": cards(2, ink="no such colour")})
    assert "colour" in export(project, target, status=1).codes
    assert contents(project.folder / "out") == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["pgn"], 'did you mean "png"'),
        (["png", "--dpi", "0"], "10 to 2400"),
        (["png", "--dpi", "100000"], "10 to 2400"),
        (["png", "--bleed", "3"], "no unit"),
        (["png", "--bleed", "11mm"], "out of range"),
        (["tgc", "--dpi", "600"], "png, tts, vtt and html"),
        (["mpc", "--bleed", "0"], "png and pdf"),
        (["png", "--base-url", "https://example.com"], "for tts"),
        (["tts", "--base-url", "example.com/cards"], "https://"),
        (["tts", "--base-url", "https://example.com/?dl=1"], "web folder"),
        (["png", "--only", "dek"], 'did you mean "deck"'),
    ],
)
def test_wrong_options_are_refused(project, arguments, words):
    write_game(project, deck={"cards": cards(1)})
    [found] = export(project, *arguments, status=2).json["diagnostics"]
    assert words in f"{found['message']} {found['hint']}"
    assert not (project.folder / "out").exists()


def test_an_enormous_image_is_refused_with_a_dpi_that_would_do(project):
    write_game(project, board={"size": "20x20in", "cards": cards(1)})
    [found] = export(project, "png", "--dpi", "2400", status=1).found("limit")
    assert "48,000 × 48,000" in found["message"]
    assert found["hint"] == "use --dpi 499 or less"

"""QR codes, read back from the rendered page by a decoder that we did not write."""

import pytest
import zxingcpp

from pnpgen.compose.finish import LowInk
from pnpgen.core import limits
from pnpgen.pdf.raster import rasterise
from tests.faces import Printed, check, compose, print_card, write_game

ADDRESS = "https://example.com/rules"
CODE = '{qr: "{{ text }}", x: 5mm, y: 5mm, width: 50mm}'


def scanned(image):
    return [found.text for found in zxingcpp.read_barcodes(image)]


@pytest.mark.parametrize(
    "text",
    [ADDRESS, "007", "**a** :b: <c>", "规则书 🎲", "Größe", "é" + "a" * 12, "x" * limits.QR_BYTES],
    ids=lambda text: ascii(text[:12]),
)
def test_it_reads_back_as_typed(project, text):
    assert scanned(print_card(project, f"elements: [{CODE}]", {"text": text}).image) == [text]


def test_it_is_black_on_white_with_a_margin_of_four_squares_whatever_is_round_it(project):
    layout = f"{{background: navy, style: {{color: white}}, elements: [{{qr: '{ADDRESS}', x: 9mm, y: 9mm}}]}}"
    card = print_card(project, layout)
    assert card.box((255, 255, 255)) == pytest.approx((9, 9, 28.8, 28.8), abs=0.15)
    assert card.box((0, 0, 0)) == pytest.approx((11.4, 11.4, 26.4, 26.4), abs=0.15)


@pytest.mark.parametrize(
    ("keys", "expect"), [("width: 14mm", []), ("width: 40mm, color: white, fill: navy", ["qr-code"])]
)
def test_it_scans_in_low_ink(project, keys, expect):
    layout = f"{{background: navy, elements: [{{qr: '{ADDRESS}', anchor: center, {keys}}}]}}"
    [piece] = compose(project, layout, expect=expect)
    assert scanned(Printed(LowInk().piece(piece).front).image) == [ADDRESS]


def test_it_scans_from_a_stamped_sheet(project):
    write_game(project, f"elements: [{{qr: '{ADDRESS}', right: 1mm, bottom: 1mm}}]")
    assert project.run("build", "g", "--stamp", "--only", "deck").status == 0
    assert scanned(rasterise((project.folder / "out/g/g.pdf").read_bytes(), 0, 150)) == [ADDRESS]


def test_a_blank_draws_nothing(project):
    card = print_card(project, f"{{background: red, elements: [{CODE}]}}", {"text": " "})
    assert card.box((255, 255, 255)) is None


@pytest.mark.parametrize(
    ("keys", "then", "codes"),
    [
        ("width: 12mm, color: navy, fill: ivory, radius: 1mm, stroke: black, rotate: 30", "", []),
        ("width: 11mm", "", ["qr-code"]),
        ("color: gold", "", ["qr-code"]),
        ("opacity: 0.2", "", ["qr-code"]),
        ("fill: none", "", ["qr-code"]),
        ("mask: star", "", ["cut-off"]),
        ("x: 58mm", "", ["overflow"]),
        ("", "{shape: ellipse, anchor: center, width: 3mm, height: 3mm, fill: red}", ["covered"]),
        ("", "{text: Hi, color: red, anchor: center, width: fit, height: fit}", ["covered"]),
        ("", "{text: Scan me, x: 20mm, y: 51mm, color: white}", []),
    ],
)
def test_what_would_keep_it_from_scanning_is_reported(project, keys, then, codes):
    layout = f"background: navy\nelements:\n  - {{qr: '{ADDRESS}', anchor: center, {keys}}}\n"
    assert check(project, layout + (f"  - {then}" if then else "")).codes == codes


def test_too_long_a_text_is_refused_at_its_card(project):
    [found] = check(project, f"elements: [{CODE}]", [{"id": "one", "text": "规" * 334}]).found("limit")
    assert "1,002" in found["message"] and found["file"].endswith("cards.yaml")


def test_the_fingerprint_follows_the_text(project):
    cards = [{"id": name, "text": text} for name, text in zip("abc", "xxy", strict=True)]
    a, b, c = (piece.front.fingerprint for piece in compose(project, f"elements: [{CODE}]", cards))
    assert a == b != c


def test_a_boards_seam_moves_off_it_or_else_warns(project):
    code = f'elements: [{{qr: "{ADDRESS}", anchor: center, width: %dmm}}]'
    write_game(project, code % 20, shape="board", size="320x270mm")
    assert project.run("build", "g", "--no-contents", "--json").codes == []
    pdf = (project.folder / "out/g/g.pdf").read_bytes()
    assert ADDRESS in scanned(rasterise(pdf, 0, 150)) + scanned(rasterise(pdf, 1, 150))
    write_game(project, code % 250, shape="board", size="320x270mm")
    [warning] = project.run("build", "g", "--json").found("seam")
    assert "a QR code lies on a seam" in warning["message"]

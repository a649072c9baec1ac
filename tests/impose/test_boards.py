import random

import pdfplumber
import pytest
from PIL import Image, ImageChops, ImageStat

from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.tiling import OVERLAP, divide, on_seam
from pnpgen.pdf.raster import rasterise
from tests.faces import Printed, compose, write_game

SQUARES = """
    elements:
      - repeat: 49
        shape: rect
        x: "{{ loop.index0 % 7 * 60 }}mm"
        y: "{{ loop.index0 // 7 * 60 }}mm"
        width: 60mm
        height: 60mm
        fill: "{{ ['red', 'lime', 'blue', 'yellow', 'cyan'][loop.index0 % 5] }}"
    """


def pages(project, *options):
    outcome = project.run("build", "g", "--no-contents", "--json", *options)
    assert outcome.status == 0, outcome.out
    with pdfplumber.open("out/g/g.pdf") as pdf:
        return outcome, [page.chars for page in pdf.pages], [page.images for page in pdf.pages]


def test_tiles_cover_any_board_once_and_fit_their_sheets():
    chance = random.Random(1)
    for _ in range(200):
        board = Size(chance.uniform(100, 1500) * MM, chance.uniform(100, 1500) * MM)
        room = Size(chance.uniform(60, 300) * MM, chance.uniform(60, 400) * MM)
        texts = [
            Box(chance.uniform(0, board.width), chance.uniform(0, board.height), 60, 12) for _ in range(9)
        ]
        tiles = divide(board, room, texts)
        assert sum(t.box.width * t.box.height for t in tiles) == pytest.approx(board.width * board.height)
        assert len({tile.name for tile in tiles}) == len(tiles)
        for index, (_, box, turned) in enumerate(tiles):
            assert not any(box.overlap(other.box, 1e-6) for other in tiles[:index])
            width = box.width + min(OVERLAP, board.width - box.right)
            height = box.height + min(OVERLAP, board.height - box.bottom)
            assert all(
                a <= b + 0.01
                for a, b in zip((height, width) if turned else (width, height), room, strict=True)
            )
        plain = (
            -((OVERLAP - board.width) // (w - OVERLAP)) * -((OVERLAP - board.height) // (h - OVERLAP))
            for w, h in (room, room[::-1])
        )
        assert len(tiles) <= min(plain)


def test_a_seam_moves_off_text_if_it_can():
    board, room = Size(300 * MM, 100 * MM), Size(190 * MM, 110 * MM)
    [first, _] = divide(board, room, [])
    text = Box(first.box.right - 10 * MM, 40 * MM, 20 * MM, 5 * MM)
    assert not on_seam(text, divide(board, room, [text]))


def test_the_tiles_cut_and_joined_are_the_board_at_its_true_size(project):
    [piece] = compose(project, SQUARES, shape="board", size="420x420mm")
    outcome, chars, images = pages(project)
    assert (outcome.json["games"][0]["sheets"], outcome.codes, images) == (5, [], [[]] * 5)
    pdf, joined = (project.folder / "out/g/g.pdf").read_bytes(), Image.new("RGB", (840, 840))
    room, corner = Size((210 - 18.7) * MM, (297 - 22.7) * MM), 2 * 9.35
    for index, (name, box, turned) in enumerate(divide(piece.front.size, room, [])):
        assert f"Tile {name}" in "".join(char["text"] for char in chars[index])
        x, y, width, height = (2 * side / MM for side in box)
        flap = 20 * (x + width < 839)
        page = rasterise(pdf, index, 50.8)
        if turned:
            tile = page.crop((corner, corner + flap, corner + height, corner + flap + width)).rotate(
                -90, expand=True
            )
        else:
            tile = page.crop((corner, corner, corner + width, corner + height))
        joined.paste(tile, (round(x), round(y)))
    whole = Printed(piece.front).image.resize(joined.size, Image.Resampling.BOX)
    assert max(ImageStat.Stat(ImageChops.difference(joined, whole)).mean) < 4


def test_text_that_no_seam_can_miss_is_a_warning_at_its_element(project):
    layout = "elements:\n  - {text: The Great Northern Sea, size: 90pt, x: 9mm, y: 9mm%s}"
    write_game(project, layout % "", shape="board", size="420x420mm")
    [warning] = pages(project)[0].found("seam")
    assert (warning["file"], warning["line"]) == ("g/layouts/face.yaml", 2)
    write_game(project, layout % ", ignore: seam", shape="board", size="420x420mm")
    assert pages(project)[0].codes == []


def test_mats_that_fit_share_sheets_and_tiles_keep_duplex_pages_in_step(project):
    project.write(
        "g/game.yaml",
        """
        components:
          mats: {shape: board, size: 180x120mm, back: plain, cards: [{name: Mat, count: 4}]}
          board: {shape: board, size: 250x280mm, back: plain}
        """,
    )
    outcome, chars, _ = pages(project)
    texts = ["".join(char["text"] for char in page) for page in chars]
    assert outcome.json["games"][0]["sheets"] == 6
    assert ["blank" in text for text in texts] == [False] * 4 + [False, True] * 4
    assert ["of the back" in text for text in texts[4::2]] == [False, False, True, True]


def test_any_other_piece_that_is_too_large_points_to_boards(project):
    write_game(project, "elements: []", size="420x420mm")
    [error] = project.run("check", "g", "--json").found("too-large")
    assert "shape: board" in error["hint"]


@pytest.mark.parametrize(("back", "letter"), [({"back": "rear"}, "B"), ({}, "F")])
def test_a_standees_sides_lie_head_to_head_on_one_side_of_the_paper(project, back, letter):
    project.write("g/layouts/rear.yaml", "elements: [{text: B, x: 5mm, y: 5mm, size: 20pt}]")
    layout = "elements: [{text: F, x: 5mm, y: 5mm, size: 20pt}]"
    write_game(project, layout, shape="standee", size="25x40mm", **back)
    _, [chars], _ = pages(project)
    rear, front = (char for char in chars if char["size"] > 15)
    assert (rear["text"], front["text"]) == (letter, "F")
    assert [side / abs(side) for side in (rear["matrix"][0], rear["matrix"][3])] == [-1, -1]
    assert front["matrix"][0] > 0 and front["matrix"][3] > 0
    below_top = 5 * MM + 0.91 * 20
    assert rear["matrix"][5] - front["matrix"][5] == pytest.approx(2 * below_top, abs=0.1)

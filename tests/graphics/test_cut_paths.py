"""Cut paths, and the SVG that they are written as."""

from xml.etree import ElementTree

from pnpgen.graphics.cut_paths import CutPath, cut_svg
from pnpgen.graphics.frames import Frame
from pnpgen.graphics.geometry import Box, rectangle, translation
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import MM, Size


def test_an_svg_is_in_millimetres_with_blue_folds_before_red_cuts():
    net = CutPath(rectangle(Box(0, 0, 20 * MM, 10 * MM)), (((5 * MM, 0), (5 * MM, 10 * MM)),))
    svg = cut_svg(Size(210 * MM, 100 * MM), [net.placed(translation(1.5 * MM, 0))])
    root = ElementTree.fromstring(svg)
    assert root.attrib == {"width": "210mm", "height": "100mm", "viewBox": "0 0 210 100"}
    assert [(path.get("stroke"), path.get("fill"), path.get("d")) for group in root for path in group] == [
        ("#0000ff", "none", "M 6.5 0 L 6.5 10"),
        ("#ff0000", "none", "M 1.5 0 L 21.5 0 L 21.5 10 L 1.5 10 Z"),
    ]


def test_a_card_has_round_corners_and_a_board_has_not():
    card, board = (Face(Size(60 * MM, 90 * MM), cut, Frame(())).cut_path for cut in ("card", "board"))
    assert card.outline[0] == ("m", (3 * MM, 0))
    assert [verb for verb, _ in card.outline].count("c") == 4
    assert [verb for verb, _ in board.outline] == list("mlllh")

import re

import pytest

from pnpgen import pipeline
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.frames import Text
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Page, clearance
from pnpgen.graphics.units import MM
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.raster import rasterise

CODE = re.compile(r"\b[A-Z0-9]{4}\b")


def pieces(demo, **settings):
    demo.save()
    request = pipeline.Request("demo", {"stamp": True, **settings})
    return pipeline.chosen_pieces(pipeline.examine(request, Report()), request)


def texts(face):
    found = ((leaf, bounds) for leaf, bounds, *_ in marks_of(face.frame) if isinstance(leaf, Text))
    return {"".join(run.text for run in leaf.runs): bounds for leaf, bounds in found}


def stamps(face):
    return {text: box for text, box in texts(face).items() if CODE.fullmatch(text)}


def test_diff_names_the_codes_that_are_on_the_paper(printed):
    printed.run("build", "--stamp", "--no-contents")
    fronts, backs = printed.pages()
    before = CODE.findall(fronts)
    assert (len(before), len(set(before)), CODE.findall(backs)) == (6, 3, [])
    printed.cards[1]["cost"] = 9
    printed.run("build", "--stamp", "--no-contents", "--low-ink")
    after = CODE.findall(printed.pages()[0])
    [change] = printed.run("diff", "--json").json["changed"]
    assert set(before) - set(after) == {change["old_stamp"]}
    assert set(after) - set(before) == {change["stamp"]}
    assert f"stamp {change['old_stamp']} → {change['stamp']}" in printed.run("diff").out


def test_there_is_no_stamp_unless_it_is_asked_for(demo):
    demo.run("build", "--no-contents")
    assert CODE.findall(demo.pages()[0]) == []


def test_the_side_that_a_deck_shares_is_never_marked(demo):
    demo.game["components"]["spells"] |= {"front": "plain", "back": "spell"}
    assert [(len(stamps(piece.front)), len(stamps(piece.back))) for piece in pieces(demo)] == [(0, 1)] * 3


@pytest.mark.parametrize("background", ["black", "white", "gray"])
def test_it_reads_on_any_colour(demo, background):
    demo.write("layouts/spell.yaml", f"background: {background}\nelements: []")
    face = pieces(demo)[0].front
    [box] = stamps(face).values()
    image = rasterise(render_pdf([Page(face.size, face.frame)]), 0, 720).convert("L")
    shades = image.crop(
        [round(10 * edge) for edge in (box.x, box.y + 1, box.right, box.bottom - 1)]
    ).histogram()
    assert sum(shades[:40]) > 0.1 * sum(shades)
    assert sum(shades[215:]) > 0.4 * sum(shades)


@pytest.mark.parametrize(
    "shape", [{}, {"size": "mini"}, {"shape": "round", "size": "40mm"}, {"shape": "hex", "size": "40mm"}]
)
def test_it_keeps_clear_of_the_cut_and_of_text(demo, shape):
    demo.game["components"]["spells"] |= shape
    inset = "9mm" if "shape" in shape else "3mm"
    text = f"text: Words in the corner, inset: {inset}, valign: bottom, align: right"
    demo.write("layouts/spell.yaml", f"elements: [{{{text}}}]")
    face = pieces(demo)[0].front
    [stamp] = stamps(face).values()
    [words] = (box for box in texts(face).values() if box != stamp)
    assert min(clearance(face.size, face.cut, corner) for corner in stamp.corners()) > 0.9 * MM
    assert stamp.y > words.bottom or stamp.bottom < words.y or stamp.right < words.x or stamp.x > words.right


def test_a_card_with_no_room_is_warned_of(demo):
    demo.game["components"]["spells"]["size"] = "20x20mm"
    demo.cards = [{"name": "Full"}]
    demo.write(
        "layouts/spell.yaml",
        f"safe: 0\nelements: [{{text: '{'字' * 36}', size: 9.4pt, line_height: 1, inset: 0}}]",
    )
    assert [found["card"] for found in demo.run("build", "--stamp", "--json").found("stamp")] == ["Full"]

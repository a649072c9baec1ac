"""Dice on paper, and how they are counted and reprinted."""

from pathlib import Path

import pytest

from pnpgen.graphics.units import MM
from tests.impose.proofs import Pdf

FACES = "[{name: H, count: 3}, {name: S}, {name: M, count: 2}]"


def write(project, keys, more=""):
    project.write("cards/g/game.yaml", f"components:\n  dice: {{shape: die, {keys}}}\n{more}")


def build(project, *options, file="g"):
    outcome = project.run("build", "g", "--strict", *options)
    assert outcome.status == 0, outcome.err
    return outcome.out, Pdf(Path(f"out/g/{file}.pdf").read_bytes())


def large_letters(pdf):
    return [char for char in pdf.pages[-1].chars if "Bold" in char["fontname"] and char["size"] > 9]


def printed(pdf):
    return "".join(sorted(char["text"] for char in large_letters(pdf)))


def test_stickers_are_printed_for_every_side_of_every_die(project):
    write(project, f"copies: 5, cards: {FACES}")
    summary, pdf = build(project)
    assert "5 dice on" in summary
    assert printed(pdf) == "H" * 15 + "M" * 10 + "S" * 5
    assert "5dice" in pdf.text(0) and "stickthem" in pdf.text(0) and "token" not in pdf.text(0)
    assert "5颗骰子" in build(project, "--lang", "zh", "--low-ink")[1].text(0)
    assert printed(build(project, "--only", "dice:2")[1]) == "HHHHHHMMMMSS"
    assert "2 die faces on" in build(project, "--only", "dice/H:2")[0]


@pytest.mark.parametrize("edge", [12, 16, 60])
def test_a_cube_has_its_size_and_opposite_sides_that_add_up_to_seven(project, edge):
    write(project, f"print_as: cube, size: {edge}mm")
    _, pdf = build(project, "--paper", "a4")
    digits = [char for char in large_letters(pdf) if char["text"].isdigit()]
    at = {int(char["text"]): complex(*char["matrix"][4:]) / MM for char in digits}
    assert len(digits) == 6
    for side in (1, 2, 3):  # in a straight row, with one face between
        assert abs(at[side] - at[7 - side]) == pytest.approx(2 * edge, abs=0.05)
    [outline] = {tuple(curve["pts"]) for curve in pdf.pages[-1].curves if len(curve["pts"]) > 20}
    points = [complex(*point) / MM for point in outline]
    area = (
        abs(sum((a.conjugate() * b).imag for a, b in zip(points, points[1:] + points[:1], strict=True))) / 2
    )
    tab = min(0.3 * edge, 12)
    assert area == pytest.approx(6 * edge**2 + 7 * tab * (edge - tab), rel=0.001)


def test_a_cube_too_large_for_the_paper_is_refused(project):
    write(project, "print_as: cube, size: 90mm")
    assert project.run("build", "g", "--json").codes == ["too-large"]


def test_a_changed_face_prints_loose_and_another_die_prints_whole(project):
    write(project, f"print_as: cube, copies: 2, cards: {FACES}")
    build(project)
    assert "2 pieces on the table" in project.run("printed", "g").out
    write(project, f"print_as: cube, copies: 3, cards: {FACES}")
    assert "Print 1 die with" in project.run("diff", "g").out
    write(project, f"print_as: cube, copies: 3, cards: {FACES.replace('S', 'X')}")
    changes = project.run("diff", "g").out
    assert "Pull out 2 die faces" in changes and "Print 1 die, 2 die faces with" in changes
    summary, pdf = build(project, "--changed", file="g-changed")
    assert "1 die, 2 die faces on" in summary
    assert printed(pdf) == "HHHMMXXX"


def test_every_count_is_of_dice(project):
    rules = "rules: [{of: dice, count: 5}, {of: dice, by: name, count: {H: 3, S: 1, M: 2}}]\nrulebook: r.md"
    write(project, f"copies: 5, cards: {FACES}", rules)
    project.write("cards/g/r.md", "# Rules\n\nRoll {count dice} dice.\n\n{components}\n")
    assert "5 pieces checked, no problems" in project.run("check", "g").out
    [counted] = project.run("count", "g", "--json").json["components"]
    assert (counted["count"], counted["difference"]) == (5, 0)
    for command in ("list", "stats"):
        assert "5 dice of 6 sides" in project.run(command, "g").out
    assert "5 dice in" in project.run("export", "g", "--to", "png", "--dpi", 72).out
    rows = Path("out/g/png/quantities.csv").read_text(encoding="utf-8-sig").splitlines()
    assert rows[:2] == ["component,id,title,count,front,back,dice,sides", "dice,H,H,15,dice/H-front.png,,5,3"]
    rulebook = build(project, file="g-rules")[1].text(0)
    assert "Roll5dice" in rulebook and "5×dice" in rulebook
    write(project, f"copies: 4, cards: {FACES}", rules)
    assert "dice has 4 dice; the rules call for 5" in project.run("check", "g").err


def test_ordinary_faces_fit_with_no_warning(project):
    faces = "[{name: Critical}, {name: Draw a card}, {number: 12, name: Gold},"
    faces += " {icon: ⭐, name: Star}, {count: 2}]"
    write(project, f"cards: {faces}", "  d20: {shape: die, sides: 20}")
    text = build(project)[1].text(-1)
    assert all(words in text for words in ("Critical", "Drawacard", "12Gold", "Star", "6.78", "20"))


def write_rows(project, rows, keys=""):
    project.write("cards/g/faces.csv", "\n".join(rows.split()))
    write(project, f"cards: faces.csv, {keys}")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("name,value,count Gold,1,3 Gold,2,2 Gold,3,1", "1Gold" * 3 + "2Gold" * 2 + "3Gold"),
        ("hits,shields,count 1,0,5 0,1,1", "hits1shields0" * 5 + "hits0shields1"),
        ("die,face,count Red,+1,5 Red,-1,1", "+1Red" * 5 + "-1Red"),
        ("name,attack,defence,count A,1,2,5 A,1,0,1", "Aattack1defence2" * 5 + "Aattack1defence0"),
        ("type,value,count Block,1,5 Block,2,1", "1Block" * 5 + "2Block"),
        ("number,gold,count 4,1,5 4,2,1", "4gold1" * 5 + "4gold2"),
    ],
)
def test_a_faces_numbers_are_printed(project, rows, words):
    write_rows(project, rows)
    assert words in build(project)[1].text(-1)


@pytest.mark.parametrize(
    ("rows", "keys", "words"),
    [
        ("name,aim,count Hit,foe,3 Hit,self,3", "", 'alike, though their "aim" is "foe" and "self"'),
        ("name,aim,count Hit,foe,3 Heal,self,3", "", 'the column "aim" is not printed'),
        ("number,aim,count 1,1,4 2,3,4", "sides: 8,", 'the column "aim" is not printed'),
        ("name,aim,count Hit,1,3 Hit,2,3", "front: mine,", 'alike, though their "aim"'),
    ],
)
def test_a_column_that_a_face_leaves_out_is_a_warning_until_it_is_hidden(project, rows, keys, words):
    project.write("cards/g/layouts/mine.yaml", "elements: [{text: '{{ name }}', inset: 2mm}]")
    write_rows(project, rows, keys)
    [found] = project.run("check", "g", "--json").found("unused-column")
    assert words in found["message"] and "roles: {hidden: aim}" in found["hint"]
    write_rows(project, rows, keys + "roles: {hidden: aim}")
    assert project.run("check", "g", "--json").codes == []


def test_stickers_have_a_sheet_of_their_own_with_nothing_on_its_back(project):
    write(project, f"cards: {FACES}", "  deck: {back: plain, cards: [{name: Card}]}")
    _, pdf = build(project)
    assert len(pdf.pages) == 6 and "theirsheets(1)" in pdf.text(0)
    assert "HHH" in pdf.text(2) and "Card" not in pdf.text(2)
    assert not pdf.pages[3].objects


@pytest.mark.parametrize("column", ["cost", "kind", "value", "stats"])
def test_a_column_is_missed_whatever_its_name(project, column):
    write_rows(project, f"name,type,{column},count Hit,a,foe,3 Heal,b,self,3")
    [found] = project.run("check", "g", "--json").found("unused-column")
    assert f'"{column}" is not printed' in found["message"]


@pytest.mark.parametrize(
    ("rows", "keys"),
    [
        ("name,type,colour,count H,Attack,Red,3 B,Guard,Blue,3", ""),
        ("name,type,Color,count H,Attack,#ff0000,3 B,Guard,#0000ff,3", ""),
        ("name,tint,count H,red,3 B,blue,3", "roles: {colour: tint},"),
    ],
)
def test_a_face_has_the_colour_that_it_names(project, rows, keys):
    write_rows(project, rows, keys)
    assert project.run("build", "g", "--no-contents").status == 0
    page = Pdf(Path("out/g/g.pdf").read_bytes()).pages[0]
    tints = [one for one in page.rects + page.curves if one["fill"] and one["width"] > 10 * MM]
    for letter in large_letters(Pdf(Path("out/g/g.pdf").read_bytes())):
        [*_, tint] = [one for one in tints if one["x0"] < letter["x0"] < one["x1"]]
        red, _, blue = tint["non_stroking_color"]
        assert (red > blue) == (letter["text"] == "H")


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("skul", 'did you mean "skull"?'),
        ("skull skull", "write :skull: :skull:"),
        ("trumpet", "add icons/trumpet.svg"),
        *((fine, None) for fine in (":skull: :skull:", "🔥", "2", "")),
    ],
)
def test_a_mistyped_icon_is_a_warning(project, typed, hint):
    project.write("cards/g/icons/skull.svg", '<svg viewBox="0 0 9 9"><path d="M0 0H9V9Z"/></svg>')
    write(project, f'cards: [{{icon: skull, count: 4}}, {{icon: "{typed}", count: 2}}]')
    found = project.run("check", "g", "--json").found("unknown-icon")
    assert [hint in one["hint"] for one in found] == [True] * bool(hint)

"""`pnpgen calibrate`, followed as a user would on a printer that drifts."""

import re
import sys

import pytest
from pytest import approx

from pnpgen.core.diagnostics import Problem, UsageError
from pnpgen.load.printers import find_printer, printers_path
from tests.impose.proofs import Pdf, deck, proof, through_the_paper

A4 = (210, 297)
DASH, LINE, RULER = 0.5, 0.8, 0.3  # line widths in points


class Drifting:
    """A printer that scales both sides and shifts each, in millimetres."""

    def __init__(self, sides, scale, drift):
        self.sides, self.scale, self.drift = sides, scale, drift

    def front(self, point):
        return [n * scale + 0.4 for n, scale in zip(point, self.scale, strict=True)]

    def back(self, point):
        """Where it lands, as seen through the paper from the front."""
        printed = [n + drift for n, drift in zip(self.front(point), self.drift, strict=True)]
        return through_the_paper(printed, A4, self.sides)


def read_staircase(sheet, printer, axis):
    """The number printed beside the dash that the line on the back runs through."""
    [line] = [line for line in sheet.lines(1, LINE) if line[axis] == line[axis + 2]]
    shows_at = printer.back(line[:2])[axis]
    dashes = [dash for dash in sheet.lines(0, DASH) if dash[axis] == dash[axis + 2]]
    x0, y0, x1, y1 = min(dashes, key=lambda dash: abs(printer.front(dash[:2])[axis] - shows_at))
    beside = (x0, y0 - 0.5, x1 + 8, y1 + 0.5) if axis == 0 else (x0 - 0.6, y0, x1 + 0.6, y1 + 6)
    return sheet.pages[0].within_bbox([n * 72 / 25.4 for n in beside]).extract_text()


def measure_ruler(sheet, printer, axis):
    line = max(sheet.lines(0, RULER), key=lambda line: line[axis + 2] - line[axis])
    return f"{printer.front(line[2:])[axis] - printer.front(line[:2])[axis]:.1f}"


def faults(pdf, printer):
    """The worst miss of a back and the worst error of size, once printed."""
    misses, errors = [], []
    for front, back in zip(pdf.fronts, pdf.backs, strict=True):
        for ahead, behind in ((front.top_left, back.top_right), (front.bottom_right, back.bottom_left)):
            misses += [abs(a - b) for a, b in zip(printer.front(ahead), printer.back(behind), strict=True)]
        (left, top), (right, bottom) = printer.front(front.top_left), printer.front(front.bottom_right)
        errors += [abs(right - left - 63.5), abs(bottom - top - 88.9)]
    return max(misses), max(errors)


@pytest.mark.parametrize(("sides", "lang"), [("duplex", "en"), ("duplex-short", "zh")])
@pytest.mark.parametrize(("scale", "drift"), [((1, 1), (-3, 1)), ((0.99, 1.006), (1.3, -2.2))])
def test_following_the_sheet_cancels_a_drift(project, sides, lang, scale, drift):
    printer = Drifting(sides, scale, drift)
    assert project.run("calibrate", "--printer", "office", "--sides", sides, "--lang", lang).status == 0
    sheet = Pdf((project.folder / "out/calibration.pdf").read_bytes())
    a, b = (read_staircase(sheet, printer, axis) for axis in (0, 1))
    c, d = (measure_ruler(sheet, printer, axis) for axis in (0, 1))
    words = re.search("pnpgen (calibrate.*)", sheet.pages[0].extract_text())[1].split()
    assert project.run(*({"A": a, "B": b, "C": c, "D": d}.get(word, word) for word in words)).status == 0

    assert faults(proof(deck("c", 9), sides=sides).pdf, printer)[0] > 1
    miss, error = faults(proof(deck("c", 9), sides=sides, printer=find_printer("office")).pdf, printer)
    assert miss < 0.26  # half of the step between two dashes
    assert error < 0.01


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_sheet_fits_a5_even_with_a_long_name(project, lang):
    project.run(
        "calibrate", "--paper", "a5", "--lang", lang, "--printer", "W" * 30, "--sides", "duplex-short"
    )
    sheet = Pdf((project.folder / "out/calibration.pdf").read_bytes())
    for ink in map(sheet.ink, (0, 1)):
        assert min(ink.x, ink.y, 148 - ink.right, 210 - ink.bottom) > 6.3
    assert re.search("pnpgen calibrate .* --scale C D", sheet.pages[0].extract_text())


def test_saving_changes_only_what_was_typed(project):
    assert find_printer(None) is None
    project.run("calibrate", "--offset", "1", "2", "--scale", "99.5", "100")
    project.run("calibrate", "--printer", "办公室", "--offset", "-4", "0")
    said = project.run("calibrate", "--sides", "duplex-short", "--offset", "−1,5", "２mm")
    assert "duplex-short: backs move 1.5 mm left and 2 mm down" in said.out
    readings = find_printer(None).readings
    assert readings.offset == {"duplex": (1, 2), "duplex-short": (-1.5, 2)}
    assert readings.scale == approx((99.5, 100))
    assert find_printer("办公室").readings.offset == {"duplex": (-4, 0)}
    assert list(project.folder.iterdir()) == []


def test_an_unknown_printer_gets_a_suggestion(project):
    project.run("calibrate", "--printer", "office", "--offset", "0", "0")
    with pytest.raises(UsageError) as validation_error:
        find_printer("ofice")
    assert validation_error.value.hint == 'did you mean "office"?'
    assert find_printer(None) is None


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--offset", "A", "B"], "in place of the letters"),
        (["--offset", "nan", "0"], "is not one"),
        (["--offset", "15", "0"], "from -10 to 10"),
        (["--offset", "1", "1", "--scale", "94", "94"], "Fit to page"),
        (["--printer", "my printer"], "no spaces"),
        (["--paper", "leter"], 'did you mean "letter"'),
        (["--paper", "4x6in"], "A5 or larger"),
    ],
)
def test_a_mistake_saves_nothing(project, arguments, said):
    outcome = project.run("calibrate", *arguments)
    assert (outcome.status, said in outcome.err) == (2, True)
    assert not printers_path().exists()


@pytest.mark.parametrize(
    ("content", "line", "said"),
    [
        ("format: 2\nprinters: {}\n", 1, "upgrade"),
        ("format: 1\nprinters:\n  default:\n    scale: [50, 100]\n", 4, "at least 97"),
        ("format: 1\nprinters:\n  default:\n    ofset: {}\n", 4, '"offset"'),
        ("format: 1\nprinters: [\n", None, "error[yaml]"),
    ],
)
def test_a_faulty_file_is_neither_used_nor_overwritten(project, content, line, said):
    path = project.write(printers_path(), content)
    outcome = project.run("calibrate", "--offset", "1", "1")
    assert (outcome.status, said in outcome.err) == (1, True)
    assert f"printers.yaml:{line or ''}" in outcome.err
    assert path.read_text() == content
    with pytest.raises(Problem):
        find_printer(None)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows finds the home folder another way")
@pytest.mark.parametrize(
    ("platform", "setting", "folder"),
    [
        ("linux", None, "/home/ann/.config"),
        ("linux", "", "/home/ann/.config"),
        ("linux", "/settings", "/settings"),
        ("darwin", "/settings", "/home/ann/Library/Application Support"),
    ],
)
def test_printers_are_where_earlier_releases_saved_them(monkeypatch, platform, setting, folder):
    for name in ("PNPGEN_CONFIG_DIR", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    if setting is not None:
        monkeypatch.setenv("XDG_CONFIG_HOME", setting)
    monkeypatch.setenv("HOME", "/home/ann")
    monkeypatch.setattr(sys, "platform", platform)
    assert printers_path().as_posix() == f"{folder}/pnpgen/printers.yaml"

"""SVG files print as a browser draws them, or give a warning."""

import base64

import pikepdf
import pytest
from fontTools.ttLib import TTFont

from pnpgen.compose.art.svg import read_svg
from pnpgen.core import limits
from pnpgen.graphics.frames import BLACK, Picture
from pnpgen.graphics.geometry import Box
from pnpgen.resources import BUNDLED, Resources
from tests.compose.art.svg.browser_svg import WRONG, compare, write_random
from tests.compose.art.test_art import ART, BLUE, RED, WHITE, halves, swapped_profile
from tests.faces import check, picture, print_card, write_game
from tests.preview.browser import TEST_CHROMIUM, chromium

EMBEDDED = base64.b64encode(halves((8, 8))).decode()
BLUE_ART = ART.replace("x:", "color: blue, x:")
AS_BITMAP = '<g style="mix-blend-mode: multiply"/>'
SQUARE = '<rect x="2" y="2" width="6" height="6" {}/>'
STOPS = '<stop stop-color="red"/><stop offset="1" stop-color="blue"/>'


def svg(body, root=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="0 0 10 10" {root}>{body}</svg>'


@pytest.mark.parametrize(
    ("body", "top", "bottom"),
    [
        ('<rect width="10" height="5"/>', BLUE, WHITE),
        ('<circle cx="5" cy="7" r="3" fill="red"/>', WHITE, RED),
        ('<path d="M0 2.5H10" fill="none" stroke="currentColor" stroke-width="2"/>', BLUE, WHITE),
        ('<g transform="translate(0 5)"><polygon points="0,0 10,0 5,5" fill="red"/></g>', WHITE, RED),
        ('<path fill-rule="evenodd" d="M0 0H10V10H0ZM1 1H9V4H1Z"/>', WHITE, BLUE),
        ('<path d="M0 0H10V10H0ZM1 1H9V4H1Z"/>', BLUE, BLUE),
        ('<rect width="10" height="5" opacity="0.5"/>', (127, 127, 255), WHITE),
        ('<rect width="10" height="5" fill="red" fill-opacity="0.5"/>', (255, 127, 127), WHITE),
        (
            '<clipPath id="c"><rect width="10" height="5"/></clipPath>'
            '<circle cx="5" cy="5" r="5" clip-path="url(#c)"/>',
            BLUE,
            WHITE,
        ),
        (
            '<defs><rect id="r" width="10" height="4"/></defs><use xlink:href="#r" y="6" fill="red"/>',
            WHITE,
            RED,
        ),
        (
            '<linearGradient id="g" x2="0" y2="1">'
            '<stop offset=".4" stop-color="red"/><stop offset=".6" stop-color="blue"/>'
            '</linearGradient><rect width="10" height="10" fill="url(#g)"/>',
            RED,
            BLUE,
        ),
        (
            '<linearGradient id="g" x2="0" y2="1"><stop offset=".4" stop-color="red" stop-opacity="0"/>'
            '<stop offset=".6" stop-color="red"/></linearGradient>'
            '<rect width="10" height="10"/><rect width="10" height="10" fill="url(#g)"/>',
            BLUE,
            RED,
        ),
        ('<image width="10" height="10" href="half.png"/>', RED, BLUE),
        (
            f'<image width="10" height="10" href="data:image/png;base64,{EMBEDDED}"/>',
            RED,
            BLUE,
        ),
        ('<image width="10" height="5" href="green.png"/>', RED, WHITE),
        ('<use href="b.svg#u"/><path id="p" d="M0 5H9V9H0"/>', RED, BLUE),
        ('<image width="10" height="10" href="b.svg"/>', RED, WHITE),
        ('<g color="red"><path d="M0 0H9V5H0" fill="currentColor"/><path d="M0 5H9V9H0"/></g>', RED, BLUE),
        (
            '<mask id="m"><path d="M0 0H9V9H0" fill="#fff"/><path d="M0 0H9V5H0"/></mask>'
            '<path d="M0 0H9V9H0" mask="url(#m)"/>',
            WHITE,
            BLUE,
        ),
    ],
    ids=range(19),
)
@pytest.mark.parametrize("more", ["", AS_BITMAP], ids=["vectors", "bitmap"])
def test_both_renderers_draw_it_in_the_texts_colour(project, body, top, bottom, more):
    project.write("g/a.svg", svg(body + more))
    project.write(
        "g/b.svg", svg('<defs><path id="p" d="M0 0H9V5H0"/></defs><use id="u" href="#p" fill="red"/>')
    )
    project.write("g/green.png", picture((9, 9), "lime", icc_profile=swapped_profile()))
    project.write("g/half.png", halves((40, 40)))
    card = print_card(project, BLUE_ART, {"art": "a.svg"})
    assert (*card.at(22.7, 16.3), *card.at(22.7, 29)) == pytest.approx((*top, *bottom), abs=4)


@pytest.fixture(scope="module")
def page():
    if not TEST_CHROMIUM:
        pytest.skip("needs Chromium")
    with chromium(TEST_CHROMIUM) as browser:
        yield browser.new_page()


def test_random_drawings_print_as_chromium_draws_them(page, tmp_path):
    found = [compare(page, path) for path in write_random(tmp_path, range(14, 44))]
    assert [each.path.name for each in found if each.difference > WRONG] == []
    assert all("skewed" in said or "blend mode" in said for each in found for said in each.warnings)
    assert 10 < sum(each.is_vector for each in found) < 20


def test_the_comparison_notices_a_small_fault(page, tmp_path):
    for name, opacity in (("a", 1), ("b", 0.9)):
        (tmp_path / f"{name}.svg").write_text(svg(f'<circle cx="5" cy="5" r=".4" opacity="{opacity}"/>'))
    one, other = (compare(page, tmp_path / f"{name}.svg") for name in "ab")
    assert one._replace(theirs=other.theirs).difference > WRONG >= one.difference


CASES = {
    "gradient stroke": f'<linearGradient id="g">{STOPS}</linearGradient>' + SQUARE.format('stroke="url(#g)"'),
    "multiply": SQUARE.format('fill="red"') + '<circle r="7" fill="gold" style="mix-blend-mode:multiply"/>',
    "clip with a hole": '<clipPath id="c"><path clip-rule="evenodd" d="M1 1H9V9H1zM3 3H7V7H3z"/></clipPath>'
    + SQUARE.format('clip-path="url(#c)"'),
    "stretched pen": '<path transform="scale(1 8)" d="M1 .6H9" stroke="red" stroke-width=".4"/>',
    "skewed fade": '<linearGradient id="g"><stop/><stop offset="1" stop-opacity="0"/></linearGradient>'
    '<path transform="rotate(130 5 5)" d="M6 3L8 5L1 4L5 2Z" fill="url(#g)"/>',
    "dots": '<path d="M2 2zM5 5h0" stroke="red" stroke-width="2" stroke-linecap="round"/>',
    "css": "<style>:root {--a: green} rect {fill: var(--a) !important; transform: rotate(9deg)}"
    "@media (prefers-color-scheme: dark) {rect {opacity: 0}}</style>" + SQUARE.format('style="fill: red"'),
    "css filter": SQUARE.format('fill="gold" style="filter: invert(1) drop-shadow(1px 1px rgb(0 0 0 / .5))"'),
    "displacement": '<filter id="f"><feFlood flood-color="red" result="map"/><feDisplacementMap '
    'in="SourceGraphic" in2="map" scale=".8" xChannelSelector="R"/></filter>'
    + SQUARE.format('filter="url(#f)"'),
    "missing filter": SQUARE.format('filter="url(#f)"'),
    "% in a symbol": '<symbol id="s" viewBox="0 0 4 2"><rect y="50%" width="50%" height="1"/></symbol>'
    '<use href="#s" height="60%"/>' + AS_BITMAP,
    "rem": '<circle cx=".3rem" cy="5" r=".2rem"/>',
    "overflow": '<circle cx="9" cy="9" r="5"/>',
    "editors' leftovers": SQUARE.format('stroke="null" style="-inkscape-stroke:none;font-variant-caps:x"')
    + "<flowRoot><flowPara/></flowRoot><metadata><x/></metadata>",
}


@pytest.mark.parametrize(
    ("body", "root"),
    [
        *(pytest.param(body, "", id=name) for name, body in CASES.items()),
        pytest.param(SQUARE.format(""), 'style="background: gold"', id="background"),
        pytest.param(SQUARE.format(""), 'width="20" height="10" transform="rotate(20)"', id="turned root"),
    ],
)
def test_known_traps_print_as_chromium_draws_them(page, tmp_path, body, root):
    (tmp_path / "a.svg").write_text(svg(body, root))
    found = compare(page, tmp_path / "a.svg")
    assert found.difference <= WRONG and not found.warnings


def test_nothing_spills_out_of_the_drawing(project):
    project.write("g/a.svg", svg('<circle cx="5" cy="5" r="9" fill="red"/>'))
    assert print_card(project, ART, {"art": "a.svg"}).box(RED) == pytest.approx((10, 10, 35.4, 35.4), abs=0.2)


@pytest.mark.parametrize("size", ["1in", "0.5in"])
def test_a_non_scaling_stroke_keeps_its_width_on_paper(project, size):
    stroke = 'stroke="red" stroke-width="9.6" vector-effect="non-scaling-stroke"'
    project.write("g/a.svg", svg(f'<path transform="scale(20)" d="M0 .25H1" {stroke}/>'))
    _, top, _, bottom = print_card(project, ART.replace("1in", size), {"art": "a.svg"}).box(RED)
    assert bottom - top == pytest.approx(2.54, abs=0.2)


def test_lines_finer_than_a_printers_dot_are_not_thickened(project):
    lines = "".join(f"M0 {n / 10}H10" for n in range(100))
    project.write("g/a.svg", svg(f'<path d="{lines}" stroke="black" stroke-width=".01"/>'))
    area = print_card(project, ART, {"art": "a.svg"}).image.crop((150, 150, 300, 300))
    assert area.reduce(150).getpixel((0, 0))[0] == pytest.approx(0.9 * 255, abs=6)


def test_the_bundled_icons_are_vectors():
    paths = [*BUNDLED.glob("layouts/**/*.svg"), *BUNDLED.glob("cards/**/*.svg")]
    drawings = {path.name: read_svg(path, Resources(path.parent)) for path in paths}
    assert len(drawings) > 100
    for name, drawing in drawings.items():
        assert not drawing.warnings and not isinstance(drawing.over(Box(0, 0, 99, 99), BLACK), Picture), name


@pytest.mark.parametrize(("options", "pixels"), [((), 1200), (("--max-dpi", "100"), 200)])
def test_a_bitmap_is_rendered_once_for_the_largest_place_that_it_has(project, options, pixels):
    project.write("g/a.svg", svg('<rect width="10" height="10" fill="red"/>' + AS_BITMAP))
    write_game(project, "elements: [{image: a.svg, width: 1in}, {image: a.svg, y: 1in, width: 2in}]")
    assert project.run("build", "g", "--json", *options).codes == []
    with pikepdf.open("out/g/g.pdf") as pdf:
        images = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image"]
        assert [(int(image.Width), int(image.Height)) for image in images] == [(pixels, pixels)]


def text(words, family=""):
    return svg(f'<text y="8" font-size="6" fill="red" font-family="{family}">{words}</text>')


@pytest.mark.parametrize("words", ["H", "火"])
def test_text_is_set_in_the_bundled_fonts(project, words):
    project.write("g/a.svg", text(words, "sans-serif"))
    _, top, _, bottom = print_card(project, ART, {"art": "a.svg"}).box(RED)
    assert bottom - top == pytest.approx(10.9 if words == "H" else 14, abs=0.5)


def test_chinese_text_keeps_its_weight(project):
    inks = []
    for weight in ("normal", "bold"):
        project.write("g/a.svg", text("火").replace("<text", f'<text font-weight="{weight}"'))
        inks.append(sum(print_card(project, ART, {"art": "a.svg"}).image.getchannel("G").histogram()[:128]))
    assert inks[1] > 1.3 * inks[0]


def test_text_is_set_in_the_games_own_font(project):
    with TTFont(BUNDLED / "fonts/NotoSans-Regular.ttf", lazy=True) as font:
        font["name"].names = []
        for number in (1, 4, 6):
            font["name"].setName("Small", number, 3, 1, 0x409)
        font["head"].unitsPerEm *= 2
        font.recalcBBoxes = False
        font.save(project.write("g/fonts/own.ttf", b""))
    project.write("g/a.svg", text("H", "'Missing', small"))
    _, top, _, bottom = print_card(project, ART, {"art": "a.svg"}).box(RED)
    assert bottom - top == pytest.approx(10.9 / 2, abs=0.3)


def test_a_change_to_a_font_is_a_change_to_the_drawings_that_name_it(project):
    def digests(weight):
        with TTFont(BUNDLED / "fonts/NotoSans-Regular.ttf", lazy=True) as font:
            font["name"].names = []
            font["name"].setName("Own", 1, 3, 1, 0x409)
            font["OS/2"].usWeightClass = weight
            font.save(project.write("g/fonts/own.ttf", b""))
        files = [project.write(f"g/{family}.svg", text("H", family)) for family in ("Own", "sans-serif")]
        return [read_svg(file, Resources(project.folder / "g")).digest for file in files]

    assert [old == new for old, new in zip(digests(400), digests(500), strict=True)] == [False, True]


BLURRED = SQUARE.format('filter="blur(1px)"')


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (text("A", "Papyrus"), "Papyrus"),
        (text("한"), "한"),
        (text("A火", "DejaVu Sans"), "火"),
        (svg(SQUARE.format("") + "<foreignObject/>"), "foreignObject"),
        (svg(SQUARE.format('fill="oklch(.6 .2 140)"')), "oklch"),
        (svg(SQUARE.format('style="clip-path: circle(40%)"')), "circle"),
        (svg(SQUARE.format('style="rotate: 9deg"')), "rotate"),
        (svg(SQUARE.format('stroke="red" stroke-dasharray="1" pathLength="9"')), "pathLength"),
        (svg(SQUARE.format("") + "<style>@import 'more.css';</style>"), "@import"),
        (svg(SQUARE.format("") + '<use href="#gone"/>'), "#gone"),
        (svg('<path d="M0 0H9V9Lx"/>'), "damaged"),
        (svg(f'<g transform="skewX(20)">{BLURRED}</g>'), "skewed"),
        (svg("<svg>" + SQUARE.format('style="mix-blend-mode: multiply"') + "</svg>"), "blend"),
        (svg('<mask id="m"/>' + SQUARE.format('mask="url(#m)"')), "nothing"),
    ],
    ids=lambda value: value[:13] if "<" not in value else "",
)
def test_what_cannot_be_drawn_is_a_warning(project, content, said):
    project.write("g/a.svg", content)
    outcome = check(project, ART, [{"art": "a.svg"}])
    assert (outcome.status, outcome.codes) == (0, ["svg"])
    assert said in outcome.found("svg")[0]["message"]


@pytest.mark.parametrize(
    "data", ["M0 0H100V100H0z", "M,0,0 L,100,,0 100 100 0 100;", "M0 0L100 0 100 100 0 100 7"]
)
def test_a_layouts_path_may_be_written_loosely(project, data):
    card = print_card(project, f"elements: [{{shape: path, path: '{data}', inset: 10mm, fill: red}}]")
    assert card.box(RED) == pytest.approx((10, 10, 50, 70), abs=0.2)


def test_an_old_inkscape_file_gives_no_warning(project):
    root = 'xmlns:i="http://www.inkscape.org/namespaces/inkscape" i:version="0.48" width="9pt" height="9pt"'
    project.write("g/a.svg", svg(SQUARE.format(""), root))
    assert check(project, ART, [{"art": "a.svg"}]).codes == []


@pytest.mark.parametrize(
    "body",
    [
        '<filter id="f"><feImage href="../a.png"/></filter><g filter="url(#f)"/>',
        '<image href="%2e%2e/a.png"/>',
        """<image href='data:image/svg+xml,&lt;svg>&lt;image href="../a.png"/>&lt;/svg>'/>""",
    ],
)
def test_no_kind_of_link_leaves_the_game(project, body):
    project.write("a.png", picture((9, 9)))
    project.write("g/a.svg", svg(body + AS_BITMAP))
    assert check(project, ART, [{"art": "a.svg"}]).codes == ["path"]


def test_a_link_within_the_file_is_never_read_as_a_file(project):
    project.write("#a.png", picture((9, 9)))
    link = 'href="#a.png" width="9" height="9"'
    body = f'<image {link}/><filter id="f"><feImage {link}/></filter>' + SQUARE.format('filter="url(#f)"')
    project.write("g/a.svg", svg(body + '<circle r="1"/>'))
    assert print_card(project, ART, {"art": "a.svg"}).box(RED) is None


def test_a_drawing_that_would_take_hours_is_refused(project, monkeypatch):
    monkeypatch.setattr(limits, "SVG_TRIAL_SECONDS", 0.3)
    slow = '<filter id="f"><feTurbulence baseFrequency="1" numOctaves="9999999"/></filter>'
    project.write("g/a.svg", svg(slow + SQUARE.format('filter="url(#f)"')))
    assert check(project, ART, [{"art": "a.svg"}]).codes == ["limit"]

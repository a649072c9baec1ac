"""How pictures are stored in the PDF."""

import io
import random
import tracemalloc
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, ImageCms, ImageDraw

from pnpgen import pipeline
from pnpgen.cli.commands import build
from pnpgen.pdf import images
from pnpgen.pdf.raster import rasterise
from tests.compose.art.test_art import ART, halves
from tests.export.games import contents
from tests.faces import picture, write_game

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def noise(seed=0, mode="RGB", side=300):
    return Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(3 * side * side)).convert(mode)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def stored(project):
    """Builds the game, and gives the image objects of its PDF."""

    def read(*options):
        assert project.run("build", "g", "--no-contents", *options).status == 0
        opened.append(pdf := pikepdf.open(io.BytesIO((project.folder / "out/g/g.pdf").read_bytes())))
        assert pdf.check_pdf_syntax() == []
        return [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image"]

    opened = []
    return read


@pytest.mark.parametrize("options", [{}, {"icc_profile": SRGB}], ids=["plain", "sRGB"])
def test_a_jpeg_passes_through_unchanged(project, stored, options):
    jpeg = project.write("g/a.jpg", halves((310, 310), kind="JPEG", **options)).read_bytes()
    write_game(project, ART, [{"art": "a.jpg"}])
    assert [image.read_raw_bytes() for image in stored()] == [jpeg]


@pytest.mark.parametrize("mode", ["RGB", "L", "P"])
def test_png_data_passes_through_and_reads_back(project, stored, mode):
    png = project.write("g/a.png", saved(noise(mode=mode), compress_level=0)).read_bytes()
    write_game(project, ART, [{"art": "a.png"}])
    [image] = stored()
    assert image.read_raw_bytes()[:60000] in png
    read = pikepdf.PdfImage(image).as_pil_image()
    assert read.convert("RGB").tobytes() == noise(mode=mode).convert("RGB").tobytes()


def test_oversized_art_is_stored_once_and_capped(project, stored):
    for name in "ab":
        project.write(f"g/{name}.png", halves((1200, 1200)))
    project.write("g/c.jpg", picture((1200, 1200), kind="JPEG"))
    names = random.Random(1).choices(["a.png", "b.png", "c.jpg"], k=90)
    write_game(project, ART, [{"id": f"c{n}", "art": name} for n, name in enumerate(names)])
    assert [image.Width for image in stored()] == [600, 600]


def test_max_dpi_and_jpeg_quality_make_a_smaller_file(project, stored):
    project.write("g/a.png", saved(noise()))
    write_game(project, ART, [{"art": "a.png"}])
    assert [(image.Width, image.Filter) for image in stored("--max-dpi", "280")] == [(280, "/FlateDecode")]
    good, poor = (stored("--jpeg-quality", quality)[0] for quality in ("80", "30"))
    assert (good.Width, good.Filter) == (300, "/DCTDecode")
    assert poor.Length < good.Length < 300 * 300


def test_jpeg_quality_keeps_transparency_and_never_enlarges_a_picture(project, stored):
    see_through = noise(mode="RGBA")
    see_through.putalpha(128)
    project.write("g/a.png", saved(see_through))
    poor = project.write("g/b.jpg", saved(noise(), "JPEG", quality=20)).read_bytes()
    write_game(project, ART, [{"art": "a.png"}, {"art": "b.jpg"}])
    mask, colours, jpeg = stored("--jpeg-quality", "80")
    assert (colours.Filter, colours.SMask.objgen) == ("/DCTDecode", mask.objgen)
    assert set(mask.read_bytes()) == {128}
    assert jpeg.read_raw_bytes() == poor


@pytest.mark.parametrize("option", [("--max-dpi", "0"), ("--jpeg-quality", "101")])
def test_a_quality_out_of_range_is_wrong_usage(project, option):
    write_game(project, "elements: []")
    assert project.run("build", "g", *option).status == 2


def test_a_pdf_too_large_to_mail_gets_a_note_whose_advice_works(project, monkeypatch):
    monkeypatch.setattr(build, "_MAIL_BYTES", 200_000)
    project.write("g/a.png", saved(noise()))
    write_game(project, ART, [{"art": "a.png"}])
    [note] = project.run("build", "g", "--json").found("large-file")
    assert note["severity"] == "note"
    small = project.run("build", "g", "--json", *note["hint"].partition(": ")[2].split())
    assert (small.status, small.found("large-file")) == (0, [])


def white_disc(project):
    """White on nothing, with black hidden in its transparent pixels."""
    disc = Image.new("RGBA", (333, 333))
    ImageDraw.Draw(disc).ellipse((40, 40, 290, 290), fill="white")
    project.write("g/a.png", saved(disc))
    write_game(project, ART, [{"id": "a", "art": "a.png"}])


@pytest.mark.parametrize("dpi", [40, 300, 700])
def test_hidden_colours_leave_no_fringe(project, dpi):
    white_disc(project)
    assert project.run("export", "g", "--to", "png", "--dpi", dpi).status == 0
    with Image.open("out/g/png/deck/a-front.png") as face:
        assert face.convert("L").getextrema()[0] >= 253


def test_in_low_ink_a_white_emblem_has_a_thin_outline(project):
    white_disc(project)
    assert project.run("build", "g", "--low-ink", "--no-contents", "--marks", "none").status == 0
    page = rasterise((project.folder / "out/g/g.pdf").read_bytes(), 0, 254).convert("L")
    inked = sum(page.crop((0, 0, page.width, page.height * 3 // 4)).histogram()[:240])
    assert 0.1 < inked / 100 / 60 < 0.4  # millimetres wide, round a disc of 60 mm


@pytest.mark.parametrize("change", [lambda path: path.write_bytes(path.read_bytes()[:-300]), Path.unlink])
@pytest.mark.parametrize(
    "command", [["build"], ["export", "--to", "pdf"], ["export", "--to", "png"]], ids=" ".join
)
def test_a_picture_that_changes_after_its_check_is_an_error(project, monkeypatch, change, command):
    path = project.write("g/a.jpg", saved(noise(), "JPEG"))
    write_game(project, ART, [{"art": "a.jpg"}])
    assert project.run(*command, "g").status == 0
    before, examine = contents(project.folder / "out"), pipeline.examine
    images._encode.cache_clear()
    monkeypatch.setattr(pipeline, "examine", lambda *a, **k: (examine(*a, **k), change(path))[0])
    outcome = project.run(*command, "g", "--json")
    assert outcome.status == 1
    assert "g/a.jpg" in outcome.found("bad-image")[0]["message"]
    assert contents(project.folder / "out") == before


def test_memory_does_not_grow_with_the_number_of_pictures(project, monkeypatch):
    for module in ("pdf.images", "compose.art.bitmap_reader"):
        monkeypatch.setattr(f"pnpgen.{module}.cores", lambda: 2)
    sizes = [
        project.write(f"g/{n}.png", saved(noise(n, side=400), compress_level=0)).stat().st_size
        for n in range(60)
    ]
    write_game(project, ART, [{"id": f"c{n}", "art": f"{n}.png"} for n in range(60)])
    project.run("build", "g")  # which loads the modules and fonts
    tracemalloc.start()
    try:
        assert project.run("build", "g").status == 0
        assert tracemalloc.get_traced_memory()[1] < sum(sizes) / 2
    finally:
        tracemalloc.stop()

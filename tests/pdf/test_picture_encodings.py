"""However a picture is encoded, its colours reach the PDF and the exported image."""

import base64
import io
import shutil
import subprocess
from pathlib import Path

import pikepdf
import pytest
from PIL import Image

from pnpgen.pdf.raster import rasterise
from tests.faces import write_game
from tests.pdf import picture_encodings as encodings

FAMILIES = [encodings.jpegs, encodings.pngs, encodings.tiffs, encodings.others]
LAYOUT = "elements: [{image: '{{ art }}', fit: stretch}]"
READERS = {
    "pdftoppm": ["-r", "20", "-png", "-singlefile", "-f", "{page}", "{pdf}"],
    "mutool": ["draw", "-q", "-r", "20", "-F", "png", "-o", "-", "{pdf}", "{page}"],
}


def write_deck(project, files):
    for name, data in files.items():
        project.write(f"g/{name}", data)
    write_game(project, LAYOUT, [{"id": f"c{index}", "art": name} for index, name in enumerate(files)])


def run(project, *arguments):
    outcome = project.run(*arguments, "g", "--json")
    assert outcome.status == 0, [found["message"] for found in outcome.found("bad-image")]


def wrong(pictures, faces):
    """The colours that were seen, of each picture whose squares are not as they should be."""
    found = {}
    for (name, (_, expected)), face in zip(pictures.items(), faces, strict=True):
        middles = [(face.width * x // 4, face.height * y // 4) for y in (1, 3) for x in (1, 3)]
        seen = [face.convert("RGB").getpixel(middle) for middle in middles]
        pairs = (pair for both in zip(seen, expected, strict=True) for pair in zip(*both, strict=True))
        if any(abs(one - other) > 8 for one, other in pairs):
            found[name] = seen
    return found


def exported_images(project, count):
    run(project, "export", "--to", "png", "--dpi", 20)
    return [Image.open(io.BytesIO(Path(f"out/g/png/deck/c{n}-front.png").read_bytes())) for n in range(count)]


@pytest.fixture(params=FAMILIES, ids=lambda family: family.__name__)
def pictures(request, project):
    found = request.param()
    write_deck(project, {name: data for name, (data, _) in found.items()})
    return found


def test_the_exported_image_has_the_colours(project, pictures):
    assert wrong(pictures, exported_images(project, len(pictures))) == {}


@pytest.mark.parametrize("options", [(), ("--max-dpi", 10), ("--jpeg-quality", 90)], ids=str)
def test_the_sheets_have_the_colours(project, pictures, options):
    run(project, "build", "--no-contents", "--paper", "90x110mm", "--marks", "none", *options)
    pdf = Path("out/g/g.pdf").read_bytes()
    assert wrong(pictures, [rasterise(pdf, page, 20) for page in range(len(pictures))]) == {}


@pytest.mark.parametrize("reader", READERS)
def test_other_readers_see_the_same_in_a_jpeg(project, reader):
    if not shutil.which(reader):
        pytest.skip(f"{reader} is not installed")
    pictures = encodings.jpegs()
    write_deck(project, {name: data for name, (data, _) in pictures.items()})
    run(project, "export", "--to", "pdf", "--bleed", "0")
    faces = []
    for page in range(1, len(pictures) + 1):
        arguments = [word.format(page=page, pdf="out/g/pdf/deck.pdf") for word in READERS[reader]]
        drawn = subprocess.run([reader, *arguments], check=True, capture_output=True)
        faces.append(Image.open(io.BytesIO(drawn.stdout)))
    assert wrong(pictures, faces) == {}


def test_only_the_usual_jpegs_pass_through(project):
    files = {name: data for name, (data, _) in encodings.jpegs().items()}
    write_deck(project, files)
    run(project, "build")
    with pikepdf.open("out/g/g.pdf") as pdf:
        streams = {one.read_raw_bytes() for one in pdf.objects if isinstance(one, pikepdf.Stream)}
    assert {name.removesuffix(".jpg") for name, data in files.items() if data in streams} == {
        *("444", "422", "420", "sampled-440", "progressive", "grey", "restarts", "no-jfif", "two-frames")
    }


@pytest.mark.parametrize("effect", ["", 'filter="url(#f)"'], ids=["vectors", "resvg"])
def test_a_jpeg_inside_an_svg_has_the_colours(project, effect):
    pictures = encodings.jpegs()
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">'
    drawing += '<filter id="f"><feOffset/></filter>'
    drawing += '<image width="64" height="64" {} href="data:image/jpeg;base64,{}"/></svg>'
    files = {
        f"{name}.svg": drawing.format(effect, base64.b64encode(data).decode())
        for name, (data, _) in pictures.items()
    }
    write_deck(project, files)
    assert wrong(pictures, exported_images(project, len(pictures))) == {}


def test_a_jpeg_that_cannot_be_decoded_is_an_error(project):
    twelve_bits = encodings.saved("JPEG").replace(b"\xff\xc0\x00\x11\x08", b"\xff\xc1\x00\x11\x0c")
    write_deck(project, {"a.jpg": twelve_bits})
    assert project.run("build", "g", "--json").codes == ["bad-image"]

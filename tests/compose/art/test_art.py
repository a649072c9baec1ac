"""Bitmaps: how they are found, how they print, and how they fail."""

import difflib
import io
import random
import struct
import unicodedata
import zlib

import pytest
from PIL import Image, ImageCms

from pnpgen.compose.art import bitmap_reader
from pnpgen.compose.art.name_hints import NameHints
from tests.faces import check, picture, print_card

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
ART = "elements: [{image: '{{ art }}', x: 10mm, y: 10mm, width: 1in, height: 1in}]"


def with_rows(rows):
    """A PNG file of 400 × 400 RGB pixels that holds these bytes, with every checksum right."""
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", 400, 400, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(rows, 0),
        b"IEND",
    ]
    parts = ((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


def flipped_bit(data):
    return data[:999] + bytes([data[999] ^ 1]) + data[1000:]


def halves(size, **options):
    """Red above blue."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0], size[1] // 2))
    buffer = io.BytesIO()
    image.save(buffer, options.pop("kind", "PNG"), **options)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("fit", "red"),
    [
        ("cover", (10, 10, 35.4, 22.7)),
        ("contain", (16.35, 10, 29.05, 22.7)),
        ("stretch", (10, 10, 35.4, 22.7)),
    ],
)
def test_a_bitmap_fills_its_box_the_right_way_up(project, fit, red):
    project.write("g/a.png", halves((300, 600)))
    card = print_card(project, ART.replace("x:", f"fit: {fit}, x:"), {"art": "a.png"})
    assert card.box(RED) == pytest.approx(red, abs=0.3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF"])
@pytest.mark.parametrize(
    ("orientation", "red"), [(3, (10, 22.7, 35.4, 35.4)), (6, (22.7, 10, 35.4, 22.7 + 12.7 * 3))]
)
def test_a_photo_is_turned_as_its_camera_says(project, kind, orientation, red):
    exif = Image.Exif()
    exif[274] = orientation
    project.write("g/a.img", halves((640, 320) if orientation == 6 else (320, 320), kind=kind, exif=exif))
    card = print_card(project, ART.replace(", height: 1in", ""), {"art": "a.img"})
    assert card.box(RED) == pytest.approx(red, abs=0.5)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "seen"),
    [
        ("RGBA", (255, 0, 0, 128), "PNG", (255, 127, 127)),
        ("LA", (0, 128), "PNG", (127, 127, 127)),
        ("I;16", 32768, "PNG", (127, 127, 127)),
        ("CMYK", (0, 255, 255, 0), "JPEG", RED),
        ("L", 64, "JPEG", (64, 64, 64)),
        ("RGB", RED, "WEBP", RED),
        ("P", RED, "PNG", RED),
        ("1", 0, "PNG", (0, 0, 0)),
        ("CMYK", (0, 255, 255, 0), "TIFF", RED),
        ("F", 0.5, "TIFF", (127, 127, 127)),
        ("RGBA", (255, 0, 0, 128), "AVIF", (255, 127, 127)),
        ("RGBA", (255, 0, 0, 0), "GIF", WHITE),
    ],
)
def test_kinds_of_bitmap(project, mode, colour, kind, seen):
    (project.folder / "g").mkdir()
    Image.new(mode, (300, 300), colour).save(project.folder / "g/a.img", kind)
    assert print_card(project, ART, {"art": "a.img"}).at(20, 20) == pytest.approx(seen, abs=4)


@pytest.mark.parametrize(
    ("size", "keys", "dpi"),
    [((504, 700), "", "200"), ((750, 1050), "", None), ((825, 1125), ", bleed: true", None)],
)
def test_art_under_300_dpi_is_a_warning(project, size, keys, dpi):
    project.write("g/a.png", picture(size))
    outcome = check(
        project, f"elements: [{{image: '{{{{ art }}}}'{keys}}}]", [{"id": "a", "art": "a.png"}], size="poker"
    )
    assert outcome.status == 0
    assert [found["message"].split(" dpi")[0][-3:] for found in outcome.found("low-resolution")] == [
        dpi
    ] * bool(dpi)


@pytest.mark.parametrize("kind", ["gif", "tif", "tiff", "avif", "bmp"])
def test_a_lone_file_shows_a_picture_of_any_format(project, kind):
    Image.new("RGB", (900, 900), "red").save(project.folder / f"imp.{kind}")
    project.write("deck.csv", f"name,art\nImp,imp.{kind}\n")
    assert project.run("export", "deck.csv", "--to", "png", "--dpi", "30").status == 0
    with Image.open("out/deck/png/deck/Imp-front.png") as face:
        assert sum(count for count, colour in face.getcolors(9999) if colour[0] - colour[1] > 240) > 500


def swapped_profile():
    """sRGB with its red and green exchanged."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")


def grey_ink_profile():
    """A CMYK profile in which all four inks make black, and fewer a grey that in sRGB is 119."""
    ramp, identity = bytes(range(256)), struct.pack(">9i", *(65536 * (n % 4 == 0) for n in range(9)))
    corners = bytes([255, 128, 128] + [128, 128, 128] * 14 + [0, 128, 128])
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + identity + ramp * 4 + corners + ramp * 3
    header = struct.pack(
        ">I4xI4s4s4s12x4s88x", 144 + len(table), 0x02100000, b"prtr", b"CMYK", b"Lab ", b"acsp"
    )
    return header + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "profile", "seen"),
    [
        ("RGB", RED, "JPEG", swapped_profile(), (0, 255, 0)),
        ("RGB", RED, "PNG", swapped_profile(), (0, 255, 0)),
        ("P", RED, "PNG", swapped_profile(), (0, 255, 0)),
        ("RGBA", (255, 0, 0, 128), "PNG", swapped_profile(), (127, 255, 127)),
        ("RGB", RED, "WEBP", swapped_profile(), (0, 255, 0)),
        ("CMYK", (255, 0, 255, 0), "JPEG", grey_ink_profile(), (119, 119, 119)),
        ("CMYK", (255, 0, 255, 0), "TIFF", grey_ink_profile(), (119, 119, 119)),
        ("RGB", RED, "JPEG", grey_ink_profile(), RED),
        ("RGB", RED, "PNG", b"not a profile", RED),
    ],
    ids=range(9),
)
def test_colours_pass_through_an_embedded_profile_that_fits(project, mode, colour, kind, profile, seen):
    (project.folder / "g").mkdir()
    Image.new(mode, (300, 300), colour).save(project.folder / "g/a.img", kind, icc_profile=profile)
    assert print_card(project, ART, {"art": "a.img"}).at(20, 20) == pytest.approx(seen, abs=9)


@pytest.mark.parametrize(("stored", "named"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_an_accent_may_be_stored_apart_from_its_letter(project, stored, named):
    project.write(unicodedata.normalize(stored, "g/été/café.png"), picture((300, 300)))
    assert print_card(project, ART, {"art": unicodedata.normalize(named, "été/café.png")}).at(20, 20) == RED


@pytest.mark.parametrize(
    ("named", "meant"),
    [
        ("003.jpg", "003.png"),
        ("3.png", "003.png"),
        ("Fire Drake.PNG", "fire_drake.jpg"),
        ("fire_drkae.jpg", "fire_drake.jpg"),
        ("093.jpg", None),
        ("card-83.jpg", None),
    ],
)
def test_the_hint_names_the_same_picture_and_never_another_number(named, meant):
    files = ["003.png", "083.jpg", "card-3.jpg", "fire_drake.jpg", *(f"{n}.png" for n in range(100, 130))]
    hint = NameHints(files, (".png", ".jpg")).hint(named)
    assert hint == (meant and f'did you mean "{meant}"?')


def test_a_picture_that_is_missing_in_two_languages_is_one_error(project):
    project.write("g/003.png", picture((300, 300)))
    project.write("g/083.jpg", picture((300, 300)))
    outcome = check(project, ART, [{"id": "a", "art": "003.jpg"}], top={"languages": ["en", "zh"]})
    assert [found["hint"] for found in outcome.found("missing-image")] == ['did you mean "003.png"?']


def test_each_missing_picture_is_compared_with_only_a_few_files(project, monkeypatch):
    compared, matches = [], difflib.get_close_matches

    def counting(word, choices, **options):
        compared.extend(choices)
        return matches(word, choices, **options)

    monkeypatch.setattr("difflib.get_close_matches", counting)
    names = ["".join(random.Random(n).choices("abcdefghij", k=9)) for n in range(300)]
    for name in names:
        project.write(f"g/new-{name}.png", b"")
    outcome = check(project, ART, [{"id": name, "art": f"{name}.png"} for name in names])
    assert outcome.found("missing-image")[0]["hint"] == f'did you mean "new-{names[0]}.png"?'
    assert 0 < len(compared) <= 20 * len(names)


def test_reading_ahead_reports_only_the_damage_that_a_card_would_print(project, monkeypatch):
    monkeypatch.setattr(bitmap_reader, "cores", lambda: 4)
    for n in range(30):
        project.write(f"g/{n}.png", picture((300, 300 + n))[: 200 if n in (12, 13) else None])
    outcome = check(project, ART, [{"id": f"c{n}", "art": f"{n}.png"} for n in range(30) if n != 13])
    assert [(found["code"], found["card"]) for found in outcome.json["diagnostics"]] == [("bad-image", "c12")]


def test_a_file_that_was_read_ahead_is_read_again_once_it_has_changed(project, monkeypatch):
    monkeypatch.setattr(bitmap_reader, "cores", lambda: 2)
    paths = [project.write(f"{n}.png", picture((9, 9))) for n in range(6)]
    reader = bitmap_reader.BitmapReader((".png",))
    assert [reader.read(path).width for path in paths[:4]] == [9] * 4
    reader._ahead[paths[5]].result()
    paths[5].write_bytes(picture((70, 70)))
    assert reader.read(paths[5]).width == 70


def test_a_missing_image_names_the_card_and_the_likely_file(project):
    project.write("g/art/dragon.png", picture((400, 400)))
    [error] = check(project, ART, [{"id": "wyrm", "art": "art/dargon.png"}]).found("missing-image")
    assert (error["card"], error["line"], error["hint"]) == ("wyrm", 2, 'did you mean "art/dragon.png"?')


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.png", b""),
        ("a.png", halves((400, 400))[:200]),
        ("a.jpg", halves((400, 400), kind="JPEG")[:-300]),
        ("a.png", b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n"),
        ("a.png", with_rows(bytes(1201 * 399))),
        ("a.png", with_rows(b"\x07" * 1201 * 400)),
        ("a.png", flipped_bit(with_rows(bytes(1201 * 400)))),
        ("a.gif", halves((400, 400), kind="GIF")[:-300]),
        ("a.tif", halves((400, 400), kind="TIFF")[:-300]),
        ("a.avif", halves((400, 400), kind="AVIF")[:-30]),
        ("a.svg", b"<svg><path d="),
        ("a.svg", b"<html/>"),
        ("a.svg", b'<svg viewBox="0 0 9 9"/>'),
        ("a.svg", b'<svg><circle r="9"/></svg>'),
    ],
    ids=range(14),
)
def test_a_damaged_image_is_named(project, name, content):
    project.write(f"g/{name}", content)
    [error] = check(project, ART, [{"id": "a", "art": name}]).found("bad-image")
    assert f"g/{name}" in error["message"]

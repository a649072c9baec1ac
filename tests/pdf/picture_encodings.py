"""One picture, of four squares, in many encodings. PNG and TIFF are written here, without Pillow.

The files in `jpegs/` are that picture as libjpeg-turbo's `cjpeg -quality 95` writes it, with `-arithmetic`,
`-progressive`, `-grayscale`, `-sample`, `-restart` or `-rgb`.
"""

import io
import struct
import zlib
from pathlib import Path

from PIL import Image

SIDE = 64
COLOURS = [(200, 30, 30), (30, 160, 60), (40, 60, 200), (230, 230, 230)]
LEVELS = [0, 85, 170, 255]
GREYS = [(level,) * 3 for level in LEVELS]
LUMAS = [(level,) * 3 for level in (81, 110, 70, 230)]
WHITE = (255, 255, 255)


def rows(squares):
    """Each row's samples, given those of one pixel of each square."""
    half = SIDE // 2
    return [[*squares[y // half * 2] * half, *squares[y // half * 2 + 1] * half] for y in range(SIDE)]


def packed(samples, bits):
    return int("".join(f"{sample:0{bits}b}" for sample in samples), 2).to_bytes(len(samples) * bits // 8)


def scaled(squares, white, channels=3):
    return [tuple(round(level * white / 255) for level in square[:channels]) for square in squares]


def png(squares, bits, colour_type, **chunks):
    header = struct.pack(">IIBBBBB", SIDE, SIDE, bits, colour_type, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + packed(row, bits) for row in rows(squares)))
    parts = [name.encode() + body for name, body in {"IHDR": header, **chunks, "IDAT": pixels}.items()]
    framed = ((len(part) - 4).to_bytes(4) + part + zlib.crc32(part).to_bytes(4) for part in [*parts, b"IEND"])
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def tiff(squares, code, photometric, order="<", extra=None):
    """`code` is a sample's letter for `struct`, or its number of bits."""
    samples = [sample for row in rows(squares) for sample in row]
    if isinstance(code, int):
        bits, sample_format, pixels = code, 1, packed(samples, code)
    else:
        bits, pixels = 8 * struct.calcsize(code), struct.pack(f"{order}{len(samples)}{code}", *samples)
        sample_format = 3 if code == "f" else 2 if code.islower() else 1
    tags = {256: SIDE, 257: SIDE, 258: bits, 259: 1, 262: photometric, 273: 8, 277: len(squares[0])}
    tags |= {278: SIDE, 279: len(pixels), 339: sample_format, **({338: extra} if extra else {})}
    entries = [struct.pack(f"{order}HHIHxx", tag, 3, 1, value) for tag, value in sorted(tags.items())]
    start = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(pixels))
    return start + pixels + struct.pack(f"{order}H", len(tags)) + b"".join(entries) + bytes(4)


def segment(marker, content):
    return bytes([0xFF, marker]) + (len(content) + 2).to_bytes(2) + content


def lossless_jpeg():
    """Each sample is its difference from the one before, whose size in bits has a code of four bits."""
    code, grid = "", rows([(level,) for level in LEVELS])
    for y, row in enumerate(grid):
        for x, level in enumerate(row):
            step = level - (row[x - 1] if x else grid[y - 1][0] if y else 128)
            size = abs(step).bit_length()
            code += f"{size:04b}" + (f"{step if step > 0 else step + 2**size - 1:0{size}b}" if size else "")
    code += "1" * (-len(code) % 8)
    return b"".join(
        [
            b"\xff\xd8",
            segment(0xC3, struct.pack(">BHHB", 8, SIDE, SIDE, 1) + b"\x01\x11\x00"),
            segment(0xC4, bytes([0, 0, 0, 0, 9, *[0] * 12, *range(9)])),
            segment(0xDA, b"\x01\x01\x00\x01\x00\x00"),
            int(code, 2).to_bytes(len(code) // 8).replace(b"\xff", b"\xff\x00"),
            b"\xff\xd9",
        ]
    )


def without(jpeg, marker):
    while (start := jpeg.find(bytes([0xFF, marker]))) >= 0:
        jpeg = jpeg[:start] + jpeg[start + 2 + int.from_bytes(jpeg[start + 2 : start + 4]) :]
    return jpeg


def saved(kind, mode="RGB", **options):
    image = Image.frombytes("RGB", (SIDE, SIDE), bytes(sample for row in rows(COLOURS) for sample in row))
    file = io.BytesIO()
    (image.quantize(4) if mode == "P" else image.convert(mode)).save(file, kind, **options)
    return file.getvalue()


def jpegs():
    files = {path.name: path.read_bytes() for path in sorted((Path(__file__).parent / "jpegs").glob("*.jpg"))}
    files |= {f"{kind.replace(':', '')}.jpg": saved("JPEG", subsampling=kind) for kind in ("4:4:4", "4:2:2")}
    files |= {
        "420.jpg": saved("JPEG"),
        "progressive.jpg": saved("JPEG", progressive=True),
        "grey.jpg": saved("JPEG", "L"),
        "cmyk.jpg": saved("JPEG", "CMYK"),
        "rgb-unmarked.jpg": without(files["rgb.jpg"], 0xEE),
        "no-jfif.jpg": without(saved("JPEG"), 0xE0),
        "no-tables.jpg": without(saved("JPEG"), 0xC4),
        "two-frames.jpg": saved("MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))]),
        "padded.jpg": saved("JPEG").replace(b"\xff\xc0", b"\xff\xff\xff\xc0"),
    }
    # The comments make the scan straddle the first 64 kB that Pillow reads.
    filler = segment(0xFE, bytes(2**16 - 200))
    files["arithmetic-long.jpg"] = files["arithmetic.jpg"][:2] + filler + files["arithmetic.jpg"][2:]
    found = {name: (data, LUMAS if "grey" in name else COLOURS) for name, data in files.items()}
    return found | {"lossless.jpg": (lossless_jpeg(), GREYS)}


def pngs():
    found = {"grey1.png": (png([(0,), (1,), (1,), (0,)], 1, 0), [GREYS[0], WHITE, WHITE, GREYS[0]])}
    for bits in (2, 4, 8, 16):
        greys = scaled(GREYS, 2**bits - 1, 1)
        found[f"grey{bits}.png"] = png(greys, bits, 0), GREYS
        keyed = png(greys, bits, 0, tRNS=packed(greys[1], 16))
        found[f"grey{bits}-keyed.png"] = keyed, [GREYS[0], WHITE, *GREYS[2:]]
    palette, indexes = bytes(level for colour in COLOURS for level in colour), [(0,), (1,), (2,), (3,)]
    for bits in (2, 4, 8):
        found[f"palette{bits}.png"] = png(indexes, bits, 3, PLTE=palette), COLOURS
        keyed = png(indexes, bits, 3, PLTE=palette, tRNS=b"\0")
        found[f"palette{bits}-keyed.png"] = keyed, [WHITE, *COLOURS[1:]]
    for bits in (8, 16):
        white = 2**bits - 1
        colours = scaled(COLOURS, 255 << (bits - 8))
        found[f"rgb{bits}.png"] = png(colours, bits, 2), COLOURS
        keyed = png(colours, bits, 2, tRNS=packed(colours[0], 16))
        found[f"rgb{bits}-keyed.png"] = keyed, [WHITE, *COLOURS[1:]]
        for name, colour_type, squares, channels in (("rgba", 6, COLOURS, 3), ("grey-alpha", 4, GREYS, 1)):
            first, *rest = scaled(squares, white, channels)
            data = png([(*first, 0), *[(*square, white) for square in rest]], bits, colour_type)
            found[f"{name}{bits}.png"] = data, [WHITE, *squares[1:]]
    return found


def tiffs():
    found = {}
    ranges = [(4, 15), ("B", 255), (12, 4095), ("H", 65535), ("h", 32767), ("i", 2**31 - 1), ("I", 2**32 - 1)]
    for code, white in [*ranges, *[(code, white) for code in "iIf" for white in (255, 65535)]]:
        found[f"grey-{len(found)}-{code}-{white}.tif"] = tiff(scaled(GREYS, white, 1), code, 1), GREYS
    for code, white in (("B", 255), ("H", 65535)):
        inks = [(*(white - level for level in square), 0) for square in scaled(COLOURS, white)]
        found[f"white-is-zero-{white}.tif"] = tiff(scaled(GREYS, white, 1), code, 0), GREYS[::-1]
        found[f"rgb-{white}.tif"] = tiff(scaled(COLOURS, white), code, 2), COLOURS
        found[f"cmyk-{white}.tif"] = tiff(inks, code, 5), COLOURS
    found["big-endian.tif"] = tiff(scaled(GREYS, 65000, 1), "H", 1, ">"), GREYS
    found["float.tif"] = tiff([(level / 255,) for level in LEVELS], "f", 1), GREYS
    found["float-highlights.tif"] = tiff([(-0.1,), (1 / 3,), (2 / 3,), (1.8,)], "f", 1), GREYS
    halved = [(*(level // 2 for level in colour), 128) for colour in COLOURS]
    on_paper = [tuple(level // 2 + 127 for level in colour) for colour in COLOURS]
    found["premultiplied.tif"] = tiff(halved, "B", 2, extra=1), on_paper
    found["alpha.tif"] = tiff([(*colour, 128) for colour in COLOURS], "B", 2, extra=2), on_paper
    for mode in ("P", "LAB", "YCbCr"):
        found[f"{mode}.tif"] = saved("TIFF", mode, compression="tiff_lzw"), COLOURS
    for compression in ("jpeg", "packbits", "tiff_adobe_deflate"):
        found[f"{compression}.tif"] = saved("TIFF", compression=compression), COLOURS
    return found


def others():
    files = {
        "lossy.webp": saved("WEBP"),
        "lossless.webp": saved("WEBP", lossless=True),
        "a.avif": saved("AVIF"),
        "a.gif": saved("GIF", "P"),
        "palette.bmp": saved("BMP", "P"),
        "rgb.bmp": saved("BMP"),
        "a.jfif": saved("JPEG"),
        "a.apng": saved("PNG", save_all=True, append_images=[Image.new("RGB", (SIDE, SIDE))]),
        "really-png.jpg": saved("PNG"),
    }
    return {name: (data, COLOURS) for name, data in files.items()}

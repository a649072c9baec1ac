"""Telling the JPEG files that every PDF reader draws alike from those that must be decoded first."""

from collections.abc import Iterator

_HUFFMAN_FRAMES = (0xC0, 0xC1, 0xC2)  # baseline, extended and progressive
_ARITHMETIC_FRAMES = (0xC9, 0xCA)
_HUFFMAN_TABLES = 0xC4
_START_OF_SCAN = 0xDA
_ADOBE = 0xEE
_OTHER_HEADERS = (0xDB, 0xDD, 0xFE, *range(0xE0, 0xF0))  # quantisation, restarts, comments and metadata
_SAMPLINGS = (b"\x11", b"\x22", b"\x11\x11\x11", b"\x21\x11\x11", b"\x12\x11\x11", b"\x22\x11\x11")
_CHANNEL_IDS = (b"\x01\x02\x03", b"\x00\x01\x02")  # of Y, Cb and Cr


def is_plain(data: bytes) -> bool:
    """Tell whether a file is an 8-bit grey or YCbCr JPEG, with Huffman tables and a usual subsampling."""
    headers = list(_headers(data))
    markers = {marker for marker, _ in headers}
    required = {_HUFFMAN_TABLES, _START_OF_SCAN}
    if not required <= markers <= {*required, *_HUFFMAN_FRAMES, *_OTHER_HEADERS}:
        return False
    frames = [content for marker, content in headers if marker in _HUFFMAN_FRAMES]
    if len(frames) != 1 or frames[0][:1] != b"\x08" or frames[0][7::3] not in _SAMPLINGS:
        return False
    channel_ids = frames[0][6::3]
    if len(channel_ids) == 1:
        return True
    adobe = [content for marker, content in headers if marker == _ADOBE and content.startswith(b"Adobe")]
    return channel_ids in _CHANNEL_IDS and all(content[11:12] == b"\x01" for content in adobe)


def can_shrink(data: bytes) -> bool:
    """Tell whether a file can be decoded at a smaller size, which a lossless JPEG cannot."""
    return any(marker in _HUFFMAN_FRAMES + _ARITHMETIC_FRAMES for marker, _ in _headers(data))


def _headers(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield each segment's marker and content, up to the first scan or the first stray byte."""
    position = 2
    while position + 4 <= len(data) and data[position] == 0xFF:
        marker = data[position + 1]
        end = position + 2 + int.from_bytes(data[position + 2 : position + 4])
        yield marker, data[position + 4 : end]
        if marker == _START_OF_SCAN:
            return
        position = end

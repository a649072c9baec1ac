"""The words on a finished face, for searching."""

import re
from unicodedata import east_asian_width

from pnpgen.graphics.frames import Text
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Face
from pnpgen.text.breaks import is_hangul


def printed_words(face: Face) -> str:
    """Return the words on a face, with a line for each text."""
    texts = (leaf for leaf, *_ in marks_of(face.frame) if isinstance(leaf, Text))
    return "\n".join(filter(None, map(_in_one_line, texts)))


def _in_one_line(text: Text) -> str:
    """Join a text's runs into one line.

    The space at which a line was broken is not among its runs, and is put back. Chinese needs none.
    """
    words = ""
    baseline = None
    for run in filter(lambda run: run.text, text.runs):
        first = run.text[0]
        spaced = words and run.y != baseline and (east_asian_width(first) not in "WF" or is_hangul(first))
        words += f" {run.text}" if spaced else run.text
        baseline = run.y
    return re.sub("  +", " ", words.strip())  # the rest of a hyphenated word stands for spaces

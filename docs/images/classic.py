"""Remakes classic.png from the first example in built-in-layouts.md: python docs/images/classic.py"""

import re
import tempfile
from pathlib import Path

from games import HERE, in_a_row, picture

from pnpgen import pipeline
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.pieces import Page
from pnpgen.model.lone_options import LoneOptions

DPI = 120


def classic():
    page = (HERE.parent / "reference/built-in-layouts.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "deck.csv")
        file.write_text(re.search(r"file=deck.csv\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
        pieces = pipeline.examine(pipeline.Request(file, lone=LoneOptions(layout="classic")), Report()).pieces
        faces = [*(piece.front for piece in pieces), pieces[0].back]
        images = [picture(Page(face.size, face.frame), DPI) for face in faces]
    in_a_row(images).save(HERE / "classic.png", optimize=True)


if __name__ == "__main__":
    classic()

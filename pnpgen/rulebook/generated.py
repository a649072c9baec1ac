"""The parts of a rulebook that are made from the game: the component list and the glossary."""

import re
import unicodedata

from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import as_text, in_language
from pnpgen.graphics.figures import Figure
from pnpgen.graphics.frames import Item, placed
from pnpgen.graphics.units import MM
from pnpgen.model.game import Component
from pnpgen.rulebook.pictures import Pictures
from pnpgen.rulebook.rows import PageRow, draw_rows, kept, spaced
from pnpgen.rulebook.writer import Paragraph, Writer

_THUMBNAIL = 15 * MM
_TOKEN = 45 * MM  # a piece that is smaller than this both ways
_TOKEN_THUMBNAIL = 8.5 * MM  # narrower than that of any usual card
_NO_ALPHABET = ("zh", "ja")
_COLUMN = 52 * MM  # at least
_GAP = 2.5 * MM
_SENTENCE_IN_BRACKETS = r"[(（](?:[^()（）]|\([^()]*\))*[.!?。！？](?:\*|</\w+>)*[)）]"
_MARKS = r"(?>(?:[\s*.。]|</\w+>|\]\{[^{}]+\})*)"
_MOST_PAIRS = 6
_PAIRS = [(r"\(", r"\)"), ("（", "）"), (r"\*", r"\*"), (r"<\w+>", r"</\w+>"), (r"\[", r"\]\{[^{}]+\}")]


def component_rows(line: int, width: float, writer: Writer, pictures: Pictures) -> list[PageRow]:
    """Set the list of components, with the picture, count and title of each. Extras are left out."""
    parts = [part for part in writer.game.components.values() if part.count and not part.extra]
    columns = max(1, int(width // _COLUMN))
    title_width = width / columns - _THUMBNAIL - 2 * _GAP

    def cell(part: Component) -> tuple[Figure, Figure]:
        piece = pictures.piece(next(card for card in part.cards if card.count))
        is_token = writer.is_styled and max(piece.front.size) < _TOKEN
        figure = pictures.of_face(piece.front).within(
            _TOKEN_THUMBNAIL if is_token else _THUMBNAIL, _THUMBNAIL
        )
        text = f"<b>{part.count}</b> × {as_text(in_language(part.title, writer.lang))}"
        paragraph = writer.phrase(text, line, writer.style(0.95))
        return figure, draw_rows(writer.rows(paragraph, title_width), title_width)

    rows = []
    for start in range(0, len(parts), columns):
        cells = [*map(cell, parts[start : start + columns])]
        height = max(max(figure.height, title.height) for figure, title in cells)
        items: list[Item] = []
        for column, (figure, title) in enumerate(cells):
            x = column * width / columns
            centred = figure.at((_THUMBNAIL - figure.width) / 2, 0.0)
            items.append(placed(centred, x, (height - figure.height) / 2))
            items.append(title.at(x + _THUMBNAIL + _GAP, (height - title.height) / 2))
        rows.append(PageRow(tuple(items), height, line, _GAP))
    return rows


def glossary_rows(line: int, width: float, writer: Writer) -> list[PageRow]:
    """Set each term that has a meaning, in the order of the game file or, with a style, of the alphabet."""
    game = writer.game
    entries = []
    for name, spec in game.spec.terms.items():
        if spec.meaning:
            term = as_text(in_language(game.terms.get(name, name), writer.lang))
            meaning = as_text(in_language(spec.meaning, writer.lang))
            headword = _headword(term, meaning)
            entries.append(writer.phrase(f"<b>{headword}</b>\u2002{meaning}", line, writer.body))
            if headword != term and not writer.is_styled:  # print records know it with the term's whole text
                writer.said.pop()
                writer.phrase(f"<b>{term}</b>\u2002{meaning}", line, writer.body)
    if writer.is_styled and writer.lang[:2] not in _NO_ALPHABET:
        entries.sort(key=_letters)
    rows: list[PageRow] = []
    for entry in entries:
        lines = writer.rows(entry, width)
        if writer.is_styled and not rows and entries[1:]:  # one entry is too little to follow a heading
            lines = kept(lines)
        rows += spaced(lines, 0.35 * writer.body.size)
    if not rows:
        hint = "in game.yaml, write it like terms: {burn: {text: Burn, meaning: Lose one life each turn.}}"
        writer.add("warning", Problem("glossary", "the glossary is empty: no term has a meaning", hint), line)
    return rows


def _letters(entry: Paragraph) -> list[str]:
    """Return the words of an entry's headword, without their case, accents, icons or punctuation."""
    headword = unicodedata.normalize("NFKD", entry.text.shaped.text.partition("\u2002")[0].casefold())
    return re.sub(r"[^\w\s]", "", headword).split()


def _headword(term: str, meaning: str) -> str:
    """Return a term's text without the reminder that ends it: its meaning, or any sentence in brackets."""
    said = re.escape(meaning.strip().rstrip(".。"))
    repeated = rf"(?<!\w)(?<!\w )(?i:{said})[.。]?(?={_MARKS}[)）]?{_MARKS}$)"
    reminder = re.search(rf"{_SENTENCE_IN_BRACKETS}(?={_MARKS}$)|{repeated}", term)
    if reminder is None:
        return term
    before, after = _without_pairs(term[: reminder.start()], term[reminder.end() :])
    before = re.sub(r"<br */?>$", "", before.rstrip())
    return before + after.strip().strip(".。") if re.search(r"\w", before) else term


def _without_pairs(before: str, after: str) -> tuple[str, str]:
    """Remove the brackets and markup that open at the end of one text and close at the start of the other."""
    for _ in range(_MOST_PAIRS):
        for opening, closing in _PAIRS:
            opened = re.search(f"{opening}$", before)
            closed = re.match(closing, after)
            if opened and closed:
                before, after = before[: opened.start()], after[closed.end() :]
    return before, after

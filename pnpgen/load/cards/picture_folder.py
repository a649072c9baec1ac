"""A folder of finished pictures as a list of cards, with the copies and backs that their names give."""

import os
import posixpath
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from pnpgen.core.diagnostics import Problem, Report, Span, display_path
from pnpgen.core.spelling import folded, typo_of
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES, UNREADABLE_SUFFIXES
from pnpgen.load.cards.card_file import SUFFIXES
from pnpgen.load.entries import Entries, Entry
from pnpgen.load.layouts import BACK_LAYOUT
from pnpgen.load.notes_path import NOTES_FILE
from pnpgen.load.record import RECORD_FILE
from pnpgen.resources import natural_order

_COPIES = re.compile(r"(?:[ _-]+x|[ _-]*×|(?<=[^\0-\u2e7f])x) ?([0-9]{1,9})$", re.IGNORECASE)
_BACK = re.compile(r"(?:[ _-]+back|[ _-]*(?:背面|卡背|牌背))$", re.IGNORECASE)
_FRONT = re.compile(r"(?:[ _-]+front|[ _-]*正面)$", re.IGNORECASE)
_COMMON_BACKS = ("back", "cardback", "背面", "卡背", "牌背")
_LIKE_COPIES = re.compile(
    r"[0-9]+ ?[x×][ _-].+|.+[ _-][0-9]+[x×]|.+\[[x×]?[0-9]+\]|.+\([x×][0-9]+\)", re.IGNORECASE
)
_SCALE = re.compile(r" ?@[0-9]+(?:\.[0-9]+)?x$", re.IGNORECASE)  # as drawing programs name their exports
_NUMBER = re.compile(r"^[0-9]+(?:[ _.-]+|(?=[^\0-\u2e7f]))")
_QUALIFIERS = r"(?:[\W\d]|cards?|deck|common|default|side|copy|final|new|old|v|副本)*"
_LIKE_A_BACK = re.compile(rf"{_QUALIFIERS}(?:backs?|背面|卡背|牌背){_QUALIFIERS}")
_NOT_THE_DESIGNERS = re.compile(
    rf"[.~].*|thumbs\.db|desktop\.ini|__macosx|out|.*{re.escape(RECORD_FILE)}|.*{re.escape(NOTES_FILE)}"
)
_MAX_NAMED = 5


@dataclass
class _Picture:
    path: Path
    name: str
    copies: str
    back: "_Picture | None" = None

    @property
    def plain_name(self) -> str:
        """Its name without the scale at which it was exported."""
        return _SCALE.sub("", self.name)

    @property
    def at(self) -> Span:
        return Span(display_path(self.path))


def holds_card_file(folder: Path) -> bool:
    """Tell whether a folder has a card file in it.

    A `.txt` file beside pictures is far more often a note or a licence than a table.
    """
    return any(path.suffix.lower() in set(SUFFIXES) - {".txt"} for path in _contents(folder))


def read_picture_folder(folder: Path, prefix: str, report: Report) -> Entries:
    """Make an entry of each picture in a folder.

    `prefix` is the folder as layouts name it. Raises `Problem`.
    """
    paths = _contents(folder)
    pictures = [_picture(path) for path in paths if _is_picture(path)]
    _mention_others(folder, [path for path in paths if not _is_picture(path)], pictures, report)
    fronts = _with_backs(sorted(pictures, key=_order), report)
    if not fronts:
        message = f"{display_path(folder)} has no picture of a card's front"
        raise Problem("no-cards", message, "add one, such as Ogre.png", Span(display_path(folder)))
    _warn_of_unclear_names(fronts, report)
    entries = Entries([], {})
    for front in fronts:
        values = {
            "name": front.name,
            "count": front.copies,
            "picture": posixpath.join(prefix, front.path.name),
        }
        spans = dict.fromkeys(values, front.at)
        if front.back:
            values |= {"back": posixpath.join(prefix, front.back.path.name), "back_layout": BACK_LAYOUT}
            spans |= {"back": front.back.at, "back_layout": front.back.at}
        entries.rows.append(Entry(values, front.at, spans))
        entries.keys = entries.keys | spans | entries.keys
    return entries


def _contents(folder: Path) -> list[Path]:
    try:
        return [
            path for path in sorted(folder.iterdir()) if not _NOT_THE_DESIGNERS.fullmatch(path.name.lower())
        ]
    except OSError as error:
        raise Problem("unreadable", f"{display_path(folder)} cannot be read: {error.strerror}") from error


def _is_picture(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES and not path.is_dir()


def _picture(path: Path) -> _Picture:
    stem = unicodedata.normalize("NFC", path.stem).strip()
    name, copies = _without_copies(_SCALE.sub("", stem))
    return _Picture(path, name if copies else stem, copies)


def _without_copies(name: str) -> tuple[str, str]:
    match = _COPIES.search(name)
    return (name[: match.start()], match[1]) if match and match.start() else (name, "")


def _order(picture: _Picture) -> tuple[list[str | int], str]:
    return natural_order(_FRONT.sub("", picture.plain_name)), picture.path.name


def _with_backs(pictures: list[_Picture], report: Report) -> list[_Picture]:
    """Return the fronts, each with its own back or else the common one."""
    common = [one for one in pictures if folded(one.plain_name) in _COMMON_BACKS]
    pictures = [one for one in pictures if folded(one.plain_name) not in _COMMON_BACKS]
    numbered = [one for one in pictures if _is_numbered_back(one)]
    by_name = _by_name(pictures)
    unnumbered = _by_unnumbered_name(pictures)
    fronts = []
    for one in pictures:
        match = _BACK.search(one.plain_name)
        name, copies = _without_copies(one.plain_name[: match.start()]) if match else ("", "")
        is_surely_back = bool(match and match[0].strip(" _").lower() != "back")  # "Fight back" may be a card
        owners = by_name.get(name.casefold()) if match else None
        if is_surely_back and not owners:
            owners = unnumbered.get(_NUMBER.sub("", name).casefold())
        if owners:
            for owner in owners:
                _give_back(owner, one, one.copies or copies, report)
        elif numbered == [one] and not common:
            common.append(one)
            message = "this is taken for the back of every card that has none of its own"
            report.note("picture-name", message, one.at, hint="if it is a card, rename it")
        else:
            fronts.append(one)
            meant = typo_of(name.casefold(), by_name)
            if meant or is_surely_back:
                _warn_of_lone_back(one, name, by_name[meant][0] if meant else None, report)
    for other in common[1:]:
        _warn_of_second_back(common[0], other, report)
    for one in fronts:
        one.back = one.back or next(iter(common), None)
    return fronts


def _is_numbered_back(picture: _Picture) -> bool:
    return folded(_NUMBER.sub("", picture.plain_name)) in _COMMON_BACKS


def _by_name(pictures: list[_Picture]) -> dict[str, list[_Picture]]:
    """Index the pictures by their names and, where no name is just that, by their leading numbers."""
    names: dict[str, list[_Picture]] = {}
    numbers: dict[str, list[_Picture]] = {}
    for one in pictures:
        for name in {one.plain_name.casefold(), _card_name(one)}:
            names.setdefault(name, []).append(one)
        if (number := _NUMBER.match(one.name)) and not (
            _BACK.search(one.plain_name) or _is_numbered_back(one)
        ):
            numbers.setdefault(number[0].rstrip(" _.-"), []).append(one)
    return numbers | names


def _card_name(picture: _Picture) -> str:
    return _without_copies(_FRONT.sub("", picture.plain_name))[0].casefold()


def _by_unnumbered_name(pictures: list[_Picture]) -> dict[str, list[_Picture]]:
    """Index the pictures whose names differ without their numbers, so that `02-Fern-back` finds `01-Fern`."""
    names: dict[str, list[_Picture]] = {}
    for one in pictures:
        names.setdefault(_NUMBER.sub("", _card_name(one)), []).append(one)
    return {name: found for name, found in names.items() if name and len(found) == 1}


def _warn_of_lone_back(back: _Picture, name: str, meant: _Picture | None, report: Report) -> None:
    message = f'there is no picture "{name}" for this to be the back of, so it is a card of its own'
    hint = f'did you mean "{meant.name}-back"?' if meant else "add its front, or rename it"
    report.warning("picture-name", message, back.at, hint=hint)


def _give_back(front: _Picture, back: _Picture, copies: str, report: Report) -> None:
    if front.back:
        _warn_of_second_back(front.back, back, report)
        return
    front.back = back
    name, more = _without_copies(_FRONT.sub("", front.plain_name))
    front.name = front.name if name == front.plain_name else name
    front.copies = front.copies or more
    if copies and int(copies) != int(front.copies or 1):
        message = f"the copies in a back's name do not count, and {front.path.name} gives {front.copies or 1}"
        report.warning("picture-name", message, back.at, hint=f'name the front "{front.name} x{copies}"')


def _warn_of_second_back(used: _Picture, other: _Picture, report: Report) -> None:
    message = f"{used.path.name} is the same back, so this file is left out"
    report.warning("picture-name", message, other.at, hint="remove one of them")


def _warn_of_unclear_names(fronts: list[_Picture], report: Report) -> None:
    seen: dict[str, _Picture] = {}
    for one in fronts:
        if (first := seen.setdefault(one.plain_name.casefold(), one)) is not one:
            message = f'{first.path.name} is also a picture of "{one.plain_name}", and both are printed'
            hint = "remove one of them or, if they are two cards, rename one"
        elif not one.copies and _LIKE_COPIES.fullmatch(one.plain_name):
            message = "the number in this name is not taken as the copies, so there is one"
            hint = 'copies go at the end, as in "Ogre x3.png"'
        elif _LIKE_A_BACK.fullmatch(folded(one.plain_name)):
            message = "this is printed as a card, not as a back"
            hint = 'the back of every card is "back.png", and that of Ogre.png alone is "Ogre-back.png"'
        else:
            continue
        report.warning("picture-name", message, one.at, hint=hint)
    if 0 < len(bare := [one for one in fronts if not one.back]) < len(fronts):
        message = f"some cards have backs, and these have none: {_listed([one.name for one in bare])}"
        report.note("picture-name", message, bare[0].at, hint="back.png would be the back of them all")


def _mention_others(folder: Path, others: list[Path], pictures: list[_Picture], report: Report) -> None:
    """Report the files that are not cards.

    What may have been meant as cards gets a warning, and the rest a note.
    """
    stems = {one.path.stem for one in pictures}
    rest = []
    for path in others:
        at = Span(display_path(path))
        if path.stem not in stems and _may_be_picture(path):
            message = "a file with this ending is not read as a picture, so it is left out"
            report.warning("left-out", message, at, hint="save it as PNG or JPEG, or move it elsewhere")
        elif any(_is_picture(Path(name)) for _, _, names in os.walk(path) for name in names):
            hint = "move them up beside the others, or build this folder as a deck of its own"
            report.warning("left-out", "the pictures in this folder are left out", at, hint=hint)
        else:
            rest.append(path.name)
    if rest:
        message = f"these are not pictures, and are left out: {_listed(rest)}"
        report.note("left-out", message, Span(display_path(folder)))


def _may_be_picture(path: Path) -> bool:
    from pnpgen.graphics.bitmaps.reading import looks_like_picture

    if path.suffix.lower() in (*UNREADABLE_SUFFIXES, ".pdf"):
        return True
    return path.is_file() and not path.is_symlink() and looks_like_picture(path)


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MAX_NAMED:,} more" if names[_MAX_NAMED:] else ""
    return ", ".join(names[:_MAX_NAMED]) + more

"""The PDFs that the page has asked for: what each holds, and which of them a browser has fetched."""

import os
import shutil
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal
from zipfile import ZipFile

from pnpgen.changes.compare import compare
from pnpgen.changes.print_run import PrintRun
from pnpgen.model.record import Printed
from pnpgen.preview.card_views import Data
from pnpgen.preview.state import OfferedFile, PreviewState, Section

KEPT = 20
_MOST_NAMED = 8

What = Literal["all", "chosen", "changed", "rulebook"]


@dataclass(eq=False)
class Download:
    """The files of one order, in a folder of their own, whose name is its id."""

    folder: Path
    what: What
    run: PrintRun
    sheets: Sequence[Path]
    """The file of cards, if there is one, and then any files of its fronts and of its backs."""
    rulebook: Path | None
    paper: str
    cards: Sequence[Printed] = ()
    """The cards that are on its sheets."""
    cut_files: Path | None = None
    """A zip of the files for a cutting machine."""
    has_pictures: bool = False
    """Whether that zip holds a Cricut's pictures, which are printed in place of the PDF."""
    hand_cut: int = 0
    """How many of its sheets no machine cuts."""
    is_fronts_only: bool = False
    unprinted_backs: Sequence[str] = ()
    """The titles of the components whose new backs it leaves out, by the record as it was then."""
    replaces: set[str] = field(default_factory=set)
    """The ids of the earlier downloads that it covers."""
    made: float = field(default_factory=time.time)
    fetched: set[Path] = field(default_factory=set)
    unmarked: set[Path] = field(default_factory=set)
    """The files that have been fetched since it was last marked as printed."""

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def edition(self) -> str:
        return self.run.game.edition

    @property
    def addresses(self) -> dict[Path, str]:
        files = [*self.sheets, *filter(None, [self.cut_files, self.rulebook])]
        if self.has_pictures:
            files.sort(key=lambda path: path != self.cut_files)
        return {path: f"/download/{self.id}-{number}" for number, path in enumerate(files)}

    @property
    def links(self) -> list[list[str]]:
        return [[path.name, address] for path, address in self.addresses.items()]

    def covers(self, earlier: "Download") -> bool:
        """Tell whether this holds every card of an earlier download of its kind, as that card is now."""
        if self.what in ("all", "rulebook"):
            return True
        changes = compare(earlier.run.cards or (), self.run.cards or ())
        successors = {change.old: change.new for change in changes}
        looks = {card.look for card in self.cards}
        now = (successors.get(card, card) for card in earlier.cards)
        return all(card and card.look in looks for card in now)

    def unmarked_run(self) -> PrintRun | None:
        """Return the part of the run that is in the unmarked files. None if they hold nothing whole."""
        has_rulebook = self.rulebook in self.unmarked
        has_cards = has_rulebook  # a reprint with no sheets may still have cards to pull out
        if self.sheets:
            whole, *halves = self.sheets
            has_cards = whole in self.unmarked or (bool(halves) and self.unmarked.issuperset(halves))
        if self.has_pictures and not self.hand_cut:
            has_cards |= self.cut_files in self.unmarked
        if not (has_cards or has_rulebook):
            return None
        return replace(
            self.run,
            cards=self.run.cards if has_cards else None,
            rulebook=None if self.rulebook and not has_rulebook else self.run.rulebook,
        )


class Downloads:
    """Keeps the latest downloads, and tells every open page of them."""

    def __init__(self, state: PreviewState) -> None:
        self._state = state
        self._lock = threading.Lock()  # files are fetched on the server's threads
        self._kept: list[Download] = []
        self._markings = 0
        self._publish()

    def add(self, download: Download) -> None:
        earlier = self.of_kind(download.what, download.run.lang, download.edition)
        download.replaces = {one.id for one in earlier if one.unmarked and download.covers(one)}
        with self._lock:
            self._kept.append(download)
            for path, address in download.addresses.items():
                self._state.files[address] = OfferedFile(path, partial(self._fetched, download, path))
            if len(self._kept) > KEPT:
                self._drop(self._kept.pop(0))
            self._publish()

    def of_kind(self, what: What, lang: str, edition: str) -> list[Download]:
        """Return the downloads of one kind, language and edition, oldest first."""
        with self._lock:
            return [
                one for one in self._kept if (one.what, one.run.lang, one.edition) == (what, lang, edition)
            ]

    def with_id(self, name: str) -> Download | None:
        with self._lock:
            return next((one for one in self._kept if one.id == name), None)

    def rulebooks_since(self, download: Download) -> set[str | None]:
        """Return the fingerprints of the rulebook in a download and in the later ones of its language."""
        with self._lock:
            later = [
                one for one in self._kept if one.made >= download.made and one.edition == download.edition
            ]
        return {one.run.rulebook for one in later if one.run.lang == download.run.lang}

    def marked(self, download: Download | None) -> None:
        """Tell the pages that the record has been written, from this download or from none."""
        with self._lock:
            self._markings += 1
            if download:
                download.unmarked.clear()
            self._publish()

    def _fetched(self, download: Download, path: Path) -> None:
        with self._lock:
            download.fetched.add(path)
            download.unmarked.add(path)
            self._publish()

    def _drop(self, download: Download) -> None:
        for address in download.addresses.values():
            del self._state.files[address]
        shutil.rmtree(download.folder, ignore_errors=True)

    def _publish(self) -> None:
        replaced = {name for one in self._kept if one.fetched for name in one.replaces}
        listed = [_described(one) | {"replaced": one.id in replaced} for one in self._kept]
        data = {"list": listed, "markings": self._markings}
        self._state.publish(Section("downloads", None, data))


def zipped(files: Sequence[Path], path: Path) -> Path:
    """Write a zip of files, without the folders that they all share."""
    folder = os.path.commonpath([file.parent for file in files])
    with ZipFile(path, "w") as archive:
        for file in files:
            archive.write(file, file.relative_to(folder))
    return path


def _described(download: Download) -> Data:
    return {
        "id": download.id,
        "what": download.what,
        "lang": download.run.lang,
        "edition": download.edition,
        "paper": download.paper,
        "made": download.made,
        "files": [
            {"name": path.name, "address": address, "fetched": path in download.fetched}
            for path, address in download.addresses.items()
        ],
        "hasPictures": download.has_pictures,
        "handCut": download.hand_cut,
        "cards": [card.label for card in download.cards[:_MOST_NAMED]],
        "moreCards": len(download.cards[_MOST_NAMED:]),
        "unprintedBacks": download.unprinted_backs,
        "markable": download.unmarked_run() is not None,
    }

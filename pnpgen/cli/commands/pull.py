"""`pnpgen pull`: download each component's source to its card file."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from pnpgen.cli.options import GameArgument, JsonOption
from pnpgen.cli.output import finish, printable, say
from pnpgen.core.diagnostics import Report

if TYPE_CHECKING:
    from pnpgen.starter.pull import DownloadChanges

_CARDS_SHOWN = 20


def command(
    game: GameArgument,
    force: Annotated[bool, typer.Option("--force", help="Replace a card file that was edited here.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Download each component's source, such as a Google sheet, to its card file."""
    from pnpgen.starter.pull import pull

    report, fetched = Report(), Fetched(as_json)
    pulled = pull(game, report, fetched.announce, force)
    if as_json:
        finish(report, {"fetched": fetched.addresses, "components": list(map(asdict, pulled))})
    for part in pulled:
        say(_described(part))
    finish(report)


class Fetched:
    """Prints each address as it is fetched: on standard error, where JSON has standard output."""

    def __init__(self, as_json: bool) -> None:
        self.addresses: list[str] = []
        self._as_json = as_json

    def announce(self, address: str) -> None:
        self.addresses.append(address)
        print(printable(f"Fetching {address}"), file=sys.stderr if self._as_json else sys.stdout, flush=True)


def _described(part: "DownloadChanges") -> str:
    changed = [f"{card} ({', '.join(keys)})" for card, keys in part.changed.items()]
    kinds = {
        kind: cards
        for kind, cards in (("added", part.added), ("changed", changed), ("removed", part.removed))
        if cards
    }
    summary = ", ".join(f"{len(cards):,} {kind}" for kind, cards in kinds.items()) or "no card changed"
    lines = [f"{part.component} ({part.file}): {summary}"]
    for kind, cards in kinds.items():
        lines += [f"  {kind:7}  {card}" for card in cards[:_CARDS_SHOWN]]
        if len(cards) > _CARDS_SHOWN:
            lines.append(f"  and {len(cards) - _CARDS_SHOWN:,} more")
    return "\n".join(lines)

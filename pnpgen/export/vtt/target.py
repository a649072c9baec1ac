"""Planning the export: the checks, the notes on what each table does, and the pictures."""

import html
import re
from functools import partial
from typing import Any, NamedTuple

from pnpgen.core import limits
from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import Problem, listed, plural
from pnpgen.core.entities import plain_title
from pnpgen.export.folder import ExportFolder
from pnpgen.export.image_jobs import ImageJob, ImageSpec, pixels_of
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.render_pool import render_pngs
from pnpgen.export.run import ExportPlan
from pnpgen.export.tabletop import decks_for_table
from pnpgen.export.tabletop_images import piece_dpi
from pnpgen.export.vtt.archive import asset_name, write_archive
from pnpgen.export.vtt.opening import Opening, openings_of
from pnpgen.export.vtt.room import Room, arrange
from pnpgen.export.vtt.stocks import stocks_of
from pnpgen.export.vtt.widgets import faces_of, widgets_of
from pnpgen.graphics.pieces import Face, icon_credits

_VERSION = 16  # of the program's format; newer servers bring it up to date
_LANGUAGE_TAG = re.compile(r"[\w-]*", re.ASCII)


class _Table(NamedTuple):
    opening: Opening
    room: Room


def plan(job: ExportJob) -> ExportPlan:
    decks = decks_for_table(job)
    tables = []
    if decks and job.report.ok:
        try:
            _check_count(decks)
            tables = [_table(job, decks, opening) for opening in openings_of(job.game)]
        except Problem as problem:
            job.report.problem(problem, job.game.spec.at("components"))
    if tables and job.game.needed:
        message = (
            f"the table has the pieces of {job.game.edition} alone, and none of the editions that it needs"
        )
        job.report.warning("left-out", message, hint="to have every piece, export without --edition")
    for table in tables:
        _note_opening(job, table.opening)
    if tables and job.game.spec.rulebook:
        hint = "send the players its PDF too, which pnpgen build writes"
        job.report.note("left-out", "the table does not hold the rulebook", hint=hint)
    return ExportPlan(decks, partial(_write, job, decks, tables))


def _check_count(decks: list[Deck]) -> None:
    count = sum(deck.count for deck in decks)
    if count > limits.PIECES_ON_A_TABLE:
        most = max(decks, key=lambda deck: deck.count)
        message = (
            f"{count:,} pieces are more than the limit of {limits.PIECES_ON_A_TABLE:,} on a virtual table"
        )
        hint = f"choose fewer with --only or --edition; {most.component.id} has {most.count:,}"
        raise Problem("limit", message, hint, most.component.at)


def _table(job: ExportJob, decks: list[Deck], opening: Opening) -> _Table:
    room = arrange(stocks_of(decks, opening), max(opening.players))
    stocks = [place.stock for place in room.places]
    drawn = [stock.deck for stock in stocks if stock.kind == "draw"]
    for deck in drawn:
        deck.check_backs(job.report, "warning", "a plain grey one is used")
    for stock in stocks:
        if stock.kind == "supply" and len(stock.stacks) < len(stock.deck.pieces):
            different = plural(len(stock.deck.pieces), *(f"different {noun}" for noun in stock.deck.noun))
            message = f"the {different} of {stock.deck.component.id} lie in one stack, to save room"
            stock.deck.diagnose(job.report, "note", "table-full", message, None)
    dealt = {deck.component.id for deck in drawn}
    absent = [deal for deal in opening.deals if deal.component not in dealt]
    opening.leave_to_players(absent, "its deck is not on the table")
    return _Table(opening, room)


def _note_opening(job: ExportJob, opening: Opening) -> None:
    seats = plural(max(opening.players), "seat")
    if not opening.setup:
        message = f"the game has no setup, so the table has {seats} and no opening hands"
        job.report.note(
            "table-setup", message, hint="each deck has a button that deals one card to each player"
        )
        return
    hands = []
    for component, counts, _ in opening.deals:
        amounts = listed([str(count) for count in dict.fromkeys(counts.values())], "or")
        aside = {id_ for group in opening.set_aside[component] for id_ in group.ids}
        count = sum(card.count for card in job.game.components[component].cards if card.id in aside)
        hands.append(f"{amounts} from {component}" + (f" (with {count} set aside)" if count else ""))
    dealt = f"opening hands of {listed(hands)}" if hands else "no opening hands"
    steps = {
        "dealing": [f"{group} ({why})" for group, why in opening.not_dealt.items()]
    } | opening.other_steps
    left = [f"{verb} {listed([*dict.fromkeys(names)])}" for verb, names in steps.items() if names]
    job.report.note(
        "table-setup",
        f"the table for {opening.setup} has {seats}, and {dealt}",
        job.game.spec.at("setups", opening.setup),
        hint=f"left to the players: {'; '.join(left)}" if left else None,
    )


def _write(job: ExportJob, decks: list[Deck], tables: list[_Table], folder: ExportFolder) -> None:
    owners = {face: deck for deck in decks for piece in deck.sides or deck.pieces for face in faces_of(piece)}
    images = {face: _image(face, job.options.dpi) for face in owners}
    files = render_pngs(images.values(), folder, job.progress)
    paths = {face: files[image].path for face, image in images.items()}
    names = {face: asset_name(path, owners[face].component.id) for face, path in paths.items()}
    addresses = {face: f"/{name}" for face, name in names.items()}
    states = [
        {
            **widgets_of(room, opening, addresses, job.lang),
            "_meta": {"version": _VERSION, "info": _information(job, decks, opening, addresses)},
        }
        for opening, room in tables
    ]
    assets = {names[face]: path for face, path in paths.items()}
    folder.write(f"{job.game.file_name}.vtt", partial(write_archive, states, assets))


def _image(face: Face, dpi: float) -> ImageJob:
    dpi = piece_dpi(face.size, dpi)
    spec = ImageSpec(dpi, pixels_of(face.size, dpi), masked=face.cut in ("round", "hex"), for_web=True)
    return ImageJob((face,), spec)


def _information(
    job: ExportJob, decks: list[Deck], opening: Opening, addresses: dict[Face, str]
) -> dict[str, Any]:
    """Describe a table for the program's shelf of games, which reads some of these as HTML."""
    wording, cover = Wording("table", job.lang), decks[0].pieces[0]
    icons = icon_credits(piece for deck in decks for piece in deck.pieces)
    credits = [plain_title(job.game.spec.credits, job.lang), *icons]
    fewest, most = opening.players[0], opening.players[-1]
    is_range = len(opening.players) == most - fewest + 1 > 1
    return {
        "name": plain_title(job.game.title, job.lang),
        "image": addresses[cover.back or cover.front],
        "variant": opening.setup,
        "players": f"{fewest}-{most}" if is_range else ",".join(map(str, opening.players)),
        "language": job.lang if _LANGUAGE_TAG.fullmatch(job.lang) else "",
        "helpText": html.escape(wording("help")),
        "attribution": "".join(f"<p>{html.escape(credit)}</p>" for credit in credits if credit),
    }

"""Playtest notes on the page: listing them, and adding one."""

from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import BaseModel

from pnpgen import pipeline
from pnpgen.changes.word_diff import changed_words
from pnpgen.core.diagnostics import Problem, Report
from pnpgen.graphics.pieces import Piece
from pnpgen.playtests import FollowedNote, Notebook
from pnpgen.preview.context import PageContext
from pnpgen.preview.game_changes import StepLabel
from pnpgen.preview.server import Action


class NotesAsked(BaseModel):
    pass


class NewNote(BaseModel):
    key: str | None = None
    """The card, as `deck/id`. None for a note on the game."""
    text: str


def actions(page: PageContext) -> dict[str, Action]:
    return {"add-note": page.action(NewNote, partial(_add, page))}


def notes(page: PageContext, _: NotesAsked) -> dict[str, Any]:
    return {"notes": [_entry(one) for one in _notebook(page).notes]}


def _notebook(page: PageContext) -> Notebook:
    reuse = page.rebuilder.reuse()
    if reuse is None or not all(part.complete for part in reuse.game.components.values()):
        raise Problem("playtest-notes", "the notes have to wait until the cards can be read")

    def compose(lang: str) -> list[Piece]:
        request = replace(page.request, settings={"lang": lang}) if reuse.game.languages else page.request
        examined = pipeline.examine(request, Report(), reuse=reuse, depth=pipeline.Depth.CARDS)
        return examined.pieces if examined else []

    return Notebook(reuse.game, compose)


def _add(page: PageContext, asked: NewNote) -> dict[str, Any]:
    change, added = _notebook(page).with_note(asked.key, asked.text)
    title = added.card and (added.card.title or added.card.id)
    label = StepLabel("stepCardNote", title) if title else StepLabel("stepGameNote")
    return {"step": page.changes.write([change], label), "label": label}


def _entry(one: FollowedNote) -> dict[str, Any]:
    change = one.change
    return {
        "key": f"{one.now.component}/{one.now.id}" if one.now else None,
        "title": (one.card.title or one.card.id) if one.card else one.note.card,
        "text": one.note.text,
        "date": one.note.date,
        "removed": one.is_removed,
        "change": change
        and {
            "fields": [[name, changed_words(*texts)] for name, texts in change.fields.items()],
            "copies": change.copies,
            "reprinted": one.note.reprinted,
        },
    }

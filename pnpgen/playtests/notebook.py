"""Reading and adding a game's playtest notes, for the terminal and the page alike."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from pnpgen.changes.snapshot import field_texts
from pnpgen.changes.table import table_language
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, UsageError, listed
from pnpgen.edit import FileChange
from pnpgen.edit.file_changes import apply_changes
from pnpgen.graphics.description import digest
from pnpgen.graphics.pieces import Piece
from pnpgen.load import editions_of
from pnpgen.model.game import Card, Game
from pnpgen.model.record import Look, Printed, Record
from pnpgen.playtests.card_names import cards_named, key_of, likely_name, may_be_a_name
from pnpgen.playtests.following import FollowedNote, Follower, is_on_table, is_same_card, similar_ids
from pnpgen.playtests.notes_file import Note, NotesFile, version_entry
from pnpgen.reprinting import current_record

_MOST_NAMED = 8


class Notebook:
    """A game's notes. `compose` gives its pieces in a language, and `lang` is the one in which it is played.

    Making one, and each method, raises `Problem` if a file is damaged. Nothing here writes a file.
    """

    def __init__(
        self, game: Game, compose: Callable[[str], Iterable[Piece]], lang: str | None = None
    ) -> None:
        self._played = game  # editions share their notes, and each has its own record
        self._game, self._compose, self._asked_lang = game.whole_game, compose, lang
        self._followers: dict[str, list[Follower]] = {}
        self.file = NotesFile(game)

    @cached_property
    def _records(self) -> list[tuple[Game, Record]]:
        """List the print records, each after its edition, starting with the one that was asked for."""
        return [(self._played, current_record(self._played)), *_other_records(self._played)]

    @cached_property
    def _lang(self) -> str:
        usual = self._game.language(self._game.spec.print.lang)
        record = next((record for _, record in self._records if record.tables), Record())
        return self._asked_lang or table_language(self._game, record, usual)

    def _followers_in(self, lang: str) -> list[Follower]:
        """Return a follower for each print record. They all have the whole game's cards."""
        if lang not in self._followers:
            looks = {(piece.component, piece.id): piece.fingerprints for piece in self._compose(lang)}
            cards = [
                _version(self._game, card, lang, looks.get((card.component, card.id)))
                for card in self._game.cards
            ]
            self._followers[lang] = [
                Follower(record.tables.get(lang, []), cards, _keys_of_other_editions(edition))
                for edition, record in self._records
            ]
        return self._followers[lang]

    def _follow(self, note: Note) -> FollowedNote:
        followers = self._followers_in(_language(self._game, note, self._lang))
        return next((one for one in followers if one.holds(note)), followers[0]).follow(note)

    @cached_property
    def notes(self) -> list[FollowedNote]:
        """List every note with its card, in the order of the file."""
        return [self._follow(note) if note.card else FollowedNote(note) for note in self.file.notes]

    @property
    def _nameable(self) -> list[Sequence[Printed]]:
        """List the cards that a name may mean: today's, those on a table, and those that notes are on."""
        followers = self._followers_in(self._lang)
        cards, elsewhere = followers[0].cards, _keys_of_other_editions(self._played)
        own = [card for card in cards if key_of(card) not in elsewhere]
        played = {key_of(one.card): one.played for one in self.notes if one.card and one.played}
        return [own, followers[0].table, cards, *(one.table for one in followers[1:]), list(played.values())]

    def is_card(self, name: str) -> bool:
        return any(cards_named(name, cards) for cards in self._nameable)

    def may_be_card(self, text: str) -> bool:
        """Tell whether a text that names no card may be a mistyped name."""
        return may_be_a_name(text, [card for cards in self._nameable for card in cards])

    def unknown_card(self, name: str, otherwise: str = "pnpgen list shows the cards") -> UsageError:
        meant = likely_name(name, [card for cards in self._nameable for card in cards])
        hint = f'did you mean "{meant}"? If not, {otherwise}' if meant else otherwise
        return UsageError("unknown-card", f'{self._game.name} has no card "{name}"', hint)

    def _find(self, name: str) -> tuple[Printed, Printed | None]:
        """Return the named card as it was played, and as it is now unless it has been removed."""
        followers = self._followers_in(self._lang)
        cards = followers[0].cards
        named = next(filter(None, (cards_named(name, cards) for cards in self._nameable)), [])
        if not named:
            raise self.unknown_card(name)
        if len(named) > 1:
            keys = listed([key_of(card) for card in named[:_MOST_NAMED]])
            raise UsageError("usage", f'"{name}" names {len(named):,} cards', f"name one of them: {keys}")
        (card,) = named
        if card in cards:
            return self._on_paper(card), card
        for follower in followers:
            if card in follower.table:
                return card, follower.later.get(card)
        noted = next(one for one in self.notes if one.played is card)
        now = noted.now and cards_named(key_of(noted.now), cards)[0]
        return (self._on_paper(now), now) if now else (noted.card or card, None)

    def _on_paper(self, card: Printed) -> Printed:
        """Return one of today's cards as the first record that has it does, or else as it is."""
        return next(filter(None, (one.on_table(card) for one in self._followers_in(self._lang))), card)

    @property
    def edition_notes(self) -> list[FollowedNote]:
        """List the notes, but for those on other editions' cards."""
        elsewhere = _keys_of_other_editions(self._played)
        return [one for one in self.notes if not (one.card and key_of(one.card) in elsewhere)]

    def notes_on(self, name: str) -> list[FollowedNote]:
        played, now = self._find(name)
        wanted = key_of(now or played), now is None
        return [one for one in self.notes if one.card and (key_of(one.card), one.is_removed) == wanted]

    def with_note(self, name: str | None, text: str) -> tuple[FileChange, FollowedNote]:
        """Return the change that adds a note on the named card, or with no name on the game, and the note."""
        text = text.replace("\r\n", "\n").strip()
        if not text:
            raise UsageError("usage", "the note is empty", "say what was said, in quotes")
        if len(text) > limits.TEXT_CHARACTERS:
            raise Problem("limit", f"a note may have {limits.TEXT_CHARACTERS:,} characters at most")
        entry: dict[str, Any] = {"date": _today(), "text": text}
        played = now = None
        if name is not None:
            played, now = self._find(name)
            followers = self._followers_in(self._lang)
            table = next((one.table for one in followers if played in one.table), followers[0].cards)
            similar = similar_ids(played, table)
            entry = {"card": key_of(played), **entry, "lang": self._lang, "played": version_entry(played)}
            entry["similar"] = similar
        change = self.file.with_note({key: value for key, value in entry.items() if value})
        note = Note(text, entry["date"], entry.get("card", ""), entry.get("lang", ""), played, played)
        return change, FollowedNote(note, played, now)


def _other_records(game: Game) -> list[tuple[Game, Record]]:
    """List the records of the whole game and its editions, but for this one's and any that is damaged."""
    records = []
    for other in (game.whole_game, *editions_of(game.whole_game).values()):
        if other.edition != game.edition:
            with suppress(Problem):
                records.append((other, current_record(other)))
    return records


def _today() -> str:
    return datetime.datetime.now().astimezone().date().isoformat()


def _language(game: Game, note: Note, usual: str) -> str:
    """Return the language in which a note's card was played."""
    if note.played is None:
        return usual
    return note.lang if note.lang in game.languages or not game.languages else game.languages[0]


def _version(game: Game, card: Card, lang: str, look: Look | None) -> Printed:
    """Describe a card as the print record would. One that has no faces gets a look from its fields."""
    fields = field_texts(card, lang)
    title = " ".join(fields.get(game.components[card.component].title_field or "", "").split())
    front, back = look or (digest(repr(sorted(fields.items()))), "")
    label = title or card.id
    return Printed(card.component, card.id, card.id_written, card.count, title, label, fields, front, back)


def follow_printing(
    game: Game, lang: str, before: Sequence[Printed], after: Sequence[Printed], report: Report
) -> None:
    """Point each note at its card as it is on the table `after` a printing, since the old table is then gone.

    A file that cannot be read or changed is left alone, with a warning.
    """
    try:
        file = NotesFile(game)
        follower = Follower(before, after)
        elsewhere = _keys_of_other_editions(game)
        others = _other_records(game) if file.notes else []
        other_tables = [card for _, record in others for card in record.tables.get(lang, [])]
        updates = {
            index: keys
            for index, note in enumerate(file.notes)
            if note.card and _language(game, note, lang) == lang
            if is_on_table(note, before) or not (note.card in elsewhere or is_on_table(note, other_tables))
            if (keys := _keys_after_printing(game, lang, follower, follower.follow(note)))
        }
        if updates:
            apply_changes([file.with_keys(updates)])
    except Problem as problem:
        hint = "the cards are recorded all the same, but a note may lose a card that was renamed"
        report.warning("playtest-notes", problem.message, problem.at, hint=hint)


def _keys_of_other_editions(game: Game) -> set[str]:
    """Return the keys of the cards that the whole game has, and this edition of it does not."""
    return {f"{card.component}/{card.id}" for card in set(game.whole_game.cards) - set(game.cards)}


def _keys_after_printing(game: Game, lang: str, follower: Follower, followed: FollowedNote) -> dict[str, Any]:
    note, played, now = followed.note, followed.played, followed.now
    if played is None:
        return {}
    keys: dict[str, Any] = {}
    latest = note.latest or played
    if note.played is None:
        keys |= {"card": key_of(played), "lang": lang or None, "played": version_entry(played)}
    if now is None:
        has_left = any(key_of(card) == key_of(latest) for card in follower.table)
        is_listed = any(
            is_same_card(latest, _version(game.whole_game, card, lang, None))
            for card in game.whole_game.cards
            if (card.component, card.id) == (latest.component, latest.id)
        )
        return keys | ({"removed": _today()} if has_left and not (is_listed or note.removed) else {})
    if note.removed:
        keys["removed"] = None
    if (key_of(now), now.look, now.count) != (key_of(latest), latest.look, latest.count):
        keys |= {"card": key_of(now), "latest": version_entry(now)}
        keys["similar"] = similar_ids(now, follower.cards) or None
    if (now.look, now.count) != (latest.look, latest.count):
        keys["reprinted"] = _today()
    return keys

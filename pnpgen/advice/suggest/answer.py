"""What `suggest` found, as data, as JSON and in words."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from pnpgen.advice.suggest.choices import Choice
from pnpgen.core.diagnostics import Diagnostic, Span, listed, plural
from pnpgen.model.game import Card, Game
from pnpgen.simulate import SetupResult


@dataclass(frozen=True)
class Suggestion:
    choices: list[Choice]
    copies: dict[Card, int]
    """The new counts of one way to make the choices, which was run as `check` would run it."""
    minimal: bool
    """Whether it is proved that no smaller change works."""
    sampled: list[str]
    """The setups that pass in a sample of deals, and not by proof."""

    @property
    def size(self) -> int:
        return sum(abs(choice.copies) for choice in self.choices)

    def described(self, lang: str = "") -> str:
        """Put the suggestion in words, such as "in deck, remove 2 Curse and add 2 of any other card"."""
        clauses = []
        changed: set[Card] = set()
        for component, choices in groupby(self.choices, lambda choice: choice.component.id):
            parts = []
            for _, run in groupby(
                choices, lambda choice: choice.cards if choice.cards[1:] else choice.copies
            ):
                first, *alike = run
                parts.append(first.described(lang, changed, alike))
                if len(first.cards) == 1:  # after a choice of cards, "any other" could mean one of those
                    changed.update(choice.cards[0] for choice in (first, *alike))
            has_lists = any(", " in part for part in parts[:-1])
            clauses.append(f"in {component}, {', and '.join(parts) if has_lists else listed(parts)}")
        return "; ".join(clauses) or "change no copies"

    def as_json(self, lang: str = "") -> dict[str, Any]:
        return {
            "minimal": self.minimal,
            "sampled": self.sampled,
            "text": self.described(lang),
            "changes": [
                {"component": card.component, "id": card.id, "copies": count - card.count}
                for card, count in self.copies.items()
            ],
            "choices": [
                {"component": one.component.id, "ids": [card.id for card in one.cards], "copies": one.copies}
                for one in self.choices
            ],
        }


@dataclass(frozen=True)
class Conflict:
    """Rules that cannot hold along with the setups, or with one another."""

    rules: list[Span]
    proved: bool
    instead: Suggestion | None = None
    """A change that keeps the other rules, and with which the setups pass, if one was found."""


@dataclass
class Advice:
    """What `suggest` found. If it has problems and no suggestion, the report says why."""

    problems: list[Diagnostic] = field(default_factory=list)
    """What is wrong with the counts and setups as they are."""
    suggestions: list[Suggestion] = field(default_factory=list)
    """The smallest changes that were found, which are all of one size."""
    conflict: Conflict | None = None
    least: int | None = None
    """It is proved that no change of fewer copies works. None where none works, or none was sought."""
    results: list[SetupResult] = field(default_factory=list)
    """How the setups go with the cards as they are."""

    def sentences(self, lang: str = "", game: Game | None = None) -> list[str]:
        """Return the suggestions, and how sure they are. In a `game` with editions, say what they are for."""
        if not self.suggestions:
            return []
        first, *others = self.suggestions
        text = first.described(lang)
        lines = [f"{text[0].upper()}{text[1:]}.", *(f"Or, {other.described(lang)}." for other in others)]
        size = f"That changes {plural(first.size, 'copy', 'copies')}"
        if game and game.spec.editions:
            part = f"the edition {game.edition}" if game.edition else "the game as a whole"
            lines.append(f"That is worked out for {part}; the other parts are tried with one example.")
        if first.minimal:
            lines.append(f"{size}, and no smaller change works (proved).")
        else:
            floor = f", though none of fewer than {self.least} does" if (self.least or 0) > 1 else ""
            lines.append(f"{size}, and is not proved smallest: a smaller change may work{floor}.")
        if sampled := list(dict.fromkeys(name for one in self.suggestions for name in one.sampled)):
            lines.append(
                f"The changed cards pass the checks. For {listed(sampled)} that is sampled, and not proved."
            )
        else:
            lines.append("The changed cards pass the checks of counts and setups (proved).")
        return lines

    def as_json(self, lang: str = "") -> dict[str, Any]:
        conflict = self.conflict and {
            "rules": [{"file": at.file, "line": at.line} for at in self.conflict.rules],
            "proved": self.conflict.proved,
            "instead": self.conflict.instead and self.conflict.instead.as_json(lang),
        }
        return {
            "suggestions": [suggestion.as_json(lang) for suggestion in self.suggestions],
            "at_least": self.least,
            "conflict": conflict,
            "problems": [problem.as_json() for problem in self.problems],
        }

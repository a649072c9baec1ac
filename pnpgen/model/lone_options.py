"""What the command line says of a lone card file or a folder of pictures, in place of a game file."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any


@dataclass(frozen=True)
class LoneOptions:
    encoding: str | None = None
    sheet: str | Sequence[str] | None = None
    layout: str | None = None
    back: str | None = None
    size: str | None = None
    font: str | None = None
    """A font file, or the name of an installed family."""
    count_column: str | None = None
    picture_bleed: str | None = None
    backs: str | None = None
    role: Sequence[str] | None = None
    """Each is ROLE=HEADING."""
    rows: str | None = None
    text_style: Sequence[str] | None = None
    """The keys of a game's `text_style` to turn on. Each may be several, with commas between them."""
    command: Sequence[str] = ("build",)
    """The command that they came with, and its other options, for a hint that repeats it."""

    @property
    def given(self) -> dict[str, Any]:
        return {
            name: value for name, value in asdict(self).items() if value is not None and name != "command"
        }

    @property
    def lang(self) -> str:
        """The command's `--lang`, which is the language of the file's quotes and hyphens."""
        return dict(pairwise(self.command)).get("--lang", "")

    @property
    def sheets(self) -> list[str]:
        return [self.sheet] if isinstance(self.sheet, str) else list(self.sheet or ())

    @property
    def flags(self) -> list[tuple[str, str]]:
        """The same, as options of the command line with their values."""
        return [
            (option_name(name), value)
            for name, given in self.given.items()
            for value in ([given] if isinstance(given, str) else given)
        ]


NO_OPTIONS = LoneOptions()


def option_name(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def how_to_set(key: str, value: str, lone: bool) -> str:
    """Say how to give one of a component's keys a value, for a hint.

    That is an option for a lone file, and otherwise a key in `game.yaml`.
    """
    if not lone:
        return f"write {key}: {value} in game.yaml"
    return f"add {option_name(key)} " + (value if value.replace("=", "_").isidentifier() else f'"{value}"')


def how_to_turn_on(key: str, lone: bool) -> str:
    """Say, for a hint, how its reader turns on one of the keys of `text_style`."""
    return how_to_set("text_style", key if lone else f"{{{key}: true}}", lone)


def how_to_give_role(role: str, heading: str, lone: bool) -> str:
    """Say, for a hint, how its reader gives a column a role."""
    if lone:
        return how_to_set("role", f"{role}={heading}", lone)
    name = heading if heading.isidentifier() else f'"{heading}"'
    return f"give its component roles: {{{role}: {name}}} in game.yaml"

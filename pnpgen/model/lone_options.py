"""What the command line says of a lone card file or a folder of pictures, in place of a game file."""

from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class LoneOptions:
    encoding: str | None = None
    sheet: str | None = None
    layout: str | None = None
    size: str | None = None
    font: str | None = None
    """A font file, or the name of an installed family."""
    count_column: str | None = None
    picture_bleed: str | None = None

    @property
    def given(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    @property
    def flags(self) -> dict[str, str]:
        """Return the options that were given, by their names on the command line."""
        return {option_name(name): value for name, value in self.given.items()}


NO_OPTIONS = LoneOptions()


def option_name(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def how_to_set(key: str, value: str, lone: bool) -> str:
    """Say how to give one of a component's keys a value, for a hint.

    That is an option for a lone file, and otherwise a key in `game.yaml`.
    """
    if not lone:
        return f"write {key}: {value} in game.yaml"
    return f"add {option_name(key)} " + (value if value.isidentifier() else f'"{value}"')

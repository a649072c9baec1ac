"""What to simulate, and how hard to try."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pnpgen.core.diagnostics import UsageError, did_you_mean, display_path
from pnpgen.core.values import Flag, Value, read_value
from pnpgen.model.game import Game
from pnpgen.model.setup import Setup
from pnpgen.resources import find_game
from pnpgen.simulate.results.reporting import player_counts, quoted


class Effort(NamedTuple):
    """Budgets for a whole game. They count steps and not seconds, so every machine gives the same result."""

    searching: int
    sampling: int
    """The steps for sampling, to which is added whatever the searches leave."""
    runs: int
    """The most runs for one setup at one player count."""

    def searching_longer(self, times: int) -> "Effort":
        return self._replace(searching=self.searching * times)


QUICK = Effort(searching=200_000, sampling=180_000, runs=2_000)
THOROUGH = Effort(searching=2_000_000, sampling=4_800_000, runs=10_000)


@dataclass(frozen=True)
class SimulationRequest:
    """What to simulate. By default it is every setup at every player count, as in `check`."""

    setup: str | None = None
    players: Sequence[int] = ()
    settings: Mapping[str, str] = field(default_factory=dict)
    """Options' values, as typed."""
    seed: int = 0
    runs: int | None = None
    """If given, the number of runs wherever the search falls short, whatever the budget."""
    effort: Effort = QUICK
    workers: int = 1
    assurance: bool = True
    """Whether to note which setups were proved and which only sampled."""

    @property
    def options(self) -> dict[str, Value]:
        return {name: read_value(text) for name, text in self.settings.items()}

    def cases(self, game: Game) -> dict[str, list[int]]:
        """Return the player counts asked for, by setup.

        Raises `UsageError` for what the game does not have.
        """
        setups = game.spec.setups
        if self.setup is not None:
            if self.setup not in setups:
                message = f'{game.file_name} has no setup "{self.setup}"'
                raise UsageError("unknown-name", message, did_you_mean(self.setup, setups))
            setups = {self.setup: setups[self.setup]}
        cases = {
            name: counts
            for name, setup in setups.items()
            if (counts := [count for count in setup.players if not self.players or count in self.players])
        }
        if setups and not cases:
            hint = "; ".join(
                f"{name} is for {player_counts(setup.players)}" for name, setup in setups.items()
            )
            raise UsageError("players", f"no setup here is for {player_counts(self.players)}", hint)
        self._check_options([setups[name] for name in cases])
        return cases

    def _check_options(self, setups: list[Setup]) -> None:
        for name, value in self.options.items():
            defaults = [setup.options[name] for setup in setups if name in setup.options]
            if not defaults:
                known = [option for setup in setups for option in setup.options]
                hint = did_you_mean(name, known)
                raise UsageError("unknown-name", f'no setup here has an option "{name}"', hint)
            for default in defaults:
                if (wanted := _kind(default)) not in ("text", _kind(value)):
                    raise UsageError("usage", f'the option {name} should be {wanted}, not "{value}"')

    def command(self, game: Game) -> str:
        """Return the start of a command that repeats this request."""
        target = game.file.parent.name
        try:
            by_name = find_game(target) == game.file
        except UsageError:
            by_name = False
        words = ["pnpgen simulate", quoted(target if by_name else display_path(game.file.parent))]
        words += [f"--edition {game.edition}"] if game.edition else []
        words += [f"--set {quoted(f'{name}={text}')}" for name, text in self.settings.items()]
        if self.seed:
            words.append(f"--seed {self.seed}")
        if self.runs and self.runs > THOROUGH.runs:
            words.append(f"--runs {self.runs}")
        budget = self.effort.searching // THOROUGH.searching
        if budget > 1:
            words.append(f"--budget {budget}")
        return " ".join(words)


def _kind(value: Any) -> str:
    if isinstance(value, Flag):
        return "true or false"
    return "text" if isinstance(value, str) else "a number"

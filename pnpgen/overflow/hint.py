"""The hint of a lone file that overflows: whole commands, each of which has been tried."""

from collections.abc import Iterable

from pnpgen.core.diagnostics import Report, display_path
from pnpgen.core.shell import as_argument
from pnpgen.model.lone_options import LoneOptions
from pnpgen.overflow.remedies import Remedy, continuing, enlarging, enlarging_too, hiding, hyphenating
from pnpgen.overflow.trial import SAMPLE, Trial

_SHORTEN = "shorten the text"


def offer_commands(trial: Trial, options: LoneOptions, report: Report) -> None:
    """Put the commands that work in the hint of the first overflow. The others lose their untried advice."""
    overflows = [one for one in report.errors if one.code == "overflow"]
    if not (overflows and trial.overflowing):
        return
    remedies = _working(trial, options, any("too wide" in one.message for one in overflows))
    if remedies:
        tried = f"the {SAMPLE} fullest cards fit" if trial.is_partial else "every card fits"
        which = "each of these" if remedies[1:] else "this"
        others = "; the other errors remain" if len(overflows) < len(report.errors) else ""
        lines = [f"{_SHORTEN}, or change the command. With {which}, {tried}{others}"]
        for remedy in remedies:
            lines += [f"    To {remedy.effect}:", f"      {_command(trial, remedy.options)}"]
        hint = "\n".join(lines)
    else:
        hint = f"{_SHORTEN}: no way was found to fit it by hiding a column, using the back or a larger card"
    report.change_hints({one: _SHORTEN for one in overflows if _SHORTEN in (one.hint or "")})
    first = next(one for one in report.errors if one.code == "overflow")
    report.change_hints({first: hint})


def _working(trial: Trial, options: LoneOptions, is_too_wide: bool) -> list[Remedy]:
    """Find one remedy of each kind that works. Hiding what a player might read comes last."""

    def first(remedies: Iterable[Remedy]) -> Remedy | None:
        return next((remedy for remedy in remedies if trial.succeeds(remedy.options)), None)

    game = trial.game
    private = list(hiding(game, options, trial.overflowing, private=True))
    backs = list(continuing(game, options, trial.settings))
    hidden = first(private)
    hyphens = list(hyphenating(game, options)) if is_too_wide else []
    found = [first(hyphens), hidden, first(backs), first(enlarging(game, options))]
    if not hidden:
        found.append(first(hiding(game, options, trial.overflowing, private=False)))
    if not any(found):
        found = [first(enlarging_too(game, remedy)) for remedy in [*hyphens, *private[-1:], *backs]]
    return list(filter(None, found))


def _command(trial: Trial, options: LoneOptions) -> str:
    name, *others = options.command
    file = display_path(trial.game.file)
    file = f"./{file}" if file.startswith("-") else file
    lone = [word for flag in options.flags for word in flag]
    return " ".join(map(as_argument, ["pnpgen", name, file, *others, *lone]))

"""What `stats --fit` prints."""

from typing import TYPE_CHECKING

from pnpgen.cli.output import say
from pnpgen.cli.setups import print_table
from pnpgen.core.diagnostics import excerpt

if TYPE_CHECKING:
    from pnpgen.advice.fit import Fit


def print_fit(fit: "Fit") -> None:
    from pnpgen.advice.fit import about, in_words
    from pnpgen.advice.stats import figure

    words = in_words(fit, "en")
    say(f"{fit.component.id}: {fit.heading}, fitted")
    say("\n".join(words.summary))
    if words.worths:
        say()
        say("\n".join(f"  {sentence}" for sentence in words.worths))
    for heading, cards in words.furthest:
        rows = [
            [excerpt(one.title), figure(one.actual), about(one.fitted, fit.scatter), remark]
            for one, remark in cards
        ]
        say()
        print_table([heading, fit.heading, "Fitted", ""], rows, [fit.heading, "Fitted"])
    if words.unjudged:
        say("\nThese cannot be judged:")
        say("\n".join(f"  {excerpt(one.title)}: {reason}" for one, reason in words.unjudged))
    if words.notes:
        say()
        say("\n".join(words.notes))

"""`pnpgen preview`: the cards in the browser, following every save."""

import threading
import time
from contextlib import suppress
from typing import Annotated

import typer

from pnpgen.cli.options import EditionOption, GameOrNoneArgument, LangOption
from pnpgen.cli.output import say
from pnpgen.core.diagnostics import UsageError
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions


def command(
    game: GameOrNoneArgument = None,
    lang: LangOption = None,
    edition: EditionOption = None,
    port: Annotated[
        int | None,
        typer.Option(
            "--port",
            metavar="N",
            min=1,
            max=65535,
            help="The port. Left out, a game or folder gets the same one each time if that is free, so "
            "an open page carries on after a restart.",
        ),
    ] = None,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Print the address, but open no browser.")
    ] = False,
    read_only: Annotated[
        bool,
        typer.Option(
            "--read-only",
            help="Let the page change no file: it cannot edit cards, mark them as printed or make a game.",
        ),
    ] = False,
    lone: LoneOptions = NO_OPTIONS,
) -> None:
    """Show, edit and print the cards in the browser, and follow every save."""
    import webbrowser

    from pnpgen.pipeline import Request
    from pnpgen.preview import Preview

    if game is None:
        for flag, _ in [
            *([("--lang", lang)] if lang else []),
            *([("--edition", edition)] if edition else []),
            *lone.flags,
        ]:
            raise UsageError("usage", f"{flag} needs a GAME", f"name one, or leave out {flag}")
    request = (
        None if game is None else Request(game, {"lang": lang} if lang else {}, lone=lone, edition=edition)
    )
    with suppress(KeyboardInterrupt), Preview(request, port, read_only) as preview:
        say(f"Previewing {game} at {preview.url}" if game else f"Open or start a game at {preview.url}")
        say("The page follows every save. Press Ctrl-C to stop.")
        if not no_open:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
        while True:
            time.sleep(3600)

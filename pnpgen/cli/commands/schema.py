"""`pnpgen schema`: JSON Schema for game and layout files."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from pnpgen.cli.output import print_json, say
from pnpgen.core.diagnostics import display_path


def command(
    kind: Annotated[
        Literal["game", "layout"] | None,
        typer.Argument(metavar="[game|layout]", help="Which kind of file. Left out, game; with --out, both."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write game.json and layout.json there, in place of printing."),
    ] = None,
) -> None:
    """Give the JSON Schema with which editors complete and check game and layout files."""
    from pnpgen.core.files import write_together
    from pnpgen.starter.schema import KINDS, schema, schema_file

    if out is None:
        print_json(schema(kind or "game"))
        return
    files = {out / f"{name}.json": schema_file(name) for name in ([kind] if kind else KINDS)}
    write_together(files)
    say(f"Wrote {', '.join(map(display_path, files))}")

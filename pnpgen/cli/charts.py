"""The `--chart` option of `stats` and `simulate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pnpgen.cli.output import say
from pnpgen.core.diagnostics import UsageError, display_path

if TYPE_CHECKING:
    from pnpgen.graphics.figures import Figure

ChartOption = Annotated[Path | None, typer.Option("--chart", metavar="FILE.png", help="Also draw a chart.")]


def check_chart_name(path: Path | None) -> None:
    """Refuse a chart's name that is not a PNG's. Call it before the work, which may be long."""
    if path is not None and path.suffix.lower() != ".png":
        hint = f"write it like --chart {path.stem or 'chart'}.png"
        raise UsageError("usage", f'a chart is a PNG file, and "{path}" is not named as one', hint)


def write_chart(chart: "Figure", path: Path, quiet: bool) -> str:
    from pnpgen.advice.charts import as_png
    from pnpgen.core.files import write_atomic

    write_atomic(path, as_png(chart))
    if not quiet:
        say(f"\nThe chart is in {display_path(path)}")
    return display_path(path)

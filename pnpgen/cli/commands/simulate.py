"""`pnpgen simulate`: the setups' verdicts and measures, or one deal step by step."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pnpgen.cli.charts import ChartOption, check_chart_name, write_chart
from pnpgen.cli.options import EditionOption, GameArgument, JsonOption, LangOption, OutOption
from pnpgen.cli.output import finish, progress_line, say
from pnpgen.cli.setups import load_cards, print_results
from pnpgen.core.diagnostics import Problem, Report, UsageError, display_path, plural
from pnpgen.core.entities import plain_title
from pnpgen.core.values import as_text

if TYPE_CHECKING:
    from pnpgen.graphics.pieces import Face
    from pnpgen.model.game import Card, Game
    from pnpgen.simulate import SimulationRequest
    from pnpgen.simulate.replay import Replay

_MOST_LOGGED = 2_000


def command(
    game: GameArgument,
    setup: Annotated[str | None, typer.Option(metavar="NAME", help="Just this setup.")] = None,
    players: Annotated[
        str | None, typer.Option(metavar="N", help="Just these player counts: 4, 2-4 or 6,8.")
    ] = None,
    runs: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=10**9,
            help="Deals to play for each player count that has no exact answer. Left out, up to "
            "10,000, as the budget allows.",
        ),
    ] = None,
    budget: Annotated[
        int, typer.Option(metavar="N", min=1, max=100, help="Search N times as long for exact answers.")
    ] = 1,
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, help="Picks the shuffles; the same seed gives the same deals. Left out, 0."
        ),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Change an option. Repeat it for others."),
    ] = None,
    sweep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=3-8", help="Try each value of an option, or each number of copies of COMPONENT/ID."
        ),
    ] = None,
    chart: ChartOption = None,
    replay: Annotated[
        bool, typer.Option("--replay", help="Show one deal step by step, and draw the table.")
    ] = False,
    line: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="With --replay: a deal that fails, or meets the hazard, at this line."
        ),
    ] = None,
    lang: LangOption = None,
    edition: EditionOption = None,
    out: OutOption = Path("out"),
    as_json: JsonOption = False,
) -> None:
    """Play the game's setups, and say whether they can fail and how they turn out."""
    from pnpgen.core.workers import cores
    from pnpgen.simulate import THOROUGH, SimulationRequest, simulate
    from pnpgen.simulate.replay import replay as replay_deal

    if line and not replay:
        raise UsageError("usage", "--line picks the deal for --replay", "add --replay")
    _check_sweep(sweep or [], chart, replay)
    effort, options = THOROUGH.searching_longer(budget), _settings(settings or [])
    request = SimulationRequest(
        setup, _players(players), options, seed or 0, runs, effort, cores(), assurance=False
    )
    report = Report()
    loaded = load_cards(game, report, edition=edition)
    result: dict[str, Any] = {"results": []}
    if loaded is None:
        finish(report, result if as_json else None)
    language = loaded.language(lang)
    if not loaded.spec.setups and report.ok:
        hint = "write the steps of the rulebook's setup under setups: in game.yaml"
        report.error("no-setups", f"{loaded.file_name} has no setups", hint=hint)
    try:
        if sweep:
            result = _sweep(loaded, report, request, sweep[0], chart, language, as_json)
        elif not replay:
            with progress_line() as progress:
                results = simulate(loaded, report, request, progress)
            result["results"] = [one.as_json() for one in results]
            if results and not as_json:
                print_results(results)
        elif replayed := replay_deal(loaded, request, report, line=line, failing=seed is None, lang=language):
            if not as_json:
                _print_log(replayed)
            picture = _draw(loaded, replayed, language, out, report)
            result["replay"] = _as_json(replayed, picture)
            if not as_json:
                say(f"\nThe table is drawn in {display_path(picture)}")
    except UsageError:
        if report.ok:  # otherwise what was asked for may be there, and merely unreadable
            raise
    finish(report, result if as_json else None)


def _check_sweep(sweeps: list[str], chart: Path | None, replay: bool) -> None:
    if len(sweeps) > 1:
        raise UsageError("usage", "--sweep varies one thing at a time", "fix other options with --set")
    if sweeps and replay:
        raise UsageError(
            "usage", "--replay shows one deal, so it takes no --sweep", "pick a value with --set"
        )
    if chart and not sweeps:
        raise UsageError("usage", "--chart draws a sweep", "add one, as in --sweep difficulty=3-8")
    check_chart_name(chart)


def _sweep(
    game: "Game",
    report: Report,
    request: "SimulationRequest",
    asked: str,
    chart: Path | None,
    lang: str,
    as_json: bool,
) -> dict[str, Any]:
    from pnpgen.advice.sweep import sweep
    from pnpgen.cli.sweeps import print_sweep

    with progress_line() as progress:
        swept = sweep(game, report, request, asked, progress)
    result: dict[str, Any] = {"results": swept.as_json()}
    if not as_json:
        print_sweep(swept, game)
    if chart and swept.setups:
        from pnpgen.advice.charts import sweep_chart
        from pnpgen.text.fonts import FontBook

        drawn = sweep_chart(swept, game, lang, FontBook.of(game, Report()))
        result["chart"] = write_chart(drawn, chart, as_json)
    return result


def _players(text: str | None) -> list[int]:
    from pnpgen.model.setup import read_players

    try:
        return [] if text is None else read_players(text.split(","))
    except Problem as problem:
        raise UsageError("players", f"--players: {problem.message}", "write it like 4, 2-4 or 6,8") from None


def _settings(pairs: list[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for pair in pairs:
        if "=" not in pair:
            raise UsageError("usage", f'--set "{pair}" gives no value', f"write it like --set {pair}=false")
        name, value = (part.strip() for part in pair.split("=", 1))
        if name in settings:
            hint = f"to compare values, write --sweep {name}={settings[name]},{value}"
            raise UsageError("usage", f"--set gives {name} twice", hint)
        settings[name] = value
    return settings


def _print_log(replayed: "Replay") -> None:
    say(f"One deal of {replayed.setup} with {plural(replayed.players, 'player')}:\n")
    for at, text in replayed.log[:_MOST_LOGGED]:
        say(f"  line {at.line:<4} {text}")
    if len(replayed.log) > _MOST_LOGGED:
        say(f"  and {plural(len(replayed.log) - _MOST_LOGGED, 'more step')}")
    if replayed.failure:
        say(f"  line {replayed.failure.at.line:<4} FAILS: {replayed.failure.text}")
    if replayed.measures:
        say()
    for name, value in replayed.measures.items():
        say(f"  {name}: {'no value' if value is None else as_text(value)}")


def _as_json(replayed: "Replay", picture: Path) -> dict[str, Any]:
    return {
        "setup": replayed.setup,
        "players": replayed.players,
        "steps": [{"line": at.line, "text": text} for at, text in replayed.log],
        "failed": replayed.failure is not None,
        "measures": replayed.measures,
        "picture": display_path(picture),
    }


def _draw(game: "Game", replayed: "Replay", lang: str, out: Path, report: Report) -> Path:
    from pnpgen.compose import Composer
    from pnpgen.core.files import output_folder, write_atomic
    from pnpgen.export.table_picture import table_picture

    composer, title = Composer(game, lang), plain_title(game.title, lang)
    faulty = set()

    def front(card: "Card") -> "Face":
        if (composed := composer.compose(card)).faulty:
            faulty.add(card)
        return composed.piece.front

    picture = table_picture(replayed, title, front, composer.fonts)
    path = output_folder(out, game.name) / f"{game.file_name}-replay.png"
    write_atomic(path, picture)
    if faulty:
        message = f"{plural(len(faulty), 'face')} in the picture could not be drawn properly"
        report.warning("replay-picture", message, hint="pnpgen check says why")
    return path

"""`pnpgen explain`: what a diagnostic's code means, and what to do about it."""

import re
from typing import Annotated, Any

import typer

from pnpgen.cli.language import system_language
from pnpgen.cli.options import JsonOption
from pnpgen.cli.output import finish, say
from pnpgen.core.catalogue import Wording
from pnpgen.core.codes import code_table, severities_in_words, unknown_code_hint
from pnpgen.core.diagnostics import Report, UsageError


def command(
    typed: Annotated[
        str | None,
        typer.Argument(metavar="CODE", help="A code, such as overflow. Left out, all are listed."),
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option("--lang", metavar="CODE", help="en or zh. Left out, the system's language."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Say what the code of an error, warning or note means, and what to do."""
    codes = list(code_table()) if typed is None else [_code_in(typed)]
    if lang and lang.lower()[:2] not in ("en", "zh"):
        raise UsageError("usage", f'the codes are explained in en and zh, not "{lang[:20]}"')
    language = lang.lower()[:2] if lang else system_language()
    if as_json:
        finish(Report(), {"codes": [_as_json(code, language) for code in codes]})
    if typed is None:
        _list(codes, language)
    else:
        _explain(codes[0], language)


def _code_in(typed: str) -> str:
    """Return the code that was typed alone, or pasted as in "error[overflow]:"."""
    pasted = re.search(r"\[([a-z-]+)\]", typed.lower())
    code = pasted[1] if pasted else typed.strip().lower()
    if code not in code_table():
        raise UsageError("usage", f'there is no code "{code[:60]}"', unknown_code_hint(code))
    return code


def _as_json(code: str, lang: str) -> dict[str, Any]:
    row = code_table()[code]
    return {
        "code": code,
        "severities": row.severities,
        "summary": row.summary[lang],
        "explanation": row.explanation[lang],
    }


def _list(codes: list[str], lang: str) -> None:
    width = max(map(len, codes))
    for code in codes:
        say(f"{code:{width}}  {code_table()[code].summary[lang]}")
    say()
    wording = Wording("terminal", lang)
    say(wording("how-to-explain", code="overflow"))


def _explain(code: str, lang: str) -> None:
    row, wording = code_table()[code], Wording("terminal", lang)
    say(
        wording("summary-line", severity=severities_in_words(row, lang), code=code, summary=row.summary[lang])
    )
    say()
    say(row.explanation[lang])

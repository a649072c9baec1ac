"""An xlsx cell's value as its format shows it: `010`, `+1`, `12k`, `2/4` or `1:30` (ECMA-376, 18.8.31)."""

import operator
import re
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from pnpgen.core.values import FormattedNumber
from pnpgen.load.workbook.date_formats import UnknownFormat, show_date
from pnpgen.load.workbook.format_locales import Separators, separators_of

BUILT_IN = {
    0: "General",
    **dict(enumerate(["0", "0.00", "#,##0", "#,##0.00"], 1)),
    **dict.fromkeys([5, 6], "$#,##0;($#,##0)"),
    **dict.fromkeys([7, 8], "$#,##0.00;($#,##0.00)"),
    **dict(enumerate(["0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??"], 9)),
    # These dates show as each reader's own country writes them, so they get a form that all can read.
    **dict.fromkeys([14, *range(27, 32), 36, *range(50, 58)], "yyyy-mm-dd"),
    22: "yyyy-mm-dd h:mm",
    **dict(enumerate(["d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss"], 15)),
    **dict.fromkeys([32, 34], "h:mm"),
    **dict.fromkeys([33, 35], "h:mm:ss"),
    **dict.fromkeys([37, 38], "#,##0;(#,##0)"),
    **dict.fromkeys([39, 40], "#,##0.00;(#,##0.00)"),
    41: '#,##0;(#,##0);"-"',
    42: '$#,##0;$(#,##0);$"-"',
    43: '#,##0.00;(#,##0.00);"-"',
    44: '$#,##0.00;$(#,##0.00);$"-"',
    **dict(enumerate(["mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0", "@"], 45)),
    58: 'm"月"d"日"',
}
_TOKEN = re.compile(
    r"""
    "(?P<quoted>[^"]*)" | [\\!](?P<escaped>.) | \[\$(?P<currency>[^-\]]*)(?:-(?P<locale>[^\]]*))?\]
    | (?P<unseen>[_*]. | \[(?:black|blue|cyan|green|magenta|red|white|yellow|color\ ?\d+)\])
    | \[(?P<condition>(?:<=|>=|<>|[<>=])\ *-?\d+\.?\d*)\]
    | (?P<general>general) | (?P<exponent>e[-+]) | (?P<date>\[(?:h+|m+|s+)\]|am/pm|a/p|y+|m+|d+|h+|s+)
    | (?P<digit>[0#?]) | (?P<sign>[.,%/@;]) | (?P<unknown>[\["abeg]|上午/下午) | (?P<plain>.)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TESTS |= {"=": operator.eq, "<>": operator.ne}
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)  # holds any float under any format


class _Token(NamedTuple):
    kind: str
    text: str


@dataclass
class _Section:
    """One of the parts of a format between semicolons."""

    tokens: list[_Token] = field(default_factory=list)
    condition: tuple[str, float] | None = None
    locale: str = ""
    separators: Separators = field(default_factory=Separators)


@lru_cache(maxsize=256)
def _sections(code: str) -> list[_Section]:
    if len(code) > 255:
        raise UnknownFormat
    sections = [_Section()]
    for found in _TOKEN.finditer(code or "General"):
        section, kind = sections[-1], str(found.lastgroup)
        if found[0] == ";":
            sections.append(_Section(separators=section.separators))
        elif kind == "condition":
            bound = found[kind].lstrip("<>=")
            section.condition = found[kind].removesuffix(bound), float(bound)
        elif kind in ("currency", "locale"):
            section.tokens.append(_Token("literal", found["currency"]))
            section.locale = found["locale"] or ""
            if not found["currency"]:  # a currency's country says nothing of the reader's
                section.separators = separators_of(section.locale)
        elif kind in ("quoted", "escaped"):
            section.tokens.append(_Token("literal", found[kind]))
        elif kind != "unseen":
            section.tokens.append(_Token(found[0] if kind == "sign" else kind, found[0]))
    return sections


def _kinds(tokens: list[_Token]) -> list[str]:
    return [token.kind for token in tokens]


def show_text(text: str, code: str) -> str:
    """Write a text as its format shows it, which the fourth section says, or a last one that holds `@`."""
    if len(code) > 255 or (len(sections := _sections(code)) < 4 and "@" not in _kinds(sections[-1].tokens)):
        return text
    return "".join(text if kind in ("@", "general") else shown for kind, shown in sections[-1].tokens).strip()


@lru_cache(maxsize=4096)
def show_number(saved: str, code: str, from_1904: bool) -> tuple[str, bool]:
    """Return a number as its format shows it, unpadded, and whether it is a date or time.

    Raises `UnknownFormat`.
    """
    number = Decimal(f"{float(saved):.15g}")
    if not number.is_finite():
        raise ValueError(saved)
    section, signed = _choose(_sections(code), float(number))
    kinds, separators = _kinds(section.tokens), section.separators
    if "unknown" in kinds:
        raise UnknownFormat
    if "date" in kinds:
        tokens = _with_sign(section.tokens, "/", separators.date)
        return show_date(float(saved), tokens, section.locale, from_1904).strip(), True
    if len(section.locale) > 6 and section.locale[:2].strip("0").isdigit():  # another script's digits
        raise UnknownFormat
    size = _EXACT.scaleb(abs(number), 2 * kinds.count("%"))
    tokens = _with_sign(section.tokens, ".", separators.decimal) if "digit" in kinds else section.tokens
    if "general" in kinds:
        digits = _general(size).replace(".", separators.decimal)
        text = "".join(digits if kind == "general" else shown for kind, shown in tokens)
    elif "exponent" in kinds:
        text = _scientific(size, tokens, kinds.index("exponent"))
    elif "/" in kinds[1:] and kinds[kinds.index("/") - 1] == "digit":
        text, size = _fraction(size, tokens, kinds.index("/"))
    else:
        text, size = _decimal(size, tokens, separators.thousands)
    sign = "-" if signed and number < 0 and size != 0 and text else ""
    return sign + text.strip(), False


def number_cell(shown: str, saved: str) -> str:
    """Return a cell's text with the number that it holds attached, unless the text is just that number."""
    plain = format(Decimal(f"{float(saved):.15g}"), "f")
    return shown if shown == plain else FormattedNumber(shown, plain)


def _with_sign(tokens: list[_Token], sign: str, text: str) -> list[_Token]:
    return [_Token(sign, text) if token.kind == sign else token for token in tokens]


def _choose(sections: list[_Section], number: float) -> tuple[_Section, bool]:
    """Return the section for a number, and whether a negative one gets a minus sign of its own there."""
    sections = [part for part in sections[:3] if "@" not in _kinds(part.tokens)] or _sections("General")
    usual = [(">" if len(sections) > 2 else ">=", 0.0), ("<", 0.0)][: len(sections) - 1]
    if len(sections) == 2 and sections[0].condition:
        usual.pop(0)
    for index, section in enumerate(sections):
        condition = section.condition or (usual[index] if index < len(usual) else None)
        if condition is None:
            return section, index != 1
        if _TESTS[condition[0]](number, condition[1]):
            return section, not (condition == ("<", 0) or (condition[0] in "<=" and condition[1] < 0))
    raise UnknownFormat


def _rounded(number: Decimal, places: int) -> Decimal:
    return _EXACT.quantize(number, Decimal(1).scaleb(-places))


def _general(size: Decimal) -> str:
    """Write a number in the General format: in eleven characters, as a spreadsheet shows it.

    A long whole number, which is often an id, keeps every digit.
    """
    if size and not Decimal("1e-9") <= size < Decimal("1e15"):
        return f"{float(size):.6G}"
    text = format(_rounded(size, max(0, 10 - len(str(int(size))))), "f")
    return text.rstrip("0").rstrip(".") if "." in text else text


def _whole(number: int, tokens: list[_Token], thousands: str = "") -> str:
    """Write a whole number.

    Digits fill their places from the right, and the first takes all that are left.
    """
    digits, text, written = str(number or ""), "", 0
    first = next((token for token in tokens if token.kind == "digit"), None)
    for token in reversed(tokens):
        if token.kind != "digit":
            text = token.text + text
            continue
        taken, digits = (digits, "") if token is first else (digits[-1:], digits[:-1])
        for digit in reversed(taken or token.text.strip("#?")):
            if written and written % 3 == 0:
                text = thousands + text
            text = digit + text
            written += 1
    return text


def _decimal(size: Decimal, tokens: list[_Token], thousands: str = ",") -> tuple[str, Decimal]:
    """Write a number with a fixed point. Returns the text, and the number as it was rounded."""
    kinds, kept, grouped = _kinds(tokens), [], False
    if "digit" not in kinds:
        return "".join(token.text for token in tokens), size
    for index, token in enumerate(tokens):
        if token.kind != "," or next((kind for kind in kinds[index::-1] if kind != ","), "") != "digit":
            kept.append(token)
        elif next((kind for kind in kinds[index:] if kind != ","), "") == "digit":
            grouped = True
        else:
            size = _EXACT.scaleb(size, -3)
    point = [*_kinds(kept), "."].index(".")
    before, after = kept[:point], kept[point:]
    size = _rounded(size, _kinds(after).count("digit"))
    if "digit" not in _kinds(before):
        before.append(_Token("digit", "#"))
    decimals = iter(format(size, "f").partition(".")[2].rstrip("0"))
    rest = (next(decimals, text.strip("#?")) if kind == "digit" else text for kind, text in after)
    return _whole(int(size), before, thousands if grouped else "") + "".join(rest), size


def _scientific(size: Decimal, tokens: list[_Token], at: int) -> str:
    kinds = _kinds(tokens[:at])
    step = max(1, kinds[: [*kinds, "."].index(".")].count("digit"))
    power = size.adjusted() // step * step if size else 0
    text, rounded = _decimal(_EXACT.scaleb(size, -power), tokens[:at])
    if rounded >= 10**step:
        power += step
        text, _ = _decimal(_EXACT.scaleb(size, -power), tokens[:at])
    sign = "-" if power < 0 else tokens[at].text[1].strip("-")
    return text + tokens[at].text[0] + sign + _whole(abs(power), tokens[at + 1 :])


def _fraction(size: Decimal, tokens: list[_Token], slash: int) -> tuple[str, Decimal]:
    start, end = slash, slash + 1
    while start and tokens[start - 1].kind == "digit":
        start -= 1
    while end < len(tokens) and (tokens[end].kind == "digit" or tokens[end].text.isdecimal()):
        end += 1
    below = "".join(token.text for token in tokens[slash + 1 : end])
    if not below:
        raise UnknownFormat
    if below.isdecimal() and int(below):
        numerator, denominator = int(_rounded(_EXACT.multiply(size, int(below)), 0)), int(below)
    else:
        numerator, denominator = _convergent(float(size), 10 ** len(below) - 1)
    mixed = "digit" in _kinds(tokens[:start])
    whole, part = divmod(numerator, denominator) if mixed else (0, numerator)
    before = [token for token in tokens[:start] if token.kind != ","]
    text = _whole(whole, before, "," if len(before) < start else "")
    if part or not mixed:
        text += f"{part}/{denominator}"
    else:
        text = text.rstrip()
        if not whole and "0" not in text:
            text += "0"
    return text + "".join(token.text for token in tokens[end:]), Decimal(numerator)


def _convergent(rest: float, most: int) -> tuple[int, int]:
    """Return the numerator and denominator of the fraction that a spreadsheet shows for a number.

    It follows the continued fraction until the denominator would pass `most`.
    """
    before, last = (0, 1), (1, 0)
    while True:
        whole, rest = int(rest), rest % 1
        before, last = last, (whole * last[0] + before[0], whole * last[1] + before[1])
        if last[1] > most or rest < 5e-8:
            return before if last[1] > most else last
        rest = 1 / rest

"""The hint for a text such as `$7.50` or `50%`, where a number is needed."""

from decimal import Decimal

from pnpgen.core.lazy import lazy_pattern

_FORMATTED = lazy_pattern(
    r"(?P<sign>[-+−]?)(?:[A-Z]{0,2}[$€£¥￥₩₹₽]\s?)?(?P<digits>[-+−]?\d[\d.,'\s]{0,30}?)\s?(?P<unit>[%％$€£¥元円₽]?)"
)
_WITH_POINT = lazy_pattern(r"[-+]?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?")


def number_hint(value: object) -> str | None:
    """Return how to write a value as a number, if it is text that looks like a formatted one."""
    if not isinstance(value, str) or not (found := _FORMATTED.fullmatch(value)):
        return None
    digits = (found["sign"] + found["digits"]).replace("−", "-")
    if _WITH_POINT.fullmatch(digits):
        number = Decimal(digits.replace(",", "")).scaleb(-2 if found["unit"] in ("%", "％") else 0)
        cure = f"write {number:f}"
    else:
        cure = "write only digits and a decimal point, as in 1200.5"
    return (
        f'a text file such as CSV or YAML holds "{value}" as text; {cure}, '
        "or keep the cards in an xlsx or ods workbook, where a formatted cell is a number"
    )

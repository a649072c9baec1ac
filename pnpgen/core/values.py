"""Field values, which print exactly as typed and compare as what they look like."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any, Self, TypeAlias

from pnpgen.core import arithmetic

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,30}(\.[0-9]{0,30})?|(\.[0-9]{1,30}))")
# Only as a spreadsheet writes it, so that ids and colours such as `1E5` and `00E100` stay text.
_SCIENTIFIC = re.compile(r"[-+]?[1-9](?:\.[0-9]{1,30})?E[-+][0-2][0-9]|0(?:\.0{1,30})?E\+00")
_NUMBER_STARTS = frozenset("0123456789+-.−０１２３４５６７８９＋－．")
_FLAGS = {
    spelt: truth
    for word, truth in {
        "true": True,
        "yes": True,
        "false": False,
        "no": False,
        "是": True,
        "否": False,
    }.items()
    for spelt in (word, word.title(), word.upper())
}
_ALWAYS_LANGUAGES = ("en", "zh")
# Codes that are not also everyday field names, as `id`, `it`, `no` and `to` are.
_PLAIN_LANGUAGES = frozenset(["en", "zh", "ja", "ko", "fr", "de", "es", "pt", "ru", "pl", "nl", "cs", "sv"])
_OTHER_LANGUAGES = frozenset(
    "af ar be bg bn ca cy da el eo et eu fa fi ga gl he hi hr hu hy is it ka kk la lt lv mk ms nb nn ro sk sl"
    " sq sr sw ta th tl tr uk ur vi".split()
)


class _Typed:
    """A number that remembers how it was written."""

    text: str

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if spec else self.text

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            return self.text == other
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        if isinstance(other, str):
            return self.text != other
        return super().__ne__(other)

    def __hash__(self) -> int:
        return super().__hash__()

    def __reduce__(self) -> tuple[Any, ...]:
        return written_as, (self + 0, self.text)  # type: ignore[operator]


class TypedInt(_Typed, int):
    pass


class TypedFloat(_Typed, float):
    pass


class _TypedQuotient(TypedFloat, arithmetic.Quotient):
    """A computed number such as a third, which prints rounded and stays exact in further sums."""

    def __reduce__(self) -> tuple[Any, ...]:
        return written_as, (arithmetic.from_fraction(self.fraction), self.text)


def written_as(number: float, text: str) -> TypedInt | TypedFloat:
    """Make a value that prints as `text`, and counts as `number`."""
    typed: TypedInt | TypedFloat
    if isinstance(number, arithmetic.Quotient):
        typed = _TypedQuotient(number)
        typed.fraction = number.fraction
    else:
        typed = TypedInt(number) if isinstance(number, int) else TypedFloat(number)
    typed.text = text
    return typed


class FormattedNumber(str):
    """A workbook's cell as its format shows it, such as `3 gold`, with the `plain` number that it holds."""

    plain: str

    def __new__(cls, shown: str, plain: str) -> Self:
        self = super().__new__(cls, shown)
        self.plain = plain
        return self

    def value(self) -> str | TypedInt | TypedFloat:
        """Return a value that prints as shown, and counts as `plain`, or as the rounded number that is shown.

        A cell that shows a truth value or nothing is just that.
        """
        text = str(self)
        shown = read_value(text)
        number = read_value(self.plain)
        if not text or isinstance(shown, Flag) or isinstance(number, str):
            return shown
        digits = text.replace(",", ".")
        if _NUMBER.fullmatch(digits) and _is_rounded(Decimal(digits), Decimal(self.plain)):
            number = read_value(digits)
            assert not isinstance(number, str)
        return written_as(number + 0, text)


def _is_rounded(shown: Decimal, exact: Decimal) -> bool:
    """Tell whether `shown` is `exact` to fewer places. A German `1.200` is not 1200 rounded."""
    last_place = Decimal(1).scaleb(int(shown.as_tuple().exponent))
    return abs(shown - exact) <= last_place / 2


class Flag(str):
    """`yes`, `no`, `true` or `false`: text on a card, and a truth value in a condition."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return _FLAGS[str(self)]

    def __eq__(self, other: object) -> bool:
        return bool(self) == bool(other) if isinstance(other, bool | Flag) else str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(bool(self))


class Translated(str):
    """Text in several languages. As a string it is the first of them, which is what rules and setups see."""

    texts: dict[str, str]

    def __new__(cls, texts: Mapping[str, str]) -> Self:
        self = super().__new__(cls, next(iter(texts.values()), ""))
        self.texts = dict(texts)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Translated, (self.texts,)


Value: TypeAlias = str | TypedInt | TypedFloat | list[Any] | dict[str, Any]
"""A list or a mapping holds more values. A blank value is the empty string."""


def read_value(text: str) -> str | TypedInt | TypedFloat:
    if text[:1] in _NUMBER_STARTS and len(text) < 64:
        digits = text if text.isascii() else _plain_digits(text)
        if match := _NUMBER.fullmatch(digits):
            number = TypedFloat(digits) if match[1] or match[2] else TypedInt(digits)
            number.text = text
            return number
        if _SCIENTIFIC.fullmatch(digits):
            exact = Decimal(digits)
            return written_as(int(exact) if exact == int(exact) else float(exact), text)
    return Flag(text) if text in _FLAGS else text


def _plain_digits(text: str) -> str:
    """Turn full-width digits and signs into ASCII. Superscripts and circled digits stay as they are."""
    narrow = (unicodedata.normalize("NFKC", char) if "！" <= char <= "～" else char for char in text)
    return "".join(narrow).replace("−", "-")


def is_language(key: str) -> bool:
    """Tell whether a key is plainly a language code, like `en` or `zh-TW`, even if the game names none."""
    return key.partition("-")[0] in _PLAIN_LANGUAGES


def may_be_language(key: str) -> bool:
    """Tell whether a key is a language code, given that others beside it are."""
    return key.partition("-")[0] in _PLAIN_LANGUAGES | _OTHER_LANGUAGES


def is_translation(keys: Collection[str], languages: Collection[str]) -> bool:
    """Tell whether a mapping is one text in several languages.

    `{de: 2, at: 3}` is not, outside a German game.
    """
    if any(key in languages or key in _ALWAYS_LANGUAGES for key in keys):
        return True
    return bool(keys) and all(map(is_language, keys))


def in_language(value: Any, lang: str) -> Any:
    """Return `value` with each translated text in `lang`, or in its first language where that is missing."""
    if isinstance(value, Translated):
        return value.texts.get(lang) or str(value)
    if isinstance(value, list):
        return [in_language(item, lang) for item in value]
    if isinstance(value, dict):
        return {key: in_language(item, lang) for key, item in value.items()}
    return value


def as_typed(value: Any) -> Any:
    """Return `value` as plain strings, lists and dicts, with every translation, for JSON."""
    if isinstance(value, Translated):
        return dict(value.texts)
    if isinstance(value, list):
        return [as_typed(item) for item in value]
    if isinstance(value, dict):
        return {key: as_typed(item) for key, item in value.items()}
    return str(value)


def as_text(value: Any) -> str:
    """Return `value` as it prints on a card or in a message."""
    if isinstance(value, str | _Typed):
        return str(value)
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return _decimal_text(value)
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {as_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple | range):
        return ", ".join(map(as_text, value))
    return str(value)


def _decimal_text(number: float) -> str:
    """Write ten significant digits, or two decimal places if those are more, and never an exponent."""
    if abs(number) >= 10**8:
        return f"{Decimal(repr(round(number, 2))):f}".removesuffix(".0")
    return f"{Decimal(f'{number:.10g}'):f}"


def comparable(value: Any) -> Any:
    """Return a key that is equal for values that look alike: `1`, `01` and `1.0`, or `yes` and `true`."""
    if isinstance(value, bool | Flag):
        return ("flag", bool(value))
    if isinstance(value, int | float):
        return value + 0
    if isinstance(value, list | tuple):
        return tuple(map(comparable, value))
    read = read_value(as_text(value))
    return read if type(read) is str else comparable(read)


def comparison_keys(value: Any) -> list[Any]:
    """Return the keys that a value matches: its own, its formatted text, or its text in each language."""
    if isinstance(value, Translated):
        return [comparable(text) for text in value.texts.values()]
    if isinstance(value, _Typed):
        return list(dict.fromkeys([comparable(value), comparable(value.text)]))
    return [comparable(value)]


def items_of(value: Any) -> list[Any]:
    """Return a list's items, or any other value alone."""
    return value if isinstance(value, list) else [value]


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str | list | dict) and len(value) == 0)

"""The separators of a number format that names its language, as `[$-407]#,##0` names German."""

import re
from typing import NamedTuple


class Separators(NamedTuple):
    thousands: str = ","
    decimal: str = "."
    date: str = "/"


_SPACE = "\N{NO-BREAK SPACE}"
# Windows language ids, in hexadecimal: a language in two digits, or one country's form of it in more.
_IDS = {
    # Catalan, Greek, Spanish, Italian, Portuguese, Indonesian, Vietnamese, Basque, Galician; Belgian French
    Separators(".", ",", "/"): "03 08 0A 10 16 21 2A 2D 56 80C 813",
    # German, Icelandic, Romanian, Croatian and Serbian, Turkish, Slovene, Macedonian
    Separators(".", ",", "."): "07 0F 18 1A 1F 24 2F",
    # Danish, Dutch, Lithuanian; Chile
    Separators(".", ",", "-"): "06 13 27 340A",
    # French; Costa Rica
    Separators(_SPACE, ",", "/"): "0C 140A",
    # Bulgarian, Czech, Finnish, Hungarian, Norwegian, Polish, Russian, Slovak, Ukrainian, Belarusian,
    # Estonian, Latvian; Finland's Swedish
    Separators(_SPACE, ",", "."): "02 05 0B 0E 14 15 19 1B 22 23 25 26 81D",
    # Swedish; Portugal, Canada's French
    Separators(_SPACE, ",", "-"): "1D 816 C0C",
    # Switzerland and Liechtenstein
    Separators("'", ".", "."): "807 810 100C 1407",
    # Spanish in Mexico, Central America, the Caribbean, Peru, Ecuador and the United States
    Separators(): "80A 100A 180A 1C0A 280A 300A 440A 480A 4C0A 500A 540A",
}
_BY_ID = {int(number, 16): separators for separators, ids in _IDS.items() for number in ids.split()}


def separators_of(locale: str) -> Separators:
    """Return the separators for a format's language id. Any that is not listed has the English ones."""
    number = int(locale[-4:], 16) if re.fullmatch("[0-9A-Fa-f]+", locale) else 0
    return _BY_ID.get(number) or _BY_ID.get(number & 0x3FF) or Separators()

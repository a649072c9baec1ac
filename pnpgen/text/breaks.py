"""Where a line may break: Unicode's line breaking rules for Chinese and for scripts with spaces.

Text is first turned into a string with one letter for each character's class.
"""

import re
import unicodedata

from pnpgen.core.lazy import lazy_pattern

OBJECT = "\ufffc"
"""Stands in the text for an inline icon."""
SOFT_HYPHEN = "\u00ad"

IGNORABLE = re.compile(
    "[\u00ad\u034f\u061c\u200c-\u200f\u202a-\u202e\u2066-\u2069\ufe00-\ufe0f\U000e0020-\U000e01ef]"
)
"""Characters that affect those round them, and need no glyph."""

# I ideograph    J wide symbol or icon    A letter      N digit       M mark         G glue
# O opening      o narrow opening         C closing     P ) or ]      X ! or ?       S , . : ;
# T may not start a line                  E ellipsis    Q quote       H hyphen       B breaks after
# D em dash      Y slash                  R prefix      U unit        Z zero-width space
# K Hangul       V soft hyphen in a word  W ignorable
_LISTED = {
    "O": "（［｛〈《「『【〔〖〘〚〝｟｢",
    "o": "([{¡¿„‚“",
    "C": "}）］｝〉》」』】〕〗〙〛〞〟｠｣、。，．｡､﹐﹒”",
    "P": ")]",
    "X": "!?！？﹖﹗؟؛۔।॥",
    "S": ",.:;،",
    "T": "：；・々〻ゝゞヽヾ〜‼⁇⁈⁉﹔﹕･",
    "E": "…‥․",
    "Q": "\"'‘’«»‹›†‡",
    "H": "-",
    "B": "‐–‒|\u3000\u2002\u2003\u2009",
    "D": "—",
    "Y": "/",
    "R": "$+\\£¥€±−№＄￡￥",
    "U": "%¢°‰′″℃℉％￠",
    "G": "\u00a0\u202f\u2007\u2011\u2060",
    "Z": "\u200b",
    " ": " ",
    "\n": "\n",
    "J": OBJECT,
}


def is_hangul(char: str) -> bool:
    return "가" <= char <= "\ud7ff" or "\u1100" <= char <= "\u11ff" or "\u3131" <= char <= "\u318e"


class _Classes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        category = unicodedata.category(char)
        if IGNORABLE.match(char):
            found = "W"
        elif category[0] == "M":
            found = "M"
        elif is_hangul(char):
            found = "K"
        elif unicodedata.east_asian_width(char) in "WF" or 0x1F000 <= code <= 0x1FAFF:
            found = "I" if category[0] == "L" or char == "〇" else "J"
        else:
            found = "N" if category == "Nd" else "A"
        self[code] = found
        return found


_CLASSES = _Classes({ord(char): name for name, chars in _LISTED.items() for char in chars})
_ATTACHED_ICON = lazy_pattern(rf"(\d) ?{OBJECT}|{OBJECT}(?= ?[^\W\d_])")
# Pairs that stay together when no space separates them.
_JOINED = frozenset(
    "AA AN NA NN SA SN HN Ao No PA PN RA UA AR AU NU NR RN UN RI RJ IU JU Ro Uo RO UO PU PR CU CR YN".split()
)
_IN_A_WORD = lazy_pattern("(?<=[AM])W(?=A)")


def classify(text: str, korean_words: bool = True) -> str:
    """Return a letter for each character's line breaking class.

    Korean breaks at its spaces or, without `korean_words`, between any two syllables.
    """
    classes = text.translate(_CLASSES).replace("K", "A" if korean_words else "I")
    if SOFT_HYPHEN in text:
        classes = _IN_A_WORD.sub(lambda at: "V" if text[at.start()] == SOFT_HYPHEN else "W", classes)
    # An icon stays with the number before it or, failing that, to the word after it.
    for icon in _ATTACHED_ICON.finditer(text) if OBJECT in text else ():
        at = icon.end() - 1
        classes = f"{classes[:at]}{'C' if icon[1] else 'O'}{classes[at + 1 :]}"
    return classes


def can_break(classes: str, position: int) -> bool:
    """Tell whether a line may end just before `position`."""
    after = classes[position]
    if after == "I" == classes[position - 1]:  # the commonest case, which the rules below would allow too
        return True
    if after in " ZMVW":
        return False
    last = position - 1
    spaced = False
    while last > 0 and classes[last] in " W":
        spaced |= classes[last] == " "
        last -= 1
    while last > 0 and classes[last] in "MW":
        last -= 1
    before = classes[last]
    if before in "ZV":
        return True
    if after == "S" and spaced and classes[position + 1 : position + 2] == "N":
        return before not in "Oo"  # as in ".5"
    if after in "CPXSY" or before in "Oo W" or (before in "CP" and after == "T") or before + after == "DD":
        return False
    if spaced:
        return True
    if before in "GQ" or after in "GQHBTE" or before + after in _JOINED:
        return False
    starts_word = last == 0 or classes[last - 1] in " \nZG"
    return not (before in "HB" and after == "A" and starts_word)

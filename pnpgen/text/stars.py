"""Telling a star that is a sign, as in `(d6+2)*3`, from one that marks italics."""

from pnpgen.core.lazy import lazy_pattern

_REACH = 80  # characters that are looked at, on each side of a star
_BETWEEN_NUMBERS = lazy_pattern(r"[\d)]\*[\d(]")
_ENCLOSED = frozenset(["(*)", "[*]", '"*"', "'*'", "“*”", "‘*’", "«*»", "（*）", "「*」", "『*』", "【*】"])
_SUM = r"[(（][\w ]+[+*] ?\w[^()（）\n]*[)）]"
_SUM_BEFORE = lazy_pattern(rf"{_SUM}\Z")
_SUM_AFTER = lazy_pattern(_SUM)
_LATIN_OR_DIGIT = lazy_pattern(r"[0-9A-Za-z]")
_BETWEEN_OPERANDS = lazy_pattern(r"[\w)）%:]\*[\w(（:]")
_CLAUSE_END = lazy_pattern(r"[，。；！？、,;!?]")
_EQUALS = lazy_pattern("[=＝]")
_ARITHMETIC = lazy_pattern(r"[×÷]|[\w)）] ?[+＋*] ?[\w(（]|[\w)）][-−/][\d(（]")
_ONE_STAR_INSIDE_ITALICS = lazy_pattern(r"\*[^\s*][^*]*\*[^*]+\*[.。]?")


def is_sign(text: str, place: int) -> bool:
    """Return whether the single star at `place` is plainly a sign, so that it prints."""
    around = text[place - 1 : place + 2] if place else ""
    if _BETWEEN_NUMBERS.match(around) or around in _ENCLOSED:
        return True
    before, after = _sides(text, place, place)
    if _SUM_BEFORE.search(before):
        return bool(_LATIN_OR_DIGIT.match(after) or after.startswith(("(", "（")))
    return bool(_LATIN_OR_DIGIT.match(before[-1:]) and _SUM_AFTER.match(after))


def may_be_product(text: str, opened: int, closed: int) -> bool:
    """Return whether a star of the pair that makes some italics may be meant to multiply.

    Chinese has no spaces, so `力量*等级*人数` looks like `可以*立即*抽牌`. Only arithmetic nearby tells.
    """
    between = [place for place in (opened, closed) if place and _BETWEEN_OPERANDS.match(text, place - 1)]
    if not between:
        return False
    before, after = _sides(text, opened, closed)
    inside = text[opened + 1 : closed]
    clause = [_CLAUSE_END.split(before)[-1], inside, _CLAUSE_END.split(after)[0]]
    if any(map(_EQUALS.search, clause)) or _ONE_STAR_INSIDE_ITALICS.fullmatch(f"{before}*{inside}*{after}"):
        return True
    if len(between) < 2:
        return False
    # The stars of other italics in the clause are no arithmetic.
    clause = [part.replace("*", " ") if part.count("*") > 1 else part for part in clause]
    return bool(_EQUALS.search(before + after)) or any(map(_ARITHMETIC.search, clause))


def _sides(text: str, first: int, last: int) -> tuple[str, str]:
    """Return the text of the same line that is near, before one star and after another."""
    before = text[max(0, first - _REACH) : first].rpartition("\n")[2]
    after = text[last + 1 : last + 1 + _REACH].partition("\n")[0]
    return before, after

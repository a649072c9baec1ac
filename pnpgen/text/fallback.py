"""Giving each character of a span its font, so that marks stay with their letters and emoji stay whole."""

import re
import unicodedata

from pnpgen.core.diagnostics import Problem
from pnpgen.text.breaks import IGNORABLE, is_hangul
from pnpgen.text.fonts import FontBook
from pnpgen.text.stack import ATTACHED, INVISIBLE, MISSING, FontStack

_EMOJI = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_MODIFIER = "[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
_EMOJI_SEQUENCE = (  # compiled only if it is needed, since that is slow
    "[\U0001f1e6-\U0001f1ff]{2}|[0-9#*]\ufe0f?\u20e3"
    f"|{_EMOJI}(?:\ufe0f?(?:{_MODIFIER}|\u200d{_EMOJI}))+\ufe0f?"
)
_WITH_ATTACHED = re.compile(f"([^{ATTACHED}]?)[{ATTACHED}]+")
_SHARED_PUNCTUATION = re.compile("[“”‘’·—…]+")


def attach(text: str, keys: str, stack: FontStack, warnings: list[Problem]) -> str:
    """Return `keys` with a font's key in place of each `ATTACHED`."""
    chosen = list(keys)
    for sequence in re.finditer(_EMOJI_SEQUENCE, text):
        if key := stack.emoji_keys[sequence[0]]:
            chosen[slice(*sequence.span())] = key * len(sequence[0])
        else:
            message = f'no font has the combined emoji "{sequence[0]}", so it prints as its separate parts'
            warnings.append(Problem("emoji-sequence", message, "use another emoji, or an icon"))
    for group in _WITH_ATTACHED.finditer("".join(chosen)):
        start, end = group.span()
        chosen[start:end] = _keys_of_cluster(text[start:end], group[1], stack)
    return "".join(chosen)


def _keys_of_cluster(chars: str, base: str, stack: FontStack) -> str:
    """Choose one font for a letter and its marks, if one has them all.

    `base` is the letter's own key, or blank.
    """
    attached = chars[len(base) :]
    drawn = IGNORABLE.sub("", attached)
    if base not in ("", INVISIBLE, MISSING):
        if all(map(stack.fonts[base].typeface.glyph, drawn)):
            return base * len(chars)
        if not chars[0].isspace() and drawn[0] < "\U0001f000" and (key := stack.key_for(chars)):
            return key * len(chars)
    apart = (INVISIBLE if IGNORABLE.match(char) else stack.key_for(char) or MISSING for char in attached)
    return base + "".join(apart)


def full_width_positions(text: str) -> set[int]:
    """Find the quotes, dashes and dots that stand in Chinese text, and so are set full width."""
    wide: set[int] = set()
    opened: dict[str, bool] = {}
    for run in _SHARED_PUNCTUATION.finditer(text):
        neighbours = text[max(run.start() - 1, 0) : run.start()] + text[run.end() : run.end() + 1]
        chinese = any(
            unicodedata.east_asian_width(char) in "WF" and char < "\U0001f000" and not is_hangul(char)
            for char in neighbours
        )
        apostrophe = run[0] == "’" and len(neighbours) == 2 and neighbours.isalpha() and not chinese
        for position, char in enumerate(run[0], run.start()):
            if char in "“‘":
                opened["”" if char == "“" else "’"] = chinese
            if not apostrophe and opened.pop(char, chinese):
                wide.add(position)
    return wide


def missing_glyphs(chars: list[str], fonts: FontBook) -> Problem:
    named = [
        f'"{char}" (U+{ord(char):04X})' if char.isprintable() else f"U+{ord(char):04X}" for char in chars[:5]
    ]
    more = f" and {len(chars) - 5} more" if len(chars) > 5 else ""
    if face := fonts.installed.having(chars):
        entry = f'put fonts: {{extra: {{regular: "{face.family}"}}}} in game.yaml'
        use = f'add --font "{face.family}"' if fonts.lone else entry
        hint = f"the installed font {face.family} has it: {use}"
    else:
        where = "with --font" if fonts.lone else "under fonts in game.yaml"
        hint = f"add a font that has it {where}, or use another character"
    return Problem("missing-glyph", f"no font in use has {', '.join(named)}{more}", hint)

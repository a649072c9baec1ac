"""Unicode's bidirectional algorithm (UAX #9). Names such as X1 and W7 are that document's rules.

A character's level is even where text runs left to right, and odd where it runs right to left.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

_MAX_LEVEL = 125
_MAX_OPEN_BRACKETS = 63
_ISOLATES = ("LRI", "RLI", "FSI")
_EMBEDDINGS = ("LRE", "RLE", "LRO", "RLO")
_REMOVED = frozenset((*_EMBEDDINGS, "PDF", "BN"))
_NEUTRAL = frozenset((*_ISOLATES, "PDI", "B", "S", "WS", "ON"))
_BLANK = _REMOVED | _NEUTRAL - {"ON"}
_DIRECTION = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
_BRACKETS = (
    "()[]{}༺༻༼༽᚛᚜⁅⁆⁽⁾₍₎⌈⌉⌊⌋❨❩❪❫❬❭❮❯❰❱❲❳❴❵⟅⟆⟦⟧⟨⟩⟪⟫⟬⟭⟮⟯⦃⦄⦅⦆⦇⦈⦉⦊⦋⦌⦍⦐⦏⦎⦑⦒⦓⦔⦕⦖⦗⦘⧘⧙⧚⧛⧼⧽⸢⸣⸤⸥⸦⸧⸨⸩⹕⹖⹗⹘⹙⹚⹛⹜"
    "〈〉《》「」『』【】〔〕〖〗〘〙〚〛﹙﹚﹛﹜﹝﹞（）［］｛｝｟｠｢｣"
)
_CLOSER = dict(zip(_BRACKETS[::2], _BRACKETS[1::2], strict=True))


def base_level(text: str) -> int | None:
    """Return the level of a paragraph, from its first letter, or None if it has no letter."""
    return _first_strong(_types(text))


def resolve_levels(text: str, base: int) -> list[int]:
    """Return the level of each character of one paragraph."""
    original = _types(text)
    types = original.copy()
    closers = _isolate_closers(original)
    explicit = _explicit_levels(types, closers, base)
    levels = explicit.copy()
    kept = [index for index, kind in enumerate(original) if kind not in _REMOVED]
    ranks = {index: rank for rank, index in enumerate(kept)}
    for sequence in _run_sequences(kept, explicit, closers):
        level = explicit[sequence[0]]
        first = ranks[sequence[0]]
        last = ranks[sequence[-1]]
        before = explicit[kept[first - 1]] if first else base
        at_end = last + 1 == len(kept) or original[kept[last]] in _ISOLATES
        after = base if at_end else explicit[kept[last + 1]]
        start, end, own = ("LR"[max(level, other) % 2] for other in (before, after, level))
        kinds = [types[index] for index in sequence]
        marks = [kind == "NSM" for kind in kinds]
        _resolve_weak(kinds, start)
        _resolve_brackets(kinds, [text[index] for index in sequence], marks, start, own)
        _resolve_neutral(kinds, start, end, own)
        for index, kind in zip(sequence, kinds, strict=True):  # I1 and I2
            if level % 2 == 0:
                levels[index] += {"L": 0, "R": 1}.get(kind, 2)
            elif kind != "R":
                levels[index] += 1
    for index, kind in enumerate(original):
        if kind in _REMOVED:
            levels[index] = levels[index - 1] if index else base
    trailing = True
    for index in reversed(range(len(text))):  # L1
        trailing = original[index] in ("B", "S") or (trailing and original[index] in _BLANK)
        if trailing:
            levels[index] = base
    return levels


def visual_order(levels: Sequence[int]) -> list[int]:
    """Return the indices of the parts of a line, from left to right (L2)."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        groups = groupby(order, lambda index, level=level: levels[index] >= level)  # type: ignore[misc]
        order = [index for turned, group in groups for index in list(group)[:: -1 if turned else 1]]
    return order


def _types(text: str) -> list[str]:
    return [unicodedata.bidirectional(char) or "L" for char in text]


def _first_strong(types: Sequence[str]) -> int | None:
    depth = 0
    for kind in types:
        if kind in _ISOLATES:
            depth += 1
        elif kind == "PDI":
            depth = max(depth - 1, 0)
        elif not depth and kind in ("L", "R", "AL"):
            return int(kind != "L")
    return None


def _isolate_closers(types: list[str]) -> dict[int, int]:
    """Return where each isolate that is closed ends (BD9)."""
    closers = {}
    opened = []
    for index, kind in enumerate(types):
        if kind in _ISOLATES:
            opened.append(index)
        elif kind == "PDI" and opened:
            closers[opened.pop()] = index
    return closers


def _explicit_levels(types: list[str], closers: dict[int, int], base: int) -> list[int]:
    """Return the levels that embeddings and isolates set (X1 to X8). Overrides are written into `types`."""
    stack = [(base, "", False)]  # level, override, whether an isolate opened it
    excess_isolates = excess_embeddings = 0
    levels = []
    for index, kind in enumerate(types):
        if kind == "PDI" and excess_isolates:
            excess_isolates -= 1
        elif kind == "PDI" and any(isolate for _, _, isolate in stack):
            excess_embeddings = 0
            while not stack.pop()[2]:
                pass
        elif kind == "PDF" and not excess_isolates:
            if excess_embeddings:
                excess_embeddings -= 1
            elif len(stack) > 1 and not stack[-1][2]:
                stack.pop()
        level, override, _ = stack[-1]
        levels.append(base if kind == "B" else level)
        if override and kind not in _REMOVED and kind != "B":
            types[index] = override
        isolate = kind in _ISOLATES
        if isolate and (excess_isolates or excess_embeddings):
            excess_isolates += 1
        elif isolate or kind in _EMBEDDINGS:
            odd = _first_strong(types[index + 1 : closers.get(index)]) if kind == "FSI" else kind[0] == "R"
            deeper = (level + 1) | 1 if odd else (level + 2) & ~1
            if deeper <= _MAX_LEVEL and not excess_isolates and not excess_embeddings:
                stack.append((deeper, kind[0] if kind[2] == "O" else "", isolate))
            elif isolate:
                excess_isolates += 1
            elif not excess_isolates:
                excess_embeddings += 1
    return levels


def _run_sequences(kept: list[int], levels: list[int], closers: dict[int, int]) -> Iterator[list[int]]:
    """Yield runs of one level, joined across the isolates that interrupt them (BD13)."""
    waiting: dict[int, list[int]] = {}
    for _, group in groupby(kept, levels.__getitem__):
        run = list(group)
        sequence = waiting.pop(run[0], []) + run
        if run[-1] in closers:
            waiting[closers[run[-1]]] = sequence
        else:
            yield sequence
    yield from waiting.values()


def _stretches(kinds: list[str], wanted: frozenset[str]) -> Iterator[tuple[int, int]]:
    start = 0
    for found, group in groupby(kinds.copy(), wanted.__contains__):
        end = start + len(list(group))
        if found:
            yield start, end
        start = end


def _resolve_weak(kinds: list[str], start: str) -> None:
    strong = previous = start
    for index, kind in enumerate(kinds):  # W1 to W3
        if kind == "NSM":
            kind = "ON" if previous in (*_ISOLATES, "PDI") else previous
        previous = kind
        strong = kind if kind in ("L", "R", "AL") else strong
        if kind == "EN" and strong == "AL":
            kind = "AN"
        elif kind == "AL":
            kind = "R"
        kinds[index] = kind
    for index in range(1, len(kinds) - 1):  # W4
        before, kind, after = kinds[index - 1 : index + 2]
        if before == after and (before, kind) in (("EN", "ES"), ("EN", "CS"), ("AN", "CS")):
            kinds[index] = before
    for first, end in _stretches(kinds, frozenset(["ET"])):  # W5
        if "EN" in kinds[max(first - 1, 0) : end + 1]:
            kinds[first:end] = ["EN"] * (end - first)
    strong = start
    for index, kind in enumerate(kinds):  # W6 and W7
        strong = kind if kind in ("L", "R") else strong
        if kind in ("ES", "ET", "CS"):
            kinds[index] = "ON"
        elif kind == "EN" and strong == "L":
            kinds[index] = "L"


def _bracket_pairs(kinds: list[str], chars: list[str]) -> list[tuple[int, int]]:
    """Find the places of each pair of brackets (BD16)."""
    pairs = []
    expected: list[str] = []
    opened: list[int] = []
    for index, typed in enumerate(chars):
        char = unicodedata.normalize("NFC", typed) if kinds[index] == "ON" else ""
        if char in _CLOSER:
            if len(opened) == _MAX_OPEN_BRACKETS:
                return []
            expected.append(_CLOSER[char])
            opened.append(index)
        elif char in expected:
            while expected.pop() != char:
                opened.pop()
            pairs.append((opened.pop(), index))
    return sorted(pairs)


def _resolve_brackets(kinds: list[str], chars: list[str], marks: list[bool], start: str, own: str) -> None:
    """Give each pair of brackets a direction (N0)."""
    for opening, closing in _bracket_pairs(kinds, chars):
        if inside := {_DIRECTION[kind] for kind in kinds[opening + 1 : closing] if kind in _DIRECTION}:
            earlier = (_DIRECTION[kind] for kind in reversed(kinds[:opening]) if kind in _DIRECTION)
            direction = own if own in inside else next(earlier, start)
            for index in (opening, closing):
                kinds[index] = direction
                following = index + 1
                while following < len(kinds) and marks[following]:
                    kinds[following] = direction
                    following += 1


def _resolve_neutral(kinds: list[str], start: str, end: str, own: str) -> None:
    """Give neutral characters a direction (N1 and N2)."""
    for first, stop in _stretches(kinds, _NEUTRAL):
        before = _DIRECTION[kinds[first - 1]] if first else start
        after = _DIRECTION[kinds[stop]] if stop < len(kinds) else end
        kinds[first:stop] = [before if before == after else own] * (stop - first)

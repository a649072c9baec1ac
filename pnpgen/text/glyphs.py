"""Shaping one stretch of text in one font, with HarfBuzz."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, groupby
from typing import Any, TypeVar

from pnpgen.graphics.typeface import NO_CLUSTER, Cluster, Typeface
from pnpgen.text.breaks import IGNORABLE, SOFT_HYPHEN

K = TypeVar("K")
V = TypeVar("V")

_LAYOUT_TABLES = ("GSUB", "GPOS", "kern", "morx", "kerx")
_MAX_CACHED_WORDS = 50_000
_NOT_COPIED = dict.fromkeys(
    [ord(SOFT_HYPHEN), 0x61C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)
# Scripts that are unreadable unless the font has rules for them.
_NEED_RULES = frozenset("Arab Syrc Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Tibt Mymr Khmr".split())


class LazyDict(dict[K, V]):
    """A dict that computes missing values, which lets `str.translate` and `map` do the per-character work."""

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        value = self[key] = self._make(key)
        return value


class Font:
    """A typeface with the features to apply, and the parts of the style that have to be imitated."""

    def __init__(
        self, typeface: Typeface, faux_italic: bool, faux_bold: bool, features: Mapping[str, int], lang: str
    ) -> None:
        from uharfbuzz import BufferFlags

        self.typeface = typeface
        self.faux_italic = faux_italic
        self.faux_bold = faux_bold
        self.description = ""
        """For fingerprints: its file, face and family's features, if it is one that the game names."""
        self._features = dict(features)
        self._lang = lang or "und"  # with none, HarfBuzz would take the computer's language
        self._flags = BufferFlags.REMOVE_DEFAULT_IGNORABLES | BufferFlags.PRODUCE_UNSAFE_TO_CONCAT
        self._has_rules = not typeface.tables.isdisjoint(_LAYOUT_TABLES)
        self._nominal: Mapping[str, Cluster] = LazyDict(self._nominal_cluster)
        self._single: Mapping[tuple[str, int, tuple[int, ...]], Cluster] = LazyDict(self._single_cluster)
        self._words: dict[str, list[Cluster]] = {}

    def shape(
        self, text: str, start: int, end: int, rtl: bool = False, capitals: bool = False
    ) -> list[Cluster]:
        """Shape a part of `text`, and return a cluster for each character, in reading order.

        Its letters join those round it. With `capitals` they are set in upper case.
        """
        before = text[max(start - 5, 0) : start]  # as much as HarfBuzz looks at
        typed = shown = before + text[start : end + 5]
        if capitals:
            shown = "".join([char.upper() if len(char.upper()) == 1 else char for char in typed])
        if not rtl:  # a non-joiner keeps ligatures from reaching across a place where a word may break
            shown = shown.replace(SOFT_HYPHEN, "\u200c")
        clusters: list[Cluster] = []
        for first, stop, script in _scripts(shown, len(before), len(before) + end - start):
            clusters += self._clusters(typed, first, stop, self._buffer(shown, first, stop, script, rtl), rtl)
        return clusters

    def shape_simple(self, text: str) -> Iterable[Cluster]:
        """Shape left-to-right text that has no marks or joiners. It gives what `shape` does, in less time."""
        if not self._has_rules:  # HarfBuzz would only look each character up
            return map(self._nominal.__getitem__, text)
        if known := self._words.get(text):
            return known
        if not (text.isascii() or {*map(_script, text)} <= {None, "Latn"}):
            return self.shape(text, 0, len(text))
        if " " not in text.strip(" "):
            return self._remember(text, self._clusters(text, 0, len(text), self._buffer(text, 0, len(text))))
        first, *middle, last = text.split(" ")
        keys = [f"{first}\n", *[f"\n{word}\n" for word in middle], f"\n{last}"]
        words = [self._words.get(key) or self._shape_word(key) for key in keys[: None if last else -1]]
        return chain.from_iterable(words) if all(words) else self.shape(text, 0, len(text))

    def _shape_word(self, key: str) -> list[Cluster]:
        """Shape a word and the space after it.

        Returns nothing if its shape may depend on other words. In `key`, a line break stands for a space with
        a word beyond it. A second space stands in for that word, and HarfBuzz says whether any of the font's
        rules looked at it.
        """
        if key in self._words:
            return []
        text = key.replace("\n", "  ")
        before = key[0] == "\n" and len(key) > 1
        after = key[-1] == "\n"
        buffer = self._buffer(text, 0, len(text))
        glyphs = buffer.glyph_infos
        clusters = self._clusters(text, 0, len(text), buffer)
        depends = (before and (glyphs[0].flags or not clusters[2].text)) or (after and glyphs[-1].flags)
        start = 2 if before else 0
        end = len(text) - 1 if after else len(text)
        return self._remember(key, [] if depends else clusters[start:end])

    def _remember(self, key: str, clusters: list[Cluster]) -> list[Cluster]:
        if len(self._words) < _MAX_CACHED_WORDS:
            self._words[key] = clusters
        return clusters

    def _buffer(self, text: str, start: int, end: int, script: str = "Latn", rtl: bool = False) -> Any:
        import uharfbuzz

        buffer = uharfbuzz.Buffer()
        buffer.add_str(text, start, end - start)
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.script = script
        buffer.language = self._lang
        buffer.flags = self._flags
        uharfbuzz.shape(self.typeface.font, buffer, self._features)
        return buffer

    def lacks_rules_for(self, char: str) -> bool:
        """Tell whether this character's script would come out garbled."""
        import uharfbuzz

        script = _script(char)
        typeface = self.typeface
        if script not in _NEED_RULES or "morx" in typeface.tables:
            return False
        if script == "Arab" and typeface.glyph("\ufe91"):  # HarfBuzz can join these presentation forms
            return False
        return script not in map(uharfbuzz.ot_tag_to_script, typeface.face.get_table_script_tags("GSUB"))

    def _nominal_cluster(self, char: str) -> Cluster:
        glyph = self.typeface.glyph(char)
        return Cluster(char, ((glyph, 0, 0),), self.typeface.advance(glyph))

    def _single_cluster(self, shaped: tuple[str, int, tuple[int, ...]]) -> Cluster:
        text, glyph, (x, y, advance, _) = shaped
        return Cluster(text.translate(_NOT_COPIED), ((glyph, x, y),), advance / self.typeface.em)

    def _clusters(self, text: str, start: int, end: int, buffer: Any, rtl: bool = False) -> list[Cluster]:
        infos = buffer.glyph_infos
        starts = [info.cluster for info in infos]
        glyphs = [info.codepoint for info in infos]
        positions = [place.position for place in buffer.glyph_positions or ()]
        if not rtl and starts == list(range(start, end)):
            return [*map(self._single.__getitem__, zip(text[start:end], glyphs, positions, strict=True))]
        if rtl:  # where HarfBuzz joins an unseen character to the next one, before which a line may break
            starts = [_past_unseen(text, first, end) if first > start else first for first in starts]
        ordered = sorted(set(starts))
        ends = dict(zip(ordered, [*ordered[1:], end], strict=False))
        clusters = [NO_CLUSTER] * (end - start)
        for first, group in groupby(zip(starts, glyphs, positions, strict=True), lambda shaped: shaped[0]):
            placed = []
            pen = 0
            for _, glyph, (x, y, advance, _) in group:
                placed.append((glyph, pen + x, y))
                pen += advance
            typed = text[first : ends[first]].translate(_NOT_COPIED)
            clusters[first - start] = Cluster(typed, tuple(placed), pen / self.typeface.em)
        return clusters


def _past_unseen(text: str, position: int, end: int) -> int:
    while position + 1 < end and IGNORABLE.match(text, position):
        position += 1
    return position


@cache
def _script(char: str) -> str | None:
    """Return a character's script.

    It is None for digits, punctuation and marks, which go with the letters round them.
    """
    import uharfbuzz

    buffer = uharfbuzz.Buffer()
    buffer.add_str(char)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script


def _scripts(text: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """Split a part of `text` where its script changes."""
    current = "Latn"
    if not text.isascii():
        scripts = list(map(_script, text[start:end]))
        current = next(filter(None, scripts), current)
        for position, script in enumerate(scripts, start):
            if script and script != current:
                yield start, position, current
                start = position
                current = script
    yield start, end, current

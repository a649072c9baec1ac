"""The file that a missing picture's name most likely means. It stays quick when thousands are missing."""

import posixpath
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from pnpgen.core.diagnostics import closest

_FEW = 20  # so many names are all listed, and no more are compared closely
_RAREST, _MAX_HOLDERS = 8, 500  # candidates share a name's rarest pairs of letters


class NameHints:
    """Hints for the files of one folder. `endings` are those that a name may have."""

    def __init__(self, names: Iterable[str], endings: tuple[str, ...]) -> None:
        self._names = list(dict.fromkeys(names))
        self._endings = endings
        self._by_stem: dict[str, str] = {}
        for name in self._names:
            self._by_stem.setdefault(self._stem(name), name)
        self._by_pair: dict[tuple[str, str], list[str]] = defaultdict(list)
        for stem in self._by_stem:
            for pair in _letter_pairs(stem):
                self._by_pair[pair].append(stem)

    def hint(self, name: str) -> str | None:
        if meant := self.likeliest(name):
            return f'did you mean "{meant}"?'
        return f"the choices are {', '.join(self._names)}" if 0 < len(self._names) <= _FEW else None

    def likeliest(self, name: str) -> str | None:
        stem = self._stem(name)
        if stem not in self._by_stem:
            holders = sorted(filter(None, map(self._by_pair.get, _letter_pairs(stem))), key=len)
            shared = Counter(chain.from_iterable(stems[:_MAX_HOLDERS] for stems in holders[:_RAREST]))
            stem = closest(stem, [other for other, _ in shared.most_common(_FEW)]) or stem
        return self._by_stem.get(stem)

    def _stem(self, name: str) -> str:
        """Strip a name of what people get wrong unawares: case, endings, separators and leading zeros."""
        stem = unicodedata.normalize("NFC", posixpath.basename(name.replace("\\", "/"))).casefold()
        while stem.endswith(self._endings):
            stem = stem.rpartition(".")[0]
        return re.sub(r"[\s_-]+|(?<!\d)0+(?=\d)", "", stem)


def _letter_pairs(stem: str) -> list[tuple[str, str]]:
    """List a name's pairs of letters, each with the name's numbers.

    A file with another number is another card's picture, and so shares no pair.
    """
    numbers, padded = " ".join(re.findall(r"\d+", stem)), f" {stem} "
    return list(dict.fromkeys((numbers, padded[start : start + 2]) for start in range(len(padded) - 1)))

"""Which versions of the cards a PDF was built from, so that `printed` can notice a later edit."""

import base64
import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from pnpgen.model.record import Look

INFO_KEY = "PnpgenCards"
"""The entry of a PDF's information dictionary that holds the cards' versions."""
_FORMAT = "1"
_SIZE = 4  # bytes to a card


def version_of(component: str, look: Look, count: int) -> bytes:
    return hashlib.blake2b(ascii((component, *look, count)).encode(), digest_size=_SIZE).digest()


class BuiltCards(NamedTuple):
    lang: str
    versions: frozenset[bytes]

    def __str__(self) -> str:
        return ":".join([_FORMAT, self.lang, base64.b64encode(b"".join(sorted(self.versions))).decode()])

    @classmethod
    def of(cls, lang: str, cards: Iterable[tuple[str, Look, int]]) -> "BuiltCards":
        return cls(lang, frozenset(version_of(*card) for card in cards))

    @classmethod
    def parse(cls, text: str) -> "BuiltCards | None":
        """Read the text that `__str__` writes. Returns None for text that this version did not write."""
        try:
            version, lang, packed = text.split(":")
            data = base64.b64decode(packed, validate=True)
        except ValueError:
            return None
        versions = frozenset(data[start : start + _SIZE] for start in range(0, len(data), _SIZE))
        return cls(lang, versions) if version == _FORMAT else None

"""Which words of a text have changed. Chinese and Japanese, which have no spaces, go by character."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_TOKEN = re.compile(rf"[^\W{_UNSPACED}]+|\s+|.", re.DOTALL)
_LONG = 1000  # tokens, past which the commonest are not searched for, so that comparing stays quick


class Chunk(NamedTuple):
    """Part of a text, before and after. It is unchanged where the two are equal."""

    old: str
    new: str


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def changed_words(old: str, new: str) -> list[Chunk]:
    """Split two texts into unchanged and changed chunks. Changes with only a space between are one chunk."""
    before, after = tokens(old), tokens(new)
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > _LONG)
    chunks: list[Chunk] = []
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        parts = [Chunk("".join(before[start:end]), "".join(after[new_start:new_end]))]
        if len(chunks) > 1 and chunks[-1] == (" ", " "):
            parts = [*chunks[-2:], *parts]
            del chunks[-2:]
        chunks.append(Chunk("".join(part.old for part in parts), "".join(part.new for part in parts)))
    return chunks

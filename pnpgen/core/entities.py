"""HTML's entities, such as `&shy;`, in a card's text and in titles that are shown outside a card."""

import re
import unicodedata
from typing import Any

from pnpgen.core.values import as_text, in_language

ENTITY = "&#?[0-9A-Za-z]{1,31};"


def character_of(entity: str) -> str:
    """Return what an entity stands for. One that is unknown or cannot be printed stays as typed."""
    from html import unescape
    from html.entities import html5

    text = unescape(entity) if entity[1:] in html5 or entity[1] == "#" else entity
    unprintable = text in ("", "\ufffd") or (text not in "\n\t" and unicodedata.category(text[0]) == "Cc")
    return entity if unprintable else text


def plain_title(title: Any, lang: str) -> str:
    """Return a title as it is shown outside a card: with its entities read, and no soft hyphens."""
    text = re.sub(ENTITY, lambda entity: character_of(entity[0]), as_text(in_language(title, lang)))
    return text.replace("\u00ad", "")

"""The data that the preview's page and the gallery carry inside their HTML."""

import json

from pnpgen.core.catalogue import entries


def embedded_json(data: object) -> str:
    """Return JSON that is safe inside a script element."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def embedded_words() -> str:
    """Return the page's words in both languages, for words.js to read."""
    return embedded_json(entries("page"))


def embedded_codes() -> str:
    """Return the table of diagnostic codes in both languages, for codes.js to read."""
    return embedded_json(entries("codes"))

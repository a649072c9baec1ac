"""pnpgen's own wording, in English and Chinese.

A subject is a TOML file in this package, or a folder of them. Each entry has the keys `en` and `zh`. In its
text, `{name}` stands for a value and `{name:,}` for a number with its thousands marked. A text that depends
on a number is a table of `one` and `other`, and the value named `n` chooses between them.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent


@cache
def entries(subject: str) -> dict[str, Any]:
    """Return a subject's entries by key. Its files are read on first use."""
    folder = _FOLDER / subject
    files = sorted(folder.glob("*.toml")) if folder.is_dir() else [_FOLDER / f"{subject}.toml"]
    found: dict[str, Any] = {}
    for file in files:
        found |= tomllib.loads(file.read_text(encoding="utf-8"))
    return found


def catalogue_language(lang: str) -> str:
    """Return "zh" for any kind of Chinese, and "en" for every other language."""
    primary = lang.lower().replace("_", "-").partition("-")[0]
    return "zh" if primary == "zh" else "en"


@dataclass(frozen=True)
class Wording:
    """Looks up one subject's words in one language."""

    subject: str
    lang: str

    def __call__(self, key: str, /, **values: object) -> str:
        """Return the text for `key`, with `values` in its placeholders."""
        text = entries(self.subject)[key][catalogue_language(self.lang)]
        if isinstance(text, dict):
            text = text["one" if values["n"] == 1 else "other"]
        return str(text).format(**values)

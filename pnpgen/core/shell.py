"""Writing a command that its reader can paste into a terminal."""

import re
import shlex


def as_argument(text: str) -> str:
    """Quote `text` for a command line. Double quotes serve in every shell, unless one would expand it."""
    if re.fullmatch(r"[\w./:,@+=-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["$`]|!(?![= ])|\\\\|\\$', text) else f'"{text}"'

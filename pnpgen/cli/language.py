"""The language in which the terminal explains a message."""

import locale
import os
import sys

from pnpgen.core.catalogue import catalogue_language


def system_language() -> str:
    """Return "zh" where the system's language is Chinese, and otherwise "en"."""
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return catalogue_language(name.partition(".")[0])
    if sys.platform == "win32":
        import ctypes

        language_id = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return catalogue_language(locale.windows_locale.get(language_id, ""))
    return "en"

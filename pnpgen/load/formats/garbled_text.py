"""Finding garbled text: lost characters, and UTF-8 that was opened as Windows-1252."""

import re
from collections.abc import Iterable

from pnpgen.core.diagnostics import Report, Span, plural
from pnpgen.core.lazy import lazy_pattern

_BYTES = {ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xA0)}
_TAIL = "[\x80-\xbf" + "".join(map(chr, _BYTES)) + "]"
_LEADS = "ÂÃÄÅÎÏÐÑâãäåæçèéêëìïð"
_MISREAD = lazy_pattern(f"(?:[Â-ÅÎ-Ñ]{_TAIL}|[â-ìï]{_TAIL}{{2}}|ð{_TAIL}{{3}})+")
_WORD_ENDS = "\xa0»«›‹…’”“‘–—®™šž"
_LATIN_PAGES = ("cp1250", "cp1252", "cp1254", "cp1257")
_EAST_ASIAN_PAGES = ("gb18030", "cp950", "cp932", "cp949")
_NO_ASCII = lazy_pattern(r"(?=[^\0-\x7f]{0,5}[^\W\d])[^\0-\x7f]{6,}")
_HANZI = lazy_pattern("[\u2e80-\uffff]")
_HANZI_IN_A_WORD = lazy_pattern("[A-Za-z]{0,12}[a-z][\u2e80-\uffff](?![\u2e80-\uffff])[a-z]{0,12}")


def is_garbled(text: str) -> bool:
    return "\ufffd" in text or _misread(text) is not None


def mixed_scripts(text: str, codec: str) -> str | None:
    """Return a word that was probably read in the wrong code page, as `Ara鎙` or `»ðÇòÊõ` was."""
    if codec in _LATIN_PAGES:
        found = _NO_ASCII.search(text)
        return found[0] if found else None
    in_latin_words = _HANZI_IN_A_WORD.findall(text) if codec in _EAST_ASIAN_PAGES else []
    return in_latin_words[0] if 4 * len(in_latin_words) > len(_HANZI.findall(text)) else None


def _misread(text: str) -> tuple[str, str] | None:
    """Return the first run of garbled characters, and what it stood for."""
    # Looking for one letter at a time is far quicker than looking for any of them.
    if not any(lead in text and re.search(lead + _TAIL, text) for lead in _LEADS):
        return None
    for found in _MISREAD.finditer(text):
        run, before = found[0], text[found.start() - 1 : found.start()]
        ends_a_word = before.isupper() if run[0].isupper() else before.isalpha()
        if ends_a_word and run[0] not in "Ââ" and not run[1:].strip(_WORD_ENDS):  # as in "café…»"
            continue
        try:
            return run, run.translate(_BYTES).encode("latin-1").decode()
        except UnicodeDecodeError:
            continue
    return None


def warn_of_garbled_text(texts: Iterable[tuple[str, Span]], unit: str, report: Report) -> None:
    """Warn once of lost characters and once of misread ones. Each text is a line or a cell."""
    lost, garbled = [], []
    for text, at in texts:
        if (index := text.find("\ufffd")) >= 0:
            lost.append((f'"{text[max(0, index - 12) : index + 8].strip()}" has lost a character', at))
        if misread := _misread(text):
            garbled.append((f'"{misread[0][:24]}" looks like a garbled "{misread[1][:8]}"', at))
    cause = "the file was once opened in the wrong encoding and saved"
    for found in filter(None, (lost, garbled)):
        message = found[0][0]
        if len(found) > 1:
            message += f"; the same goes for {plural(len(found) - 1, f'more {unit}')}"
        hint = f"{cause}: type the text again, or go back to a good copy"
        report.add_merged("warning", "encoding", message, [at for _, at in found], hint=hint)

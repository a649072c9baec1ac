"""Finding the columns that are translations, and warning of headings that only look like one."""

import re
import unicodedata
from collections import Counter

from pnpgen.core.diagnostics import Report
from pnpgen.core.lazy import lazy_pattern
from pnpgen.core.values import is_language, may_be_language
from pnpgen.load.entries import Entries
from pnpgen.reading import column_names

_SEPARATOR = r"[\s._。:/(\[【-]"
_CLOSE = r"[)\]】]?"
_SENTENCE = lazy_pattern(r"[^\W\d]{2} [^\W\d]+(?: [^\W\d]|[.!?])|[\u3040-\u9fff]{6}")
_AMBIGUOUS = ("id", "no")  # codes of languages, but seldom so in `card_id` or `card no`
_LANGUAGE_NAMES = {
    "en": "eng|english|英文|英语|英語",
    "zh": "cn|zho|chi|chs|cht|chn|chinese|中文|汉语",
    "ja": "jp|jpn|japanese|日文|日语|日本語",
    "ko": "kr|kor|korean|韩文|韩语",
    "fr": "fra|fre|french|français|法文|法语",
    "de": "deu|ger|german|deutsch|德文|德语",
    "es": "spa|esp|spanish|español",
    "it": "ita|italian|italiano",
    "pt": "por|portuguese|português",
    "ru": "rus|russian",
    "pl": "pol|polish|polski",
    "nl": "nld|dutch",
    "cs": "cz|cze|czech",
    "sv": "swe|swedish",
}


def translated_columns(
    columns: dict[str, int], languages: list[str], lone: bool
) -> dict[str, dict[str, int]]:
    """Return fields whose columns are one text in several languages, as `name.zh` and `name.en` are."""
    spelt = {lang.lower(): lang for lang in languages}
    found: dict[str, dict[str, int]] = {}
    loose: dict[str, dict[str, int]] = {}
    # With no game file to name its languages, a lone file may use any code that has another beside it.
    coded = Counter(
        key.rpartition(".")[0] for key in columns if lone and may_be_language(key.rpartition(".")[2])
    )
    for key, index in columns.items():
        stem, _, lang = key.rpartition(".")
        if stem and (lang in spelt or is_language(lang) or (coded[stem] > 1 and may_be_language(lang))):
            found.setdefault(stem.rstrip(), {})[spelt.get(lang, lang)] = index
        elif len(languages) > 1 and (named := _loosely_named(key, languages)):
            loose.setdefault(named[0], {}).setdefault(named[1], index)
    for stem, texts in loose.items():  # `name_en` is a translation only if there is something to translate
        if stem in columns or stem in found or len(texts) > 1:
            texts.update(found.get(stem, {}))
            found[stem] = texts
    translated = {}
    for stem, texts in found.items():
        if stem in column_names.RESERVED:
            continue
        if stem in columns:  # a plain column beside translated ones is in the default language
            if not languages or languages[0] in texts:
                continue
            texts[languages[0]] = columns[stem]
        if not texts.keys().isdisjoint(languages) or (not languages and len(texts) > 1):
            translated[stem] = texts
    return translated


def _loosely_named(key: str, languages: list[str]) -> tuple[str, str] | None:
    """Return the field and language of a heading such as `name_en` or `text (en)`."""
    key = unicodedata.normalize("NFKC", key[:200])
    for lang in sorted(languages, key=len, reverse=True):
        code = "[-_]".join(map(re.escape, lang.lower().split("-")))
        if lang not in _AMBIGUOUS and (found := re.fullmatch(f"(.+?){_SEPARATOR}{{1,3}}{code}{_CLOSE}", key)):
            return found[1], lang
    return None


def mention_language_keys(entries: Entries, languages: list[str], report: Report) -> None:
    if len(entries.keys) > 200:
        return
    if len(languages) > 1:
        _warn_of_near_translations(entries, languages, report)
        _note_untranslated(entries, languages, report)
    else:
        _note_unnamed_languages(entries, report)


def _note_unnamed_languages(entries: Entries, report: Report) -> None:
    """With no languages to choose from, `name_en` beside `name` or `name_it` prints as a second field."""
    by_stem: dict[str, list[str]] = {}
    for key in entries.keys:
        found = re.fullmatch(f"(.+?){_SEPARATOR}{{1,3}}([a-z]{{2}}){_CLOSE}", key[:200].lower())
        if found and may_be_language(found[2]) and column_names.is_usual(found[1]):
            by_stem.setdefault(found[1], []).append(key)
    for stem, keys in by_stem.items():
        if len(keys) + (stem in entries.keys) > 1:
            message = f'"{entries.heading(keys[-1])}" is a field of its own, not a translation of "{stem}"'
            how = f'head its columns like "{stem}.en" and "{stem}.de"'
            how = how if entries.is_table else f'write "en: ..." and "de: ..." under "{stem}:"'
            hint = f"to print one language at a time, {how}; a game lists its languages: too"
            report.note("language", message, entries.keys[keys[-1]], hint=hint)
            return


def _note_untranslated(entries: Entries, languages: list[str], report: Report) -> None:
    """Note a column of sentences that has no translation.

    In a table with translated columns, a plain column of sentences was probably overlooked.
    """
    rows = [row.values for row in entries.rows[:200]] if entries.is_table else []
    if not rows or not any(isinstance(value, dict) for value in rows[0].values()):
        return
    for key, at in entries.keys.items():
        texts = [text for row in rows if (text := row.get(key)) and isinstance(text, str)]
        sentences = sum(bool(_SENTENCE.search(text[:200])) for text in texts)
        if (
            sentences * 2 > len(texts)
            and key not in column_names.RESERVED
            and not _loosely_named(key, languages)
        ):
            message = f'"{entries.heading(key)}" has no translation, so every language prints it as it stands'
            hint = f"to translate it, give it the columns {_headings(key, languages)}"
            report.note("translation", message, at, hint=hint)


def _headings(field: str, languages: list[str]) -> str:
    return " and ".join(f'"{field}.{lang}"' for lang in languages)


def _warn_of_near_translations(entries: Entries, languages: list[str], report: Report) -> None:
    """Warn of a field that seems meant as a translation, since its text would not be printed as one."""
    fields = {key.lower() for key in entries.keys}
    for key, at in entries.keys.items():
        heading = unicodedata.normalize("NFKC", key[:200]).lower()
        for lang in languages:
            if (stem := _nearly_named(heading, lang, fields)) is None:
                continue
            is_alone = stem not in fields and heading == f"{stem}.{lang.lower()}"
            stem = stem if stem in fields or (is_alone and entries.is_table) else "name"
            if not entries.is_table:
                hint = f'write each language on its own line under the field: "{lang}: ..." under "{stem}:"'
            elif is_alone:
                hint = f"to translate it, give it the columns {_headings(stem, languages)}"
            elif lang == languages[0] and stem in fields and _loosely_named(heading, [lang]):
                hint = f'a plain "{stem}" column holds the "{lang}" text; name its language, or remove it'
            else:
                hint = f'head it with the field, a dot and the language, as in "{stem}.{lang}"'
            message = f'"{entries.heading(key)}" is a field of its own, not a translation into "{lang}"'
            report.warning("language", message, at, hint=hint)
            break


def _nearly_named(heading: str, lang: str, fields: set[str]) -> str | None:
    """Return what is left of a heading without the language that it seems to name."""
    code = lang.lower().partition("-")[0]
    if code in _AMBIGUOUS:
        return None
    called = [re.escape(code), *_LANGUAGE_NAMES.get(code, re.escape(code)).split("|")]
    name = f"(?:{'|'.join(called)})"
    if found := re.fullmatch(
        f"(.*?){_SEPARATOR}{{1,3}}{name}(?:[-_](?:[a-z]{{2}}|han[st]))?{_CLOSE}", heading
    ):
        return found[1]
    for word in called:
        if word in heading and (word >= "\u4e00" or word == heading):
            return re.sub(f"{_SEPARATOR}|{_CLOSE}", "", heading.replace(word, ""))
    typo = rf"(.+)[.。](?:{re.escape(code[:1])}[a-z]?|{re.escape(code[::-1])})"
    for pattern in (f"{name}{_SEPARATOR}{{1,3}}(.+)", f"(.*[^a-z]){name}", typo):
        if (found := re.fullmatch(pattern, heading)) and found[1] in fields:
            return found[1]
    return None

"""Guessing the Windows code page of a file that is not Unicode, by which one gives ordinary words.

Detectors that go by the statistics of a whole text need more of it than a small card file has.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

_VOWELS = "aeiouyæøœı"
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]*[^\0-\x7f][A-Za-z\x80-\U0010ffff]*")
_PUNCTUATION = "\xa0\xad«»‹›‚„‘’“”–—…€£¥§°±×÷·•™®©½¼¾²³ªº´№،؛؟"
_HANGUL = (
    "이다는을에의를하가지로한고기서사은리자도수니대시어인스있나일으해그정아적들부전라상없보주제구만트드게용소합"
    "여과장면요성내할무동위것비화마우신문원습치공모중와선력오개경세않터카미거명간계방입음실된관연물유버바러파크"
    "각조되행피당법격손장뽑턴효덱임검레복회추초패점때번두후또및작종타불얻칸용름설형체택분진단재결생발운호말"
)
# Western letters that are far more often Hungarian or Turkish ones, read in the wrong code page.
_RARE = re.compile("õ[^e]|û[^trl ]|[ýþð]", re.IGNORECASE)
_WESTERN = (
    "àâæçéèêëîïôœùûüÿ äöüßé áéíñóúü àáâãçéêíóôõúü àèéìíòóù åäöé æøåé àçèéíïòóúü áéèëïóöü áðéíóúýþæö äöõüšž"
)
_ENOUGH = 0.7
_OTHER_LATIN = ("cp1250", "cp1254", "cp1257")
_WESTERN_LEAD = 0.03  # over those, since Windows-1252 is much commoner
_SAMPLE = 1 << 16


def _is_vowel(char: str) -> bool:
    return unicodedata.normalize("NFD", char.lower())[0] in _VOWELS


def _latin(alphabets: str, text: str) -> float:
    """The share of the letters beyond ASCII that one language has, and that stand where such letters do."""
    scores = dict.fromkeys(alphabets.split(), 0.0)
    total = 0
    for word in _WORD.findall(text)[:1000]:
        for before, char, after in zip(f" {word}", word, f"{word[1:]} ", strict=False):
            if char.isascii():
                continue
            total += 1
            if char in _PUNCTUATION or (char in "¿¡" and not before.isalpha()):
                inside = before.isalpha() and after.isalpha() and char not in "\xa0\xad’´–—…·×"
                fits = 0.0 if inside else 0.8 if char in "½¼¾²³£¥ªº" and len(word) > 2 else 1.0
                scores = {letters: score + fits for letters, score in scores.items()}
            elif not (char.isupper() and before.islower()) and not _is_run(before + char + after):
                # Vowels and consonants mostly alternate, which tells French "très" from Czech "trčs".
                alike = sum(near.isalpha() and _is_vowel(near) == _is_vowel(char) for near in (before, after))
                if (len(word) == 1 and not _is_vowel(char)) or _RARE.match(char + after):
                    alike = 3
                for letters in scores:
                    scores[letters] += (char.lower() in letters) * (1.0, 0.98, 0.8, 0.3)[alike]
    return max(scores.values()) / max(1, total)


def _is_run(three: str) -> bool:
    return (
        all(char.isalpha() and not char.isascii() for char in three) and len(set(map(_is_vowel, three))) == 1
    )


def _script(alphabet: str, frequent: str, text: str) -> float:
    """The share of the letters beyond ASCII in well-formed words, less if few are frequent ones."""
    spaced = re.sub(f"[{_PUNCTUATION}]", " ", text)
    words = _WORD.findall(spaced)[:1000]
    good = "".join(
        word.lower()
        for word in words
        if len(word) > 1
        and re.fullmatch(alphabet, word.lower())
        and (word.isupper() or word[1:] == word[1:].lower())
    )
    total = (
        sum(sum(not char.isascii() for char in word) for word in words)
        - sum(len(word) == 1 for word in words) / 2
    )
    if len(good) < 4:
        return 0.0
    return len(good) / total * min(1.0, 0.45 + sum(map(frequent.__contains__, good)) / len(good))


def _double_byte(is_common: Callable[[str], bool], text: str) -> float:
    """The share of the characters beyond ASCII that are in common use."""
    chars = re.findall(r"[^\0-\x7f]", text)
    # An accent and the letter after it can pass for one character in the middle of a Latin word.
    in_words = re.findall(r"(?<=[a-z])[^\0-\x7f](?![^\0-\x7f])|(?<![^\0-\x7f])[^\0-\x7f](?=[a-z])", text)
    return (sum(map(is_common, chars)) - len(in_words)) / max(1, len(chars))


def _between(codec: str, first: bytes, last: bytes) -> Callable[[str], float]:
    return partial(_double_byte, lambda char: first < char.encode(codec, "replace") <= last)


def _japanese(text: str) -> float:
    """Without kana, a few kanji are more likely to be something else."""
    common = _double_byte(lambda char: b"\x81" < char.encode("cp932", "replace") <= b"\x98\x72", text)
    return common if re.search("[ぁ-ヶ]", text) else 0.75 * common


def _korean(text: str) -> float:
    syllables = re.findall("[가-힣]", text)
    frequent = sum(map(_HANGUL.__contains__, syllables)) / max(1, len(syllables))
    common = _between("euc_kr", b"\xa1\xa0", b"\xc8\xff")(text) if len(syllables) > 3 else 0.0
    return common * (0.5 + frequent)


def _western(text: str) -> float:
    """One Western language or, less surely, a mix of them."""
    return max(_latin(_WESTERN, text), 0.85 * _latin(_WESTERN.replace(" ", ""), text))


CODE_PAGES: dict[str, tuple[str, Callable[[str], float]]] = {
    "gb18030": ("GBK", _between("gb2312", b"\xa1", b"\xd7\xff")),
    "cp950": ("Big5", _between("cp950", b"\xa1", b"\xc6\x7e")),
    "cp1252": ("Windows-1252", _western),
    "cp1250": (
        "Windows-1250",
        partial(_latin, "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ"),
    ),
    "cp1254": ("Windows-1254", partial(_latin, "çğıi̇öşüâî")),
    "cp1257": ("Windows-1257", partial(_latin, "ąčęėįšųūž āčēģīķļņšūž")),
    "cp1251": ("Windows-1251", partial(_script, "[а-џґ]+", "оеаинтсрік")),
    "cp1253": ("Windows-1253", partial(_script, "[ΐά-ρσ-ώ]+ς?", "αοειτνσηρςάέίό")),
    "cp1255": ("Windows-1255", partial(_script, "[אבגדהוזחטיכלמנסעפצקרשת]+[ךםןףץ]?", "יוהלאתמרבנ")),
    "cp1256": ("Windows-1256", partial(_script, "[\u0621-\u06ff]+", "اليمونرتبة")),
    "cp874": ("cp874", partial(_script, "[ก-ฮเ-ไ][ก-๎]+", "านรอกเงม่้ัยลวดี")),
    "cp932": ("Shift-JIS", _japanese),
    "cp949": ("cp949", _korean),
}
"""Each with its name, and a score (about 1 at best) for the text that it gives. The first wins a tie."""


def guess_code_page(data: bytes) -> tuple[str | None, bool]:
    """The likeliest code page, if any gives ordinary text; and whether another is nearly as good."""
    scores, texts = {}, {}
    for codec, (_, score) in CODE_PAGES.items():
        try:
            lines = (line for line in data.decode(codec).split("\n") if not line.isascii())
        except UnicodeDecodeError:
            continue
        texts[codec] = "\n".join(lines)[:_SAMPLE]
        scores[codec] = score(texts[codec]) - (codec in _OTHER_LATIN) * _WESTERN_LEAD
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or scores[best] < _ENOUGH:
        return _western_signs(texts.get("cp1252")), True
    # The same bytes are often good letters in two Latin code pages, so that casts no doubt on Windows-1252.
    rivals = (codec for codec in scores if not (best == "cp1252" and codec in _OTHER_LATIN))
    lead = scores[best] - max((scores[codec] for codec in rivals if texts[codec] != texts[best]), default=0.0)
    return best, lead < 0.1 and lead * len(re.findall(r"[^\0-\x7f]", texts[best])) < 1


def _western_signs(text: str | None) -> str | None:
    """Windows-1252, if what is beyond ASCII comes in ones and twos, as accents and signs do."""
    runs = re.findall(r"[^\0-\x7f]+", text or "")
    usual = sum(len(run) for run in runs if len(run) == 1 or re.fullmatch(r"[À-ÿŒœ«»\xa0–-…€]{2,3}", run))
    return "cp1252" if runs and usual >= _ENOUGH * sum(map(len, runs)) else None

"""The guide and its Chinese version tell of the same steps, by the page's own words."""

import re

from pnpgen.core.catalogue import entries
from tests.test_docs import BLOCK, ROOT, blocks

GUIDES = {"en": ROOT / "docs/guide.md", "zh": ROOT / "docs/guide.zh.md"}


def prose(lang):
    """Return a guide's text without its blocks and its code."""
    return re.sub(r"`.*?`", "", BLOCK.sub("", GUIDES[lang].read_text(encoding="utf-8")))


def commands(lang):
    """Return a guide's commands, without the sample's own words: a card, a note or a column."""
    typed = [body for info, body in blocks(GUIDES[lang]) if info[0] in {"console", "sh"}]
    lines = re.findall(r"^(?:\$ )?((?:pnpgen|uv) .*)", "".join(typed), re.MULTILINE)
    return [re.sub(r'".*?"|(?<=hidden=)\S+', "…", line) for line in lines]


def keys_of(name, lang):
    """Return the keys of the page's words that read `name`, in which … may stand for a last value."""
    texts = {key: entry[lang] for key, entry in entries("page").items() if isinstance(entry[lang], str)}
    return {key for key, text in texts.items() if re.sub(r" \{\w+\}$", "…", text) == name}


def bold_names(lang):
    return re.findall(r"\*\*(.+?)\*\*", prose(lang))


def test_the_guides_have_the_same_headings_blocks_and_commands():
    english, chinese = (re.findall(r"^#+ ", prose(lang), re.MULTILINE) for lang in GUIDES)
    assert english == chinese
    english, chinese = ([info for info, _ in blocks(page)] for page in GUIDES.values())
    assert english == chinese
    assert "pnpgen preview" in commands("en")
    assert commands("en") == commands("zh")


def test_each_guide_shows_the_same_pictures_in_its_own_language():
    english, chinese = (re.findall(r"!\[.*?\]\((.*?)\)", prose(lang)) for lang in GUIDES)
    assert [name.replace("/en-", "/zh-") for name in english] == chinese
    made = {f"images/guide/{file.name}" for file in (ROOT / "docs/images/guide").iterdir()}
    assert made == {*english, *chinese}


def test_the_names_in_bold_are_the_pages_own_and_the_same_in_both_guides():
    english, chinese = ({name: keys_of(name, lang) for name in bold_names(lang)} for lang in GUIDES)
    assert "Download PDF" in english
    for names, others in ((english, chinese), (chinese, english)):
        in_the_other = set().union(*others.values())
        assert [name for name, keys in names.items() if not keys & in_the_other] == []

"""Which of a card's fields is to blame for a finding on its face."""

from pnpgen.compose.findings import FaceFinding
from pnpgen.compose.scope.card_scope import WHOLE_CARD
from pnpgen.core.lazy import lazy_pattern
from pnpgen.core.values import as_text, in_language
from pnpgen.model.game import Card, Component
from pnpgen.reading.title import fields_called

_QUOTED = lazy_pattern(r'"(.+?)"')
_CHANGED_BY_SETTING = lazy_pattern("[\\s\"'“”‘’„‚«»‹›「」『』]")
_CODE_POINT = lazy_pattern(r"U\+((?:10|[0-9A-F])?[0-9A-F]{4})\b")


def blamed_field(component: Component, card: Card, lang: str, finding: FaceFinding) -> str | None:
    """Choose the field that was read and holds the picture or text at fault, or else the longest."""
    reads = set(finding.reads & card.fields.keys())
    if finding.reads & WHOLE_CARD:
        hidden = fields_called(component, component.roles.get("hidden", []))
        reads |= card.fields.keys() - hidden
    if "card_title" in finding.reads and component.title_field:
        reads.add(component.title_field)
    values = {name: as_text(in_language(card.fields.get(name), lang)).strip() for name in sorted(reads)}
    return max(values, key=lambda name: _rank(finding, component.heading(name), values[name]), default=None)


def _rank(finding: FaceFinding, heading: str, value: str) -> tuple[int, ...]:
    """Rank a field by how surely it is the one that a finding is about.

    An element may print a whole value, the part that fits one side, several values joined, or a heading.
    """
    text = finding.text.strip()
    quoted = _QUOTED.findall(finding.message)
    quoted += [chr(int(code, 16)) for code in _CODE_POINT.findall(finding.message)]
    if not value:
        return ()
    letters, own_letters = _CHANGED_BY_SETTING.sub("", text), _CHANGED_BY_SETTING.sub("", value)
    return (
        f"/{finding.file_name}".endswith(f"/{value}"),
        letters == own_letters,
        text.upper() == heading.upper(),
        value in text and any(words in value for words in quoted),
        bool(letters) and letters in own_letters,
        own_letters in letters,
        finding.code != "overflow" and value in quoted,
        len(value),
    )

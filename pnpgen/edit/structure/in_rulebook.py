"""Finding where a rulebook names a field, which is in the filter of a `{count deck filter}`."""

import re

from pnpgen.edit.structure.in_expressions import in_expression
from pnpgen.edit.structure.in_game_file import rule_names
from pnpgen.edit.structure.mentions import Mention, Sought, shifted

_COUNT = re.compile(
    r"\\.|<!--(?s:.*?)-->|```(?s:.*?)```|`[^`\n]*`|\{\s*count\s+(?P<deck>\w+)\s+(?P<filter>[^{}\n]+)\}"
)
_FIELD_AND_VALUES = re.compile(r"([^=!<>(|\[]+?)\s*=[^=]*")


def in_rulebook(text: str, sought: Sought) -> list[Mention]:
    mentions = []
    for found in _COUNT.finditer(text):
        if found["filter"]:
            decks = frozenset([found["deck"]])
            if short := _FIELD_AND_VALUES.fullmatch(found["filter"]):
                inside = sought.in_name(short[1], decks)
            else:
                inside = in_expression(found["filter"], rule_names(decks), sought).mentions
            mentions += shifted(inside, found.start("filter"))
    return mentions

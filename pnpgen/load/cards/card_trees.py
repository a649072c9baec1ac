"""Finding the cards in a YAML or JSON file: a list of them, or one of the other usual arrangements."""

from typing import Any

from pnpgen.core.diagnostics import Problem, Report, Span, listed
from pnpgen.core.tree import Map, Seq
from pnpgen.core.values import is_language
from pnpgen.load.entries import Entries, entries_of_list
from pnpgen.load.formats.yaml_hints import syntax_hint
from pnpgen.reading.column_names import is_usual, title_field
from pnpgen.resources import GAME_FILE

_GROUP = "group"  # the field that holds the key under which a card was listed


def entries_of_tree(tree: Any, file: str, report: Report) -> Entries:
    """Make an entry of each card. Raises `Problem` if none can be found."""
    if isinstance(tree, Seq) or tree == "":
        return entries_of_list(tree or Seq(Span(file)), report)
    hint = 'start each card with "- ", as in "- name: Fireball"; in JSON, put the cards inside [ ]'
    if not isinstance(tree, Map):
        hint = syntax_hint(tree) or hint
    elif "components" in tree:
        hint = f"this looks like a game file: call it {GAME_FILE}, in a folder of its own"
    elif len(tree) == 1 and isinstance(inner := next(iter(tree.values())), Seq):
        report.note("card-file", f'the cards are the list under "{next(iter(tree))}"', tree.at)
        return entries_of_list(inner, report)
    elif found := _from_columns(tree) or _from_lists(tree) or _from_names(tree):
        cards, arrangement = found
        report.note("card-file", arrangement, tree.at)
        entries = entries_of_list(cards, report)
        entries.is_plain = False
        return entries
    at = tree.at if isinstance(tree, Map) else Span(file, 1)
    raise Problem("type", "a card file should be a list of cards", hint, at)


def _from_columns(tree: Map) -> tuple[Seq, str] | None:
    """Read lists of one length, each of which holds a field's value for every card."""
    columns = list(tree.values())
    if not all(isinstance(column, Seq) and len(column) == len(columns[0]) > 1 for column in columns):
        return None
    if not any(map(is_usual, tree)) or any(isinstance(item, Map) for column in columns for item in column):
        return None
    cards = Seq(tree.at)
    for index, at in enumerate(columns[0].spans):
        card = Map(at)
        for key, column in tree.items():
            card.put(key, column[index], column.spans[index])
        cards.put(card, at)
    return cards, "each key is taken for a column, and its list for the values of the cards"


def _from_lists(tree: Map) -> tuple[Seq, str] | None:
    """Join the lists of cards. Other keys are about the file, unless it is itself a card with no dash."""
    lists = {key: items for key, items in tree.items() if isinstance(items, Seq) and _are_cards(items)}
    if not lists or (title_field(tree) and "cards" not in lists):
        return None
    cards = Seq(tree.at)
    for key, items in lists.items():
        for card, at in zip(items, items.spans, strict=True):
            cards.put(_with_first(card, _GROUP, key, tree.spans[key]) if len(lists) > 1 else card, at)
    message = f"the cards are those under {_quoted(list(lists))}"
    others = [key for key in tree if key not in lists]
    return cards, f"{message}; left out: {_quoted(others)}" if others else message


def _from_names(tree: Map) -> tuple[Seq, str] | None:
    """Read cards that are each a mapping under its own name, perhaps in groups of such."""
    if not _holds_named_cards(tree):
        return None
    in_groups = all(map(_holds_named_cards, tree.values()))
    groups = list(tree.items()) if in_groups else [("", tree)]
    title = title_field({key for _, named in groups for card in named.values() for key in card}) or "name"
    cards = Seq(tree.at)
    for group, named in groups:
        for name, card in named.items():
            at = named.spans[name]
            if in_groups and len(tree) > 1:
                card = _with_first(card, _GROUP, group, tree.spans[group])
            cards.put(_with_first(card, "id" if title in card else title, name, at), at)
    return cards, f'each card is the mapping under its name, which is its "{title}" unless it has one'


def _are_cards(items: Seq) -> bool:
    return bool(items) and all(isinstance(item, Map) for item in items)


def _holds_named_cards(tree: Map) -> bool:
    """Tell named cards from one card whose fields are all mappings, as translated texts are."""
    if not tree or not all(isinstance(card, Map) for card in tree.values()):
        return False
    return not title_field(tree) and not any(card and all(map(is_language, card)) for card in tree.values())


def _with_first(card: Map, key: str, value: str, at: Span) -> Map:
    """Copy a card, with this key before its own, unless it has the key already."""
    made = Map(card.at)
    made.put(key, value, at)
    for own, text in card.items():
        made.put(own, text, card.spans[own])
    return made


def _quoted(keys: list[str]) -> str:
    return listed([f'"{key}"' for key in keys[:8]] + ([f"{len(keys) - 8} more"] if keys[8:] else []))

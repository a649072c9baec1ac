"""What was typed over one version of a card is saved into the next."""

import pytest

from pnpgen.core.diagnostics import Problem
from pnpgen.edit import merge


@pytest.fixture
def merged(editor):
    """Gives the value of `t` as it is saved, and whether the page has to ask first."""

    def merged(old, typed, new):
        cards = [editor("d.yaml", f"- {{name: A, t: {value}}}") for value in (old, new)]
        base, now = ({field.steps: field.text for field in card.fields()} for card in cards)
        changes, conflicts = merge(base, {("t", *steps): text for steps, text in typed.items()}, now)
        return cards[1].changed(changes).after.decode()[len("- {name: A, t: ") : -1], bool(conflicts)

    return merged


@pytest.mark.parametrize(
    ("old", "typed", "new", "saved", "asks"),
    [
        ("a", {(): "mine"}, "b", "mine", True),
        ("a", {(): "mine "}, "mine", "mine", False),
        ("[a, b]", {(1,): "mine"}, "[x, a, b]", "[x, a, mine]", False),
        ("[a, b]", {(1,): "mine"}, "[b, a]", "[mine, a]", False),
        ("[a, b]", {(2,): "mine"}, "[a, b, x]", "[a, b, x, mine]", False),
        ("[a, b]", {(2,): "mine"}, "[a, b, mine]", "[a, b, mine]", False),
        ("[a, b]", {(2,): "a"}, "[x, a, b]", "[x, a, b, a]", False),
        ("[a, b]", {(0,): ""}, "[b, a]", "[b]", False),
        ("[a, b]", {(0,): ""}, "[x, b]", "[x, b]", False),
        ("[a, b]", {(0,): "m", (1,): "n", (2,): "o"}, "[x, y]", "[x, y, m, n, o]", True),
        ("[a, b, a]", {(2,): "mine"}, "[x, a, b, a]", "[x, a, b, mine]", False),
        ("[a, '', b]", {(1,): "mine"}, "[a, '', b]", "[a, 'mine', b]", False),
        (
            "[{i: a, n: 1}]",
            {(0, "n"): "5"},
            "[{i: b, n: 1}, {i: a, n: 1}]",
            "[{i: b, n: 1}, {i: a, n: 5}]",
            False,
        ),
        (
            "[{i: a, n: 1}]",
            {(0, "n"): "5"},
            "[{i: b, n: 3}, {i: a, n: 2}]",
            "[{i: b, n: 3}, {i: a, n: 5}]",
            True,
        ),
        ("[[a], [b, c]]", {(1, 1): "mine"}, "[[x, b, c], [a]]", None, None),
        ("[{i: a, n: 1}]", {(0, "n"): "5"}, "[{i: b, n: 2}]", None, None),
        ("[a, b]", {(1,): "mine"}, "words", None, None),
        ("words", {(): "mine"}, "[a, b]", None, None),
    ],
)
def test_typed_text_finds_its_place_or_is_refused(merged, old, typed, new, saved, asks):
    if saved:
        assert merged(old, typed, new) == (saved, asks)
    else:
        with pytest.raises(Problem, match=r"no longer in the file|any more"):
            merged(old, typed, new)

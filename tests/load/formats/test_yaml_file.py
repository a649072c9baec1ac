import pytest

from pnpgen.core.diagnostics import Report
from pnpgen.load.formats.yaml_file import read_yaml


@pytest.mark.parametrize("typed", ["no", "010", "+1", "1.10", "1:30", "null", "2024-01-02", "1e3", "0x1F"])
def test_a_value_is_kept_as_typed(load, typed):
    assert load("deck.yaml", f"- name: A\n  value: {typed}\n").cards[0][2]["value"] == typed


def test_a_number_still_works_as_one(load):
    fields = load("deck.yaml", "- {a: +1, b: 010, c: 1.10, d: no}").deck.cards[0].fields
    assert (fields["a"] + fields["b"], fields["c"], bool(fields["d"])) == (11, 1.1, False)


def test_every_key_and_item_knows_its_line(project):
    tree = read_yaml(project.write("a.yaml", "# 注释\na: 1\nb:\n  - x\n\n  - y\n"), Report())
    assert [tree.spans["a"].line, tree.spans["b"].line] == [2, 3]
    assert [at.line for at in tree["b"].spans] == [4, 6]


def test_merge_keys_fill_in_what_a_card_leaves_out(load):
    cards = load("deck.yaml", "- &base {name: A, cost: 1}\n- {<<: *base, name: B}\n").cards
    assert cards[1] == ("B", 1, {"name": "B", "cost": "1"})


def test_a_duplicate_key_shows_both_lines(load):
    error = load("deck.yaml", "- name: A\n  cost: 1\n  name: B\n").error
    assert (error.code, error.line) == ("duplicate-key", 3)
    assert "lines 1 and 3" in error.message


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("\tcost: 1", "tab"),
        ("  cost：1", "full-width colon"),
        ("  cost:\xa01", "no-break"),
        ("  cost:1", "space after the colon"),
        ("  colour: #ff0000", '"#ff0000"'),
        ("  style: {fill: #ff0000}", '"#ff0000"'),
        ("  text: Action: draw a card", "goes in quotes"),
        ("  text: {{ name }}", '"{{ name }}"'),
        ("  text: {{ name }} wins", '"{{ name }}"'),
        ("  text: **Draw** a card", "goes in quotes"),
        ("  text: *Draw", "goes in quotes"),
        ("  text: !Boom now", "goes in quotes"),
        ('  text: "Run," he said', "whole value in quotes"),
        ("  text: [Tap] Draw a card", "whole value in quotes"),
        ('  text: "Run', "never closed"),
        ("  text: {en: Draw 2, then discard}", "a comma ends the text"),
        ("  text: a\x07b", "delete it"),
    ],
)
def test_a_mistake_gets_its_line_and_a_hint(load, line, cure):
    error = load("deck.yaml", f"- name: 火球🔥\n  type: x\n{line}\n  last: 1\n".encode()).error
    assert (error.file, error.line) == ("deck.yaml", 3)
    assert cure in error.hint


def test_a_card_typed_wholly_with_full_width_colons_gets_the_hint(load):
    assert "full-width colon" in load("deck.yaml", "- 名称：火球\n  费用：1\n").error.hint


def test_text_cut_short_by_a_hash_is_warned_of_and_a_comment_is_not(load):
    loaded = load("deck.yaml", "- name: Player #1 wins\n  cost: 1  # cheap\n")
    assert [(found.severity, found.line) for found in loaded.report] == [("warning", 1)]


def test_a_second_document_is_not_dropped(load):
    assert load("deck.yaml", "---\n- name: A\n---\n- name: B\n").error.line == 3

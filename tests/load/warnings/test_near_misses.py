"""Files that are one small step from meaning something else."""

import pytest


@pytest.mark.parametrize(
    ("content", "fields", "left_out"),
    [
        ("My game\nName\nA\n", {"name": "A"}, '"My game"'),
        ("My game,draft 2\nName,Text\nA,x\n", {"name": "A", "text": "x"}, '"My game", "draft 2"'),
    ],
)
def test_a_title_as_wide_as_the_headings(load, content, fields, left_out):
    loaded = load("deck.csv", content)
    assert loaded.cards == [("A", 1, fields)]
    assert f"(above the headings: {left_out})" in loaded.said


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Draw the # of players", ["yaml"]),
        ("&then draw", ["yaml"]),
        ("Draw  # of course", []),
        ("Draw # a remark", []),
    ],
)
def test_yaml_that_drops_words(load, text, codes):
    assert load("deck.yaml", f"- name: A\n  text: {text}\n").codes == codes


@pytest.mark.parametrize("rule", ["{of: d, every: era in [1, 2]}", "{every: count(hand[0]) == 2, of: d}"])
def test_an_unquoted_expression_with_brackets(load, project, rule):
    project.write("g/game.yaml", f"components: {{d: {{cards: [{{era: 1}}]}}}}\nrules:\n  - {rule}\n")
    error = load("g").error
    assert error.line == 3
    assert "expression or a text that holds [ ] goes in quotes" in error.hint


def test_one_hanzi_is_read_and_shown_as_a_sample(load):
    loaded = load("deck.csv", "name,text\nA,火\n".encode("gbk"))
    assert loaded.cards[0][2]["text"] == "火"
    assert 'read as GBK, which gives "火"' in loaded.said

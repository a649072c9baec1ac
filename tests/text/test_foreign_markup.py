"""Other tools' markup is warned of, and ordinary text is not."""

import pytest

from pnpgen.text.foreign_markup import foreign_marks, foreign_tags


def found(text):
    return [problem.message for problem in (*foreign_tags(text, text), *foreign_marks(text, text))]


@pytest.mark.parametrize(
    ("before", "markup", "after"),
    [
        ("Discard a ", "{{ name }}", "."),
        ("", "{% if rare %}", "Rare"),
        ("", "<size 40>", "Loud</size>"),
        ("", '<span foreground="red">', "Hot</span>"),
        ("", "<fs=12>", "Small"),
        ("", "<color=#ff0000>", "Hot"),
        ("<keyword>Fly", "</keyword>", ""),
        ("Gain ", "@[gold]", ""),
        ("", "#(if 1 == 1 then a)#", ""),
        ("", "[b]", "Bold[/b]"),
        ("", "[color=red]", "Hot"),
        ("", "{.b}", "Bold{/b}"),
        ("One.", "\\13\\", "Two."),
        ("Pay ", "~~two~~", " three."),
        ("Pay ", "![coin](coin.png)", ""),
    ],
)
def test_markup_of_other_tools_is_noticed(before, markup, after):
    assert found(before + markup + after) == [f'"{markup}" prints as typed']


@pytest.mark.parametrize(
    "text",
    [
        *("I <3 you", "a < b", "if a<b and c>d", "hp<=3 or hp>=9", "<Boss>", "<draw 2>", "<-->", "[Tap]"),
        *("[w][u][b]", "[X=3]", "[1/2]", "[+1/+1]", "{T}", "{2}{W/U}", "~ deals ~3 damage", "~~~~~~"),
        *("Wow![Tap](once)", "me@example.com", "#1 (or #2)", "1|2|3", "C:\\10\\cards"),
    ],
)
def test_ordinary_text_is_not(text):
    assert found(text) == []


def test_one_warning_serves_for_a_column(project):
    rows = "".join(f"Card {n},Gain {{{{ x{n} }}}}.,A long and <size {n}>loud noise\n" for n in range(30))
    project.write("deck.csv", f"name,text,flavour\nPlain,Draw a card.,Quiet\n{rows}")
    warnings = project.run("check", "deck.csv", "--layout", "classic", "--json").found("markup")
    others = "prints as typed, as does markup like it on 29 other cards"
    assert [one["message"] for one in warnings] == [
        f'row 3, column B: card "Card 0": "{{{{ x0 }}}}" {others}',
        f'row 3, column C: card "Card 0": "<size 0>" {others}',
    ]


def test_a_hidden_column_may_hold_any_markup(project):
    project.write("deck.csv", "name,text,notes\nToad,Draw a card.,~~too strong~~\n")
    assert project.run("check", "deck.csv", "--role", "hidden=notes", "--json").codes == []

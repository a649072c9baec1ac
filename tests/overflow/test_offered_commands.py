"""The commands that the hint of an overflow offers are run, as a shell would read them."""

import shlex

import pdfplumber
import pytest

from pnpgen.compose.card_composer import CardComposer
from pnpgen.core.shell import as_argument
from tests.reading.test_reading import looks, printed

SENTENCE = "Draw a card, and then discard one of them. "
CLASSIC = ("--layout", "classic")


def write(project, heading="Notes", rules=1, other=34, cards=2, name="deck.csv"):
    row = f'"{SENTENCE * rules}The end.","{"Secret thoughts about this card, unfit to print. " * other}"'
    project.write(name, f"name,text,{heading}\n" + "".join(f"Card {n},{row}\n" for n in range(cards)))


def hints(project, *arguments):
    return [error["hint"] for error in project.run(*arguments, "--json").found("overflow")]


def commands(hint):
    return [shlex.split(line)[1:] for line in hint.splitlines() if line.strip().startswith("pnpgen ")]


def changes(hint):
    return [" ".join(command[command.index("--json") + 1 :]) for command in commands(hint)]


def test_three_commands_are_offered_once_and_each_builds(project):
    write(project, "My $notes", name="my deck.csv")
    typed = ["build", "my deck.csv", "--paper", "letter", "--no-contents", "--out", "it's here", *CLASSIC]
    first, second = hints(project, *typed)
    assert second == "shorten the text"
    assert 'hide "My $notes", so that text such as "Secret thoughts' in first
    assert "--role 'hidden=My $notes'" in first
    texts = []
    for command in commands(first):
        built = project.run(*command)
        assert (built.status, built.codes) == (0, [])
        with pdfplumber.open(project.folder / "it's here/my deck/my deck.pdf") as pdf:
            assert sorted([pdf.pages[0].width, pdf.pages[0].height]) == [612, 792]
            texts.append("".join(char["text"] for page in pdf.pages for char in page.chars))
    assert [text.count("Secret") for text in texts] == [0, 68, 68]


def test_the_rules_are_never_hidden(project):
    write(project, rules=40, other=0)
    assert "hidden" not in hints(project, "check", "deck.csv", *CLASSIC)[0]
    write(project, "Effect 2")
    assert "hidden" not in hints(project, "check", "deck.csv", *CLASSIC)[0]


def test_hiding_a_column_that_players_may_read_comes_last(project):
    write(project, "History")
    assert changes(hints(project, "check", "deck.csv", *CLASSIC)[0])[2].endswith("--role hidden=History")


def test_no_back_is_offered_where_backs_do_not_print(project):
    write(project)
    hint = hints(project, "build", "deck.csv", *CLASSIC, "--sides", "single")[0]
    assert len(commands(hint)) == 2
    assert "--back" not in hint


def test_no_size_is_offered_that_the_paper_cannot_hold(project):
    write(project)
    hint = hints(project, "build", "deck.csv", *CLASSIC, "--paper", "100x120mm")[0]
    assert commands(hint)
    assert "--size" not in hint


def test_two_changes_are_joined_where_neither_is_enough(project):
    write(project, rules=100, other=0, cards=1)
    [command] = commands(hints(project, "check", "deck.csv", *CLASSIC)[0])
    assert {"--back", "--size"} <= set(command)
    assert project.run(*command).status == 0


def test_it_is_said_when_nothing_works(project):
    write(project, rules=220, other=0, cards=1)
    [hint] = hints(project, "check", "deck.csv", *CLASSIC)
    assert "no way was found" in hint


def test_another_error_does_not_hide_the_commands(project):
    write(project, "notes\nOdd\ue123,,")
    hint = hints(project, "check", "deck.csv", *CLASSIC)[0]
    assert "the other errors remain" in hint
    assert project.run(*commands(hint)[0]).codes == ["missing-glyph"]


def test_the_work_on_a_large_file_is_bounded(project, monkeypatch):
    monkeypatch.setattr("pnpgen.overflow.trial.SAMPLE", 4)
    monkeypatch.setattr("pnpgen.overflow.trial._LARGEST_FILE", 10)
    composed, compose = [], CardComposer.compose
    monkeypatch.setattr(CardComposer, "compose", lambda *given: composed.append(1) or compose(*given))
    write(project, cards=40)
    hint = hints(project, "check", "deck.csv", *CLASSIC)[0]
    assert len(commands(hint)) == 3
    assert "fullest cards fit" in hint
    assert len(composed) <= 40 + 3 * 4 + 2


def test_a_game_keeps_the_back_of_its_lone_file(project):
    write(project, rules=40, other=0, cards=1)
    options = [*CLASSIC, "--back", "classic-continued"]
    assert project.run("new", "g", "--from", "deck.csv", *options).status == 0
    assert "back: classic-continued" in (project.folder / "cards/g/game.yaml").read_text("utf-8")
    assert looks(project, "g") == looks(project, "deck.csv", *options)
    assert "--back is for a lone card file" in project.run("check", "g", "--back", "plain").err
    assert project.run("check", "deck.csv", "--back", "nowhere", "--json").found("unknown-layout")


def test_the_pattern_gives_way_to_a_text_of_many_lines(project):
    project.write("deck.csv", 'name,text\nToad,"' + "Hop.\n" * 20 + 'Stop."\n')
    assert "Stop." in printed(project, "deck.csv", *CLASSIC)


@pytest.mark.parametrize(
    "text", ["a b", "$HOME", "`x`", "it's", 'say "it\'s"', "a\\\\b\\", "备注", "a;b", ""]
)
def test_an_argument_comes_through_a_shell_as_it_is(text):
    assert shlex.split(as_argument(text)) == [text]
    assert not (set(text) & set("$`") and as_argument(text).startswith('"'))

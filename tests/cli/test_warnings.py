"""Silencing warnings, counting them as errors, and summing up many of one kind."""

import threading

import pytest

import pnpgen
from tests.faces import check, write_game

SMALL = 'elements: [{inset: 5mm, group: [{text: "{{ id }}", size: 4pt}]}]'
CARDS = [{"id": "one"}, {"id": "two"}]


@pytest.mark.parametrize(
    "where",
    [
        {"top": {"ignore": "small-text"}},
        {"ignore": ["contrast", "small-text"]},
        {"cards": [{**card, "ignore_warnings": "small-text"} for card in CARDS]},
        {"layout": SMALL.replace("size:", "ignore: small-text, size:")},
        {"layout": SMALL.replace("inset:", "ignore: [small-text], inset:")},
        {"layout": "elements: [{use: small, ignore: small-text}]"},
    ],
    ids=str,
)
def test_a_warning_is_silenced_where_the_thing_is_meant(project, where):
    project.write("g/layouts/small.yaml", SMALL)
    assert check(project, SMALL, CARDS, ignore="contrast").codes == ["small-text"]
    assert check(project, **{"layout": SMALL, "cards": CARDS, **where}).codes == []
    assert project.run("check", "g", "--strict").status == 0


def test_one_card_or_element_does_not_silence_another(project):
    cards = [{"id": "one", "ignore_warnings": "small-text"}, {"id": "two"}]
    assert [found["card"] for found in check(project, SMALL, cards).found("small-text")] == ["two"]
    project.write("g/layouts/small.yaml", SMALL)
    both = "elements: [{use: small, ignore: small-text}, {use: small, y: 20mm}]"
    assert check(project, both).codes == ["small-text"]


def test_either_of_two_elements_silences_their_clash(project):
    layout = "elements: [{text: Under, inset: 5mm}, {shape: rect, fill: red, height: 20mm%s}]"
    assert check(project, layout % "").codes == ["covered"]
    assert check(project, layout % ", ignore: covered").codes == []


def test_an_element_silences_a_shops_warning(project):
    layout = "elements: [{shape: rect, fill: red, bleed: false%s}]"
    for more, codes in (("", ["no-bleed"]), (", ignore: no-bleed", [])):
        write_game(project, layout % more)
        assert project.run("export", "g", "--to", "pdf", "--json").codes == codes


def test_a_warning_about_a_card_file_is_silenced_on_its_card(project):
    write_game(project, "elements: []")
    project.write("g/cards.yaml", "- text: Take the #1 spot\n")
    assert project.run("list", "g", "--json").codes == ["yaml"]
    project.write("g/cards.yaml", "- text: Take the #1 spot\n  ignore_warnings: yaml\n")
    assert project.run("list", "g", "--json").codes == []


def test_an_error_cannot_be_silenced(project):
    layout = "elements: [{text: Overlong, x: 5mm, y: 5mm, width: 2mm, ignore: overflow}]"
    assert check(project, layout, top={"ignore": "overflow"}).codes == ["overflow"]


@pytest.mark.parametrize("command", [["check"], ["build"], ["export", "--to", "pdf"]])
def test_strict_counts_warnings_as_errors(project, command):
    write_game(project, SMALL)
    outcome = project.run(*command, "g", "--strict", "--json")
    assert (outcome.status, outcome.json["ok"]) == (1, False)
    assert [found["severity"] for found in outcome.found("small-text")] == ["error"]
    assert not (project.folder / "out").exists()
    assert project.run(*command, "g").status == 0


def test_many_cards_with_one_fault_are_summed_up(project):
    cards = [{"id": f"c{number}", "art": f"{number}.png"} for number in range(50)]
    outcome = check(project, 'elements: [{image: "{{ art }}"}]', cards, top={"languages": ["en", "zh"]})
    *listed, summary = outcome.found("missing-image")
    assert [found["card"] for found in listed] == [f"c{number}" for number in range(10)]
    assert 'on 40 more cards of deck: "c10", "c11"' in summary["message"]


def test_checks_in_threads_each_have_their_own_budget(project):
    layout = 'elements: [{text: "{{ range(20000 + n) | length }}", inset: 5mm}]'
    write_game(project, layout, [{"id": f"c{n}", "n": n} for n in range(300)])
    results = []
    threads = [threading.Thread(target=lambda: results.append(pnpgen.check("g").ok)) for _ in range(4)]
    for action in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            action(thread)
    assert results == [True] * 4


def test_a_misspelt_field_behind_default_in_only(project):
    project.write("deck.csv", "name,cost\nImp,1\nOgre,9\n")
    [found] = project.run("build", "deck.csv", "--only", "csot | default(0) <= 5", "--json").found(
        "unknown-field"
    )
    assert found["hint"] == 'did you mean "cost"?'

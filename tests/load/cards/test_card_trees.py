"""Cards that are not simply a list."""

import pytest

FOX, OWL = {"name": "Fox", "hp": "1"}, {"name": "Owl", "hp": "2"}


@pytest.mark.parametrize(
    ("text", "fields", "said"),
    [
        ("name: [Fox, Owl]\nhp: [1, 2]", [FOX, OWL], "a column"),
        ("Fox: {hp: 1}\nOwl: {hp: 2}", [FOX, OWL], "under its name"),
        ("cards: {Fox: {hp: 1}, Owl: {hp: 2}}", [FOX, OWL], "under its name"),
        ("version: 2\ncards: [{name: Fox, hp: 1}, {name: Owl, hp: 2}]", [FOX, OWL], 'left out: "version"'),
        (
            "land: [{name: Fox, hp: 1}]\nair: [{name: Owl, hp: 2}]",
            [FOX | {"group": "land"}, OWL | {"group": "air"}],
            '"land" and "air"',
        ),
        (
            "land: {Fox: {hp: 1}}\nair: {Owl: {hp: 2}}",
            [FOX | {"group": "land"}, OWL | {"group": "air"}],
            "under its name",
        ),
    ],
)
def test_another_arrangement_is_read_and_named(load, text, fields, said):
    loaded = load("deck.yaml", text)
    assert ([card[2] for card in loaded.cards], loaded.codes) == (fields, []) and said in loaded.said


@pytest.mark.parametrize(
    "text",
    [
        "name: Fox\neffects: [{gain: 1}]",
        "label: {en: Fox, zh: 狐}\ntext: {en: Run, zh: 跑}",
        "name: [Fox, Owl]\nhp: [1]",
        "red: [Fox, Owl]\nblue: [Elk, Bat]",
    ],
)
def test_one_card_without_its_dash_or_uneven_lists_are_refused(load, text):
    assert load("deck.yaml", text).error.message == "a card file should be a list of cards"

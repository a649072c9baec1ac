import pytest


def game(cards, more=""):
    return f"languages: [zh, en]\n{more}components:\n  deck:\n    cards: {cards}\n"


def test_rules_see_the_default_language_and_plain_text_serves_all(load):
    loaded = load("game.yaml", game("[{name: {en: Fire, zh: 火}, cost: 1, edges: {de: 1, at: 2}}]"))
    fields = {"name": {"zh": "火", "en": "Fire"}, "cost": "1", "edges": {"de": "1", "at": "2"}}
    assert loaded.cards == [("火", 1, fields)]


@pytest.mark.parametrize(
    "text", ["{zh: 火}", "{zh: 火, en: }", "[a, {zh: 火}]", "{zh: [火, 水], en: [Fire]}"]
)
def test_a_missing_translation_is_reported_by_card_and_field(load, text):
    error = load("game.yaml", game(f"\n    - id: a\n      text: {text}")).error
    assert (error.code, error.line, error.component, error.card) == ("translation", 6, "deck", "a")
    assert error.message == 'the field "text" of card "a" has no "en" translation'


@pytest.mark.parametrize("key", ["title", "credits"])
def test_the_game_file_is_translated_too(load, key):
    error = load("game.yaml", game("[{name: A}]", f"{key}: {{en: Demo}}\n")).error
    assert (error.code, error.line) == ("translation", 2)


@pytest.mark.parametrize(
    ("text", "hint"),
    [("{zh: 火, eng: Fire}", 'did you mean "en"?'), ("{zh: 火, en: Draw, then: pass}", "comma")],
)
def test_an_unknown_language_is_one_error(load, text, hint):
    error = load("game.yaml", game(f"[{{text: {text}}}]")).error
    assert error.code == "language"
    assert hint in error.hint


@pytest.mark.parametrize("headings", ["name.zh,Name.EN", "name,name.en"])
def test_a_spreadsheet_has_a_column_for_each_language(project, load, headings):
    project.write("a.csv", f"{headings},size.x\n火,Fire,1\n,,2\n")
    cards = load("game.yaml", game("a.csv")).cards
    assert [card[2] for card in cards] == [
        {"name": {"zh": "火", "en": "Fire"}, "size.x": "1"},
        {"name": "", "size.x": "2"},
    ]


def test_a_lone_file_has_the_languages_that_it_plainly_uses(load):
    assert load("a.csv", "name.en,name.fr\nFire,Feu\n").game.languages == ["en", "fr"]
    assert load("b.csv", "name,stat.de\nFire,1\n").game.languages == []

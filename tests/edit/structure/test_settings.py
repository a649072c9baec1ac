"""Adding and changing decks, terms and count rules in game.yaml."""

import pytest

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.edit.structure import decks, terms
from pnpgen.edit.structure.count_rules import fix_count
from pnpgen.rules import count_cards, count_fixes

DECK = "components:\n  deck: {cards: [{name: A, type: x, count: 3}, {name: B, type: y, count: 2}]}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("count: 4", "count: 5"),
        ("count: 1-4", "count: 1-5"),
        ("count: {min: 7}", "count: {min: 5}"),
        ("where: {type: y}, count: 3", "where: {type: y}, count: 2"),
        ("by: type, count: {x: 3, y: 1}", "by: type, count: {x: 3, y: 2}"),
        ("by: type, count: {x: 3}", "by: type, count: {x: 3, y: 2}"),
        ("by: type, count: 2", "by: type, count: 2-3"),
    ],
)
def test_a_broken_count_rule_gets_the_least_change_that_mends_it(project, changed, before, after):
    file = project.write("g/game.yaml", f"{DECK}rules:\n  - {{of: deck, {before}}}  # why\n")

    def mend(draft):
        (fix,) = count_fixes(draft.game, count_cards(draft.game, Report())).values()
        fix_count(draft, fix)
        return fix

    fix = changed(mend)
    assert file.read_text() == f"{DECK}rules:\n  - {{of: deck, {after}}}  # why\n"
    assert project.run("check", "g").status == 0
    with pytest.raises(Problem, match="have changed since"):
        changed(lambda draft: fix_count(draft, fix))


@pytest.mark.parametrize(("shape", "size"), [("card", "mini"), ("round", "16mm"), ("hex", "25mm")])
@pytest.mark.parametrize("title", [{"": "Deck"}, {"en": "Deck", "zh": "宝物"}])
def test_a_new_deck_prints_at_once_and_takes_no_name_that_is_in_use(project, changed, shape, size, title):
    project.write("g/game.yaml", ("" if "" in title else "languages: [en, zh]\n") + DECK)
    mine = project.write("g/deck_cards.csv", "mine")
    assert changed(lambda draft: decks.add_deck(draft, title, shape, size, "Token")) == "deck_cards"
    assert mine.read_text() == "mine"
    assert (project.folder / "g/deck_cards-2.csv").read_text("utf-8-sig").split("\n")[1].startswith("Token,")
    built = project.run("build", "g", "--json")
    assert (built.status, built.codes) == (0, [])


def test_titles_and_a_size_change_in_place(project, changed):
    file = project.write("g/game.yaml", "title: Old  # mine\nlanguages: [en, zh]\n" + DECK)
    changed(lambda draft: decks.set_game_title(draft, {"en": "New: 2", "zh": "新"}))
    changed(lambda draft: decks.change_deck(draft, "deck", {"en": "Spells", "zh": ""}, "tarot"))
    assert file.read_text("utf-8") == 'title:  # mine\n  en: "New: 2"\n  zh: 新\nlanguages: [en, zh]\n' + (
        DECK.replace("]}", "], title: Spells, size: tarot}")
    )
    with pytest.raises(Problem, match="is not a size"):
        changed(lambda draft: decks.change_deck(draft, "deck", {}, "huge"))


def test_a_term_keeps_its_short_form_until_it_has_a_meaning(project, changed):
    file = project.write("g/game.yaml", DECK)
    changed(lambda draft: terms.set_term(draft, "limit", {"": "6"}, {"": ""}, is_new=True))
    assert file.read_text() == DECK + "terms:\n  limit: 6\n"
    changed(lambda draft: terms.set_term(draft, "limit", {"": "7"}, {"": "At most"}, is_new=False))
    assert file.read_text() == DECK + "terms:\n  limit: {text: 7, meaning: At most}\n"
    for name in ("limit", "type", "two words"):
        with pytest.raises(Problem):
            changed(lambda draft, name=name: terms.set_term(draft, name, {"": "1"}, {}, is_new=True))
    changed(lambda draft: terms.remove_term(draft, "limit"))
    assert file.read_text() == DECK

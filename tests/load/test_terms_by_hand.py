"""The warning of a term's words that are typed by hand."""

import json

import pytest
import yaml

TERMS = {
    "forage": "Dredge {{ value }}",
    "burn": {"text": "Burn {{ value }} (Lose that much life.)", "style": "keyword"},
    "draw": "Draw {{ value }} {{ 'card' if value == 1 else 'cards' }}",
    "hide": {"text": "Hide", "style": "keyword"},
    "zap": "灼烧{{ value }}",
    "ship": "ship",
    "limit": 6,
    "idle": "Scry {{ value }}",
}


def run(project, text, *command, **terms):
    uses = "{forage 1}. {burn 1} {draw 1}. {hide}. {zap 1} {ship} {limit}"
    game = {
        "styles": {"keyword": {"bold": True}},
        "terms": TERMS | terms,
        "components": {"d": {"cards": [{"name": "A", "text": uses}, {"name": "Burn 3", "text": text}]}},
    }
    project.write("g/game.yaml", yaml.safe_dump(game, allow_unicode=True))
    outcome = project.run(*(command or ["check"]), "g", "--json")
    assert outcome.status == 0, outcome.out
    return outcome


def hints(project, text, **terms):
    return [found["hint"].split(",")[0] for found in run(project, text, **terms).found("term-by-hand")]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Forage 2.", "forage 2"),
        ("Dredge 12, then stop.", "forage 12"),
        ("**Burn 2**", "burn 2"),
        ("[Burn X]{keyword}.", "burn X"),
        ("Then draw 3 cards.", "draw 3"),
        ("Draw 1 card.", "draw 1"),
        ("{draw 2}. Hide.", "hide"),
        ("It gains Hide for a turn.", "hide"),
        ("对目标灼烧 2。", "zap 2"),
    ],
)
def test_words_by_hand_are_named_with_the_term_to_write(project, text, term):
    assert hints(project, text) == [f"write {{{term}}}"]


@pytest.mark.parametrize(
    "text",
    [
        "Hide a card, or hide.",
        "A ship holds 6.",
        "Sunburn 2. Burn a card. Draw 2 tokens.",
        "Forage 2 times. Scry 2.",
        "{burn 2} {forage {limit}}. {hide}.",
    ],
)
def test_ordinary_words_and_numbers_are_quiet(project, text):
    assert hints(project, text) == []


def test_the_words_of_the_last_printing_are_found(project):
    text, renamed = (
        "Sink a ship, up to 6. Dredge 2.",
        {"ship": "boat", "forage": "Dig {{ value }}", "limit": 5},
    )
    assert hints(project, text, **renamed) == []
    run(project, text, "printed")
    assert hints(project, text, **renamed) == ["write {forage 2}", "write {ship}"]
    run(project, text, "printed", "--only", "A", **renamed)
    assert len(hints(project, text, **renamed)) == 2


def test_a_record_without_terms_opens_and_needs_no_reprint(project):
    run(project, "Sink a ship.", "printed")
    path = project.folder / "g/printed.json"
    record = json.loads(path.read_text(encoding="utf-8"))
    del record["terms"]
    path.write_text(json.dumps(record))
    assert run(project, "Sink a ship.", "diff").json["changed"] == []

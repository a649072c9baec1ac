"""Editions in the terminal: what each holds, what is checked of it, and the files that it gets."""

import pypdfium2
import pytest

import pnpgen
from pnpgen import pipeline
from pnpgen.compose.card_composer import CardComposer
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.drawing_digest import drawing_digest

DECK = """\
id,name,set,type,cost,text,count
storm,Storm,tides,weather,3,Sink a {deck/sloop}.,4
sloop,Sloop,base,ship,1,Sail one space.,6
barge,Barge,base,cargo,2,Carry two crates.,6
"""
GAME = """\
title: Harbour
ignore: [safe-zone]
terms: {hand: 3}
rulebook: rules.md
components:
  deck: {cards: deck.csv, front: classic, back: plain}
  coins: {shape: round, cards: [{name: Coin, count: 8}]}
rules:
  - {of: deck, count: 16}
setups:
  usual:
    players: 2-4
    steps:
      - shuffle: deck
      - deal: {from: deck, to: hand, count: terms.hand}
    measures: {stormy: "count(hand[0], type='weather') > 0"}
editions:
  base:
    title: Base game
    where: {set: base}
    rules: [{of: deck, count: 12}]
  tides:
    components: [deck]
    where: {set: tides}
    needs: [base]
"""


def harbour(project, *edits, deck=DECK, rules="# Rules\n\nThere are {count deck} cards.\n", layout=None):
    """Write the game, with each pair of `edits` replaced in its game file."""
    text = GAME.replace("front: classic", "front: own") if layout else GAME
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    for name, content in {"game.yaml": text, "deck.csv": deck, "rules.md": rules}.items():
        project.write(f"cards/harbour/{name}", content)
    if layout:
        project.write("cards/harbour/layouts/own.yaml", layout)


def run(project, command, *options):
    return project.run(command, "harbour", *options, "--json")


def messages(outcome, code):
    return [found["message"] for found in outcome.found(code)]


def text_of(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())


def test_each_edition_prints_its_own_cards_contents_and_rulebook(project):
    harbour(project)
    assert run(project, "check").codes == []
    for options in ([], ["--edition", "base"], ["--edition", "tides"]):
        assert run(project, "build", "--split", *options).status == 0
    out = project.folder / "out/harbour"
    base, tides = text_of(out / "harbour-base.pdf"), text_of(out / "harbour-tides.pdf")
    assert "Harbour: Base game" in base
    assert [base.count(word) for word in ("Barge", "Storm")] == [6, 0]
    assert [tides.count(word) for word in ("Barge", "Storm", "Coin")] == [
        0,
        5,
        0,
    ]  # one is on the contents page
    for name, count in {"harbour": 16, "harbour-base": 12, "harbour-tides": 4}.items():
        assert f"There are {count} cards" in text_of(out / f"{name}-rules.pdf")
        assert (out / f"{name}-backs.pdf").exists()


def test_editions_do_not_change_the_whole_games_bytes(project):
    harbour(project)
    with_editions = [path.read_bytes() for path in pnpgen.build("harbour").files]
    harbour(project, GAME[GAME.index("editions:") :], "")
    assert [path.read_bytes() for path in pnpgen.build("harbour").files] == with_editions


def test_every_command_sees_the_edition(project):
    harbour(project)
    base, tides = ["--edition", "base"], ["--edition", "tides"]
    assert [card["id"] for card in run(project, "list", *tides).json["cards"]] == ["storm"]
    counts = run(project, "count", *base).json["components"]
    assert [(part["count"], part["expected"]) for part in counts] == [(12, 12), (8, None)]
    assert run(project, "odds", "--where", "type=ship", "--draws", "1", *base).json["cards"] == 12
    assert "weather" not in run(project, "stats", *base).out
    for options, is_stormy in ((base, False), (tides, True)):
        result = run(project, "simulate", "--players", "4", *options).json["results"][0]
        assert (result["measures"]["stormy"]["mean"] > 0) == is_stormy
        assert run(project, "simulate", "--replay", *options).status == 0
        assert run(project, "suggest", *options).status == 0
    assert pnpgen.build("harbour", edition="base").files[0].name == "harbour-base.pdf"
    assert pnpgen.check("harbour", edition="tides").ok


def test_exports_and_records_are_kept_apart(project):
    harbour(project)
    for options in (["--edition", "base"], [], ["--edition", "tides"]):
        assert run(project, "export", "--to", "png", "--dpi", "30", *options).status == 0
    fronts = {
        folder.name: len(list(folder.glob("deck/*front*")))
        for folder in (project.folder / "out/harbour").iterdir()
    }
    assert fronts == {"png": 3, "png-base": 2, "png-tides": 1}
    for name in ("base", "tides"):
        run(project, "build", "--edition", name)
    assert run(project, "printed", "--edition", "base").codes == []
    assert "--edition" in run(project, "diff", "--edition", "tides").found("no-record")[0]["hint"]
    assert run(project, "printed", "--edition", "tides").json["count"] == 4
    assert run(project, "diff").codes == ["no-record"]
    harbour(project, deck=DECK.replace("two crates", "one crate"))
    assert [card["id"] for card in run(project, "diff", "--edition", "base").json["changed"]] == ["barge"]
    assert run(project, "diff", "--edition", "tides").json["changed"] == []
    said = project.run("build", "harbour", "--changed", "--edition", "base").out
    assert "harbour-base-changed.pdf" in said
    assert "pnpgen printed harbour --edition base" in said


def test_printing_an_edition_leaves_the_notes_on_another_alone(project):
    harbour(project)
    for name, card in (("base", "barge"), ("tides", "storm")):
        run(project, "printed", "--edition", name)
        assert run(project, "note", card, "Too strong.", "--edition", name).status == 0
    harbour(project, deck=DECK.replace("two crates", "one crate"))
    run(project, "printed", "--edition", "base")

    def noted(*options):
        notes = run(project, "note", *options).json["notes"]
        return [(note["card"], note["card_changed"], note["card_removed"]) for note in notes]

    assert noted() == [("barge", True, False), ("storm", False, False)]
    assert noted("--edition", "tides") == [("storm", False, False)]


DEMO = ("editions:", "editions:\n  demo: {}")
ALIKE = "name,set,type,cost,attack,text,count\n" + "".join(
    f"{name},{'tides' if n > 5 else 'base'},ship,{n},{n},Sail.,2\n"
    for n, name in enumerate(["Sloop", "Barge", "Ketch", "Yawl", "Junk", "Dhow", "Brig", "Storm"])
)


def note_states(project, *options):
    notes = run(project, "note", *options).json["notes"]
    return [(note["card"], note["card_removed"], note["reprinted"]) for note in notes]


@pytest.mark.parametrize("recorded", [True, False])
def test_a_note_follows_a_rename_whichever_edition_is_asked_for(project, recorded):
    harbour(project, *DEMO, deck=ALIKE)
    if recorded:
        assert run(project, "printed", "--edition", "base").status == 0
    for card in ("Ketch", "Yawl"):
        run(project, "note", card, "Too strong.", "--edition", "base")
    harbour(project, *DEMO, deck=ALIKE.replace("Ketch", "Cutter").replace("Yawl,base,ship,3,3,Sail.,2\n", ""))
    for options in ([], ["--edition", "base"], ["--edition", "demo"]):
        assert note_states(project, *options) == [("Cutter", False, None), ("Yawl", True, None)]
        assert note_states(project, "Cutter", *options) == [("Cutter", False, None)]


def test_a_note_stays_with_its_record_when_another_is_printed(project):
    harbour(project, *DEMO, deck=ALIKE)
    run(project, "printed", "--edition", "base")
    harbour(project, *DEMO, deck=ALIKE.replace("Ketch", "Cutter"))
    run(project, "note", "Ketch", "Too strong.")
    assert run(project, "printed", "--edition", "demo").status == 0
    assert note_states(project) == [("Cutter", False, None)]


def test_namesakes_in_two_editions_keep_their_own_notes(project):
    deck = "name,set,text\nSloop,base,Sail one space.\nSloop,tides,Dive under a ship.\n"
    project.write("cards/harbour/deck.csv", deck)
    editions = "editions: {base: {where: {set: base}}, tides: {where: {set: tides}}}"
    project.write("cards/harbour/game.yaml", f"components: {{deck: {{cards: deck.csv}}}}\n{editions}")
    run(project, "printed", "--edition", "base")
    assert run(project, "note", "Sloop", "Which one?").status == 2
    [base], [tides] = (note_states(project, "Sloop", "Slow.", "--edition", one) for one in ("base", "tides"))
    assert base[0] != tides[0]
    project.write("cards/harbour/deck.csv", deck.replace("Sloop,base,Sail one space", "Raft,base,Float"))
    for edition in ("tides", "base"):
        assert [state[1:] for state in note_states(project)] == [(True, None), (False, None)]
        assert run(project, "printed", "--edition", edition).status == 0
    assert [state[1:] for state in note_states(project)] == [(True, None), (False, None)]


def test_a_missing_record_names_the_one_that_there_is(project):
    harbour(project)
    run(project, "printed", "--edition", "base")
    [found] = run(project, "diff").found("no-record")
    assert found["hint"].startswith("there is a record with --edition base;")


NUMBERED = 'elements: [{text: "{{ name }} {{ card_number }}/{{ card_total }} {{ game_title }}"}]'


@pytest.mark.parametrize("layout", [None, NUMBERED, 'elements: [{text: "{{ set }}"}]'])
def test_a_card_looks_as_it_does_in_the_whole_game(project, layout):
    """With the last layout the base game's fronts are all alike, which would move its stamps to the backs."""
    harbour(project, "back: plain", "back: named", layout=layout)
    project.write("cards/harbour/layouts/named.yaml", 'elements: [{text: "{{ name }}"}]')

    def looks(edition):
        request = pipeline.Request("harbour", {"stamp": True}, edition=edition)
        pieces = pipeline.chosen_pieces(pipeline.examine(request, Report()), request)
        return {
            (one.id, drawing_digest(one.front), drawing_digest(one.back), one.fingerprints) for one in pieces
        }

    assert looks("base") | looks("tides") == looks(None)


def test_a_box_fits_its_editions_cards(project):
    harbour(project, "rules:\n  -", "  box: {box: {holds: [deck], thickness: 1mm}}\nrules:\n  -")

    def depth(edition):
        examined = pipeline.examine(pipeline.Request("harbour", edition=edition), Report())
        return examined.game.components["box"].box.depth, examined.pieces[-1].front.size.width

    (whole, wide), (base, narrow) = depth(None), depth("base")
    assert (whole - base) * 25.4 / 72 == pytest.approx(4)
    assert narrow < wide


def test_check_composes_each_card_once(project, monkeypatch):
    harbour(project, "rulebook: rules.md\n", "")
    composed, compose = [], CardComposer.compose
    monkeypatch.setattr(
        CardComposer, "compose", lambda self, card: composed.append(card) or compose(self, card)
    )
    assert pnpgen.check("harbour").ok
    assert len(composed) == 4


def test_a_setup_that_fails_with_one_edition_names_it(project):
    harbour(project, "hand: 3", "hand: 4")
    [found] = run(project, "check").found("setup-impossible")
    assert found["message"].startswith('edition "base" alone: usual is impossible with 4 players')
    assert "simulate harbour --edition base" in found["hint"]
    assert run(project, "build", "--edition", "base").codes == ["setup-impossible"]
    assert run(project, "build", "--edition", "tides").codes == []
    assert run(project, "build").codes == []
    harbour(project, "hand: 3", "hand: 4", "title: Base game", "setups: []")
    assert run(project, "check").codes == []


def test_an_editions_rules_are_about_its_own_cards(project):
    harbour(project, "count: 12", "count: 13")
    [message] = messages(run(project, "check"), "count")
    assert message.startswith('edition "base": deck has 12 cards')
    assert run(project, "suggest", "--edition", "base").json["suggestions"]
    harbour(project, "count: 16", "count: 17")
    assert run(project, "build", "--edition", "base").codes == ["count"]


def test_suggest_changes_only_an_editions_own_cards_and_rules(project):
    rules = "needs: [base]\n    rules: [{of: deck, count: 4}, {of: deck, field: coin, refers_to: coins}]"
    step = "      - deal: {from: coins, to: purse, count: 2}\n    measures"
    deck = DECK.replace("cost", "coin").replace(",3,", ",Coin,")
    harbour(project, "hand: 3", "hand: 5", "needs: [base]", rules, "    measures", step, deck=deck)
    advice = run(project, "suggest", "--edition", "tides").json
    changes = [change for cure in advice["cures"] for change in cure["changes"]]
    assert {change["id"] for change in changes if change["change"] == "copies"} == {"storm"}
    paths = [change["path"] for change in changes if change["change"] == "setting"]
    assert [path for path in paths if "rules" in path] == [["editions", "tides", "rules", 0, "count"]]


def test_suggest_advises_for_an_edition_that_fails(project):
    harbour(project, "hand: 3", "hand: 4")
    outcome = run(project, "suggest")
    assert outcome.status == 1
    assert 'edition "base" alone' in messages(outcome, "setup-impossible")[0]
    first, *others = outcome.json["cures"]
    assert (first["kind"], first["errors_left"]) == ("term", [])
    [copies] = [cure for cure in others if cure["kind"] == "more-pieces"]
    assert "the rules call for 16" in copies["errors_left"][0]["message"]


def test_suggest_says_what_a_cure_leaves_failing(project):
    harbour(project, deck=DECK.replace("crates.,6", "crates.,7"))
    cures = run(project, "suggest", "--edition", "base").json["cures"]
    assert [(cure["kind"], bool(cure["errors_left"])) for cure in cures] == [
        ("copies", False),
        ("rule", True),
    ]
    assert "The check would still fail" in project.run("suggest", "harbour", "--edition", "base").out


def test_suggest_for_an_edition_mends_the_whole_games_rules(project):
    harbour(project, "count: 16", "count: 17")
    outcome = run(project, "suggest", "--edition", "base")
    assert outcome.status == 1
    assert outcome.json["cures"][0]["errors_left"] == []


@pytest.mark.parametrize("options", [[], ["--edition", "base"]])
def test_suggest_brings_a_mistyped_card_back_into_its_edition(project, options):
    harbour(project, deck=DECK.replace("Barge,base", "Barge,bsae"))
    first = run(project, "suggest", *options).json["cures"][0]
    assert [(one["id"], one["field"], one["to"]) for one in first["changes"]] == [("barge", "set", "base")]


def test_a_card_that_cannot_be_read_stops_every_edition(project):
    harbour(project, deck=DECK.replace("deck/sloop", "deck/slop"))
    assert run(project, "build", "--edition", "base").status == 1


def test_another_editions_overflow_does_not_stop_a_build(project):
    harbour(project, deck=DECK.replace("Sink a", "Sink and sink " * 200))
    assert run(project, "build", "--edition", "base").status == 0
    assert "overflow" in run(project, "build", "--edition", "tides").codes


PLAIN = DECK.replace("Sink a {deck/sloop}.", "Sink it.")
TARGETS = (
    PLAIN.replace("cost,", "target,").replace(",3,", ",sloop,").replace(",1,", ",,").replace(",2,", ",,")
)
NAMING = {
    "braces": ((), {}),
    "term": (("hand: 3", 'hand: 3, boat: "{deck/sloop}"'), {"deck": DECK.replace("deck/sloop", "boat")}),
    "look-up": (
        (),
        {"deck": TARGETS, "layout": "elements: [{text: \"{{ deck[target].name if target else 'x' }}\"}]"},
    ),
    "layout's braces": ((), {"deck": PLAIN, "layout": 'elements: [{text: "Beats {deck/sloop}"}]'}),
    "computed": (
        ("back: plain", "computed: {foe: \"deck[target].name if target else ''\"}"),
        {"deck": TARGETS},
    ),
    "rule": (("count: 16", "field: target, refers_to: deck"), {"deck": TARGETS}),
    "rulebook": ((), {"deck": PLAIN, "rules": "Take a {deck/sloop}.\n"}),
    "picture": ((), {"deck": PLAIN, "rules": "![A sloop](card:deck/sloop)\n"}),
}


@pytest.mark.parametrize("way", NAMING)
def test_naming_a_card_of_another_edition_is_an_error_unless_it_is_needed(project, way):
    edits, files = NAMING[way]
    harbour(project, *edits, **files)
    assert run(project, "check").codes == []
    harbour(project, *edits, "needs: [base]", "setups: []", **files)
    for outcome in (run(project, "check"), run(project, "build", "--edition", "tides")):
        assert outcome.status == 1
        [message] = messages(outcome, "outside-edition")
        assert message.startswith('edition "tides": ')
        assert "deck/sloop is not in this edition" in message


def test_a_layout_that_goes_through_a_whole_deck_is_one_warning_for_an_edition(project):
    layout = """elements: [{column: [{repeat: "{{ deck }}", text: "{{ item.value.name }}"}]}]"""
    harbour(project, layout=layout)
    outcome = run(project, "check")
    [message] = messages(outcome, "outside-edition")
    assert outcome.status == 0
    assert message.startswith('edition "base": ')
    assert "a layout of deck goes through all of deck" in message


def test_a_card_in_no_edition_is_a_warning_on_its_line(project):
    harbour(
        project,
        "    rules: [{of: deck, count: 12}]",
        "    setups: []",
        "needs: [base]",
        "needs: [base]\n    setups: []",
        deck=DECK.replace("Barge,base", "Barge,bsae"),
    )
    outcome = run(project, "check")
    [found] = outcome.found("no-edition")
    assert (outcome.status, found["card"], found["line"], found["hint"]) == (
        0,
        "barge",
        4,
        'did you mean "base"?',
    )


@pytest.mark.parametrize(
    ("old", "new", "code", "said"),
    [
        ("{set: base}", "{sett: base}", "unknown-field", '"set"'),
        ("{set: base}", "{set: bse}", "unknown-value", '"base"'),
        ("{set: base}", "\"set == 'bsae'\"", "unknown-value", '"base"'),
        ("{set: base}", "\"sett == 'base'\"", "unknown-field", '"set"'),
        ("{set: base}", "{set: base, type: weather}", "empty-edition", "no card where"),
        ("[deck]", "[]", "empty-edition", "tides"),
        ("[deck]", "[dek]", "unknown-component", '"deck"'),
        ("[base]", "[bas]", "unknown-edition", '"base"'),
        ("title: Base game", "setups: [usul]", "unknown-name", '"usual"'),
        ("title: Base game", "needs: tides", "value", "base → tides → base"),
        ("title: Base game", "titel: Base", "unknown-key", '"title"'),
        ("title: Base game", "rulebook: rule.md", "missing-file", '"rules.md"'),
        ("  tides:", "  base-rules:", "id", "overwrite"),
        ("  tides:", "  Base:", "id", "overwrite"),
        ("  tides:", "  ../tides:", "id", "letters"),
    ],
)
def test_a_faulty_edition_is_an_error_on_its_line(project, old, new, code, said):
    harbour(project, old, new)
    outcome = run(project, "check")
    found = outcome.found(code)[0]
    assert set(outcome.codes) == {code}
    assert said in f"{found['message']} {found['hint']}"
    assert found["line"] > GAME.splitlines().index("editions:") + 1
    assert run(project, "build", "--edition", "base").status == 1


def test_an_unknown_edition_is_a_usage_error(project):
    harbour(project)
    outcome = run(project, "build", "--edition", "tide")
    assert (outcome.status, outcome.found("unknown-edition")[0]["hint"]) == (2, 'did you mean "tides"?')
    assert project.run("build", "cards/harbour/deck.csv", "--edition", "base").status == 2
    with pytest.raises(ValueError, match="tides"):
        pnpgen.check("harbour", edition="tide")

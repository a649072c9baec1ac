"""`pnpgen note`, and what becomes of a note as its card changes."""

import datetime

import pytest

from pnpgen.preview.start.listing import games_here


def notes(demo, *arguments):
    return demo.run("note", *arguments, "--json").json["notes"]


def state(demo):
    return [(note["card"], note["card_changed"], note["card_removed"]) for note in notes(demo)]


def file(demo):
    return demo.record.with_name("playtests.yaml")


def with_ids(demo):
    for card in demo.cards:
        card["id"] = card["name"].lower()


def test_notes_on_a_card_and_on_the_game(demo):
    with_ids(demo)
    for name in ("spark", "spells/spark", "SPARK"):
        assert "a note on Spark [spells/spark]" in demo.run("note", name, f"By {name}").out
    assert "a note on the game" in demo.run("note", "It ran too long").out
    first, *_, last = notes(demo)
    assert first.items() >= {"component": "spells", "card": "spark", "card_changed": False}.items()
    assert abs(datetime.date.fromisoformat(first["date"]) - datetime.date.today()).days <= 1
    assert (last["component"], last["card"], last["text"]) == (None, None, "It ran too long")
    assert [len(notes(demo, name)) for name in ("Spark", "thicket", "-")] == [3, 0, 1]


@pytest.mark.parametrize(
    "text", ["no", "a: b # c", "- [x] {y}", "two\n\n  lines", "太强了", "'\"", "\x1b[2J"]
)
def test_any_text_comes_back(demo, text):
    demo.run("note", "--", "Spark", text)
    demo.run("note", "--", "-", text)
    assert [note["text"] for note in notes(demo)] == [text, text]
    assert "\x1b" not in demo.run("note").out


@pytest.mark.parametrize(
    "words", [["Sprak"], ["Zap"], ["spells/zap"], ["Under tow"], ["Sprak", "Weak"], ["Spark", " "], ["火求"]]
)
def test_a_mistyped_card_writes_nothing(demo, words):
    demo.run("note", *words, status=2)
    assert not file(demo).exists()


def test_a_title_of_two_words_or_two_cards_is_not_guessed(demo):
    with_ids(demo)
    demo.cards += [{"id": "a", "name": "Spark Storm"}, {"id": "b", "name": "Spark Storm"}]
    assert "in quotes" in demo.run("note", "Spark", "Storm", status=2).err
    assert "spells/a and spells/b" in demo.run("note", "Spark Storm", "Weak", status=2).err


def test_a_note_is_on_the_printed_version(printed):
    printed.cards[0] |= {"name": "Ember", "cost": 2}
    printed.run("note", "Spark", "By the name on paper")
    printed.run("note", "Ember", "By today's name")
    assert [note["fields"]["cost"] for note in notes(printed, "Ember")] == [{"old": "1", "new": "2"}] * 2
    assert printed.run("note").out.count("name: [-Spark-]{+Ember+}") == 1


def test_an_edit_that_does_not_print_is_no_change(printed):
    printed.run("note", "Spark", "Weak")
    printed.cards[0]["artist"] = "Ann"
    assert not notes(printed)[0]["card_changed"]
    printed.cards[0]["count"] = 4
    assert notes(printed)[0]["card_changed"]


def test_a_note_follows_a_card_until_nothing_of_it_is_left(printed):
    printed.run("note", "Spark", "Weak")
    for edit in ({"name": "Ember"}, {"text": "Everyone discards."}, {"cost": 9}, {"name": "Gale"}):
        printed.cards[0] |= edit
        printed.run("printed")
    (note,) = notes(printed, "Gale")
    assert note["fields"]["name"] == {"old": "Spark", "new": "Gale"}
    assert note["reprinted"]
    assert notes(printed, "Spark") == [note]


@pytest.mark.parametrize("is_printed", [False, True])
def test_a_note_follows_a_changed_id(demo, is_printed):
    with_ids(demo)
    if is_printed:
        demo.run("printed")
    demo.run("note", "spark", "Weak")
    demo.cards[0]["id"] = "s1"
    assert state(demo) == [("s1", False, False)]
    demo.cards[0]["cost"] = 0
    assert state(demo) == [("s1", True, False)]
    demo.run("printed")
    demo.cards[0]["name"] = "Ember"
    assert state(demo) == [("s1", True, False)]


@pytest.mark.parametrize("is_printed", [False, True])
@pytest.mark.parametrize("twins", [1, 9])
def test_a_removed_card_keeps_its_note_from_cards_like_it(demo, is_printed, twins):
    demo.cards += [demo.cards[0] | {"name": f"Twin {number}"} for number in range(twins)]
    if is_printed:
        demo.run("printed")
    demo.run("note", "Spark", "Weak")
    ((card, *_),) = state(demo)
    spark = demo.cards.pop(0)
    assert state(demo) == [(card, True, True)]
    demo.run("printed")
    assert state(demo) == [(card, True, True)]
    assert "has been removed" in demo.run("note", "Spark").out
    demo.cards.append(spark)
    assert state(demo) == [(card, False, False)]


def test_a_hand_written_file_keeps_its_bytes_and_its_cards(printed):
    typed = b"# Friday\r\nformat: 1\r\nnotes:\r\n- card: Spark   # Ann\r\n  text: 'Weak'\r\n  by: Ann\r\n"
    file(printed).write_bytes(typed)
    printed.run("note", "Thicket", "Dull")
    assert file(printed).read_bytes().startswith(typed)
    printed.cards[0]["name"] = "Ember"
    printed.run("printed")
    assert notes(printed, "Ember")[0]["fields"] == {"name": {"old": "Spark", "new": "Ember"}}
    assert b"# Ann\r\n  text: 'Weak'\r\n  by: Ann\r\n" in file(printed).read_bytes()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("format: 2\nnotes: {}\nmore: 1\n", "format"),
        ("format: x\n", "playtest-notes"),
        ("notes: [\n", "yaml"),
        ("- a\n", "playtest-notes"),
        ("notes:\n  - text: Card #3 is too strong\n", "playtest-notes"),
        ("notes: [{card: Spark}]\n", "playtest-notes"),
        ("notes: [{crad: Spark, text: a}]\n", "playtest-notes"),
        ("notes: [{card: Spark, text: a, played: {count: x}}]\n", "playtest-notes"),
        ("notes: []\nnotes: []\n", "playtest-notes"),
    ],
)
def test_a_damaged_file_is_left_alone_and_stops_no_print(demo, content, code):
    demo.write("playtests.yaml", content)
    (found,) = demo.run("note", "Spark", "Weak", "--json", status=1).found(code)
    assert found["file"].endswith("playtests.yaml")
    assert found["line"]
    assert demo.run("check", "--json").codes == []
    assert demo.run("printed", "--json").codes == ["playtest-notes"]
    assert file(demo).read_text() == content


def test_notes_reach_no_print_export_or_copy(demo, project):
    demo.run("build")
    plain = demo.pdf().read_bytes()
    demo.run("note", "Spark", "xyzzy")
    demo.run("build")
    demo.run("export", "--to", "html")
    assert demo.pdf().read_bytes() == plain
    assert project.run("new", "copy", "--from", "demo").status == 0
    holding = [path for path in project.folder.rglob("*") if path.is_file() and b"xyzzy" in path.read_bytes()]
    assert holding == [file(demo)]


def test_notes_in_brackets_and_in_lines_are_brought_up_to_date_together(printed):
    typed = "notes:\n  - {card: Spark, text: a}  # one\n\n  # two\n  - card: Thicket\n    text: |\n      b\n"
    printed.write("playtests.yaml", typed)
    for cost in (7, 8, 9):
        for card in printed.cards:
            card |= {"cost": cost, "name": card["name"] + "s"}
        assert printed.run("printed", "--json").codes == []
    assert [note["fields"]["name"]["new"] for note in notes(printed)] == ["Sparksss", "Thicketsss"]
    assert "  # one\n\n  # two\n" in file(printed).read_text()


def test_a_lone_file_has_notes_of_its_own_that_are_no_game(project):
    cards = project.write("deck.csv", "name,text\nSpark,Burn.\n")
    assert "deck.playtests.yaml" in project.run("note", "deck.csv", "Spark", "Weak").out
    assert games_here() == [cards]
    assert "holds playtest notes" in project.run("build", "deck.playtests.yaml").err


def test_a_note_stays_in_the_language_that_was_played(demo):
    demo.game["languages"] = ["en", "zh"]
    demo.cards[0]["text"] = {"en": "Burn.", "zh": "燃烧。"}
    demo.run("printed", "--lang", "zh")
    demo.run("note", "Spark", "Weak")
    demo.cards[0]["text"]["en"] = "Freeze."
    assert not notes(demo)[0]["card_changed"]
    demo.cards[0]["text"]["zh"] = "冰冻。"
    assert notes(demo)[0]["card_changed"]


def test_a_bundled_game_takes_no_notes(project):
    assert project.run("note", "dark-forest", "-", "Fun", "--json").codes == ["bundled-game"]

import io
import os
import sys

import openpyxl
import pytest

from pnpgen.core.diagnostics import Problem
from pnpgen.edit import History
from tests.conftest import ROOT

TWO_LANGUAGES = "languages: [en, zh]\ncomponents: {deck: {cards: deck.%s}}"
BLOCK = "# Ships\n- id: a  # first\n  name: A\n\n# Second\n- id: b\n  name: B\n  count: 2\n"
PRETTY = '[\n  {\n    "name": "A"\n  },\n  {\n    "name": "B"\n  }\n]\n'


def after(edit):
    return edit.after.decode()


@pytest.mark.parametrize(
    ("name", "old", "changes", "new"),
    [
        ("d.yaml", "- name: A  # c\n- name: B", {("count",): "3"}, "- name: A  # c\n  count: 3\n- name: B"),
        ("d.yaml", "- {name: A}\n", {("count",): "3"}, "- {name: A, count: 3}\n"),
        ("d.yaml", "- {name: A, Count: 1}\n", {("count",): "3"}, "- {name: A, Count: 3}\n"),
        ("d.json", PRETTY, {("count",): "3"}, PRETTY.replace('"A"', '"A",\n    "count": 3')),
        ("d.csv", "Name,Qty\nA,1\nB,2\n", {("qty",): "3"}, "Name,Qty\nA,3\nB,2\n"),
        ("d.csv", "name,text\nA,a\nB,b\n", {("count",): "3"}, "name,text,count\nA,a,3\nB,b,\n"),
        ("d.csv", "name\nA\nB\n", {("count",): "3"}, "name,count\nA,3\nB,\n"),
        ("d.csv", "name,type,text\nA\nB,b,c\n", {("text",): "t"}, "name,type,text\nA,,t\nB,b,c\n"),
        ("d.csv", "Deck\n\nname, text\nA, a \n", {("text",): "b"}, "Deck\n\nname, text\nA, b \n"),
        ("d.csv", "sep=;\nname;text\nA;a\n", {("text",): "b;"}, 'sep=;\nname;text\nA;"b;"\n'),
        ("d.yaml", "- {name: A, t: [a, b, c]}", {("t", 1): "", ("t", 3): "d"}, "- {name: A, t: [a, c, d]}"),
        ("d.yaml", "- {name: A, t: [a, b, c]}", {("t", 1): "", ("t", 2): ""}, "- {name: A, t: [a]}"),
        ("d.yaml", "- {name: A, t: [a]}", {("t", 0): "", ("t", 1): "b"}, "- {name: A, t: [b]}"),
        ("d.yaml", "- t:\n  - a # 1\n  - b # 2\n", {("t", 0): "", ("t", 2): "c"}, "- t:\n  - b # 2\n  - c\n"),
        ("d.yaml", "- name: A\n- t: [a]\n", {("t", 0): "b"}, "- name: A\n  t: [b]\n- t: [a]\n"),
        ("d.yaml", "- t: |2\n      a\n    b\n", {("t",): "c\nd"}, '- t: "c\\nd"\n'),
        ("d.yaml", "- t: | # why\n    a\n", {("t",): "\x07"}, '- t: "\\u0007" # why\n'),
    ],
)
def test_a_change_is_written_as_the_file_is(editor, name, old, changes, new):
    assert after(editor(name, old).changed(changes)) == new


def test_each_language_has_its_own_text(editor):
    table = editor("deck.csv", "name.zh,name_en\n甲,A\n", game=TWO_LANGUAGES % "csv")
    assert after(table.changed({("name", "en"): "B"})) == "name.zh,name_en\n甲,B\n"
    old = "- name:\n    en: A\n- {name: B, text: {en: b, zh: 乙}}\n"
    tree = editor("deck.yaml", old, game=TWO_LANGUAGES % "yaml")
    edit = tree.changed({("name", "zh"): "甲", ("text", "en"): "a", ("text", "zh"): "文"})
    assert after(edit) == old.replace("A\n", "A\n    zh: 甲\n  text:\n    en: a\n    zh: 文\n")


def test_a_new_card_is_of_the_last_cards_kind(editor):
    old = "type,name,cost,rare\nspell,A,1,yes\nspell,B,1,yes\n"
    assert after(editor("deck.csv", old, -1).added("N")) == old + "spell,N,,\n"


def test_cards_in_the_game_file(editor):
    old = "components:\n  deck:\n    cards:\n      - {name: A}\n    size: mini\n"
    card = editor("game.yaml", old)
    assert after(card.changed({("name",): "B"})) == old.replace("A", "B")
    assert after(card.added("N")) == old.replace("A}", "A}\n      - {name: N}")


@pytest.mark.parametrize(
    ("name", "old", "duplicated", "added", "without_first", "without_last"),
    [
        (
            "d.yaml",
            BLOCK,
            BLOCK.replace("A\n", "A\n\n- id: a-2  # first\n  name: A\n"),
            BLOCK + "\n- id: card\n  name: N\n",
            "# Ships\n# Second\n- id: b\n  name: B\n  count: 2\n",
            "# Ships\n- id: a  # first\n  name: A\n\n# Second\n",
        ),
        (
            "d.json",
            PRETTY,
            PRETTY.replace("},", '},\n  {\n    "name": "A"\n  },'),
            PRETTY.replace("}\n]", '},\n  {\n    "name": "N"\n  }\n]'),
            '[\n  {\n    "name": "B"\n  }\n]\n',
            '[\n  {\n    "name": "A"\n  }\n]\n',
        ),
        (
            "d.jsonl",
            '{"name": "A"}\n{"name": "B"}\n{"name": "C"}',
            '{"name": "A"}\n{"name": "A"}\n{"name": "B"}\n{"name": "C"}',
            '{"name": "A"}\n{"name": "B"}\n{"name": "C"}\n{"name": "N"}',
            '{"name": "B"}\n{"name": "C"}',
            '{"name": "A"}\n{"name": "B"}',
        ),
        (
            "d.csv",
            'id,name,text\r\n01,A,"a\r\na"\r\n02,B,b',
            'id,name,text\r\n01,A,"a\r\na"\r\n03,A,"a\r\na"\r\n02,B,b',
            'id,name,text\r\n01,A,"a\r\na"\r\n02,B,b\r\n03,N,',
            "id,name,text\r\n02,B,b",
            'id,name,text\r\n01,A,"a\r\na"',
        ),
    ],
)
def test_cards_are_duplicated_added_and_removed(
    editor, name, old, duplicated, added, without_first, without_last
):
    first = editor(name, old)
    assert after(first.duplicated()) == duplicated
    assert (after(edit := first.added("N")), edit.card.fields["name"]) == (added, "N")
    assert after(first.removed()) == without_first
    assert after(last := editor(name, old, -1).removed()) == without_last
    rest = editor(name, without_last)
    end = len(rest.component.cards)
    assert rest.restored(last.removed, end).card.fields == editor(name, old, -1).card.fields
    assert editor(name, without_first).restored(first.removed().removed, 0).card.fields == first.card.fields


@pytest.mark.parametrize(("codec", "word"), [("gbk", "火焰伤害"), ("cp1250", "obrażenia łuk się")])
def test_a_legacy_encoding_is_kept_and_what_it_lacks_is_refused(editor, codec, word):
    game = f"components: {{deck: {{cards: deck.csv, encoding: {codec}}}}}"
    old = f"name,text\r\n{word},{word}\r\n".encode(codec)
    for card in (editor("deck.csv", old), editor("deck.csv", old, game=game)):
        assert card.changed({("text",): word[2:]}).after == f"name,text\r\n{word},{word[2:]}\r\n".encode(
            codec
        )
        for sign in "♥😀":
            with pytest.raises(Problem, match=f"encoding {codec}, which has no '{sign}'"):
                card.changed({("text",): f"{word}{sign}"})


def test_a_file_of_plain_ascii_is_written_as_utf8(editor):
    saved = editor("deck.csv", b"name,text\nA,Draw\n").changed({("text",): "é火"}).after
    assert saved == "name,text\nA,é火\n".encode()


def test_gbk_gets_an_escape_where_it_can_and_gb18030_holds_anything(editor):
    old = "- {name: 火焰伤害, text: 造成伤害}\n"
    saved = editor("d.yaml", old.encode("gbk")).changed({("text",): "伤害♥"}).after
    assert saved.decode("gbk") == old.replace("造成伤害", '"伤害\\u2665"')
    old = "name,text\n对一个目标造成三点火焰伤害,造成伤害\n"
    named = editor("d.csv", old.encode("gbk"), game="components: {d: {cards: d.csv, encoding: gb18030}}")
    saved = named.changed({("text",): "造成伤害♥"}).after
    assert editor("d.csv", saved).changed({("text",): "😀"}).after.endswith("😀\n".encode("gb18030"))


@pytest.mark.parametrize(
    ("old", "index", "changes", "code"),
    [
        ("name,count\nA,1\n", 0, {("count",): "many"}, "copies"),
        ("name,count\nA,1\nB,2\nC,3\n", 2, {("name",): "Total"}, "total-row"),
        ("name,text\nA,\nB,b\n", 0, {("name",): ""}, "edit-elsewhere"),
        ("name,text\nA,a\n", 0, {("cost",): "1"}, "edit-elsewhere"),
        ("name,text\nA,a\n", 0, {("text",): "a\0"}, "edit-elsewhere"),
    ],
)
def test_a_change_that_would_not_read_back_is_refused(editor, old, index, changes, code):
    with pytest.raises(Problem) as refusal:
        editor("deck.csv", old, index).changed(changes)
    assert refusal.value.code == code


def test_a_card_that_holds_an_anchor_in_use_is_kept_and_says_why_in_plain_words(editor):
    holder = editor("d.yaml", "- {name: A, text: &t long}\n- {name: B, text: *t}\n")
    with pytest.raises(Problem, match="other cards take a value from this card"):
        holder.removed()


def test_a_value_that_an_alias_shares_is_changed_in_the_file(editor):
    old = "- &base {name: A, hp: 1}\n- <<: *base\n  name: B\n  text: &t long\n- name: C\n  text: *t\n"
    locks = [
        {field.steps[0]: field.locked.hint for field in editor("d.yaml", old, index).fields() if field.locked}
        for index in range(3)
    ]
    assert [*locks[0]] == ["name", "hp", "text", "count"]
    assert locks[1:] == [
        {"hp": "change it at d.yaml:1", "text": "change it at d.yaml:4"},
        {"text": "change it at d.yaml:6"},
    ]
    second = editor("d.yaml", old, 1)
    assert after(second.changed({("name",): "Z"})) == old.replace("B", "Z")
    for refused in (lambda: second.changed({("hp",): "2"}), second.removed):
        with pytest.raises(Problem):
            refused()


@pytest.mark.parametrize(
    ("keys", "hint"),
    [
        (
            "source: 'https://example.com/d.csv'",
            "change it at https://example.com/d.csv, and run pnpgen pull",
        ),
        ("combine: {suit: [a, b]}", "change it at d.csv:2"),
    ],
)
def test_a_pulled_or_combined_card_is_changed_elsewhere(editor, keys, hint):
    with pytest.raises(Problem) as refusal:
        editor("d.csv", "name,hp\nA,1\n", game=f"components: {{deck: {{cards: d.csv, {keys}}}}}")
    assert refusal.value.hint == hint


def test_a_workbook_and_a_computed_field_are_changed_elsewhere(editor):
    book = openpyxl.Workbook()
    for row in (["name", "hp"], ["A", 1]):
        book.active.append(row)
    book.save(data := io.BytesIO())
    with pytest.raises(Problem) as refusal:
        editor("d.xlsx", data.getvalue())
    assert refusal.value.hint == 'change it at d.xlsx:2 (sheet "Sheet", row 2)'
    game = "components:\n  deck:\n    cards: d.csv\n    computed: {twice: hp * 2}"
    computed = editor("d.csv", "name,hp\nA,4\n", game=game).fields()[-1]
    assert (computed.text, computed.locked.hint) == ("8", "change it at game.yaml:4")


@pytest.mark.parametrize("name", ["archetype3/aids.yaml", "dark-forest/aids.yaml"])
def test_every_text_of_a_real_card_can_be_changed(editor, name):
    card = editor("deck.yaml", (ROOT / "cards" / name).read_bytes(), game=TWO_LANGUAGES % "yaml")
    changes = {
        field.steps: f"{field.text}, 2: #3" for field in card.fields() if field.text and not field.locked
    }
    changes.pop(("count",), None)
    again = editor("deck.yaml", card.changed(changes).after, game=TWO_LANGUAGES % "yaml")
    assert len(changes) > 5 and changes.items() <= {field[:2] for field in again.fields()}


@pytest.fixture
def edit(editor):
    return editor("d.csv", "name,hp\nA,1\n").changed({("hp",): "2"})


def test_undo_and_redo_restore_the_bytes_unless_the_file_has_changed(edit):
    edit.path.chmod(0o640)
    mode, history = edit.path.stat().st_mode, History()
    history.save(edit, "save", "A")
    assert (edit.path.read_bytes(), edit.path.stat().st_mode) == (edit.after, mode)
    history.undo()
    assert edit.path.read_bytes() == edit.before
    history.redo()
    edit.path.write_bytes(b"name\nmine\n")
    for refused in (history.undo, lambda: history.save(edit, "save", "A")):
        with pytest.raises(Problem, match="changed elsewhere"):
            refused()
    assert (edit.path.read_bytes(), os.listdir()) == (b"name\nmine\n", ["d.csv"])  # noqa: PTH208


@pytest.mark.parametrize("lock", [".~lock.d.csv#", "~$d.csv", None])
def test_a_locked_file_is_left_alone(edit, lock):
    edit.path.with_name(lock).touch() if lock else edit.path.chmod(0o444)
    with pytest.raises(Problem) as refusal:
        History().save(edit, "save", "A")
    assert (refusal.value.code, edit.path.read_bytes()) == ("file-locked", edit.before)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_link_stays_a_link(editor, project):
    (project.folder / "d.csv").symlink_to(real := project.write("real.csv", ""))
    History().save(editor("d.csv", "name,hp\nA,1\n").changed({("hp",): "2"}), "save", "A")
    assert (project.folder / "d.csv").is_symlink() and real.read_text() == "name,hp\nA,2\n"

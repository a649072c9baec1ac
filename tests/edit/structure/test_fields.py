"""Adding, renaming and removing fields, and carrying a new name through a game."""

import textwrap

import pdfplumber
import pytest

from pnpgen.core.diagnostics import Problem
from pnpgen.edit.structure.fields import FieldChange

GAME = "components:\n  deck: {{cards: {cards}, front: face}}\n"
FACE = 'elements: [{text: "{{ name }}", inset: 5mm}]\n'


def add(path, text="", translated=False, card=None):
    return lambda draft: FieldChange(draft, "deck", card).add(path, text, translated)


def rename(path, name, deck="deck", card=None, also=()):
    return lambda draft: FieldChange(draft, deck, card, also).rename(path, name)


def remove(path, card=None):
    return lambda draft: FieldChange(draft, "deck", card).remove(path)


def write(project, files):
    for name, content in {"layouts/face.yaml": FACE, **files}.items():
        project.write(f"g/{name}", content)


def read(project, name):
    return (project.folder / "g" / name).read_bytes().decode()


def printed(project, *options):
    """Return each page's letters with their places, and how many curves it has."""
    assert project.run("build", "g", "--out", "out", *options).status == 0
    pages = []
    for file in sorted((project.folder / "out/g").glob("*.pdf")):
        with pdfplumber.open(file) as pdf:
            pages += [([(c["text"], c["x0"], c["top"]) for c in p.chars], len(p.curves)) for p in pdf.pages]
    return pages


FILES = {
    "a.csv": (
        'name,Cost,text\r\nOgre, 2 ,"a, b"\r\nImp,1\r\n',
        'name,Cost,text,hp\r\nOgre, 2 ,"a, b","3"\r\nImp,1,,3\r\n',
        'name,mana,text\r\nOgre, 2 ,"a, b"\r\nImp,1\r\n',
        'name,text\r\nOgre ,"a, b"\r\nImp\r\n',
    ),
    "a.tsv": (
        "cost\tname\n2\tOgre\n\tImp\n",
        "cost\tname\thp\n2\tOgre\t3\n\tImp\t3\n",
        "mana\tname\n2\tOgre\n\tImp\n",
        "name\nOgre\nImp\n",
    ),
    "a.yaml": (
        "# cards\n- cost: 2  # dear\n  name: Ogre\n\n- {name: Imp, 'cost': 1}\n- name: Rat\n",
        "# cards\n- cost: 2  # dear\n  name: Ogre\n  hp: 3\n\n- {name: Imp, 'cost': 1, hp: 3}\n"
        "- name: Rat\n  hp: 3\n",
        "# cards\n- mana: 2  # dear\n  name: Ogre\n\n- {name: Imp, 'mana': 1}\n- name: Rat\n",
        "# cards\n- name: Ogre\n\n- {name: Imp}\n- name: Rat\n",
    ),
    "a.json": (
        '[{\n  "name": "Ogre",\n  "cost": 2\n}]',
        '[{\n  "name": "Ogre",\n  "cost": 2,\n  "hp": 3\n}]',
        '[{\n  "name": "Ogre",\n  "mana": 2\n}]',
        '[{\n  "name": "Ogre"\n}]',
    ),
    "game.yaml": tuple(
        GAME.format(cards=f"[{{name: Ogre{more}}}]")
        for more in (", cost: 2", ", cost: 2, hp: 3", ", mana: 2", "")
    ),
}
CHANGES = {1: add(("hp",), "3"), 2: rename(("cost",), "mana"), 3: remove(("cost",))}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("file", FILES)
def test_only_the_field_changes_in_each_kind_of_file(project, changed, file, change):
    write(project, {"game.yaml": GAME.format(cards=file), file: FILES[file][0]})
    outcome = changed(CHANGES[change])
    assert read(project, file) == FILES[file][change]
    assert outcome == ([], ([], []))


def test_every_file_of_a_deck_and_every_translated_column_follows(project, changed):
    game = "languages: [en, zh]\n" + GAME.format(cards="[a.csv, b.yaml]")
    table, tree = "name,text.en,text (zh)\nOgre,Big,大\n", "- {name: Imp, text: {en: Small, zh: 小}}\n"
    write(project, {"game.yaml": game, "a.csv": table, "b.yaml": tree})
    changed(rename(("text",), "Effect"))
    assert changed(add(("lore",), translated=True)).consequences == ([], [])
    assert read(project, "a.csv") == "name,Effect.en,Effect (zh),lore.en,lore.zh\nOgre,Big,大,,\n"
    assert read(project, "b.yaml") == '- {name: Imp, effect: {en: Small, zh: 小}, lore: {en: "", zh: ""}}\n'
    changed(remove(("Effect",)))
    changed(remove(("lore",)))
    assert (read(project, "a.csv"), read(project, "b.yaml")) == ("name\nOgre\n", "- {name: Imp}\n")


# @ marks each place that names the field. Every "cost" that is spelt out has to stay.
USED = {
    "game.yaml": """
        rulebook: rules.md
        terms:
          pay: "Pay {@} of the cost"  # cost
        components:
          deck:
            cards: deck.yaml
            front: face
            roles: {cost: @}
            computed: {double: "@ * 2 if @ else 'cost'"}
          other: {cards: [{name: Shop, cost: 9, sells: ogre}], front: shop}
        rules:
          - {of: deck, by: @, count: {1: 1, 2: 1}}
          - {of: deck, where: &cheap {@: 1}, required: [name, @]}
          - {of: deck, where: *cheap, every: "@ < 2"}
          - {of: deck, field: @, allowed: [1, 2, cost]}
          - {of: other, every: "deck[sells].@ < cost"}
          - {of: other, field: sells, refers_to: deck, refers_where: "@ > 0"}
        setups:
          usual:
            players: 2
            steps:
              - move: {from: deck, to: pile, where: "@ > 0"}
              - let: {cost_left: "total(pile, '@') + top(other).cost"}
              - require: {that: "any(one in pile, one.@ == 2) and count(pile, @=1) == 1", message: cost}
              - split: {from: pile, to: piles, by: @}
        """,
    "deck.yaml": """
        - {id: ogre, name: Ogre, @: 2, text: "{pay}: { @ } cost \\\\{cost\\\\}"}
        - {id: imp, name: Imp, @: 1, text: cost}
        """,
    "layouts/base.yaml": """
        vars: {me: "{{ card }}"}
        elements:
          - {id: cost, text: "cost {{ @ }} {{ card['@'] }} {{ me.@ }} {{ text }} {{ double }}", inset: 5mm}
        """,
    "layouts/face.yaml": """
        extends: base
        elements:
          - {text: "{{ cost }}", vars: {cost: "{{ @ + 1 }}"}, inset: 5mm, y: 40mm}
          - {text: "{{ cost }}", repeat: [7], as: cost, inset: 5mm, y: 60mm}
        """,
    "layouts/shop.yaml": """
        elements:
          - {text: "{{ cost }} {{ deck[sells].@ }}", inset: 5mm}
          - {repeat: "{{ deck }}", text: "{{ item.value.@ }}", inset: 5mm, y: "{{ 20 * loop.index }}mm"}
          - {grid: [{text: "{{ cell.data.@ }}"}], data: "{{ deck }}", inset: 5mm, y: 60mm}
        """,
    "rules.md": "cost {count deck @=1} {count deck @ > 0} {count other cost=9}, `{count deck cost=1}`.\n",
}


def test_a_rename_reaches_every_use_and_nothing_else_and_prints_the_same(project, changed):
    write(project, {name: text.replace("@", "cost") for name, text in USED.items()})
    before = printed(project)
    uses, found = changed(rename(("cost",), "mana"))
    for name, text in USED.items():
        assert read(project, name) == textwrap.dedent(text).lstrip("\n").replace("@", "mana")
    assert (found, {use.obstacle for use in uses}) == (([], []), {None})
    assert printed(project) == before


def test_a_name_that_an_expression_cannot_hold_is_looked_up_or_reported(project, changed):
    write(project, {name: text.replace("@", "cost") for name, text in USED.items()})
    uses, found = changed(rename(("cost",), "mana cost"))
    assert "{{ card['mana cost'] }} {{ card['mana cost'] }} {{ me['mana cost'] }}" in read(
        project, "layouts/base.yaml"
    )
    assert "every: \"deck[id]['mana cost'] < 2\"" in read(project, "game.yaml")
    assert [(use.at.line, use.obstacle) for use in uses if use.obstacle] == [(22, "name"), (24, "name")]
    assert [error.line for error in found.errors][:1] == [22]


def test_a_var_does_not_take_the_place_of_the_renamed_field(project, changed):
    face = 'vars: {mana: 5}\nelements: [{text: "{{ cost + mana }}", inset: 5mm}]\n'
    write(project, {"game.yaml": FILES["game.yaml"][0], "layouts/face.yaml": face})
    assert changed(rename(("cost",), "mana")).consequences == ([], [])
    assert "{{ card.mana + mana }}" in read(project, "layouts/face.yaml")


def test_a_layout_that_another_deck_shares_is_reported_or_both_are_renamed(project, changed):
    assert project.run("new", "g").status == 0
    game = next(project.folder.rglob("game.yaml"))

    def plan(draft):
        uses, found = FieldChange(draft, "potions").rename(("text",), "effect")
        assert [(use.text, use.obstacle, use.others) for use in uses if use.obstacle] == [
            ("{{ text }}", "other-deck", {"ingredients"})
        ]
        assert (len(found.altered), found.errors[0].code) == (3, "unknown-field")
        raise Problem("undo", "not written")

    with pytest.raises(Problem, match="not written"):
        changed(plan, game)
    assert changed(rename(("text",), "effect", "potions", also=["ingredients"]), game).consequences == (
        [],
        [],
    )
    assert "required: [name, stars, effect]" in game.read_text()


def test_a_layout_outside_the_game_is_reported_and_stays(project, changed):
    project.write("cards/g/game.yaml", FILES["game.yaml"][0])
    shared = project.write("layouts/face.yaml", FACE.replace("name", "cost"))
    uses, found = changed(rename(("cost",), "mana"), "cards/g/game.yaml")
    assert ([use.obstacle for use in uses], len(found.altered)) == (["shared"], 1)
    assert "{{ cost }}" in shared.read_text()


def test_roles_and_copies_that_went_by_a_heading_are_stated(project, changed):
    game = "components:\n  deck:\n    cards: a.csv\n    front: classic\n"
    write(project, {"game.yaml": game, "a.csv": "Name,Qty,Cost,Speed\nOgre,2,3,slow\nImp,1,1,fast\n"})
    before = printed(project)
    for old, new in (("Name", "Beast"), ("Qty", "Herd"), ("Cost", "Food")):
        assert changed(rename((old,), new)).consequences == ([], [])
    assert (
        read(project, "game.yaml") == game + "    roles: {title: beast, cost: food}\n    count_column: Herd\n"
    )
    assert printed(project) == before
    assert changed(rename(("Speed",), "Pace")).consequences == ([], [])
    assert printed(project) != before


def test_a_key_is_changed_on_one_card_or_on_all(project, changed):
    cards = "- id: a\n  name: A\n  doors: {top: x}\n- id: b\n  name: B\n  doors:\n    top: y\n    left: z\n"
    face = FACE.replace("name", "doors.top if 'top' in doors else doors['top']")
    write(project, {"game.yaml": GAME.format(cards="a.yaml"), "a.yaml": cards, "layouts/face.yaml": face})
    changed(add(("doors", "left"), "w", card="a"))
    changed(remove(("doors", "left"), card="b"))
    assert changed(rename(("doors", "top"), "up")).consequences == ([], [])
    assert read(project, "a.yaml") == (
        "- id: a\n  name: A\n  doors: {up: x, left: w}\n- id: b\n  name: B\n  doors:\n    up: y\n"
    )
    assert read(project, "layouts/face.yaml") == face.replace("top", "up")


def test_removing_a_field_says_where_it_is_used_and_what_would_break(project, changed):
    write(
        project,
        {"game.yaml": FILES["game.yaml"][0], "layouts/face.yaml": "\n" + FACE.replace("name", "cost")},
    )
    uses, found = changed(remove(("cost",)))
    assert [(use.at.file.replace("\\", "/"), use.text) for use in uses] == [
        ("g/layouts/face.yaml", "{{ cost }}")
    ]
    assert [error.code for error in found.errors] == ["unknown-field"]


def test_the_checks_of_a_removed_field_go_with_it_and_the_others_stay(project, changed):
    rules = """rules:
  - {of: deck, count: 1, unique: [name, cost]}
  - {of: deck, by: cost, count: 1, reason: Spread}
  - {of: deck, required: [cost, name]}  # always
  - {of: deck, where: {cost: 2}, required: [name]}
  - {of: deck, field: cost, allowed: [2]}
"""
    write(project, {"game.yaml": FILES["game.yaml"][0] + rules})
    uses, found = changed(remove(("cost",)))
    assert ([use.at.line for use in uses], found) == ([4, 5, 6, 7, 8], ([], []))
    rest = "rules:\n  - {of: deck, count: 1}\n  - {of: deck, required: [name]}  # always\n"
    assert read(project, "game.yaml") == FILES["game.yaml"][3] + rest


def test_a_var_that_stands_in_for_the_field_in_a_used_layout_is_renamed_with_it(project, changed):
    game = FILES["game.yaml"][0] + "  aid: {cards: [{id: help}], front: aid}\n"
    aid = "elements: [{use: face, <<: {vars: {cost: 7}}}]\n"
    write(
        project,
        {"game.yaml": game, "layouts/face.yaml": FACE.replace("name", "cost"), "layouts/aid.yaml": aid},
    )
    assert changed(rename(("cost",), "mana")).consequences == ([], [])
    assert read(project, "layouts/aid.yaml") == aid.replace("cost", "mana")


def test_a_lone_file_is_changed_alone_unless_a_setting_has_to_be_stated(project, changed):
    file = project.write("deck.csv", "name,qty,speed\nOgre,2,slow\nImp,1,fast\n")
    changed(add(("lore",)), file)
    changed(rename(("speed",), "pace"), file)
    changed(remove(("lore",)), file)
    assert file.read_text() == "name,qty,pace\nOgre,2,slow\nImp,1,fast\n"
    with pytest.raises(Problem) as raised:
        changed(rename(("qty",), "herd"), file)
    assert raised.value.code == "needs-game"


@pytest.mark.parametrize("name", ["", "Name", "count", "front layout", "a{b}", "=1+1", "text.en", "x" * 61])
def test_a_name_that_cannot_serve_is_refused(project, changed, name):
    write(project, {"game.yaml": GAME.format(cards="a.csv"), "a.csv": "name,cost\nOgre,2\n"})
    for change in (add((name,)), rename(("cost",), name)):
        with pytest.raises(Problem) as raised:
            changed(change)
        assert raised.value.code == "field-name"


def test_a_field_that_would_be_read_as_the_copies_is_said_to_alter_the_cards(project, changed):
    write(project, {"game.yaml": GAME.format(cards="a.csv"), "a.csv": "name,cost\nOgre,2\n"})
    assert [card.id for card in changed(rename(("cost",), "qty")).consequences.altered] == ["Ogre"]


def test_a_rename_in_archetype_3_follows_its_aliases_setup_and_layouts(project, changed):
    assert project.run("new", "g", "--from", "archetype3").status == 0
    game = next(project.folder.rglob("game.yaml"))
    uses, found = changed(rename(("era",), "period", "events"), game)
    assert (found, {use.obstacle for use in uses}) == (([], []), {None})
    assert "distinct(map, 'period') >= 3" in game.read_text(encoding="utf-8")


def test_a_new_name_is_carried_through_editions(project, changed):
    editions = "editions:\n  one: {where: {set: a}, rules: [{of: deck, required: set}], rulebook: one.md}\n"
    files = {"game.yaml": GAME.format(cards="deck.csv") + editions, "one.md": "{count deck set=a} cards.\n"}
    write(project, files | {"deck.csv": "name,set\nAce,a\n"})
    changed(rename(["set"], "wave"))
    for name, text in files.items():
        assert read(project, name) == text.replace("set", "wave")


def test_a_new_name_reaches_the_rulebooks_cover(project, changed):
    game = GAME.format(cards="[{id: a, name: A, cost: 2}]") + "rulebook_style: {cover: cover}\n"
    write(project, {"game.yaml": game, "layouts/cover.yaml": 'elements: [{text: "{{ deck.a.cost }}"}]\n'})
    changed(rename(["cost"], "price"))
    assert "deck.a.price" in (project.folder / "g/layouts/cover.yaml").read_text()

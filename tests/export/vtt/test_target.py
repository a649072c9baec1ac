"""`export --to vtt`, read back from the file."""

import zipfile
from collections import Counter

import pytest

from tests.export.games import GREEN, GREY, back_of, cards, export, write_game
from tests.export.vtt.tables import Table, add_keys, exported

INKS = {"#ff0000": (255, 0, 0), "#0000ff": (0, 0, 255), "#ffff00": (255, 255, 0)}
BACK, FRONT = 0, 1


def three(**fields):
    return [{"id": f"c{n}", "ink": ink, "count": n + 1, **fields} for n, ink in enumerate(INKS)]


def near(colour):
    return pytest.approx(colour, abs=4)


def ink_of(table, address):
    [name] = [name for name, colour in INKS.items() if table.colour(address) == near(colour)]
    return name


def test_every_copy_is_in_a_face_down_pile_with_its_own_picture(project):
    write_game(project, deck={"back": "green", "cards": three()})
    table = exported(project)
    table.check()
    [pile] = table.stacks().values()
    assert Counter(ink_of(table, table.address(card, FRONT)) for card in pile) == dict(
        zip(INKS, (1, 2, 3), strict=True)
    )
    assert {card["activeFace"] for card in pile} == {BACK}
    [back] = {table.address(card, BACK) for card in pile}
    assert table.colour(back) == near(GREEN)


def test_pictures_are_found_whatever_the_sign_of_their_checksum(project):
    write_game(project, deck={"back": "rear", "cards": cards(12)})
    table = exported(project)
    table.check()
    assert {address.startswith("/assets/-") for address in table.assets} == {True, False}
    backs = sorted(table.colour(table.address(card, BACK))[1] for card in table.all("card"))
    assert backs == near([back_of(number)[1] for number in range(12)])


def test_the_hand_is_private_and_a_card_leaves_it_face_down(project):
    write_game(project, deck={"back": "green", "cards": three()})
    hand = exported(project).widgets["hand"]
    assert hand["childrenPerOwner"] is True
    assert (hand["onEnter"]["activeFace"], hand["onLeave"]["activeFace"]) == (FRONT, BACK)


def test_nothing_but_its_picture_tells_what_a_card_is(project):
    secret = [
        card | {"id": f"traitor{n}", "title": "Traitor", "note": "traitor"}
        for n, card in enumerate(cards(12))
    ]
    write_game(project, deck={"cards": secret}, decoys={"cards": cards(1, count=2)})
    table = exported(project)
    assert "traitor" not in table.text.lower()
    assert len({str(table.defaults(card)) for card in table.all("card")}) == 1
    [back] = {table.address(card, BACK) for card in table.all("card")}
    assert table.colour(back) == near(GREY)
    assert [found["component"] for found in table.outcome.found("no-back")] == ["deck"]


def test_a_deck_is_shuffled_in_the_file_and_again_as_it_is_loaded(project):
    write_game(project, deck={"back": "green", "cards": cards(12)})
    table = exported(project)
    [(holder, pile)] = table.stacks().items()
    order = [int(card["cardType"].removeprefix("type")) for card in pile]
    assert order not in (sorted(order), sorted(order, reverse=True))
    [button] = table.buttons("Put all back")
    assert (
        button["gameStartRoutine"] == button["clickRoutine"][-1:] == [{"func": "SHUFFLE", "holder": holder}]
    )


@pytest.mark.parametrize(
    ("component", "faces"),
    [
        ({"cards": cards(1, count=4)}, [FRONT]),
        ({"cards": cards(3), "back": "rear"}, [FRONT] * 3),
        ({"cards": cards(3), "shape": "round"}, [FRONT] * 3),
        ({"cards": cards(3), "shape": "hex", "back": "green"}, [BACK]),
        ({"cards": cards(3), "shape": "standee", "size": "20x30mm", "back": "green"}, [FRONT] * 3),
    ],
)
def test_what_is_chosen_by_its_face_lies_face_up(project, component, faces):
    write_game(project, part=component)
    add_keys(project, setups={"usual": {"players": 2, "steps": [{"let": {"round": "1"}}]}})
    table = exported(project)
    assert [stack[0]["activeFace"] for stack in table.stacks().values()] == faces


def test_a_stack_of_aids_does_not_turn_up_a_card_that_is_dropped_on_it(project):
    write_game(project, aids={"cards": cards(1, count=4)})
    table = exported(project)
    [holder] = table.stacks()
    assert "activeFace" not in table.widgets[holder]["onEnter"]


def test_everything_is_put_back(project):
    write_game(
        project,
        deck={"back": "green", "cards": three()},
        coins={"shape": "round", "cards": three()},
        mats={"shape": "board", "size": "200x100mm", "back": "green", "cards": cards(1, count=2)},
        dice={"shape": "die", "copies": 2, "cards": three()},
    )
    table = exported(project)
    table.check()
    routine = table.buttons("Put all back")[0]["clickRoutine"]
    assert {step["holder"] for step in routine if step["func"] == "RECALL"} == table.stacks().keys()
    turned = {step["holder"]: step["face"] for step in routine if step["func"] == "FLIP"}
    assert turned == {holder: stack[0]["activeFace"] for holder, stack in table.stacks().items()}
    set_to = {
        (*step["collection"], step["property"]): step["value"] for step in routine if step["func"] == "SET"
    }
    loose = [widget for widget in table.widgets.values() if widget.get("movable")]
    assert len(loose) == 4
    assert all(set_to[widget["id"], key] == widget[key] for widget in loose for key in "xy")


def test_dice_have_a_face_for_each_side(project):
    write_game(project, dice={"shape": "die", "copies": 5, "cards": three()})
    table = exported(project)
    dice = table.all("dice")
    assert len(dice) == 5 and not table.all("card")
    assert Counter(ink_of(table, face["image"]) for face in dice[0]["faces"]) == dict(
        zip(INKS, (1, 2, 3), strict=True)
    )
    assert table.buttons("Roll")[0]["clickRoutine"][0]["collection"] == [die["id"] for die in dice]


def test_a_round_token_is_clear_outside_its_cut_and_enlarges(project):
    write_game(project, coins={"shape": "round", "cards": cards(1)})
    table = exported(project)
    [coin] = table.all("card")
    assert table.image(table.address(coin, FRONT)).getpixel((2, 2))[3] == 0
    assert table.defaults(coin)["width"] * table.defaults(coin)["enlarge"] == pytest.approx(140, abs=1)


def test_the_buttons_follow_the_language_and_the_games_text_stays_text(project):
    write_game(project, deck={"title": "<b>${x}</b>", "back": "green", "cards": three()})
    add_keys(project, credits="<img src=x> & Co")
    table = exported(project, "--lang", "zh")
    assert table.buttons("洗牌") and not table.buttons("Shuffle")
    assert table.info["attribution"] == "<p>&lt;img src=x&gt; &amp; Co</p>"
    assert table.text.count("<b>${x}</b>") == table.text.count('"text":"<b>${x}</b>"') == 1


def test_each_setup_is_a_variant(project):
    write_game(project, deck={"back": "green", "cards": three()})
    steps = [{"shuffle": "deck"}]
    add_keys(
        project,
        setups={"few": {"players": "2-3", "steps": steps}, "many": {"players": [6, 30], "steps": steps}},
    )
    file = exported(project).outcome.folder / "demo.vtt"
    tables = [Table(file, variant) for variant in (0, 1)]
    assert [(table.info["variant"], table.info["players"], len(table.all("seat"))) for table in tables] == [
        ("few", "2-3", 3),
        ("many", "6,30", 30),
    ]


def test_the_same_game_gives_the_same_bytes(project):
    write_game(project, deck={"back": "green", "cards": three()})
    file = exported(project).outcome.folder / "demo.vtt"
    first = file.read_bytes()
    with zipfile.ZipFile(file) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
    assert (exported(project).outcome.folder / "demo.vtt").read_bytes() == first


@pytest.mark.parametrize("limit", ["ASSET_BYTES", "TABLE_BYTES", "FILE_BYTES"])
def test_a_file_that_the_program_would_refuse_is_not_written(project, monkeypatch, limit):
    monkeypatch.setattr(f"pnpgen.export.vtt.archive.{limit}", 50)
    write_game(project, deck={"back": "green", "cards": three()})
    outcome = export(project, "vtt", "--dpi", "10", status=1)
    assert outcome.codes == ["limit"] and not outcome.folder.exists()


def test_too_many_pieces_are_refused(project):
    write_game(project, coins={"shape": "round", "cards": cards(1, count=2001)})
    [found] = export(project, "vtt", status=1).found("limit")
    assert "coins has 2,001" in found["hint"]


def test_an_expansion_warns_that_its_base_game_is_not_on_the_table(project):
    write_game(project, deck={"back": "green", "cards": three()}, coins={"shape": "round", "cards": cards(1)})
    add_keys(
        project,
        editions={"base": {"components": ["deck"]}, "more": {"components": ["coins"], "needs": ["base"]}},
    )
    assert export(project, "vtt", "--dpi", "10", "--edition", "base").codes == []
    assert export(project, "vtt", "--edition", "more").codes == ["left-out"]

"""`--numbered`."""

from tests.export.games import (
    WHITE,
    back_of,
    cards,
    colours,
    export,
    front_of,
    images,
    picture,
    quantities,
    write_game,
)


def in_file_order(folder):
    return [colours(picture(folder / name)).pop() for name in images(folder)]


def test_every_copy_has_a_slot_and_backs_stay_in_step(project):
    deck = cards(3)[::-1]
    deck[0] |= {"count": 10, "back_layout": "rear"}
    deck[2] |= {"back_layout": "rear"}
    write_game(project, deck={"cards": deck}, coins={"shape": "round", "cards": cards(1, count=6)})
    folder = export(project, "png", "--dpi", "10", "--numbered").folder
    assert in_file_order(folder / "deck/fronts") == [front_of(2)] * 10 + [front_of(1), front_of(0)]
    assert in_file_order(folder / "deck/backs") == [back_of(2)] * 10 + [WHITE, back_of(0)]
    rows = quantities(folder)
    assert [row["count"] for row in rows] == ["1"] * 12 + ["6"]
    assert (rows[11]["front"], rows[11]["back"]) == ("deck/fronts/012-c0.png", "deck/backs/012-c0.png")

    export(project, "png", "--dpi", "10", "--numbered", "--only", "deck/c1,deck/c2:2")
    assert images(folder / "deck/fronts") == ["001-c2.png", "002-c2.png", "003-c1.png"]
    assert not (folder / "coins").exists()


def test_a_shop_gets_one_back_or_paired_names(project):
    write_game(project, deck={"size": "mini", "back": "green", "cards": cards(1, count=2)})
    names = images(export(project, "mpc", "--numbered").folder / "deck")
    assert names == ["back.png", "fronts/001-c0.png", "fronts/002-c0.png"]
    names = images(export(project, "tgc", "--numbered", "--paired-names").folder / "deck")
    assert names == [f"00{n}-c0[{side}].png" for n in (1, 2) for side in ("back", "face")]

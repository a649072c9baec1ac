import shutil
import subprocess

import pytest

from pnpgen.compose import Composer
from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.pdf.raster import rasterise
from tests.faces import Printed, picture
from tests.preview.test_incremental import Followed

POKER = (750, 1050)
RED, BLUE, LIME = (255, 0, 0), (0, 0, 255), (0, 255, 0)


def read(project, *names):
    """Each card's id, copies and back, and each diagnostic's severity, code and file."""
    for name in names:
        project.write(f"pics/{name}", b"")
    report = Report()
    game = load_game("pics", report)
    cards = [(card.id, card.count, card.fields.get("back")) for card in game.components["pics"].cards]
    return cards, [(found.severity, found.code, found.file.removeprefix("pics/")) for found in report]


@pytest.fixture
def pics(project):
    for name, colour in {"Ogre x3": RED, "Elf": RED, "Elf-back": LIME, "back": BLUE}.items():
        project.write(f"pics/{name}.png", picture(POKER, colour))
    return project


def test_cards_come_in_natural_order(project):
    cards, found = read(
        project, "card 10.png", "Card 9.JPG", "card 1 x2.png", "007.png", "12.svg", "Ant.webp"
    )
    assert ([card[0] for card in cards], found) == (["007", "12", "Ant", "card 1", "Card 9", "card 10"], [])


@pytest.mark.parametrize(
    ("names", "cards"),
    [
        (["Ogre x3.png"], [("Ogre", 3, None)]),
        (
            ["Ogre_X12.png", "Phoenix3.png", "map 2x3.png"],
            [("map 2x3", 1, None), ("Ogre", 12, None), ("Phoenix3", 1, None)],
        ),
        (["火球x3.png", "火球-背面.png"], [("火球", 3, "火球-背面.png")]),
        (["Ogre x3.png", "ogre-Back.jpg"], [("Ogre", 3, "ogre-Back.jpg")]),
        (["Ogre x3.png", "Ogre x3-back.png"], [("Ogre", 3, "Ogre x3-back.png")]),
        (["Ogre x2-front.png", "Ogre-back.png"], [("Ogre", 2, "Ogre-back.png")]),
        (["A.png", "B.png", "B_back.png", "Back.png"], [("A", 1, "Back.png"), ("B", 1, "B_back.png")]),
        (["Fight back.png", "Cold front.png"], [("Cold front", 1, None), ("Fight back", 1, None)]),
        (
            ["01-A.png", "01-back.png", "02-B.png", "02-back.png"],
            [("01-A", 1, "01-back.png"), ("02-B", 1, "02-back.png")],
        ),
        (["1_A.png", "2_A-back.png"], [("1_A", 1, "2_A-back.png")]),
        (["1 Fight.png", "7 Fight back.png"], [("1 Fight", 1, None), ("7 Fight back", 1, None)]),
        (["A x3@2x.png", "A-back@2x.png"], [("A", 3, "A-back@2x.png")]),
        (["A@2x.png", "Back@1.5x.png"], [("A@2x", 1, "Back@1.5x.png")]),
        (["A.jfif", "B.JPE", "Back alley.png"], [("A", 1, None), ("B", 1, None), ("Back alley", 1, None)]),
        (["A.png", ".DS_Store", "._A.png", "Thumbs.db", "out/pics/a.png"], [("A", 1, None)]),
    ],
)
def test_names_give_copies_and_backs(project, names, cards):
    assert read(project, *names) == (cards, [])


@pytest.mark.parametrize(
    ("name", "severity", "code", "file", "cards"),
    [
        ("Troll-back.png", "warning", "picture-name", "Troll-back.png", 2),
        ("Ogers_back.png", "warning", "picture-name", "Ogers_back.png", 2),
        ("Ogres x2.png", "warning", "picture-name", "Ogres.png", 2),
        ("Ogres-back x2.png", "warning", "picture-name", "Ogres-back x2.png", 1),
        ("3x Imp.png", "warning", "picture-name", "3x Imp.png", 2),
        ("back2.png", "warning", "picture-name", "back2.png", 2),
        ("back (1).png", "warning", "picture-name", "back (1).png", 2),
        ("deck_back_final_v2.png", "warning", "picture-name", "deck_back_final_v2.png", 2),
        ("Ogres@2x.png", "warning", "picture-name", "Ogres@2x.png", 2),
        ("Imp.tga", "warning", "left-out", "Imp.tga", 1),
        ("more/deep/Imp.png", "warning", "left-out", "more", 1),
        ("Imp.heic", "warning", "left-out", "Imp.heic", 1),
        ("Ogres.psd", "note", "left-out", "pics", 1),
        ("README.txt", "note", "left-out", "pics", 1),
    ],
)
def test_what_is_unclear_is_mentioned(project, name, severity, code, file, cards):
    found = read(project, "Ogres.png", name)
    assert (len(found[0]), found[1]) == (cards, [(severity, code, file)])


def test_a_second_back_is_mentioned(project):
    _, found = read(project, "A.png", "A-back.jpg", "A-back.png", "back.jpg", "back.png")
    assert [file for _, _, file in found] == ["A-back.png", "back.png"]


@pytest.mark.parametrize("back", ["00-back", "99_Back", "0. card back", "00 back@2x", "00背面"])
def test_one_numbered_back_serves_every_card(project, back):
    cards, found = read(project, "01-A.png", "02-B.png", f"{back}.png")
    assert cards == [("01-A", 1, f"{back}.png"), ("02-B", 1, f"{back}.png")]
    assert found == [("note", "picture-name", f"{back}.png")]


def test_a_numbered_back_that_has_lost_its_front_does_not_serve_the_rest(project):
    cards, found = read(project, "1.png", "1-back.png", "2.png", "3-back.png")
    assert cards[1] == ("2", 1, None)
    assert ("warning", "picture-name", "3-back.png") in found


def test_a_back_at_two_scales_is_one_back(project):
    cards, found = read(project, "A.png", "back.png", "back@2x.png")
    assert (cards, found) == ([("A", 1, "back.png")], [("warning", "picture-name", "back@2x.png")])


def test_a_picture_with_an_unknown_ending_is_warned_of(project):
    project.write("pics/Imp.download", picture(POKER))
    assert read(project, "A.png")[1] == [("warning", "left-out", "Imp.download")]


@pytest.mark.parametrize(("layout", "codes"), [("classic", ["cropped"]), ("picture", [])])
def test_a_layout_that_crops_a_finished_card_says_so(project, layout, codes):
    project.write("pics/A.png", picture(POKER))
    assert project.run("check", "pics", "--layout", layout, "--json").codes == codes


def test_art_that_a_card_file_names_may_be_cropped(project):
    project.write("A.png", picture(POKER))
    project.write("deck.csv", "name,art\nA,A.png\n")
    assert project.run("check", "deck.csv", "--layout", "classic", "--json").codes == []


def test_pictures_with_one_fault_share_one_warning(project):
    names = ["back.png", *(f"c{n}.png" for n in range(12))]
    for name in names:
        project.write(f"pics/{name}", picture((200, 300)))
    outcome = project.run("check", "pics", "--json")
    assert sorted(outcome.codes) == ["cropped", "cropped", "low-resolution", "low-resolution"]
    for code in set(outcome.codes):
        assert all(f'"{name}"' in str(outcome.found(code)) for name in names)


def test_pictures_of_many_sizes_are_summed_up(project):
    for n in range(12):
        project.write(f"pics/c{n}.png", picture((100 + 10 * n, 140 + 14 * n)))
    *listed, rest = project.run("check", "pics", "--json").found("low-resolution")
    assert len(listed) == 3 and "9 more cards" in rest["message"]


def test_build_prints_fronts_copies_and_backs(pics):
    built = pics.run("build", "pics", "--json")
    assert (built.status, built.codes) == (0, [])
    assert {found["file"] for found in built.found("picture-bleed")} == {"pics/Elf.png", "pics/Elf-back.png"}
    pdf = (pics.folder / "out/pics/pics.pdf").read_bytes()
    fronts, backs = (
        {colour: count for count, colour in rasterise(pdf, page, 50).getcolors(10**5)} for page in (0, 1)
    )
    card = 2.5 * 3.5 * 50**2
    assert [int(area / card) for area in (fronts[RED] + 500, backs[BLUE] + 500, backs[LIME] + 500)] == [
        4,
        3,
        1,
    ]


def test_a_folder_with_a_card_file_or_no_picture_is_no_game(pics):
    pics.write("pics/deck.csv", "name\nA\n")
    pics.write("empty/notes.md", "")
    for folder in ("pics", "empty"):
        refused = pics.run("build", folder)
        assert refused.status == 2 and f"the folder {folder} has no game.yaml" in refused.err


def test_backs_alone_and_damaged_pictures_are_errors(project):
    project.write("pics/back.png", picture(POKER))
    assert project.run("build", "pics", "--json").codes == ["no-cards"]
    project.write("pics/A.png", b"not a picture")
    [error] = project.run("build", "pics", "--json").found("bad-image")
    assert error["file"] == "pics/A.png" and not (project.folder / "out").exists()


def test_the_size_that_fits_is_suggested(project):
    project.write("pics/Moon.png", picture((825, 1425)))
    [warning] = project.run("check", "pics", "--json").found("cropped")
    assert "--size tarot" in warning["hint"]
    assert project.run("check", "pics", "--size", "tarot", "--json").codes == []


@pytest.mark.parametrize(("stated", "inside"), [(None, RED), ("0", BLUE)])
def test_the_assumed_bleed_can_be_overruled(project, stated, inside):
    box = '<rect width="825" height="1125" fill="blue"/>'
    box += '<rect x="37" y="37" width="751" height="1051" fill="red"/>'
    project.write("pics/A.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 825 1125">{box}</svg>')
    [piece] = Composer(load_game("pics", Report(), LoneOptions(picture_bleed=stated))).pieces(Report())
    assert Printed(piece.front).at(30, 1) == inside


@pytest.mark.parametrize("option", [("--picture-bleed", "3"), ("--picture-bleed", "5cm"), ("--sheet", "A")])
def test_options_that_make_no_sense_are_refused(pics, option):
    refused = pics.run("check", "pics", *option)
    assert refused.status == 2 and option[0] in refused.err


def test_the_reprint_loop(pics):
    assert pics.run("printed", "pics").status == 0
    (pics.folder / "pics/Ogre x3.png").rename(pics.folder / "pics/Ogre x5.png")
    pics.write("pics/Elf.png", picture(POKER, "gold"))
    assert "Print 3 cards with: pnpgen build pics --changed" in pics.run("diff", "pics").out
    built = pics.run("build", "pics", "--changed", "--json")
    assert (built.codes, built.found("left-out")) == ([], [])
    assert (pics.folder / "out/pics/pics-changed.pdf").exists()


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_diff_since_a_commit(pics):
    for arguments in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=a", "-c", "user.email=a@b", "commit", "-m", "a"],
    ):
        subprocess.run(["git", *arguments], check=True, capture_output=True)
    pics.write("pics/Imp.png", picture(POKER, "gold"))
    assert "Imp" in (out := pics.run("diff", "pics", "--since", "HEAD").out) and "Ogre" not in out


def test_list_and_export(pics):
    assert "Ogre  ×3" in pics.run("list", "pics").out
    assert "4 cards" in pics.run("export", "pics", "--to", "png").out


def test_new_makes_a_game_that_prints_the_same(pics):
    assert pics.run("new", "g", "--from", "pics", "--picture-bleed", "0").status == 0
    games = load_game("pics", Report(), LoneOptions(picture_bleed="0")), load_game("g", Report())
    before, after = (
        [(one.id, one.count, one.fingerprints) for one in Composer(game).pieces(Report())] for game in games
    )
    assert before == after and len(after) == 2
    assert pics.run("check", "g", "--json").json["diagnostics"] == []


def test_a_game_cannot_name_a_folder_outside_it(pics):
    pics.write("g/game.yaml", "components: {deck: {cards: ../pics}}")
    assert pics.run("check", "g", "--json").codes == ["path"]


def test_the_preview_follows_the_folder(pics):
    game = Followed(pics.folder / "pics")
    before = game.looks("")
    game.refresh({pics.write("pics/Imp.png", picture(POKER, "gold"))})
    game.refresh({pics.write("pics/Elf.png", picture(POKER, "pink"))})
    after = game.looks("")
    assert {key[1] for key in after if after[key] != before.get(key)} == {"Elf", "Imp"}


def test_a_spreadsheet_may_name_the_pictures(pics):
    pics.write(
        "deck.csv", "name,back,image\nA,pics/back.png,pics/Elf.png\nB,,pics/Elf.png\nC,pics/back.png,\n"
    )
    report = Report()
    one, two, _ = Composer(load_game("deck.csv", report, LoneOptions(layout="picture"))).pieces(report)
    assert (Printed(one.front).at(9, 9), Printed(one.back).at(9, 9), two.back) == (RED, BLUE, None)
    assert [(found.code, found.card) for found in report if found.severity != "note"] == [
        ("missing-image", "C")
    ]

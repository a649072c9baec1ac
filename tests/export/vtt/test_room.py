"""Any game lies inside the room, in proportion and with nothing overlapping, or is refused."""

import random

import pytest
from PIL import Image

from pnpgen.export.folder import StagedFile
from tests.export.games import cards, export, write_game
from tests.export.vtt.tables import add_keys, exported


@pytest.fixture(autouse=True)
def one_picture(monkeypatch):
    """Draw no faces, since only their places matter here."""

    def render(images, folder, progress):
        file = StagedFile(folder.temporary_path(), "")
        Image.new("RGB", (1, 1)).save(file.path, "PNG")
        return dict.fromkeys(images, file)

    monkeypatch.setattr("pnpgen.export.vtt.target.render_pngs", render)


def random_components(chance):
    """Return the components of a game, and the width and height of each piece in millimetres."""
    kinds = [
        ("card", chance.choice([1, 3, 12]), (44, 90), (1, 6), 8),
        ("round", chance.choice([0, 2, 6]), (16, 40), (1, 30), 6),
        ("standee", chance.choice([0, 1]), (20, 40), (1, 12), 1),
        ("board", chance.choice([0, 1, 2]), (150, 700), (1, 1), 1),
    ]
    components, sizes = {}, []
    for shape, number, lengths, different, most_copies in kinds:
        for index in range(number):
            width, height = chance.randint(*lengths), chance.randint(*lengths)
            height = width if shape == "round" else height
            listed = cards(chance.randint(*different), count=chance.randint(1, most_copies))
            part = {"shape": shape, "size": f"{width}x{height}mm", "cards": listed}
            part |= {"title": "Title " * chance.randint(1, 9)} | chance.choice([{}, {"back": "green"}])
            components[f"{shape}{index}"] = part
            sizes += [(width, height)] * sum(card["count"] for card in listed)
    return components, sizes


@pytest.mark.parametrize("seed", range(16))
def test_a_random_game_fits_in_proportion(project, seed):
    chance = random.Random(seed)
    components, sizes = random_components(chance)
    write_game(project, **components)
    add_keys(
        project, setups={"usual": {"players": chance.choice([1, 4, 30]), "steps": [{"shuffle": "card0"}]}}
    )
    table = exported(project)
    table.check()
    boards = [widget for widget in table.widgets.values() if "faces" in widget]
    drawn = sorted(
        (one["width"], one["height"]) for one in [*map(table.defaults, table.all("card")), *boards]
    )
    scale = drawn[-1][0] / max(sizes)[0]
    assert [side / scale for size in drawn for side in size] == pytest.approx(
        [side for size in sorted(sizes) for side in size], abs=0.1
    )


def test_many_different_tokens_share_a_stack_and_a_note_says_so(project):
    write_game(project, tiles={"shape": "square", "size": "50mm", "cards": cards(200)})
    table = exported(project)
    table.check()
    assert [len(stack) for stack in table.stacks().values()] == [200]
    assert "200 different tokens of tiles" in table.outcome.found("table-full")[0]["message"]


def test_a_token_that_a_board_would_make_too_small_is_refused(project):
    board = {"shape": "board", "size": "1000x1000mm", "cards": cards(1)}
    write_game(project, world=board, cubes={"shape": "square", "size": "8mm", "cards": cards(1)})
    outcome = export(project, "vtt", status=1)
    [found] = outcome.found("table-full")
    assert "cubes (8 mm)" in found["message"] and "the largest is world" in found["hint"]
    assert not outcome.folder.exists()
    exported(project, "--only", "world").check()

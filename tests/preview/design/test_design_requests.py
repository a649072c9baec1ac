"""What the Design tab asks of the server, and what that leaves in the files."""

import pytest

from pnpgen.graphics.units import MM
from tests.preview.browser import save
from tests.preview.design.conftest import GAME, LAYOUT

BAND, NAME, BODY, TYPE, RULES = [0], [1], [2], [2, 0], [2, 1]


class Designer:
    def __init__(self, client, key, side="front"):
        self.client, self.asked = client, {"key": key, "side": side}
        self.face = self.ask("design")

    def ask(self, action, status=200, **more):
        found, answer = self.client.post(action, **self.asked, **more)
        assert found == status, answer
        return answer

    def edit(self, run="", **edit):
        self.face = self.ask("design-edit", version=self.face["version"], edit=edit, run=run)
        return self.face

    def refused(self, **edit):
        return self.ask("design-edit", 409, version=self.face["version"], edit=edit)

    def strain(self, **edit):
        asked = {"version": self.face["version"], "edit": edit} if edit else {}
        while (answer := self.ask("design-strain", **asked))["checked"] < answer["total"]:
            pass
        return answer

    def path(self, name):
        return next(layer["path"] for layer in self.face["layers"] if layer["id"] == name)

    def box(self, path):
        return next(
            [length / MM for length in one["box"]] for one in self.face["boxes"] if one["path"] == path
        )


def box(*millimetres):
    return [length * MM for length in millimetres]


def files(folder):
    found = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_text(encoding="utf-8") for file in found}


@pytest.fixture
def drake(monsters, serve):
    return Designer(serve(monsters), "monsters/Drake")


@pytest.fixture
def boss(monsters, serve):
    return Designer(serve(monsters), "bosses/Drake")


def layout(monsters, name="card"):
    return files(monsters)[f"layouts/{name}.yaml"]


def test_a_draft_has_the_picture_that_the_edit_then_gives_and_writes_nothing(monsters, drake):
    before, edit = files(monsters), {"do": "place", "path": BAND, "box": box(12.5, 4, 30, 12)}
    draft = drake.ask("design-draft", version=drake.face["version"], edit=edit)
    assert draft["look"] != drake.face["look"]
    assert drake.client.get(f"/picture/{draft['look']}/72.bmp")[0] == 200
    assert files(monsters) == before
    drake.edit(**edit)
    assert layout(monsters) == LAYOUT.replace("x: 10mm", "x: 12.5mm")
    drake.client.until(
        lambda news: news["cards"]["components"][0]["cards"][0]["sides"][0]["look"] == draft["look"]
    )


def test_a_drag_adds_to_an_expression_and_dragging_back_takes_that_away(monsters, drake):
    drake.edit(do="place", path=NAME, box=box(7, 20, 40, 8))
    assert layout(monsters) == LAYOUT.replace("{{ margin }}mm", "{{ margin }}mm + 2mm")
    drake.edit(do="place", path=NAME, box=box(5, 20, 40, 8))
    assert layout(monsters) == LAYOUT


@pytest.mark.parametrize(
    ("edit", "expression", "plain"),
    [
        ({"do": "set", "values": [[["size"], "12pt"]]}, "{{ 6 + cost }}pt", "12pt"),
        ({"do": "plain"}, "{{ margin }}mm", "5mm"),
    ],
)
def test_an_expression_is_replaced_only_when_the_request_quotes_it(monsters, drake, edit, expression, plain):
    for replaces in ([], ["{{ another }}"]):
        assert "expression" in drake.refused(path=NAME, replaces=replaces, **edit)["message"]
    assert layout(monsters) == LAYOUT
    drake.edit(path=NAME, replaces=[expression], **edit)
    assert layout(monsters) == LAYOUT.replace(f'"{expression}"', plain)


@pytest.mark.parametrize(
    ("old", "new", "key", "holder", "formula", "plain"),
    [
        ("vars:", 'style: {size: "{{ 6 + cost }}pt"}\nvars:', "size", [], "{{ 6 + cost }}pt", "8pt"),
        ("navy", '"navy {{ 90 + cost }}%"', "color", BODY, "navy {{ 90 + cost }}%", "red"),
        (
            "vars:",
            'style: {bold: "{{ big }}"}\nvars:\n  big: "{{ cost > 2 }}"',
            "bold",
            [],
            "{{ big }}",
            "true",
        ),
    ],
)
def test_a_formula_from_above_is_shown_and_overridden_only_when_the_request_quotes_it(
    monsters, serve, old, new, key, holder, formula, plain
):
    save(monsters / "layouts/card.yaml", old, new)
    drake = Designer(serve(monsters), "monsters/Drake")
    layer = drake.face["layers"][3]
    assert (layer["written"][key], layer["givenBy"]) == (formula, {key: holder})
    edit = {"do": "set", "path": TYPE, "values": [[[key], plain]]}
    assert "expression" in drake.refused(**edit)["message"]
    layer = drake.edit(**edit, replaces=[formula])["layers"][3]
    assert (layer["written"][key], layer["givenBy"]) == (plain, {})
    assert formula in layout(monsters)


def test_a_plain_value_that_is_nearer_hides_a_formula_from_above(monsters, serve):
    save(monsters / "layouts/card.yaml", "vars:", 'style: {color: "navy {{ 90 + cost }}%"}\nvars:')
    layers = Designer(serve(monsters), "monsters/Drake").face["layers"]
    assert [layer["givenBy"] for layer in layers] == [{}, {"color": []}, {}, {}, {}]


def test_the_ink_of_classic_is_the_same_on_every_card_and_needs_no_replacing(monsters, boss):
    boss.edit(do="set", path=boss.path("stat_value"), values=[[["color"], "navy"]])
    assert "{id: stat_value, color: navy}" in layout(monsters, "bosses")


def test_an_edit_against_elements_that_have_changed_is_refused(monsters, drake):
    save(monsters / "layouts/card.yaml", "elements:\n", "elements:\n  - {shape: star, inset: 9mm}\n")
    changed = layout(monsters)
    assert drake.refused(do="remove", path=BAND)["code"] == "file-changed"
    assert layout(monsters) == changed


def test_a_comment_that_was_added_meanwhile_is_kept(monsters, drake):
    save(monsters / "layouts/card.yaml", "elements:\n", "elements:\n  # New.\n")
    drake.edit(do="set", path=BAND, values=[[["fill"], "gold"]])
    assert layout(monsters) == LAYOUT.replace("elements:\n", "elements:\n  # New.\n").replace(
        '"#ddeeff"', "gold"
    )


@pytest.mark.parametrize(
    "edit",
    [
        {"do": "set", "path": BAND, "values": [[["fill"], "blurple"]]},
        {"do": "set", "path": BAND, "values": [[["size"], "9pt"]]},
        {"do": "set", "path": [], "values": [[["extends"], "classic"]]},
        {"do": "set", "path": [9], "values": [[["fill"], "red"]]},
        {"do": "remove", "path": []},
        {"do": "free", "path": BAND},
        {"do": "add", "kind": "text", "field": "nothing"},
        {"do": "add", "kind": "shape", "content": "blob"},
    ],
)
def test_an_edit_that_makes_no_sense_is_refused_and_loses_nothing(monsters, drake, edit):
    before = files(monsters)
    assert drake.refused(**edit)["message"]
    assert files(monsters) == before


def test_edits_of_one_run_are_one_step_of_undo(monsters, drake):
    for x, run in ((11, "a"), (12, "b"), (13, "b"), (14, "b")):
        drake.edit(run, do="place", path=BAND, box=box(x, 4, 30, 12))
    drake.client.post("undo")
    assert layout(monsters) == LAYOUT.replace("x: 10mm", "x: 11mm")
    drake.client.post("undo", redo=True)
    assert layout(monsters) == LAYOUT.replace("x: 10mm", "x: 14mm")


def test_classic_is_recoloured_and_rearranged_by_a_short_layout_that_extends_it(project, monsters, boss):
    before = files(monsters)
    assert boss.face["file"] is None
    assert [one["label"] for one in boss.face["colourVars"]["accent"]["follows"]["swatches"]] == [
        "Fire",
        "Water",
    ]
    boss.edit(do="set", path=[], values=[[["vars", "colours", "Fire"], "#aa2200"]])
    assert files(monsters)["game.yaml"] == GAME.replace("front: classic", "front: bosses")
    assert boss.face["colourVars"]["accent"]["code"] == "#aa2200"
    boss.client.post("undo")
    assert files(monsters) == before
    boss.client.post("undo", redo=True)

    boss.edit(do="remove", path=boss.path("footer"))
    boss.edit(do="move", path=boss.path("type_line"), index=0)
    boss.edit(do="set", path=boss.path("title"), values=[[["align"], "left"]])
    assert layout(monsters, "bosses").splitlines()[1:] == [
        "format: 1",
        "extends: classic",
        "vars:",
        '  colours: {Fire: "#aa2200"}',
        "elements:",
        "  - {id: body, order: [type_line, window, gutter, text_box]}",
        "  - {id: title, align: left}",
        "  - {id: footer, remove: true}",
    ]
    boss.edit(do="set", path=boss.path("title"), values=[[["align"], None]])
    assert "title" not in layout(monsters, "bosses")
    assert project.run("check", "monsters", "--json").codes == []


def test_a_layout_of_the_project_is_extended_and_not_changed(project, monsters, serve):
    (monsters / "layouts/card.yaml").unlink()
    shared = project.write("layouts/card.yaml", LAYOUT)
    Designer(serve(monsters), "monsters/Drake").edit(do="set", path=BAND, values=[[["fill"], "gold"]])
    assert shared.read_text(encoding="utf-8") == LAYOUT
    assert layout(monsters, "monsters").endswith("extends: card\nelements:\n  - {id: band, fill: gold}\n")


def test_an_inherited_element_with_no_id_is_changed_in_its_own_file(project, monsters, serve):
    base = project.write("cards/monsters/layouts/base.yaml", LAYOUT.replace("id: band, ", ""))
    project.write("cards/monsters/layouts/card.yaml", "extends: base\n")
    drake = Designer(serve(monsters), "monsters/Drake")
    assert drake.face["layers"][0]["writtenIn"] == "base.yaml"
    drake.edit(do="place", path=BAND, box=box(12, 4, 30, 12))
    assert base.read_text(encoding="utf-8") == LAYOUT.replace("id: band, ", "").replace("x: 10mm", "x: 12mm")
    assert "no id" in drake.refused(do="remove", path=BAND)["message"]
    assert layout(monsters) == "extends: base\n"


def test_a_layout_that_the_rulebook_shares_is_named_and_the_deck_can_leave_it(project, serve):
    game = "rulebook: r.md\nrulebook_style: {cover: logo}\ncomponents: {d: {back: logo, cards: [{id: a}]}}"
    project.write("cards/g/r.md", "Play.")
    project.write("cards/g/layouts/logo.yaml", "elements: [{id: credit, text: Ada, inset: 9mm}]")
    back = Designer(serve(project.write("cards/g/game.yaml", game).parent), "d/a", "back")
    assert (back.face["sharesRulebook"], back.edit(do="own")["sharesRulebook"]) == (True, False)


def test_a_die_is_given_no_back(project, serve):
    game = project.write("cards/g/game.yaml", "components: {d: {shape: die, cards: [{id: a, count: 6}]}}")
    back = Designer(serve(game.parent), "d/a", "back")
    assert (back.face["takesBack"], back.refused(do="blank")["code"]) == (False, "no-back")


def test_a_shared_layout_is_named_and_one_deck_can_leave_it(monsters, serve):
    save(monsters / "game.yaml", "front: classic", "front: card")
    drake = Designer(serve(monsters), "monsters/Drake")
    assert drake.face["sharedWith"] == ["bosses"]
    assert drake.edit(do="own")["sharedWith"] == []
    drake.edit(do="remove", path=BAND)
    assert layout(monsters) == LAYOUT


def test_a_freed_element_keeps_its_place_its_colour_and_its_comment(monsters, drake):
    was = drake.box(TYPE)
    assert drake.edit(do="free", path=TYPE)["selected"] == [3]
    assert drake.box([3]) == pytest.approx(was, abs=0.05)
    assert layout(monsters).endswith(
        '    column:\n      - {id: rules, text: "{{ text }}", min_size: 8pt}\n  # What it is.\n'
        '  - {id: type, text: "{{ type }}", x: 5mm, y: 40mm, width: 50mm, height: fit, color: navy}\n'
    )


def with_keys(monsters, of_column, of_element):
    save(monsters / "layouts/card.yaml", "color: navy", of_column)
    save(monsters / "layouts/card.yaml", "id: type,", f"id: type, {of_element}")


@pytest.mark.parametrize(
    ("of_column", "of_element", "key", "written", "opacity"),
    [
        ("opacity: 0.5", "", "opacity", "0.5", 0.5),
        ("opacity: 0.5", "opacity: 0.8,", "opacity", "0.4", 0.4),
        ('opacity: "{{ 1 - cost / 10 }}"', "opacity: 0.5,", "opacity", "{{ (1 - cost / 10) * 0.5 }}", 0.35),
        ("ignore: contrast", "ignore: [covered],", "ignore", ["contrast", "covered"], 1),
        ("if: yes", 'if: "{{ cost > 2 }}",', "if", "{{ true and (cost > 2) }}", 1),
    ],
)
def test_a_freed_element_keeps_what_its_column_gave_it(
    monsters, serve, of_column, of_element, key, written, opacity
):
    with_keys(monsters, of_column, of_element)
    freed = Designer(serve(monsters), "monsters/Drake").edit(do="free", path=TYPE)["layers"][-1]
    assert freed["written"][key] == written
    assert freed["shown"].get("opacity", 1) == pytest.approx(opacity)


@pytest.mark.parametrize(
    ("of_column", "of_element"),
    [
        ("rotate: 10", ""),
        ("vars: {cost: 1}", ""),
        ("mask: ellipse", ""),
        ("shadow: grey", ""),
        ('if: "{{ cost > 2 }}"', "vars: {cost: 1},"),
    ],
)
def test_an_element_that_would_look_different_is_not_freed(monsters, serve, of_column, of_element):
    with_keys(monsters, of_column, of_element)
    refusal = Designer(serve(monsters), "monsters/Drake").refused(do="free", path=TYPE)
    assert "depends on the row or column" in refusal["message"]


@pytest.mark.parametrize(("field", "values"), [("type", ["Fire", "Water"]), ("cost", ["3", "2", "7"])])
def test_a_colour_follows_a_field_with_a_swatch_for_each_value(monsters, drake, field, values):
    face = drake.edit(do="follow", path=BAND, key=["fill"], field=field, otherwise="#ddeeff")
    swatches = face["layers"][0]["colours"]["fill"]["follows"]["swatches"]
    assert [one["label"] for one in swatches] == values
    assert len({"#ddeeff", *(one["code"] for one in swatches)}) == len(values) + 1
    face = drake.edit(do="set", path=[], values=[[["vars", f"{field}_colours", values[0]], "#112233"]])
    assert face["layers"][0]["shown"]["fill"] == "#112233"
    assert f"""fill: "{{{{ {field}_colours[{field}] | default('#ddeeff') }}}}"}}  # behind""" in layout(
        monsters
    )


def test_a_colour_follows_a_translated_field_in_every_language(harbour, serve):
    client = serve(harbour)
    Designer(client, "ships/sloop").edit(
        do="follow", path=[0], key=["color"], field="title", otherwise="#000"
    )
    faces = [client.post("design", key="ships/barge", lang=lang)[1] for lang in ("en", "zh")]
    colours = [face["layers"][0]["shown"]["color"] for face in faces]
    assert colours[0] == colours[1] != "#000000"


def test_the_tightest_cards_follow_a_draft(drake):
    now = drake.strain()
    assert (now["total"], now["faulty"], now["cards"][0]["key"]) == (3, 0, "monsters/Colossus")
    assert now["cards"][0]["filled"] > now["cards"][1]["filled"]
    tight = drake.strain(do="place", path=BODY, box=box(5, 40, 50, 14.5))
    assert (tight["faulty"], tight["cards"][0]["shrunk"] > 0, tight["cards"][1]["shrunk"]) == (0, True, 0)
    small = drake.strain(do="place", path=BODY, box=box(5, 40, 50, 9))
    assert (small["faulty"], small["cards"][0]["problem"]["code"]) == (1, "overflow")


@pytest.mark.parametrize(
    "piece",
    [
        "size: poker",
        "size: mini",
        "size: 88x63mm",
        "size: jumbo",
        "shape: round, size: 40mm",
        "shape: hex, size: 45mm",
    ],
)
def test_a_blank_front_and_back_print_every_field_with_no_problem(project, serve, piece):
    cards = "name,type,cost,attack,hit points,art,text\nDrake,Fire,3,4,2,🐉,Burns.\nNaga,Ice,2,,0,🌊,Draws."
    project.write("cards/g/cards.csv", cards)
    project.write("cards/g/game.yaml", f"title: Pets\ncomponents:\n  deck: {{cards: cards.csv, {piece}}}\n")
    client = serve("g")
    front, back = (Designer(client, "deck/Drake", side) for side in ("front", "back"))
    assert "layers" not in back.face
    for designer in (front, back):
        designer.edit(do="blank")
    assert "front: deck, back: deck-back}" in files(project.folder / "cards/g")["game.yaml"]
    drawn = [one["path"] for one in front.face["boxes"] if one["isDrawn"]]
    names = {layer["id"] for layer in front.face["layers"] if layer["path"] in drawn}
    assert names >= {"name", "type", "cost", "attack", "hit_points", "art", "text"}
    assert project.run("check", "g", "--json").codes == []


def test_a_picture_that_no_card_has_yet_can_be_placed(monsters, drake):
    path = drake.edit(do="add", kind="image")["selected"]
    drake.edit(do="place", path=path, box=box(5, 6, 50, 30))
    assert drake.box(path) == pytest.approx([5, 6, 50, 30])
    assert '  - id: picture\n    image: "{{ card_parts.art }}"\n    x: 5mm\n    y: 6mm\n' in layout(monsters)


def test_a_lone_file_is_shown_but_needs_a_game_to_be_changed(monsters, serve):
    before = files(monsters)
    lone = Designer(serve(monsters / "monsters.csv"), "monsters/Drake")
    assert lone.refused(do="remove", path=[0])["code"] == "needs-game"
    assert files(monsters) == before


def test_read_only_offers_no_design(monsters, serve):
    assert serve(monsters, read_only=True).post("design", key="monsters/Drake")[0] == 403


@pytest.mark.parametrize("keys", ["shape: round, size: 25mm", "size: poker", "roles: {art: art}"])
def test_an_empty_art_column_is_a_picture_on_the_blank_face(project, serve, keys):
    project.write("g/game.yaml", f"components:\n  deck: {{cards: a.csv, front: classic, {keys}}}\n")
    project.write("g/a.csv", "name,count,art\nMoon,1,\n")
    moon = Designer(serve(project.folder / "g"), "deck/Moon")
    assert [field["name"] for field in moon.face["fields"] if field["isPicture"]] == ["art"]
    art = next(layer for layer in moon.edit(do="blank")["layers"] if layer["id"] == "art")
    assert art["kind"] == "image"
    assert moon.client.post("art-picture", key="deck/Moon", name="🌙")[0] == 200
    face = moon.ask("design")
    assert [one["isDrawn"] for one in face["boxes"] if one["path"] == art["path"]] == [True]
    assert face["problems"] == []


def test_weak_contrast_is_pointed_out_and_is_no_warning(drake, boss):
    assert drake.face["weakTexts"] == boss.face["weakTexts"] == []
    drake.edit(do="set", path=BODY, values=[[["color"], "#33475b"], [["fill"], "#14605f"]])
    assert drake.face["weakTexts"] == ['the text "type"', 'the text "rules"']
    assert drake.face["problems"] == []
    strain = drake.strain()
    assert (strain["faulty"], [card["hasWeakText"] for card in strain["cards"]]) == (0, [True] * 3)


def test_a_wrong_colour_says_what_to_type_in_its_box(drake):
    refusal = drake.refused(do="set", path=BAND, values=[[["fill"], "linear-gradient(#14123a, #33307a)"]])
    assert "navy to purple" in refusal["hint"]
    assert "quotes" not in refusal["hint"] and not refusal.get("file")


@pytest.mark.parametrize("kind", ["icon", "text"])
def test_a_new_element_shows_on_a_dark_back_and_like_backs_are_listed_once(monsters, serve, kind):
    back = Designer(serve(monsters), "monsters/Drake", "back")
    back.edit(do="blank")
    added = back.edit(do="add", kind=kind, content="👑")["layers"][-1]
    assert added["written"]["color"] == "white"
    strain = back.strain()
    assert (strain["total"], len(strain["cards"])) == (3, 1)


@pytest.mark.parametrize("shape", ["ellipse", "line"])
def test_a_new_shape_is_in_the_very_middle(boss, shape):
    x, _, width, _ = boss.box(boss.edit(do="add", kind="shape", content=shape)["selected"])
    assert x + width / 2 == pytest.approx(63.5 / 2, abs=0.01)


def test_a_rename_follows_into_the_order_and_takes_no_other_name(monsters, boss):
    boss.edit(do="add", kind="shape", content="star")
    star = boss.edit(do="move", path=boss.path("star"), index=1)["selected"]
    assert "already" in boss.refused(do="rename", path=star, name="Title")["message"]
    assert "another layout" in boss.refused(do="rename", path=boss.path("frame"), name="Rim")["message"]
    boss.edit(do="rename", path=star, name="Fame badge")
    assert boss.path("fame_badge") == star
    assert files(monsters)["layouts/bosses.yaml"].count("fame_badge") == 2


def test_a_hidden_title_is_blamed_on_its_own_column(boss):
    boss.edit(do="add", kind="shape", content="rect")
    face = boss.edit(do="place", path=boss.path("box"), box=box(15, 4, 44, 9))
    assert ["column A" in str(found) for found in face["problems"] if found["code"] == "covered"] == [True]


def test_every_element_of_classic_can_be_changed(boss):
    assert [layer["path"] for layer in boss.face["layers"] if layer["isLocked"]] == []


def test_a_change_to_the_whole_face_is_not_named_after_the_layout(drake):
    drake.edit(do="set", path=[], values=[[["background"], "ivory"]])
    news = drake.client.until(lambda news: news.get("history"))
    assert news["history"]["undo"] == ["stepFaceChanged", ""]


def test_a_live_card_is_said_to_be_contained(monsters, serve):
    shown = "elements:\n  - {id: boss, image: card:bosses/Drake, x: 45mm, y: 4mm, width: 10mm, height: 9mm}\n"
    save(monsters / "layouts/card.yaml", "elements:\n", shown)
    assert Designer(serve(monsters), "monsters/Drake").face["layers"][0]["shown"]["fit"] == "contain"

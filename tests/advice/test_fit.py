import numpy as np
import pytest
from PIL import Image

from tests.advice.planted import WEIGHTS, planted_cards, write_deck


def fit(project, cards, *options, extra=()):
    write_deck(project, cards, extra)
    [component] = project.run("stats", "g", "--fit", "cost", "--json", *options).json["components"]
    return component["fit"]


def said(project, *options):
    return " ".join(project.run("stats", "g", "--fit", "cost", *options).out.split())


def test_planted_weights_are_found_and_said_in_words(project):
    found = fit(project, planted_cards(1))
    assert found["field"] == "cost"
    assert found["weights"] == pytest.approx(WEIGHTS, abs=1e-5)
    assert (found["base"], found["explained"]) == pytest.approx((1, 1), abs=1e-5)
    text = said(project)
    assert "The fit is good: it explains 100%" in text
    assert "Each point of health adds about 0.5." in text
    assert "“Draw 1 card” adds about 2, and “Draw 2 cards” twice that." in text
    assert "Each :coin: adds about 1." in text
    assert "Having type “spell” in place of “unit” takes off about 1." in text
    assert "No card is further off" in text
    assert "Cheap" not in text


@pytest.mark.parametrize("seed", range(4))
def test_a_bargain_and_a_dear_card_come_first_and_the_rest_is_numpys_fit(project, seed):
    cards = planted_cards(seed, noise=0.4)
    cards[7]["cost"] -= 6
    cards[9]["cost"] += 4
    found = fit(project, cards)
    assert [card["id"] for card in found["cards"] if card["stands_out"]] == ["c7", "c9"]
    gaps = [abs(card["actual"] - card["fitted"]) for card in found["cards"]]
    assert gaps == pytest.approx(sorted(gaps, reverse=True), abs=1e-4)
    sound = [card for card in cards if card["name"] not in ("c7", "c9")]
    table = [[1, *(card[name] for name in WEIGHTS)] for card in sound]
    weights = np.linalg.lstsq(table, [card["cost"] for card in sound], rcond=None)[0]
    assert [found["base"], *map(found["weights"].get, WEIGHTS)] == pytest.approx(weights, abs=1e-5)
    cheap, dear = said(project).split("Cheap for")[1].split("Dear for")
    assert (" c7 " in cheap, " c9 " in dear) == (True, True)


@pytest.mark.parametrize(("one_off", "standing_out"), [(1, 1), (6, 0)])
def test_one_step_stands_out_only_where_it_is_rare(project, one_off, standing_out):
    cards = planted_cards(1)
    for card in cards[:one_off]:
        card["cost"] -= 1
    assert sum(card["stands_out"] for card in fit(project, cards)["cards"]) == standing_out


@pytest.mark.parametrize("attack", [30, 9999, 10**12])
def test_a_bargain_with_extreme_numbers_does_not_hide(project, attack):
    cards = planted_cards(2)
    true_cost = cards[5]["cost"] + attack - cards[5]["attack"]
    cards[5]["attack"] = attack
    found = fit(project, cards)
    assert found["cards"][0]["id"] == "c5"
    assert found["cards"][0]["fitted"] == pytest.approx(true_cost, rel=1e-5)
    assert found["weights"] == pytest.approx(WEIGHTS, abs=1e-5)


@pytest.mark.parametrize("seed", range(4))
def test_two_extreme_bargains_do_not_vouch_for_each_other(project, seed):
    cards = planted_cards(seed, 20, noise=0.4)
    cards[1]["attack"] = cards[2]["attack"] = 20
    assert {card["id"] for card in fit(project, cards)["cards"][:2]} == {"c1", "c2"}


def test_the_only_card_with_a_term_cannot_be_judged_and_says_what_the_rest_comes_to(project):
    cards = planted_cards(3)
    rest = cards[4]["cost"]
    cards[4] |= {"text": "{steal}", "cost": 0}
    cards[6]["attack"] = "X"
    found = fit(project, cards)
    assert sorted(found["unjudged"]) == ["c4", "c6"]
    assert len(found["cards"]) == 38
    assert found["weights"] == pytest.approx(WEIGHTS, abs=1e-5)
    text = said(project)
    assert f"have “Steal a card”. Its cost is 0, and the rest of it comes to {rest}." in text
    assert "c6: Its attack is X." in text


def test_a_card_that_alone_tells_two_fields_apart_cannot_be_judged(project):
    cards = [card | {"power": 2 * card["attack"]} for card in planted_cards(4)]
    cards[8]["power"] += 5
    cards[8]["cost"] -= 4
    found = fit(project, cards, extra=["power"])
    assert found["unjudged"] == ["c8"]
    assert found["weights"] == pytest.approx(WEIGHTS, abs=1e-5)
    assert "power cannot be told apart from attack" in said(project)


def test_fields_that_nearly_go_together_are_named(project):
    cards = [card | {"power": 10 * card["attack"] + place % 2} for place, card in enumerate(planted_cards(4))]
    write_deck(project, cards, ["power"])
    assert "attack and power nearly always go together" in said(project)


def test_serial_numbers_copies_and_notes_are_no_predictors(project):
    cards = sorted(planted_cards(5), key=lambda card: card["cost"])
    for place, card in enumerate(cards):
        card |= {"lp": place + 1, "card no": 7 * place, "count": 1 + place // 10, "status": "ab"[place % 2]}
    found = fit(project, cards, extra=["lp", "card no", "count", "status"])
    assert found["weights"].keys() == WEIGHTS.keys()
    assert "computed or hidden: lp, card no." in said(project)


def test_cards_without_a_number_are_left_out_and_counted(project):
    cards = planted_cards(6)
    cards[0]["cost"] = "X"
    cards[1]["cost"] = ""
    found = fit(project, cards)
    assert (found["left_out"], len(found["cards"])) == (["c0", "c1"], 38)
    assert "2 cards are left out" in said(project)


@pytest.mark.parametrize(
    ("by", "names"),
    [
        ("Attack,draw", ["attack", "draw"]),
        ("text", ["draw", ":coin:"]),
        ("type,coin", ["type=spell", ":coin:"]),
    ],
)
def test_by_names_fields_terms_and_icons(project, by, names):
    assert list(fit(project, planted_cards(7), "--by", by)["weights"]) == names


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--fit", "cots"], 'did you mean "cost"?'),
        (["--fit", "cost", "--by", "atack"], 'did you mean "attack"?'),
        (["--fit", "cost", "--by", "cost"], "cannot be fitted to itself"),
    ],
)
def test_a_wrong_name_is_refused(project, options, message):
    write_deck(project, planted_cards(1))
    outcome = project.run("stats", "g", *options)
    assert outcome.status == 2
    assert message in outcome.err


@pytest.mark.parametrize(
    ("count", "cost", "sentence"),
    [
        (4, None, "too few cards to fit cost: 4"),
        (20, 3, "Every card has the same cost"),
        (20, "X", "No card has a number for cost"),
    ],
)
def test_it_says_why_there_is_no_fit(project, count, cost, sentence):
    cards = [card | {"cost": cost or card["cost"]} for card in planted_cards(1, count)]
    found = fit(project, cards)
    assert (found["weights"], found["cards"]) == ({}, [])
    assert sentence in said(project, "--chart", "fit.png")


def test_what_too_few_cards_can_weigh_is_left_out_and_named(project):
    cards = planted_cards(1, 12)
    extra = [f"f{number}" for number in range(6)]
    for place, card in enumerate(cards):
        card |= {name: int(place // 2 == number) for number, name in enumerate(extra)}
    found = fit(project, cards, extra=extra)
    assert len(found["cards"]) >= 6
    assert "attack" in found["weights"]
    assert "Not weighed, for want of cards: type, f5" in said(project)


def test_a_small_deck_and_a_poor_fit_are_admitted(project):
    write_deck(project, planted_cards(1, 16))
    assert "cards are too few to be sure" in said(project)
    write_deck(project, planted_cards(1, noise=30))
    assert "The fit is poor" in said(project)


def test_the_chart_marks_a_card_that_stands_out(project):
    def red_pixels(cards):
        write_deck(project, cards)
        said(project, "--chart", "fit.png")
        with Image.open(project.folder / "fit.png") as picture:
            pixels = np.asarray(picture.convert("RGB"), dtype=int)
        return int((pixels[..., 0] > pixels[..., 2] + 100).sum())

    cards = planted_cards(1)
    assert red_pixels(cards) == 0
    cards[3]["cost"] -= 5
    assert red_pixels(cards) > 80


def test_a_hidden_column_is_weighed_only_if_it_is_named(project):
    rows = [f"Fish {n},{n % 5 + 2 * (n % 3)},{n % 5},{n % 3}" for n in range(15)]
    project.write("cards/reef/deck.csv", "\n".join(["name,cost,attack,wave", *rows]))
    project.write("cards/reef/game.yaml", "components: {deck: {cards: deck.csv, roles: {hidden: [wave]}}}")

    def weighed(*options):
        [deck] = project.run("stats", "reef", "--fit", "cost", *options, "--json").json["components"]
        return set(deck["fit"]["weights"])

    assert "wave" not in weighed()
    assert weighed("--by", "attack,wave") == {"attack", "wave"}

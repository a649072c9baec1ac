import io

import pdfplumber
import pytest
from PIL import Image

from pnpgen.advice.charts.page import ticks
from pnpgen.advice.charts.stats import stats_chart
from pnpgen.advice.stats import deck_stats
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import Size
from pnpgen.load import load_game
from pnpgen.pdf.document import render_pdf
from pnpgen.text.fonts import FontBook

DECK = """\
Name,Count,Cost,Type,Text
Ant,4,1,unit,Gain :coin: and :coin:.
Bee,2,10,unit,Pay :coin:. At 10:30 it rains.
Cat,1,02,spell,
Dog,1,2,spell,
Eel,1,X,trap,
Fox,1,,unit,
Gnu,0,7,relic,:coin:
"""


def stats(project, *options, deck=DECK):
    project.write("deck.csv", deck)
    [component] = project.run("stats", "deck.csv", "--json", *options).json["components"]
    return component


def counts(field):
    return [(entry["value"], entry["count"]) for entry in field["values"]]


def test_a_curve_is_sorted_by_number_and_counts_copies(project):
    component = stats(project)
    cost = component["fields"]["cost"]
    assert (component["id"], component["count"], component["designs"]) == ("deck", 10, 6)
    assert counts(cost) == [("1", 4), ("02", 2), ("10", 2), ("X", 1)]
    assert (cost["mean"], cost["blank"]) == (28 / 8, 1)


def test_kinds_come_commonest_first_and_have_no_mean(project):
    kinds = stats(project)["fields"]["type"]
    assert (counts(kinds), kinds["mean"]) == ([("unit", 7), ("spell", 2), ("trap", 1)], None)


def test_icons_are_counted_by_use_and_by_card(project):
    assert stats(project)["icons"] == [{"name": "coin", "uses": 10, "cards": 6}]


def test_two_fields_give_a_cross_table(project):
    component = stats(project, "--by", "Type,cost")
    assert list(component["fields"]) == ["type", "cost"]
    assert component["cross"] == {
        "by": ["type", "cost"],
        "rows": ["unit", "spell", "trap"],
        "columns": ["1", "02", "10", "X", ""],
        "cells": [[4, 0, 2, 0, 1], [0, 2, 0, 0, 0], [0, 0, 0, 1, 0]],
    }


def test_lists_mappings_and_translations(project):
    project.write(
        "deck.yaml",
        """
        - {name: A, count: 2, tags: [fly, swim, fly], price: {wood: 2}, kind: {en: beast, zh: 兽}}
        - {name: B, tags: [fly], price: {wood: 5, ore: 1}, kind: {en: beast, zh: 兽}}
        """,
    )
    fields = project.run("stats", "deck.yaml", "--lang", "zh", "--json").json["components"][0]["fields"]
    assert counts(fields["tags"]) == [("fly", 3), ("swim", 2)]
    assert (fields["price.wood"]["mean"], fields["price.ore"]["blank"]) == (3, 2)
    assert counts(fields["kind"]) == [("兽", 3)]


def test_the_table_shows_gaps_in_a_curve_and_leaves_out_names(project):
    project.write("deck.csv", DECK)
    lines = [" ".join(line.split()) for line in project.run("stats", "deck.csv").out.splitlines()]
    assert {"cost Cards Share mean 3.5", "3 0 0%", "(blank) 1 10%"} <= set(lines)
    assert not any("Ant" in line for line in lines)


@pytest.mark.parametrize("step", [7, 0.013, 10**9])
def test_many_numbers_are_put_in_spans_that_lose_no_card(project, step):
    project.write("deck.csv", "name,price\n" + "".join(f"c{n},{(n - 50) * step:.3f}\n" for n in range(200)))
    price = deck_stats(load_game("deck.csv", Report()))[0].fields[1]
    bars = price.bars("{} others".format)
    assert 5 < len(bars) <= 20
    assert [bar.cards for bar in bars if bar.cards] and sum(bar.cards for bar in bars) == 200
    assert bars[0].span[0] <= -50 * step <= bars[0].span[1]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--of", "actoins"], 'did you mean "actions"?'),
        (["--by", "clas"], 'did you mean "class"?'),
        (["--of", "eras", "--by", "class"], 'no card of eras has a field "class"'),
        (["--by", "class,side"], "no one component has class and side"),
        (["--chart", "game.yaml"], "--chart game.png"),
    ],
)
def test_a_wrong_option_is_explained(project, options, said):
    run = project.run("stats", "dark-forest", *options)
    assert (run.status, run.out) == (2, "")
    assert said in run.err


def test_the_chart_is_written_even_for_a_deck_with_nothing_to_show(project):
    for deck in (DECK, "name\nAnt\n", "name,count\nAnt,0\n"):
        project.write("deck.csv", deck)
        run = project.run("stats", "deck.csv", "--chart", "charts/deck.png", "--json")
        assert run.json["chart"] == "charts/deck.png"
        assert Image.open(io.BytesIO((project.folder / "charts/deck.png").read_bytes())).width > 600


@pytest.mark.parametrize(("lang", "mean"), [("en", "mean3.5"), ("zh", "平均3.5")])
def test_the_charts_columns_are_as_tall_as_their_counts(project, lang, mean):
    project.write("deck.csv", DECK)
    chart = stats_chart(deck_stats(load_game("deck.csv", Report()), by=["cost"]), "Zoo", lang, FontBook())
    with pdfplumber.open(io.BytesIO(render_pdf([Page(Size(chart.width, chart.height), chart.item)]))) as pdf:
        page = pdf.pages[0]
        columns = sorted((shape for shape in page.curves if 15 < shape["width"] < 40), key=lambda s: s["x0"])
        assert [round(column["height"] / columns[-1]["height"], 2) for column in columns] == [4, 2, 2, 1]
        assert mean in "".join(page.extract_text().split())


@pytest.mark.parametrize(
    ("low", "high"), [(0, 0), (0, 1), (0, 0.0003), (-3, 41), (28.1, 28.9), (5, 5), (-2, -2)]
)
def test_a_scale_takes_in_both_ends(low, high):
    marks = ticks(low, high)
    assert marks[0] <= low <= high <= marks[-1] + 1e-12
    assert 2 <= len(marks) <= 6


def test_terms_are_counted_by_use_and_by_card(project):
    project.write(
        "g/game.yaml",
        """
        terms: {burn: "Burn {{ value }}", limit: 6}
        components:
          deck: {cards: [{id: A, count: 3, text: "{burn 1}, {burn 2}"}, {id: B, text: "{limit} {burn 1}"}]}
        """,
    )
    assert project.run("stats", "g", "--json").json["components"][0]["terms"] == [
        {"name": "burn", "uses": 7, "cards": 4},
        {"name": "limit", "uses": 1, "cards": 1},
    ]


def test_the_table_leaves_out_each_cards_own_picture_and_sentence(project):
    deck = "name,count,type,art,flavour\nAnt,4,unit,a.svg,It is small.\nBee,2,spell,b.svg,It hums\n"
    project.write("deck.csv", deck)
    assert "Other fields, which --by shows: name, art, flavour" in project.run("stats", "deck.csv").out


@pytest.mark.parametrize(
    ("weights", "shown"),
    [
        (["0.1", "0.2"], "0.15"),
        (["1", "1.25"], "1.13"),
        (["-1", "-1.01"], "-1.01"),
        (["2.675", "2.675"], "2.68"),
    ],
)
def test_a_mean_of_decimals_is_as_on_paper(project, weights, shown):
    project.write("deck.csv", "name,weight\n" + "".join(f"c{n},{w}\n" for n, w in enumerate(weights)))
    assert f"mean {shown}\n" in project.run("stats", "deck.csv", "--by", "weight").out


def test_a_cross_table_holds_the_cards_whose_value_prints_rounded(project):
    cards = "[{name: A, cost: 3, type: unit, count: 2}, {name: B, cost: 2, type: spell}]"
    project.write("g/game.yaml", f"components: {{d: {{cards: {cards}, computed: {{ratio: 1 / cost}}}}}}")
    [component] = project.run("stats", "g", "--by", "ratio,type", "--json").json["components"]
    assert component["cross"]["cells"] == [[2, 0], [0, 1]]


def test_half_a_percent_is_rounded_up(project):
    project.write("deck.csv", "name,count,type\nA,19,unit\nB,21,spell\n")
    words = project.run("stats", "deck.csv", "--by", "type").out.split()
    assert [word for word in words if word.endswith("%")] == ["53%", "48%"]


def test_a_styled_term_is_shown_as_its_words(project):
    project.write(
        "cards/reef/game.yaml",
        "styles: {keyword: {bold: true}}\nterms: {sting: {text: Sting, style: keyword}}\n"
        'components: {deck: {cards: [{name: Jelly, text: "{sting}."}]}}',
    )
    [deck] = project.run("stats", "reef", "--by", "text", "--json").json["components"]
    assert deck["fields"]["text"]["values"] == [{"value": "Sting.", "count": 1}]


def test_hidden_fields_are_shown_only_when_asked_for(project):
    project.write(
        "cards/g/game.yaml",
        """
components:
  deck:
    roles: {hidden: [x, at]}
    cards:
      - {name: Ant, cost: 1, x: 10, at: {left: 3}}
      - {name: Bee, cost: 2, x: 40, at: {left: 9}}
""",
    )
    game = load_game("g", Report())

    def shown(*by):
        [component] = deck_stats(game, by=by)
        return [field.name for field in component.fields if field.telling]

    assert shown() == ["cost"]
    assert shown("x", "at.left") == ["x", "at.left"]

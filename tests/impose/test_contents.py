"""The contents page."""

import json

import pdfplumber
import pytest

from pnpgen.core.values import Translated
from tests.impose.proofs import deck, game_of, proof, squeezed

KIT = deck("heroes", 6, copies=2) + deck("maps", 16) + deck("coins", 1, "20mm", cut="round", copies=7)
CREDITS = Translated({"en": "Rules: anonymous.", "zh": "规则：佚名。"})


def test_it_lists_each_component_with_its_picture_count_and_sheets():
    pdf = proof(KIT, game=game_of(KIT, credits=CREDITS), contents=True).pdf
    for said in (
        "Skyport 28 cards 7 tokens 4 sheets to cut (A4)",
        "Heroes 63.5 × 88.9 mm Sheets 1–2 12",
        "Maps 63.5 × 88.9 mm Sheets 2–4 16",
        "Coins 20 × 20 mm Sheet 4 7",
        "Rules: anonymous.",
    ):
        assert squeezed(said) in pdf.text(0)
    assert [face.name for face in pdf.fronts if face.page == 0] == ["heroes0", "maps0", "coins0"]
    assert {face.page for face in pdf.fronts if face.name.startswith("maps")} == {0, 4, 6, 8}


def test_it_is_in_chinese_for_a_chinese_build():
    text = proof(KIT, game=game_of(KIT, credits=CREDITS), lang="zh", contents=True).pdf.text(0)
    for said in ("如何打印", "长边翻转", "第1–2张", "规则：佚名。"):
        assert said in text


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        ({}, "on the long edge", "Fold"),
        ({"sides": "duplex-short", "paper": "letter"}, "on the short edge", "A4"),
        ({"sides": "fold"}, "Fold along the dashed line", "both sides"),
        ({"sides": "single"}, "fronts only", "both sides"),
        ({"marks": "lines"}, "along the lines", "mark to mark"),
        ({"marks": "none"}, "to the size listed", "outlines"),
        ({}, "cut their blocks apart", "box"),
        ({"tokens_apart": "true"}, "outlines", "blocks apart"),
    ],
)
def test_its_advice_suits_the_settings(settings, said, unsaid):
    text = proof(KIT, contents=True, **settings).pdf.text(0)
    assert squeezed(said) in text
    assert squeezed(unsaid) not in text


@pytest.mark.parametrize(("components", "pages"), [(1, 2), (30, 2), (50, 4)])
def test_it_never_upsets_duplex_pairing(components, pages):
    kit = [piece for n in range(components) for piece in deck(f"part{n}x", 1, "20mm", cut="square")]
    made = proof(kit, contents=True)
    assert made.plan.sheets == pages / 2 + 1
    assert "Sheet1of1|Front" in made.pdf.text(pages)
    listed = "".join(made.pdf.text(page) for page in range(pages))
    assert all(f"Part{n}X" in listed for n in range(components))
    assert made.pdf.ink(0).bottom < 297 - 6.3


def words(prefix, count, between=" "):
    return between.join(f"{prefix}{n}z" for n in range(count))


@pytest.mark.parametrize("paper", ["a4", "a6"])
@pytest.mark.parametrize(
    "texts",
    [
        {"credits": words("Artist", 25, "\n")},
        {"credits": words("Artist", 200, "\n")},
        {"credits": f"https://example.com/{words('q', 120, '')} CC BY"},
        {"credits": "绘图：佚名。" * 300},
        {"title": words("Long", 12)},
        {"title": words("Long", 150)},
        {"component": words("Deck", 12)},
        {"component": words("Deck", 300)},
        {"component": words("Deck", 20, "")},
    ],
    ids=lambda texts: str(texts)[:24],
)
def test_every_letter_is_printed_on_the_page(project, texts, paper):
    texts = {"title": "Game", "credits": "Me", "component": "Deck"} | texts
    component = {"title": texts["component"], "size": "mini", "cards": [{"name": "A"}]}
    game = {"title": texts["title"], "credits": texts["credits"], "components": {"deck": component}}
    project.write("g/game.yaml", json.dumps(game, ensure_ascii=False))
    assert project.run("build", "g", "--paper", paper, "--json").codes == []
    printed = ""
    with pdfplumber.open("out/g/g.pdf") as pdf:
        for page in pdf.pages[:-1]:
            assert all(
                char["x1"] < page.width - 17 and char["bottom"] < page.height - 17 for char in page.chars
            )
            letters = "".join(char["text"] for char in page.chars)
            printed += letters.rpartition("Contents")[0]  # the label at the page's edge follows
    for text in texts.values():
        rest = iter(printed)  # the count of a component may stand between two lines of its title
        assert all(letter in rest for letter in squeezed(text))
    assert "…" not in printed


def test_it_needs_no_blank_back_when_printing_on_one_side():
    assert len(proof(deck("c", 1, backs=False), contents=True).pdf.pages) == 2


def test_it_can_be_left_out():
    cards = deck("c", 1)
    assert proof(cards, contents=True).plan.sheets == 2
    assert proof(cards, contents=True, game=game_of(cards, lone=True)).plan.sheets == 1
    assert proof(cards, contents=True, section={"contents": "false"}).plan.sheets == 1


@pytest.mark.parametrize("where", ["title", "credits", "component"])
def test_a_title_that_no_font_has_is_warned_of(project, where):
    texts = {"title": "Game", "credits": "Me", "component": "Deck"} | {where: "𓀀𓀁"}
    game = "title: {title}\ncredits: {credits}\ncomponents:\n"
    game += "  deck: {{title: {component}, cards: [{{name: A}}]}}\n"
    project.write("game.yaml", game.format(**texts))
    [found] = project.run("check", ".", "--json").json["diagnostics"]
    line = {"title": 1, "credits": 2, "component": 4}[where]
    assert (found["severity"], found["code"], found["line"]) == ("warning", "missing-glyph", line)


TYPED_TITLES = """
title: Gärtner&shy;glück &amp; Co
credits: 'Dank an "Jo"'
languages: [de]
text_style: {smart_quotes: true}
rulebook: rules.md
components:
  deck: {title: Blumen&#173;beet, cards: [{name: Sonnen&shy;hut}]}
  box: {box: {holds: deck}}
"""


def test_titles_outside_a_card_show_no_soft_hyphens_and_credits_are_curled(project):
    project.write("g/game.yaml", TYPED_TITLES)
    project.write("g/rules.md", "Text.\n\n{components}\n")
    assert project.run("build", "g").status == 0
    with pdfplumber.open("out/g/g.pdf") as kit, pdfplumber.open("out/g/g-rules.pdf") as rules:
        assert kit.metadata["Title"] == "Gärtnerglück & Co"
        pages = [page.extract_text() for page in (*kit.pages, *rules.pages)]
    assert all(words in pages[0] for words in ("Gärtnerglück & Co", "Blumenbeet", "Dank an „Jo“"))
    assert project.run("export", "g", "--to", "tts", "--dpi", "72").status == 0
    saved = (project.folder / "out/g/tts/g.json").read_text(encoding="utf-8")
    assert "Sonnenhut" in saved
    for text in (*pages, saved, project.run("count", "g").out, project.run("stats", "g").out):
        assert not any(typed in text for typed in ("&shy;", "&#173;", "&amp;", "\u00ad"))

"""What `--to pdf` writes for a factory: fronts apart from backs, and the table of components."""

import pdfplumber

from pnpgen.pdf.raster import rasterise_pages
from tests.export.games import WHITE, back_of, cards, colours, contents, export, front_of, write_game


def test_split_puts_each_card_on_the_same_page_of_both_files(project):
    deck = cards(2)
    deck[1] |= {"count": 2, "back_layout": "rear"}
    write_game(project, deck={"cards": deck}, bare={"cards": cards(1)})
    export(project, "pdf")
    files = contents(export(project, "pdf", "--split").folder)
    pages = {
        name: [colours(page).pop() for page in rasterise_pages(pdf, 10)]
        for name, pdf in files.items()
        if name.endswith(".pdf") and not name.startswith("quote/")
    }
    assert pages == {
        "fronts/deck.pdf": [front_of(0), front_of(1), front_of(1)],
        "backs/deck.pdf": [WHITE, back_of(1), back_of(1)],
        "fronts/bare.pdf": [front_of(0)],
    }


def test_the_table_counts_pieces_and_different_faces(project):
    twin = {**cards(1)[0], "id": "twin"}
    write_game(
        project,
        deck={"title": "=1+1", "back": "green", "cards": [*cards(2, count=3), twin]},
        coins={"shape": "round", "back": "rear", "cards": cards(2, count=4)},
        dice={"shape": "die", "copies": 5, "cards": cards(2, count=3)},
        box={"box": {"holds": ["deck"]}, "front": "green"},
    )
    folder = export(project, "pdf", "--bleed", "3mm").folder / "quote"
    assert (folder / "components.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "component,title,shape,quantity,different_fronts,different_backs,printed_sides,"
        "width_mm,height_mm,depth_mm,bleed_mm,note",
        'deck,"=""=1+1""",card,7,2,1,2,63.5,88.9,,3,',
        "coins,coins,round,8,2,2,2,20,20,,3,",
        'dice,dice,die,5,2,0,6,16,16,16,3,"The faces are stickers of 14 × 14 mm, smaller than the die.'
        f' Opposite sides: {"; ".join(["Card 0 (c0) / Card 1 (c1)"] * 3)}."',
        'box,box,box,1,1,0,1,65,90.4,6,3,"Flat, it is 150 × 114.4 mm, with 3 mm of bleed.'
        ' Its cut and fold lines are in its cut path, and are not printed."',
    ]
    with pdfplumber.open(folder / "components.pdf") as pdf:
        assert "=1+1 (deck) card 7 2 1 63.5 × 88.9 2" in pdf.pages[0].extract_text()
        assert "stickers of 14 × 14 mm" in pdf.pages[0].extract_text()


def test_a_long_table_runs_on_to_more_pages(project):
    write_game(project, **{f"part{n}": {"cards": cards(1)} for n in range(45)})
    with pdfplumber.open(export(project, "pdf").folder / "quote/components.pdf") as pdf:
        assert sum(page.extract_text().count("part") for page in pdf.pages) == 45
        assert all(letter["bottom"] < page.height - 40 for page in pdf.pages for letter in page.chars)

import pytest

GAME = """\
title: Monsters
components:
  monsters:
    cards: monsters.csv  # the deck
    size: 60x80mm
    front: card
  bosses: {cards: monsters.csv, front: classic, extra: true}
"""
CARDS = """\
name,type,cost,text
Drake,Fire,3,Burns.
Naga,Water,2,Draws a card.
Colossus,Fire,7,"Whenever a creature dies, put a counter here. With three counters, return one to play."
"""
LAYOUT = """\
# The front of every monster.
vars:
  margin: 5
elements:
  - {id: band, shape: rect, x: 10mm, y: 4mm, width: 30mm, height: 12mm, fill: "#ddeeff"}  # behind the name
  - id: name
    text: "{{ name }}"
    x: "{{ margin }}mm"
    y: 20mm
    width: 40mm
    height: 8mm
    size: "{{ 6 + cost }}pt"
  - id: body
    inset: 5mm
    y: 40mm
    height: 30mm
    color: navy
    column:
      # What it is.
      - {id: type, text: "{{ type }}"}
      - {id: rules, text: "{{ text }}", min_size: 8pt}
"""


@pytest.fixture
def monsters(project):
    """The folder of a game with one deck in a layout of its own, and one in `classic`."""
    for name, text in {"game.yaml": GAME, "monsters.csv": CARDS, "layouts/card.yaml": LAYOUT}.items():
        project.write(f"cards/monsters/{name}", text)
    return project.folder / "cards" / "monsters"

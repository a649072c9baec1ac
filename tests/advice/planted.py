"""Decks whose costs follow known weights."""

import random

WEIGHTS = {"attack": 1, "health": 0.5, "draw": 2, ":coin:": 1, "type=spell": -1}
GAME = """\
terms:
  draw: "Draw {{ value }} {{ 'card' if value == 1 else 'cards' }}"
  steal: Steal a card
components:
  deck: {cards: deck.csv}
"""


def planted_cards(seed, count=40, noise=0.0):
    chance = random.Random(seed)
    cards = []
    for number in range(count):
        card = {
            "name": f"c{number}",
            "attack": chance.randint(1, 6),
            "health": 2 * chance.randint(1, 4),
            "draw": chance.choice([0, 0, 1, 2]),
            ":coin:": chance.choice([0, 0, 1, 2]),
            "type=spell": int(number % 3 == 0),
        }
        card["cost"] = round(1 + sum(card[name] * WEIGHTS[name] for name in WEIGHTS) + chance.gauss(0, noise))
        cards.append(card)
    return cards


def write_deck(project, cards, extra=()):
    """Write the game `g`. A card's `text` is added to its terms and icons, and `extra` names more columns."""
    lines = [",".join(["name", "cost", "attack", "health", "type", "text", *extra])]
    for card in cards:
        draw = f"{{draw {card['draw']}}}. " if card["draw"] else ""
        text = draw + ":coin: " * card[":coin:"] + card.get("text", "")
        kind = "spell" if card["type=spell"] else "unit"
        cells = [card["name"], card["cost"], card["attack"], card["health"], kind, text.strip()]
        lines.append(",".join(map(str, cells + [card[name] for name in extra])))
    project.write("cards/g/game.yaml", GAME)
    project.write("cards/g/deck.csv", "\n".join(lines) + "\n")
    project.write(
        "cards/g/icons/coin.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle cx="5" cy="5" r="4"/></svg>',
    )

"""What the buttons do, in the program's own operations. No text of the game's goes into one."""

from collections.abc import Mapping
from typing import Any

Operation = dict[str, Any]

BACK, FRONT = 0, 1


def shuffle(holder: str) -> list[Operation]:
    return [{"func": "SHUFFLE", "holder": holder}]


def deal(holder: str, seats: list[str], count: int) -> list[Operation]:
    """Deal to each of the seats. The program passes over those that are empty."""
    return [{"func": "MOVE", "from": holder, "to": seats, "count": count}]


def deal_by_players(holder: str, seats: list[str], counts: Mapping[int, int]) -> list[Operation]:
    """Deal as many as `counts` gives for the number of seated players, or for the nearest that it has."""
    if len(set(counts.values())) == 1:
        return deal(holder, seats, max(counts.values()))
    routine: list[Operation] = [
        {"func": "SELECT", "type": "seat", "property": "player", "relation": "!=", "value": ""},
        {"func": "COUNT"},
    ]
    for seated in range(1, len(seats) + 1):
        _, nearest = min((abs(players - seated), players) for players in counts)
        then = deal(holder, seats, counts[nearest])
        routine.append({"func": "IF", "operand1": "${COUNT}", "operand2": seated, "thenRoutine": then})
    return routine


def reshuffle(discards: str, holder: str) -> list[Operation]:
    return [{"func": "MOVE", "from": discards, "to": holder, "count": "all"}, *shuffle(holder)]


def recall(holder: str, face: int) -> list[Operation]:
    """Bring a holder's own pieces back from everywhere, hands included."""
    return [{"func": "RECALL", "holder": holder}, {"func": "FLIP", "holder": holder, "face": face}]


def restore(widget: str, **values: float) -> list[Operation]:
    return [
        {"func": "SET", "collection": [widget], "property": name, "value": value}
        for name, value in values.items()
    ]


def roll(dice: list[str]) -> list[Operation]:
    return [{"func": "CLICK", "collection": dice}]


def turn_over(board: str) -> list[Operation]:
    return [{"func": "FLIP", "collection": [board]}]


def rotate_last_moved() -> list[Operation]:
    """Turn the card or tile that lies loose on the table and was moved last, by its own `turnBy`."""
    return [
        {"func": "SELECT", "property": "turnBy", "relation": ">", "value": 0},
        {"func": "SELECT", "source": "DEFAULT", "value": None, "sortBy": {"key": "z", "reverse": True}},
        {"func": "GET", "property": "turnBy"},
        {"func": "ROTATE", "angle": "${turnBy}"},
    ]


def confirm(question: str, yes: str, no: str) -> list[Operation]:
    """Ask first. The rest of the routine runs only if the player agrees."""
    return [{"func": "INPUT", "header": question, "confirmButtonText": yes, "cancelButtonText": no}]

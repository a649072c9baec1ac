from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from pnpgen.graphics.geometry import Box, rotation, translation
from pnpgen.graphics.units import Size
from pnpgen.simulate.play import maps

POKER = Size(180, 252)
SYMBOLS = st.dictionaries(st.sampled_from(maps.EDGES), st.sampled_from("abc"), max_size=4)
SIZES = st.sampled_from([POKER, POKER, Size(100, 100), Size(60, 400)])


def laid_out(*cards):
    layout = maps.EMPTY
    for piece, (size, symbols) in enumerate(cards):
        layout, _ = maps.lay(layout, piece, maps.tile(size, symbols, "gates"))
    return layout


def as_drawn(laid, size, symbols):
    """A card's box and where its symbols lie, worked out by turning the printed card."""
    onto_table = rotation(90 * laid.turns).then(
        translation(laid.x / maps.UNITS_PER_POINT, laid.y / maps.UNITS_PER_POINT)
    )
    x, y = size.width / 2, size.height / 2
    middles = {"top": (0, -y), "right": (x, 0), "bottom": (0, y), "left": (-x, 0)}
    marks = {(symbol, onto_table.apply(*middles[edge])) for edge, symbol in symbols.items()}
    return onto_table.box(Box(-x, -y, *size)), marks


@given(st.lists(st.tuples(SIZES, SYMBOLS), min_size=8, max_size=20))
def test_cards_never_overlap_and_each_meets_an_equal_symbol(cards):
    layout = laid_out(*cards)
    boxes, marks = zip(*(as_drawn(laid, *cards[laid.piece]) for laid in layout.cards), strict=True)
    for one, other in combinations(layout.cards, 2):
        a, b = boxes[one.piece], boxes[other.piece]
        apart = a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y
        assert apart or one.island != other.island
    joined = [laid for laid in layout.cards if laid.beside is not None]
    assert all(marks[laid.piece] & marks[laid.beside] for laid in joined)
    assert layout.islands == len(cards) - len(joined)


def test_a_card_is_turned_to_meet_the_oldest_free_symbol():
    cards = laid_out(
        (POKER, {"top": "a", "left": "a"}), (POKER, {"left": "a", "right": "a"}), (POKER, {"top": "a"})
    ).cards
    assert [(laid.beside, laid.turns, laid.x, laid.y) for laid in cards[1:]] == [
        (0, 1, 0, -21600),
        (0, 1, -21600, 0),
    ]


def test_real_size_decides_whether_a_card_fits():
    def islands(size):
        # Two cards laid sideways against neighbouring edges of a third.
        return laid_out((Size(100, 100), {"top": "a", "right": "a"}), *[(size, {"left": "a"})] * 2).islands

    assert (islands(Size(100, 100)), islands(Size(100, 102))) == (1, 2)


def test_a_setup_can_ask_whether_the_map_holds_together(play):
    played = play(
        """
        steps:
          - shuffle: tiles
          - let: {first: top(tiles)}
          - lay: {from: tiles, to: board, match: gates}
          - let: {second: top(tiles)}
          - lay: {from: tiles, to: board, match: gates}
        measures: {parts: islands(board), joined: "connected(first, second)"}
        """,
        components="tiles: {cards: [{gates: {top: a}, count: 2}, {gates: {left: b}, count: 2}]}",
    )
    assert (3 * played.mean("parts"), 3 * played.mean("joined")) == (5, 1)


def test_a_misspelt_edge_is_named_at_its_card(play):
    played = play(
        "steps: [lay: {from: tiles, to: board, match: gates}]",
        components="tiles:\n  cards:\n    - {gates: {top: a}}\n    - {gates: {botom: a}}",
    )
    assert (played.line(played.error), played.error.hint) == (
        "- {gates: {botom: a}}",
        'did you mean "bottom"?',
    )

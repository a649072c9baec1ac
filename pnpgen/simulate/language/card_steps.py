"""The steps that handle cards and dice. Each function checks a step, and gives its action."""

from collections.abc import Callable
from typing import Any, Literal

from pnpgen.core.diagnostics import Problem, plural
from pnpgen.expressions import Expression
from pnpgen.model.card_filter import CardFilter
from pnpgen.model.setup_steps import Deal, Lay, Move, Shuffle, Split, Step
from pnpgen.simulate.language.footprint import Detail, Transfer, layout_of, size_of
from pnpgen.simulate.language.functions import FUNCTIONS, Group, pile_key, whole_number
from pnpgen.simulate.language.program import Action
from pnpgen.simulate.language.symbols import Type
from pnpgen.simulate.language.type_checker import TypeChecker, calls_in
from pnpgen.simulate.play import costs, maps
from pnpgen.simulate.play.inventory import SIZE, CardQuery, Fields, value_key
from pnpgen.simulate.play.table import Failure, Pieces, Pile, Table

QueryMaker = Callable[[Table, int], CardQuery]
"""Gives the query for a `where` with the current variables, to be run on so many pieces."""


def _compile_filter(where: CardFilter, cards: Type, checker: TypeChecker) -> QueryMaker:
    before, reads = checker.cost, len(checker.footprint.reads)
    fields = tuple(checker.filter(where, cards))
    cost, names = checker.cost - before, checker.names
    refused = [
        place.name for place, _ in checker.footprint.reads[reads:] if (names.get(place.name) or cards).piles
    ]
    calls = [getattr(call.node, "name", "") for call in calls_in(where.condition)] if where.condition else []
    refused += [f"{name}()" for name in calls if name in FUNCTIONS]
    if refused:
        hint = 'give the value a name with "let" first, and use that name here'
        raise Problem(
            "expression", f'this filter cannot look at "{refused[0]}", only at fields and values', hint
        )
    others = sorted(name for name in where.names if name not in fields and names.get(name))
    values = [name for name in others if name not in names.components]

    def query(table: Table, pieces: int) -> CardQuery:
        table.spend(min(pieces, len(table.inventory.kind_fields)) * cost // costs.EVALUATED)
        given = {name: table.names[name] for name in others if name in table.names}
        key = where, fields, *[value_key(given.get(name)) for name in values]
        return table.inventory.query(key, lambda card: where(given | {name: card[name] for name in fields}))

    return query


def _piles(table: Table, formula: Expression) -> list[Pile]:
    found = formula(table.names)
    return table.members(found.name) if isinstance(found, Group) else [found]


def _transfer(
    checker: TypeChecker, source: Type, target: Type | str, by: Literal["fields", "position"], checked: Detail
) -> None:
    """Note that cards go from one place to another, and how much of the source decides whether they can."""
    if isinstance(target, str):
        target = Type("group", frozenset([target]))
    checker.names.flow(source, target)
    checker.read_cards(source, checked)
    checker.footprint.moves = Transfer(source, target.piles, by)


def _some(count: int) -> str:
    return f"only {plural(count, 'card')}" if count else "no cards"


def _first(table: Table, pieces: Pieces, count: int, query: CardQuery) -> tuple[Pieces, Pieces]:
    """Return the first `count` pieces that a query matches, or as many as there are, and the rest."""
    taken: list[int] = []
    passed: list[int] = []
    for piece in pieces if count else ():
        if table.look(piece, query):
            taken.append(piece)
            if len(taken) == count:
                break
        else:
            passed.append(piece)
    seen = len(taken) + len(passed)
    table.work += seen // costs.SCANNED
    return tuple(taken), (*passed, *pieces[seen:])


def move(step: Move, checker: TypeChecker) -> Action:
    origin, to, number, beneath = step.source, step.to, step.count, step.put == "bottom"
    if origin is None:
        assert step.card is not None
        return _move_card(step.card, to, beneath, checker)
    cards = checker.expression(origin, ("pile",) if number else ("pile", "group"))
    if number and step.where and step.where.condition:
        checked = Detail.ORDER  # a condition may fail on a card that lies below those it takes
    elif step.where:
        checked = Detail.CONTENTS
    else:
        checked = Detail.SIZE if number else Detail.NOTHING
    _transfer(checker, cards, checker.expression(to, ["pile"]), "position" if number else "fields", checked)
    if number:
        checker.expression(number)
    make_query = _compile_filter(step.where, cards, checker) if step.where else None
    direction = -1 if step.take == "bottom" else 1

    def take_all(table: Table) -> None:
        target = to(table.names)
        for source in _piles(table, origin)[:: 1 if beneath else -1]:
            pieces = table.piles.get(source, ())
            groups = table.partition(pieces, make_query(table, len(pieces))) if make_query else {True: pieces}
            table.shift(source, target, groups.get(True, ()), groups.get(False, ()), beneath)

    def take_some(table: Table) -> None:
        assert number is not None
        names = table.names
        source, target, count = origin(names), to(names), whole_number(number(names))
        pieces = table.piles.get(source, ())[::direction]
        if make_query:
            taken, left = _first(table, pieces, count, make_query(table, len(pieces)))
        else:
            taken, left = pieces[:count], pieces[count:]
        if len(taken) < count:
            which = f" where {step.where}" if make_query else ""
            raise Failure(f"{source} has {_some(len(taken))}{which}, and {target} needs {count:,}")
        table.shift(source, target, taken[::direction], left[::direction], beneath)

    return take_some if number else take_all


def _move_card(card: Expression, to: Expression, beneath: bool, checker: TypeChecker) -> Action:
    moved, target = checker.expression(card, ["card"]), checker.expression(to, ["pile"])
    checker.refuse_dice(moved, "moved by name", 'move them "from" their pile, with "where" and "count"')
    checker.names.flow(moved, target)
    anywhere = Type("pile", checker.names.piles_sharing_cards(moved.piles))
    checker.footprint.moves = Transfer(anywhere, target.piles, "card")
    if laid := anywhere.piles.intersection(checker.names.made_by("lay")):
        checker.read_cards(Type("map", laid), Detail.ORDER)

    def act(table: Table) -> None:
        piece, target = card(table.names).piece, to(table.names)
        table.work += len(table.inventory.kinds) // costs.COPIED + len(table.piles) // costs.SCANNED
        # A search keeps no piles that cannot matter, so there the card may be in none.
        for source, pieces in [entry for entry in table.piles.items() if piece in entry[1]]:
            if source.group in laid:
                raise Failure(f"a card that is laid in {source} cannot be moved")
            place = pieces.index(piece)
            table.shift(source, target, (piece,), pieces[:place] + pieces[place + 1 :], beneath)

    return act


def shuffle(step: Shuffle, checker: TypeChecker) -> Action:
    cards = checker.expression(step.pile, ("pile", "group"))
    checker.refuse_dice(cards, "shuffled", f"to roll them, write roll: {step.pile.source.strip()}")
    checker.read_cards(cards, Detail.CONTENTS if step.top else Detail.NOTHING)
    named = step.pile.source.strip() in checker.names.types
    checker.footprint.shuffles = cards.piles
    checker.footprint.shuffles_all = named
    checker.footprint.can_fail = bool(step.top or not named)
    make_query = _compile_filter(step.top, cards, checker) if step.top else None

    def act(table: Table) -> None:
        for pile in _piles(table, step.pile):
            pieces = table.piles.get(pile, ())
            if make_query is None:
                table.reorder(pile, table.shuffled(pieces))
                continue
            # Shuffling until the top card will do comes to the same as drawing it first.
            groups = table.partition(pieces, make_query(table, len(pieces)))
            if True not in groups:
                raise Failure(f"{pile} has no card where {step.top}, so no shuffle can put one on top")
            fit = table.shuffled(groups[True])
            table.reorder(pile, fit[:1] + table.shuffled(fit[1:] + groups.get(False, ())))

    return act


def roll(pile: Expression, step: Step, checker: TypeChecker) -> Action:
    """Roll the dice that lie in a pile, or those of them that pass the step's `where`."""
    dice, source = checker.expression(pile, ("pile", "group")), pile.source.strip()
    names, footprint = checker.names, checker.footprint
    if checker.strict and not names.dice_in(dice):
        hint = "to roll numbered dice, choose another name for their sum"
        raise Problem("setup-name", f'"{source}" is a pile that no dice reach', hint)
    if step.dice or step.sides:
        hint = "to roll only some, move them to a pile of their own first"
        raise Problem("setup-step", f'all of {source} is rolled, so it takes no "dice" or "sides"', hint)
    checker.read_cards(dice, Detail.CONTENTS if step.where else Detail.NOTHING)
    named = source in names.types
    footprint.rolled, footprint.can_fail = dice, bool(step.where or not named)
    footprint.rolls_all = named and not step.where and len(names.contents(dice.piles)) == 1
    make_query = _compile_filter(step.where, dice, checker) if step.where else None

    def act(table: Table) -> None:
        for one in _piles(table, pile):
            chosen = [piece for piece in table.piles.get(one, ()) if piece in table.inventory.sides]
            if make_query:
                query = make_query(table, len(chosen))
                chosen = [piece for piece in chosen if table.look(piece, query)]
            table.roll_dice(one, chosen)

    return act


def deal(step: Deal, checker: TypeChecker, in_turn: bool) -> Action:
    """Deal to everyone or, `in_turn`, to the player whose turn it is."""
    _transfer(checker, checker.expression(step.source, ["pile"]), step.to, "position", Detail.SIZE)
    checker.footprint.uses_players = True
    if in_turn:
        checker.read("player")
    if step.count:
        checker.expression(step.count)

    def act(table: Table) -> None:
        source = step.source(table.names)
        count = whole_number(step.count(table.names)) if step.count else 1
        players = [table.names["player"]] if in_turn else range(table.players)
        table.work += len(players) // costs.BUILT
        if (there := len(table.piles.get(source, ()))) < count * len(players):
            if in_turn:
                need = f"{step.to}[{players[0]}] needs {count:,}"
                raise Failure(f"{source} has {_some(there)} left, and {need}")
            need = f"dealing {count:,} to each player takes {count * len(players):,}"
            raise Failure(f"{source} has {_some(there)}, and {need}")
        for player in players:
            pieces = table.piles.get(source, ())
            table.shift(source, table.pile(step.to, player), pieces[:count], pieces[count:])

    return act


def split(step: Split, checker: TypeChecker) -> Action:
    cards, field = checker.expression(step.source, ["pile"]), step.by or ""
    if step.piles:
        _transfer(checker, cards, step.to, "position", Detail.SIZE)
        checker.expression(step.piles)
        checker.footprint.updates = size_of(step.to)
    else:
        _transfer(checker, cards, step.to, "fields", Detail.CONTENTS)
        checker.field(cards, field)

    def cut(table: Table, source: Pile, pieces: Pieces, parts: int) -> dict[Any, Pieces]:
        if len(pieces) < parts:
            raise Failure(f"{source} has {_some(len(pieces))}, too few to cut into {plural(parts, 'pile')}")
        table.sizes[step.to] = max(parts, table.sizes[step.to])
        size, larger = divmod(len(pieces), parts)
        ends = [part * size + min(part, larger) for part in range(parts + 1)]
        return {part: pieces[ends[part] : ends[part + 1]] for part in range(parts)}

    def act(table: Table) -> None:
        source = step.source(table.names)
        if source.group == step.to:
            raise Failure(f"{source} cannot be split into its own group")
        pieces = table.piles.get(source, ())
        if step.piles:
            groups = cut(table, source, pieces, whole_number(step.piles(table.names), 1))
        else:
            query = table.inventory.query(("split", field), lambda fields: pile_key(fields[field]))
            groups = table.partition(pieces, query)
        left = tuple([piece for group in groups.values() for piece in group])
        for key, group in groups.items():
            table.spend(1)
            left = left[len(group) :]
            table.shift(source, table.pile(step.to, key), group, left)

    return act


def find_place(step: Lay, checker: TypeChecker) -> Action:
    """Compile the first half of a `lay`, which finds the card's place.

    A search leaves it out unless the shape of the map matters.
    """
    cards = checker.expression(step.source, ["pile"])
    checker.refuse_dice(cards, "laid into a map", "move them to a pile")
    checker.read_cards(cards, Detail.ORDER)
    checker.read(layout_of(step.to))
    checker.footprint.updates = layout_of(step.to)
    checker.footprint.can_fail = False
    checker.field(cards, step.match)
    checker.cost += 3
    components = checker.names.components
    for of in checker.names.contents(cards.piles) if checker.strict else ():
        cards_to_check = [] if (of, step.match) in checker.names.checked else components[of].cards
        checker.names.checked.add((of, step.match))
        for card in cards_to_check:
            try:
                maps.tile(components[of].size, card.fields.get(step.match, ""), step.match)
            except Problem as problem:
                checker.report.problem(problem, card.where(step.match), component=of, card=card.id)

    def tile(fields: Fields) -> maps.Tile:
        return maps.tile(fields[SIZE], fields[step.match], step.match)

    def act(table: Table) -> None:
        for piece in table.piles.get(step.source(table.names), ())[:1]:
            card = table.look(piece, table.inventory.query(("lay", step.match), tile))
            table.layouts[step.to], looked = maps.lay(table.layouts.get(step.to, maps.EMPTY), piece, card)
            table.work += looked // costs.SCANNED

    return act


def lay(step: Lay, checker: TypeChecker) -> Action:
    _transfer(checker, checker.expression(step.source, ["pile"]), step.to, "position", Detail.SIZE)

    def act(table: Table) -> None:
        source = step.source(table.names)
        if not (pieces := table.piles.get(source, ())):
            raise Failure(f"{source} has no card left to lay")
        table.shift(source, table.pile(step.to), pieces[:1], pieces[1:], beneath=True)

    return act

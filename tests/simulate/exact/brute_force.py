"""A plain interpreter of setups, written from the manual, which plays every order of every shuffle.

It shares no code with pnpgen. Python evaluates the expressions, so they must be valid in both languages.
Decimals and quotients are fractions. Chances are floats, and a loop stops once nearly every deal has left it.
"""

import ast
import itertools
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from typing import NamedTuple

NEGLIGIBLE = 1e-11
MOST_ROUNDS = 400
EDGES = ("top", "right", "bottom", "left")
OUTWARDS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Fails(Exception):
    pass


class TooMuchWork(Exception):
    pass


def on_paper(value):
    return Fraction(str(value)) if isinstance(value, float) else value


class Card:
    def __init__(self, component, fields):
        self.fields = {"component": component, **{name: on_paper(value) for name, value in fields.items()}}

    def __getattr__(self, name):
        value = self.fields.get(name, "")
        return next(iter(value.values())) if name == "name" and value else value

    def has(self, name, wanted):
        value = self.fields.get(name, "")
        spellings = list(value.values()) if isinstance(value, dict) else [value]
        return any(on_paper(one) in spellings for one in (wanted if isinstance(wanted, list) else [wanted]))


class Pile(NamedTuple):
    name: str
    key: object = None


class Named:
    """A component, a group of piles or the players' numbers: anything that takes brackets."""

    def __init__(self, name, item):
        self.name, self.item = name, item

    def __getitem__(self, key):
        return self.item(key)


class Default(NamedTuple):
    value: object

    def __ror__(self, other):
        return self.value if other == "" else other


class AsPython(ast.NodeTransformer):
    def visit_Constant(self, node):
        if not isinstance(node.value, float):
            return node
        return ast.parse(f"Fraction('{node.value}')", mode="eval").body

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Div):
            node.left = ast.Call(ast.Name("Fraction"), [node.left], [])
        return node

    def visit_Call(self, node):
        self.generic_visit(node)
        if node.func.id not in ("any", "all"):
            return node
        head, condition = node.args
        each = f"{ast.unparse(condition)} for {head.left.id} in items({ast.unparse(head.comparators[0])})"
        return ast.parse(f"{node.func.id}({each})", mode="eval").body


@cache
def code(source):
    return compile(ast.unparse(AsPython().visit(ast.parse(source, mode="eval"))), source, "eval")


def check(condition):
    if not condition:
        raise Fails


class Table:
    """All that can change is in `state`: piles by `Pile`, variables by name, and the rest by tuples."""

    def __init__(self, game, state):
        self.game, self.state = game, dict(state)

    def frozen(self):
        return frozenset(item for item in self.state.items() if item[1] != ())

    def pile(self, found):
        return Pile(found.name) if isinstance(found, Named) else found

    def is_group(self, found):
        return isinstance(found, Named) and found.name in self.game.groups

    def members(self, found):
        if not self.is_group(found):
            return [self.pile(found)]
        if (size := self.size(found.name)) is not None:
            return [Pile(found.name, key) for key in range(size)]
        piles = [
            p for p, cards in self.state.items() if isinstance(p, Pile) and p.name == found.name and cards
        ]
        return sorted(piles, key=lambda pile: (isinstance(pile.key, str), pile.key))

    def size(self, group):
        return {"dealt": self.game.players, "cut": self.state.get(("size", group, 0), 0)}.get(
            self.game.groups[group]
        )

    def member(self, group, key):
        check(self.size(group) is None or key in range(self.size(group)))
        return Pile(group, key)

    def cards(self, found):
        if isinstance(found, list):
            return found
        return [card for pile in self.members(found) for card in self.state.get(pile, ())]

    def items(self, found):
        if isinstance(found, int | range):
            return list(range(found) if isinstance(found, int) else found)
        return self.members(found) if self.is_group(found) else self.cards(found)

    def values(self, found, field):
        return [value for card in self.cards(found) if (value := getattr(card, field)) != ""]

    def nth(self, found, place):
        check(1 <= place <= len(self.cards(found)))
        return self.cards(found)[place - 1]

    def side(self, name, found):
        if isinstance(found, Card):
            return Pile(name, found)
        return [one for card in self.cards(found) for one in self.state.get(Pile(name, card), ())]

    def island_of(self, card):
        return next((laid[1] for laid in self.state.get(("map", 0, 0), ()) if laid[0] is card), None)

    def value(self, source, **more):
        cards, game = self.cards, self.game
        scope = {
            "players": game.players,
            "default": Default,
            "Fraction": Fraction,
            "items": self.items,
            "count": lambda of, **wanted: sum(
                all(c.has(*pair) for pair in wanted.items()) for c in cards(of)
            ),
            "total": lambda of, field: sum(self.values(of, field)),
            "distinct": lambda of, field: len(set(self.values(of, field))),
            "largest_group": lambda of, field: max(Counter(self.values(of, field)).values(), default=0),
            "least": lambda of, field: min(self.values(of, field), default=""),
            "greatest": lambda of, field: max(self.values(of, field), default=""),
            "top": lambda of, n=None: self.nth(of, 1) if n is None else cards(of)[:n],
            "bottom": lambda of, n=None: (
                self.nth(of, len(cards(of))) if n is None else cards(of)[::-1][:n][::-1]
            ),
            "nth": self.nth,
            "on": lambda of: self.side("on", of),
            "under": lambda of: self.side("under", of),
            "islands": lambda of: len({laid[1] for laid in self.state.get(("map", 0, 0), ())}),
            "connected": lambda a, b: (
                self.island_of(a) is not None and self.island_of(a) == self.island_of(b)
            ),
            **{name: on_paper(value) for name, value in game.options.items()},
            **{name: Pile(name) for name in game.piles},
            **{name: Named(name, by_id.__getitem__) for name, by_id in game.by_id.items()},
            **{name: Named(name, lambda key, name=name: self.member(name, key)) for name in game.groups},
            **{
                name: Named(name, lambda key, name=name: self.state.get((name, key, 0), 0))
                for name in game.numbers
            },
            **{name: value for name, value in self.state.items() if isinstance(name, str)},
            **more,
        }
        try:
            return eval(code(str(source)), scope)
        except (ZeroDivisionError, KeyError):
            raise Fails from None

    def passes(self, where, item, **more):
        if isinstance(where, dict):
            return all(item.has(*pair) for pair in where.items())
        fields = {name: getattr(item, name) for name in self.game.fields} if isinstance(item, Card) else {}
        return where is None or self.value(where, **fields, **more)

    def move(self, source, target, taken, bottom=False):
        self.state[source] = tuple(card for card in self.state.get(source, ()) if card not in taken)
        there = self.state.get(target, ())
        self.state[target] = (*there, *taken) if bottom else (*taken, *there)

    def take(self, source, count, where=None, bottom=False):
        check(count >= 0)
        cards = self.cards(source)[:: -1 if bottom else 1]
        taken = list(itertools.islice((card for card in cards if self.passes(where, card)), count))
        check(len(taken) == count)
        return taken[:: -1 if bottom else 1]

    def do_move(self, step):
        target, bottom = self.pile(self.value(step["to"])), step.get("put") == "bottom"
        if "card" in step:
            card = self.value(step["card"])
            [source] = [
                pile for pile, cards in self.state.items() if isinstance(pile, Pile) and card in cards
            ]
            check(source.name != "board")
            self.move(source, target, [card], bottom)
        elif "count" in step:
            source, count = self.pile(self.value(step["from"])), self.value(step["count"])
            self.move(source, target, self.take(source, count, step.get("where"), "take" in step), bottom)
        else:
            for source in self.members(self.value(step["from"]))[:: 1 if bottom else -1]:
                self.move(
                    source,
                    target,
                    [c for c in self.cards(source) if self.passes(step.get("where"), c)],
                    bottom,
                )

    def do_deal(self, step):
        once = None if "player" in str(step["count"]).replace("players", "") else self.value(step["count"])
        for player in range(self.game.players):
            source = self.pile(self.value(step["from"]))
            count = self.value(step["count"], player=player) if once is None else once
            self.move(source, Pile(step["to"], player), self.take(source, count))

    def do_split(self, step):
        source = self.pile(self.value(step["from"]))
        cards = self.cards(source)
        check(source.name != step["to"])
        if "by" in step:
            for card in reversed(cards):
                self.move(source, Pile(step["to"], getattr(card, step["by"])), [card])
            return
        parts = self.value(step["piles"])
        check(1 <= parts <= len(cards))
        self.state["size", step["to"], 0] = max(parts, self.size(step["to"]))
        for part in range(parts):
            self.move(source, Pile(step["to"], part), self.take(source, len(cards[part::parts])))

    def do_lay(self, step):
        """Cards are square here, so a map is a grid. Each entry is a card, its island, x, y and turns."""
        source = self.pile(self.value(step["from"]))
        [card], laid = self.take(source, 1), self.state.get(("map", 0, 0), ())

        def symbols(card):
            return [
                (edge, (card.gates or {})[name])
                for edge, name in enumerate(EDGES)
                if name in (card.gates or {})
            ]

        def places():
            for other, island, x, y, turns in sorted(laid, key=lambda entry: entry[1]):
                for (edge, symbol), (own, wanted) in itertools.product(symbols(other), symbols(card)):
                    across, down = OUTWARDS[(edge + turns) % 4]
                    if symbol == wanted and all(one[1:4] != (island, x + across, y + down) for one in laid):
                        yield card, island, x + across, y + down, (edge + turns + 2 - own) % 4
            yield card, len({one[1] for one in laid}), 0, 0, 0

        self.state["map", 0, 0] = (*laid, next(places()))
        self.move(source, Pile(step["to"]), [card], bottom=True)

    def do_require(self, step):
        check(self.value(step["that"]))

    def do_let(self, step):
        for target, source in step.items():
            name, _, key = target.rstrip("]").partition("[")
            value = self.value(source)
            self.state[(name, self.value(key), 0) if key else name] = self.pile(value)

    def among(self, step):
        among = step.get("in", "players")
        return list(map(on_paper, among)) if isinstance(among, list) else self.items(self.value(among))

    def changes(self, step):
        """Carry out a step that has no steps inside it. Gives the further changes that are equally likely."""
        if "shuffle" in step:
            shuffle = step["shuffle"] if isinstance(step["shuffle"], dict) else {"pile": step["shuffle"]}
            piles, orders = self.members(self.value(shuffle["pile"])), []
            for cards in map(self.cards, piles):
                fit = [card for card in cards if self.passes(shuffle.get("top"), card)]
                check(fit or "top" not in shuffle)
                orders.append(
                    [order for order in itertools.permutations(cards) if not order or order[0] in fit]
                )
            return [dict(zip(piles, chosen, strict=True)) for chosen in itertools.product(*orders)]
        if "roll" in step:
            dice, sides = self.value(step.get("dice", 1)), self.value(step.get("sides", 6))
            check(dice >= 0 and sides >= 1)
            return [
                {step["roll"]: sum(faces)} for faces in itertools.product(range(1, sides + 1), repeat=dice)
            ]
        if name := step.get("pick"):
            fit = (item for item in self.among(step) if self.passes(step.get("where"), item, **{name: item}))
            fit = list(fit if "most" in step or "random" in step else itertools.islice(fit, 1))
            check(fit)
            scores = [self.value(step.get("most", 0), **{name: item}) for item in fit]
            best = [{name: item} for item, score in zip(fit, scores, strict=True) if score == max(scores)]
            return best if "random" in step else best[:1]
        [verb] = step.keys() - {"line"}
        getattr(self, f"do_{verb}")(step[verb])
        return [{}]


class Game:
    """Plays a setup. `failures` is the chance of failing at each line, `endless` that of never ending.

    `unplayed` is the chance of the deals that were given up while still in a loop.
    """

    def __init__(self, components, setup, players, piles, groups, numbers, most_work):
        self.players, self.setup, self.options = players, setup, setup["options"]
        self.piles, self.groups, self.numbers, self.work_left = piles, groups, numbers, most_work
        self.fields = {
            "component",
            *(name for cards in components.values() for card in cards for name in card),
        } - {"count"}
        start = {
            Pile(name): tuple(Card(name, card) for card in cards for _ in range(card.get("count", 1)))
            for name, cards in components.items()
        }
        self.by_id = {pile.name: {card.id: card for card in cards} for pile, cards in start.items()}
        self.failures, self.endless, self.unplayed = Counter(), 0, 0
        self.completed = self.play(setup["steps"], {frozenset(start.items()): 1.0})

    def measure(self, value, given="True"):
        """The chance of each value, or of "error", and that the setup completes."""
        shares = Counter()
        for state, chance in self.completed.items():
            table = Table(self, state)
            try:
                if table.value(given):
                    shares[table.value(value)] += chance
            except Fails:
                shares["error"] += chance
        return shares

    def attempt(self, step, states, action):
        for state, chance in states.items():
            self.work_left -= 1
            if self.work_left < 0:
                raise TooMuchWork
            table = Table(self, state)
            try:
                yield table, chance, action(table)
            except Fails:
                self.failures[step["line"]] += chance

    def sort(self, step, states, question):
        by_answer = defaultdict(Counter)
        for table, chance, answer in self.attempt(step, states, question):
            by_answer[answer][table.frozen()] += chance
        return by_answer

    def play(self, steps, states):
        for step in steps:
            states = self.play_one(step, states)
        return states

    def play_one(self, step, states):
        after = Counter()
        if "do" in step:
            after.update(self.play(self.setup[step["do"]], states))
        elif "if" in step:
            for holds, some in self.sort(step, states, lambda table: bool(table.value(step["if"]))).items():
                after.update(self.play(step["then"] if holds else step.get("else", []), some))
        elif "repeat_until" in step:
            for _ in range(MOST_ROUNDS):
                parts = self.sort(step, states, lambda table: bool(table.value(step["repeat_until"])))
                after.update(parts[True])
                states = self.play(step["steps"], parts[False])
                if sum(states.values()) < NEGLIGIBLE:
                    self.unplayed += sum(states.values())
                    break
                if states == parts[False]:
                    self.endless += sum(states.values())
                    break
            else:
                raise TooMuchWork
        elif "repeat" in step:
            for times, some in self.sort(step, states, lambda table: table.value(step["repeat"])).items():
                after.update(self.play(step["steps"] * times, some))
        elif "for_each" in step:
            for items, some in self.sort(step, states, lambda table: tuple(table.among(step))).items():
                for item in items:
                    some = self.play_turn(step, item, some)
                after.update(some)
        else:
            for table, chance, changes in self.attempt(step, states, lambda table: table.changes(step)):
                self.work_left -= len(changes) // 8
                for change in changes:
                    after[Table(self, table.state | change).frozen()] += chance / len(changes)
        return after

    def play_turn(self, step, item, states):
        named = {(step["for_each"], item)}
        states = {state | named: chance for state, chance in states.items()}
        parts = self.sort(step, states, lambda table: bool(table.passes(step.get("where"), item)))
        after = self.play(step["steps"], parts[True])
        after = Counter(after)
        after.update(parts[False])
        return {state - named: chance for state, chance in after.items()}

"""What a game's rules ask of the numbers of copies, as bounds on sums of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from pnpgen.advice.copies import count_names, fields_named, with_copies
from pnpgen.core import limits
from pnpgen.core.diagnostics import Diagnostic, Problem, Report
from pnpgen.core.values import as_text, comparable, in_language, is_blank, items_of
from pnpgen.expressions import Expression, expression
from pnpgen.model.game import Card, Game
from pnpgen.model.rules import Rule
from pnpgen.rules import GroupCount, check_rules
from pnpgen.rules.counts import check_count
from pnpgen.rules.rule_check import ReportedErrors, RuleCheck, quoted, similar_spelling

ABOUT_COPIES = frozenset(["count", "unique", "one-to-one"])
"""The codes of errors that other numbers of copies may mend, whatever the rule."""

_MOST_SCANS = 12
_MOST_ROUNDS = 30


class Bound(NamedTuple):
    """A bound on the sum of some cards' copies, each times a weight."""

    weights: Mapping[Card, int]
    least: int
    most: int | None


class Condition(NamedTuple):
    """Some bounds, of which at least one must hold to keep a rule."""

    rule: int
    bounds: list[Bound]


def rule_errors(game: Game, rules: list[Rule]) -> list[Diagnostic]:
    report = Report()
    check_rules(replace(game, spec=game.spec.model_copy(update={"rules": rules})), report)
    return report.errors


class RuleBounds:
    """The rules as `conditions` on the numbers of copies.

    Every deck that keeps the rules meets them, so they never hide a smaller change.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._cards = {(card.component, card.id): card for c in game.components.values() for card in c.cards}
        self._count_names = count_names(game)
        self.conditions: list[Condition] = []
        self.unbounded: set[int] = set()
        """The rules that read `count` in ways that no bound can state. Only running them tells."""
        self.faults: list[Diagnostic] = []
        """Errors that a card's value or the rule itself is taken to cause. They stop the search."""
        self.doubts: list[Diagnostic] = []
        """Notes on values that may be slips, though they break no rule themselves."""
        for index, rule in enumerate(game.spec.rules):
            if self._reads_counts(rule):
                self.unbounded.add(index)
            else:
                self._add_rule(index, rule)

    def _add_rule(self, index: int, rule: Rule) -> None:
        """Add the conditions of one rule. They do not depend on the others, so any rule can be left out."""
        scanned = rule.every if rule.every and self._reads_count(rule.every) else None
        spares = [card for card in self._cards.values() if not card.count]
        for _ in range(_MOST_ROUNDS):
            full = with_copies(self._game, dict.fromkeys(spares, 1))
            errors = rule_errors(full, [rule.model_copy(update={"every": None}) if scanned else rule])
            faults = [error for error in errors if error.code not in ABOUT_COPIES]
            named = {(error.component, error.card) for error in faults}
            unfit = [card for card in spares if (card.component, card.id) in named]
            if not unfit:
                break
            self.conditions += [Condition(index, [Bound({card: 1}, 0, 0)]) for card in unfit]
            spares = [card for card in spares if card not in unfit]
        else:
            self.unbounded.add(index)
            return
        if not all(component.complete for component in full.components.values()):
            self.unbounded.add(index)  # a computed field has no value for one copy of some spare card
            return
        if faults:
            self.faults += faults
            return
        check = RuleCheck(rule, full, ReportedErrors())
        for bounds in (*self._counts(check), *self._unique(check), *self._references(check)):
            self.conditions.append(Condition(index, bounds))
        if scanned:
            self._every(index, check, scanned)

    def _own(self, card: Card) -> Card:
        return self._cards[card.component, card.id]

    def _reads_count(self, formula: Expression) -> bool:
        return not self._count_names.isdisjoint(fields_named(formula))

    def _reads_counts(self, rule: Rule) -> bool:
        """Tell whether the cards that a rule picks, or the values it compares, depend on their copies."""
        names = {*rule.by, *rule.unique, *rule.required, rule.field}
        for source in rule.by:
            try:
                names |= fields_named(expression(source))
            except Problem:
                continue  # a field's name need not be a formula
        for where in filter(None, (rule.where, rule.refers_where)):
            names |= fields_named(where.condition) if where.condition else where.names
        return not self._count_names.isdisjoint(names)

    def _counts(self, check: RuleCheck) -> Iterator[list[Bound]]:
        quotas = check.rule.count or []
        groups = check_count(check)
        self._find_slips(check, groups)
        for group in groups:
            weights = Counter(map(self._own, group.cards))
            least, most = group.expected or (0, 0)
            # Where dice count whole, their faces add up to this much more than the rule counts.
            more = sum(card.count for card in weights if card.component in group.dice) - sum(
                group.dice.values()
            )
            more = more if group.counts_dice else 0
            bounds = [Bound(weights, least + more, None if most is None else most + more)]
            if group.by and not quotas[0].group and bounds[0].least:  # it is for each group that is there
                bounds.append(Bound(weights, 0, 0))
            yield bounds
        if check.rule.by and quotas and not quotas[0].group and quotas[0].amount.least:
            yield [Bound(Counter(map(self._own, check.cards)), 1, None)]

    def _find_slips(self, check: RuleCheck, groups: list[GroupCount]) -> None:
        """Look for a value, on a card or in the rule, that is spelt nearly right and leaves a group short."""

        def copies(cards: list[Card]) -> int:
            return sum(self._own(card).count for card in cards)

        unlisted = [", ".join(group.group) for group in groups if not group.expected and copies(group.cards)]
        for group in groups:
            short = group.expected.least - copies(group.cards) if group.expected else 0
            if short <= 0:
                continue
            miss = check.find_typo(check.component, check.rule.where) if len(groups) == 1 else None
            if similar_spelling(", ".join(group.group), unlisted[:1000]) or (miss and not group.cards):
                self.faults += [e for e in rule_errors(self._game, [check.rule]) if e.code == "count"]
                return
            if miss and len(miss[2]) == 1 and copies(miss[2]) == short:
                name, wanted, [card] = miss
                message = f'card "{card.id}" has {name} {quoted(check.value(card, name))}'
                hint = f'if it should have "{wanted}", correct that before changing any copies'
                notes = Report()
                notes.note(
                    "count", message, card.where(name), hint=hint, component=card.component, card=card.id
                )
                self.doubts += notes

    def _unique(self, check: RuleCheck) -> Iterator[list[Bound]]:
        alike: dict[Any, list[Card]] = {}
        for card in check.cards if check.rule.unique else ():
            values = [check.value(card, name) for name in check.rule.unique]
            for lang in () if all(map(is_blank, values)) else self._game.languages or [""]:
                alike.setdefault((lang, comparable(in_language(values, lang))), []).append(self._own(card))
        for cards in dict.fromkeys(map(tuple, alike.values())):
            yield [Bound(dict.fromkeys(cards, 1), 0, 1)]

    def _references(self, check: RuleCheck) -> Iterator[list[Bound]]:
        rule = check.rule
        if rule.refers_to is None or rule.field is None:
            return
        targets = check.pick(check.game.in_play.components[rule.refers_to], rule.refers_where, "refers_where")
        by_id = {card.id: card for card in targets}
        by_value = {comparable(card.id): card for card in targets}
        users = {target: Counter[Card]() for target in targets}
        for card in check.cards:
            for item in items_of(check.value(card, rule.field)):
                if target := by_id.get(as_text(item)) or by_value.get(comparable(item)):
                    users[target][self._own(card)] += 1
        for target, weights in users.items():
            if (target.component, target.id) not in self._cards:  # it is of a needed edition, and stays
                if rule.one_to_one:
                    yield [Bound(weights, target.count, target.count)]
            elif rule.one_to_one:
                weights[self._own(target)] -= 1
                yield [Bound({card: weight for card, weight in weights.items() if weight}, 0, 0)]
            elif weights:
                yield [Bound({self._own(target): 1}, 1, None), Bound(weights, 0, 0)]

    def _every(self, index: int, check: RuleCheck, formula: Expression) -> None:
        """Add the conditions of a rule such as `count <= 3`.

        It is tried with every count, once for each set of the other values that it reads.
        """
        scans: dict[str, list[tuple[int, int]]] = {}
        found = []
        for card in check.cards:
            scope = check.scope(card)
            key = repr([scope.get(name) for name in sorted(formula.names - {"count"})])
            indirect = fields_named(formula) & self._count_names != {"count"}
            if indirect or formula.names & self._game.components.keys() or len(scans) > _MOST_SCANS:
                self.unbounded.add(index)
                return
            if key not in scans:
                scans[key] = _allowed_counts(formula, scope)
            found.append(Condition(index, [Bound({self._own(card): 1}, *span) for span in scans[key]]))
            if not (scans[key][1:] or scans[key][0][1]) and self._own(card).count:
                self.faults += [e for e in rule_errors(self._game, [check.rule]) if e.card == card.id]
        self.conditions += found


def _allowed_counts(formula: Expression, scope: dict[str, Any]) -> list[tuple[int, int]]:
    """Return the runs of counts with which a card passes.

    A count of 0 always passes, since the card is then not in the box.
    """

    def passes(count: int) -> bool:
        scope["count"] = count
        try:
            return not count or bool(formula(scope))
        except Problem:
            return False

    runs = [list(run) for passed, run in groupby(range(limits.COPIES_OF_A_CARD + 1), passes) if passed]
    return [(run[0], run[-1]) for run in runs]

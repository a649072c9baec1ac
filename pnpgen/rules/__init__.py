"""Checking the cards against what the rulebook says of them."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product

from pnpgen.core.diagnostics import Problem, Report, Severity
from pnpgen.expressions import expression
from pnpgen.graphics.drawing_digest import drawing_digest
from pnpgen.graphics.pieces import Piece
from pnpgen.model.game import Card, Game
from pnpgen.model.rules import Rule
from pnpgen.rules.count_fixes import CountFix, count_fixes, written_fix
from pnpgen.rules.counts import GroupCount, check_count, expected_total, is_simple
from pnpgen.rules.fields import check_allowed, check_every, check_required, check_unique
from pnpgen.rules.references import check_references, references_of
from pnpgen.rules.rule_check import ReportedErrors, RuleCheck

__all__ = [
    "CountFix",
    "GroupCount",
    "check_backs",
    "check_rules",
    "count_cards",
    "count_fixes",
    "expected_total",
    "referred_cards",
    "written_fix",
]


def check_rules(game: Game, report: Report) -> None:
    """Check every rule but `same_back`, which needs the composed faces."""
    # Checks that can point at a faulty value go first, so that later ones can leave out its consequences.
    _run(
        game,
        game.spec.rules,
        report,
        _check_simple_count,
        check_required,
        check_allowed,
        check_references,
        _check_other_count,
        check_unique,
        check_every,
        _check_where,
        _check_comparisons,
    )


def count_cards(game: Game, report: Report) -> list[GroupCount]:
    """Check the count rules alone, and give every group that they count."""
    counts: list[GroupCount] = []
    rules = [rule for rule in game.spec.rules if rule.count]
    _run(game, rules, report, lambda check: counts.extend(check_count(check)))
    return counts


def referred_cards(game: Game) -> list[tuple[Card, str, Card]]:
    """List each card that refers to another by a `refers_to` rule, with its field and that other card."""
    found: list[tuple[Card, str, Card]] = []
    rules = [rule for rule in game.spec.rules if rule.refers_to]
    _run(game, rules, Report(), lambda check: found.extend(references_of(check)))
    return found


def check_backs(game: Game, pieces: Iterable[Piece], report: Report) -> None:
    """Check the `same_back` rules on the pieces of one language."""
    rules = [rule for rule in game.spec.rules if rule.same_back]
    backs = {(piece.component, piece.id): piece.back for piece in pieces} if rules else {}

    def compare_backs(check: RuleCheck) -> None:
        faces = {card: backs[key] for card in check.cards if (key := (card.component, card.id)) in backs}
        if len(distinct := set(faces.values())) < 2:
            return
        digests = {face: drawing_digest(face) for face in distinct}
        (usual, most), *odd = Counter(digests[face] for face in faces.values()).most_common()
        if sum(count for _, count in odd) > most:
            message = f"{check.component.id} has {len(odd) + 1} different backs; the rules call for one"
            hint = f'the layout "{check.component.back}" should use no field that differs from card to card'
            if len({part.back for part in check.components}) > 1:
                hint = "give these components the same back"
            check.error("same-back", message, check.rule.at("same_back"), hint)
            return
        for card, face in faces.items():
            if digests[face] != usual:
                message = f'card "{card.id}" can be told by its back; the rules call for one back on all'
                check.error("same-back", message, card.where("back_layout"), card=card)

    _run(game, rules, report, compare_backs)


def _check_simple_count(check: RuleCheck) -> None:
    if is_simple(check):
        check_count(check)


def _check_other_count(check: RuleCheck) -> None:
    if not is_simple(check):
        check_count(check)


def _check_where(check: RuleCheck) -> None:
    """Report a rule's filter if it has a misspelt value or picks no card.

    A rule whose filter is misspelt would pass for ever, having checked nothing.
    """
    rule = check.rule
    if not check.report.ok or rule.where is None:
        return
    try:
        check.check_filter(check.component, rule.where, "where")
    except Problem as problem:
        if not rule.count:
            raise
        check.report.warning(
            problem.code, problem.message, problem.at, hint=problem.hint, component=check.about
        )
    if not (check.cards or rule.count or check.incomplete) and check.component.complete:
        message = f"this rule checks nothing: {check.component.id} has no card where {rule.where}"
        check.report.warning("idle-rule", message, rule.at("where"), component=check.about)


def _check_comparisons(check: RuleCheck) -> None:
    """Report a misspelt value or optional field, which switches its test off, or on, for every card."""
    from pnpgen.model.comparisons import ComparisonChecker
    from pnpgen.model.optional_fields import misspelt_fields

    rule, game, own = check.rule, check.game, check.components
    tests = [(own, "every", rule.every), (own, "where", rule.where.condition if rule.where else None)]
    if rule.refers_to in game.components and rule.refers_where:
        tests.append(([game.components[rule.refers_to]], "refers_where", rule.refers_where.condition))
    for source in rule.by:
        if source not in check.component.value_names:
            with suppress(Problem):  # the count has reported it
                tests.append((own, "by", expression(source)))
    for components, key, formula in tests:
        if formula is None:
            continue
        suspicions = list(
            ComparisonChecker(game, components).in_expression(formula, is_condition=key != "by")
        )
        if not check.incomplete:  # an expression that failed has its error already
            suspicions += misspelt_fields(formula, game, components)
        for found in suspicions:
            severity: Severity = "warning" if found.is_likely else "note"
            check.report.add(
                severity, found.code, found.message, rule.at(key), hint=found.hint, component=check.about
            )


def _run(game: Game, rules: list[Rule], report: Report, *tests: Callable[[RuleCheck], object]) -> None:
    """Run each test on every rule in turn, and report in the order of the rules."""
    reported, rule_checks = ReportedErrors(), []
    for rule in rules:
        try:
            with reported.budget:
                rule_checks.append(RuleCheck(rule, game, reported))
        except Problem as problem:
            known = len(rule.of) == 1 and rule.of[0] in game.components
            report.problem(problem, rule.at(), component=rule.of[0] if known else None)
    with reported.budget:
        for test, check in product(tests, rule_checks):
            try:
                test(check)
            except Problem as problem:
                check.report.problem(problem, check.rule.at(), component=check.about)
    for check in rule_checks:
        check.close()
        report.extend(check.report)

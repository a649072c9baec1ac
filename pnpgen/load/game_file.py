"""Reading `game.yaml` part by part, so that the errors of every part are reported."""

from pathlib import Path
from typing import Any

from pnpgen.core.diagnostics import Report, Span, closest, display_path
from pnpgen.core.tree import Map, Seq
from pnpgen.expressions.compiler import WORDS_OF_EXPRESSIONS
from pnpgen.load.formats.yaml_file import read_yaml
from pnpgen.load.formats.yaml_hints import syntax_hint
from pnpgen.load.names import as_id
from pnpgen.load.validation import S, check_format, validate
from pnpgen.model.component_spec import ComponentSpec
from pnpgen.model.edition_spec import EditionSpec
from pnpgen.model.fonts import FontFamily
from pnpgen.model.game_file import FORMAT, GameFile
from pnpgen.model.rules import Rule
from pnpgen.model.setup import Procedure, Setup

_NAMED_PARTS: dict[str, Any] = {
    "fonts": FontFamily,
    "setups": Setup,
    "procedures": Procedure,
    "editions": EditionSpec,
}


def read_game_file(path: Path, report: Report, data: bytes | None = None) -> tuple[GameFile, set[str]] | None:
    """Read the valid parts of a game file, and the ids of the components whose cards cannot be known."""
    found = Report()
    read = _read(path, found, data)
    report.extend(sorted(found, key=lambda diagnostic: diagnostic.line or 0))
    return read


def _read(path: Path, report: Report, data: bytes | None) -> tuple[GameFile, set[str]] | None:
    tree = read_yaml(path, report, data)
    if tree is None or not check_format(tree, FORMAT, report):
        return None
    if not isinstance(tree, Map):
        hint = (syntax_hint(tree) if isinstance(tree, str) else None) or "list the decks under components:"
        report.error("type", "a game file should be keys with values", Span(display_path(path), 1), hint=hint)
        return None
    parts = {key: tree[key] for key in ("components", *_NAMED_PARTS) if isinstance(tree.get(key), Map)}
    rules = tree["rules"] if isinstance(tree.get("rules"), Seq) else None
    apart = {*parts, *(["rules"] if rules is not None else [])}
    spec, faulty = _valid_keys(GameFile, tree, [key for key in tree if key not in apart], report)
    spec._source = tree
    for key, kind in _NAMED_PARTS.items():
        if key in parts:
            found = {
                name: validate(kind, raw, report, parts[key].spans[name]) for name, raw in parts[key].items()
            }
            setattr(spec, key, {name: part for name, part in found.items() if part is not None})
    _drop_callers(spec, set(parts.get("procedures", ())) - spec.procedures.keys(), parts)
    if rules is not None:
        checked = (validate(Rule, raw, report, at) for raw, at in zip(rules, rules.spans, strict=True))
        spec.rules = [rule for rule in checked if rule is not None]
    if not parts.get("components"):
        if not any(closest(key, ["components"]) for key in faulty):
            hint = "add one, as in components: {deck: {cards: deck.csv}}"
            report.error("missing-key", "the game has no components", spec.at("components"), hint=hint)
        return None
    return spec, _read_components(spec, parts["components"], report)


def _drop_callers(spec: GameFile, faulty: set[str], parts: dict[str, Map]) -> None:
    """Leave out whatever names a faulty procedure, which would otherwise be reported as missing too."""

    def names_one(raw: Any) -> bool:
        if isinstance(raw, str):
            return raw in faulty
        return any(map(names_one, raw.values() if isinstance(raw, dict) else raw))

    if not faulty:
        return
    while users := {name for name in spec.procedures if names_one(parts["procedures"][name])}:
        faulty |= users
        spec.procedures = {name: part for name, part in spec.procedures.items() if name not in users}
    spec.setups = {name: part for name, part in spec.setups.items() if not names_one(parts["setups"][name])}


def _read_components(spec: GameFile, components: Map, report: Report) -> set[str]:
    spec.components, unknown = {}, set()
    for name, raw in components.items():
        at = components.spans[name]
        if not name.isidentifier() or name.lower() in WORDS_OF_EXPRESSIONS:
            better = f"{name}_cards" if name.isidentifier() else as_id(name)
            hint = f'ids appear in expressions, so they are letters, digits and underscores: try "{better}"'
            report.error("id", f'"{name}" cannot be the id of a component', at, hint=hint)
        if not isinstance(raw, Map):
            hint = f"write it like {name}: {{cards: {raw if raw and isinstance(raw, str) else 'deck.csv'}}}"
            report.error("type", f'"{name}" should be keys with values', at, hint=hint)
            spec.components[name] = ComponentSpec.model_validate({})
            unknown.add(name)
            continue
        spec.components[name], faulty = _valid_keys(ComponentSpec, raw, list(raw), report)
        # Without its size or shape the cards can still be counted; without these they cannot.
        deciding = ("cards", "combine", "box", "sheet", "encoding", "count_column", "id_column", "computed")
        if any(closest(key, ComponentSpec.model_fields) in deciding for key in faulty):
            unknown.add(name)
    return unknown


def _valid_keys(kind: type[S], tree: Map, keys: list[str], report: Report) -> tuple[S, list[str]]:
    """Return a spec from those of `keys` that are valid, and the ones that are not.

    A blank key is left out.
    """

    def only(chosen: list[str]) -> Map:
        part = Map(tree.at)
        for key in chosen:
            part.put(key, tree[key], tree.spans[key])
        return part

    keys = [key for key in keys if tree[key] != "" or key not in kind.model_fields]
    if spec := validate(kind, only(keys), report):
        return spec, []
    faulty = [key for key in keys if validate(kind, only([key]), Report()) is None]
    return kind.model_validate(only([key for key in keys if key not in faulty])), faulty

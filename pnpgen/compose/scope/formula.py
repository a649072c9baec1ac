"""Evaluating one key or var of a layout, once for all the cards that give it the same values."""

from collections.abc import Callable
from typing import Any

from pnpgen.compose.scope.names import Scope, value_key
from pnpgen.core.diagnostics import Problem
from pnpgen.model.settings import Setting
from pnpgen.model.spec import Spec

_MAX_RESULTS = 200  # of one formula; one that has more differs on nearly every card
_ROOT = object()
_UNKNOWN = object()


class EvaluationError(Problem):
    """A setting that cannot be evaluated, and the names that it reads."""

    reads: set[str]


class _Branch(dict[object, Any]):
    """A name that a formula reads next. Each of its values leads to another branch, or to the result."""

    def __init__(self, name: str) -> None:
        self._name = name

    def follow(self, scope: Scope) -> Any:
        try:
            return self.get(value_key(scope[self._name]), _UNKNOWN)
        except KeyError:
            return _UNKNOWN


class _Reads(Scope):
    """A scope that notes in `read` what is read of the one behind it, in order. A missing name is None."""

    def __init__(self, outer: Scope) -> None:
        super().__init__(outer, {})
        self.read: dict[str, Any] = {}

    def __missing__(self, name: str) -> Any:
        self.read[name] = None
        value = self.read[name] = self._outer[name]
        return value


class Formula:
    """A setting in one language, which remembers its results by the words and numbers that it read.

    They are kept as a tree, so that looking one up reads just the names that evaluating would. A formula
    that reads a list or a table is evaluated every time, since reading a table may record a dependency.
    """

    def __init__(
        self, setting: Setting, lang: str, varies: Callable[[str], bool], spec: Spec, *path: str
    ) -> None:
        """A failure is reported at `path` in `spec`, unless it arose in a var that the setting reads."""
        self._setting = setting
        self._lang = lang
        self._varies = varies
        self._spec = spec
        self._path = path
        self._tree: dict[object, Any] = {}
        self._room = _MAX_RESULTS

    def value(self, scope: Scope) -> Any:
        try:
            found = self._tree.get(_ROOT, _UNKNOWN)
            while type(found) is _Branch:
                found = found.follow(scope)
            if found is not _UNKNOWN:
                return found
            return self._remembered(scope) if self._room > 0 else self._setting.value(scope, self._lang)
        except EvaluationError:
            raise
        except Problem as problem:
            error = EvaluationError(problem.code, problem.message, problem.hint, self._spec.at(*self._path))
            error.reads = self._setting.names
            raise error from None

    def _remembered(self, scope: Scope) -> Any:
        """Evaluate the setting, and add its result to the tree."""
        reads = _Reads(scope)
        result = self._setting.value(reads, self._lang)
        varying = {name: value for name, value in reads.read.items() if self._varies(name)}
        if not all(isinstance(value, str | int | float) for value in varying.values()):
            self._room = 0
            return result
        branch, key = self._tree, _ROOT
        for name, value in varying.items():
            branch = branch.setdefault(key, _Branch(name))
            key = value_key(value)
        branch[key] = result
        self._room -= 1
        return result

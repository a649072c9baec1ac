import ast
import importlib
import re
from pathlib import Path

import pytest

import pnpgen
from pnpgen.core.lazy import lazy_pattern

ROOT = Path(pnpgen.__file__).parent


def modules_calling(function):
    files = [file for file in sorted(ROOT.rglob("*.py")) if f"= {function}(" in file.read_text("utf-8")]
    assert files
    return [".".join(file.relative_to(ROOT.parent).with_suffix("").parts) for file in files]


@pytest.mark.parametrize("name", modules_calling("lazy_names"))
def test_a_package_gives_the_names_that_it_shows_to_mypy(name):
    package = importlib.import_module(name.removesuffix(".__init__"))
    tree = ast.parse(Path(package.__file__).read_text("utf-8"))
    (shown,) = [statement.body for statement in tree.body if isinstance(statement, ast.If)]
    for statement in shown:
        module = importlib.import_module(statement.module)
        for alias in statement.names:
            assert getattr(package, alias.name) is getattr(module, alias.name)
    assert not hasattr(package, "no_such_name")


def test_a_pattern_is_compiled_with_its_flags_when_first_used():
    faulty = lazy_pattern("(")
    with pytest.raises(re.error):
        faulty.search("")
    assert lazy_pattern("b+", re.IGNORECASE).findall("aBb b") == ["Bb", "b"]


def test_every_lazy_pattern_compiles():
    kind = type(lazy_pattern(""))
    for name in modules_calling("lazy_pattern"):
        patterns = [one for one in vars(importlib.import_module(name)).values() if isinstance(one, kind)]
        assert patterns and all(one.pattern for one in patterns)

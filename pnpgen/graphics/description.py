"""Values as canonical text, for fingerprints: by name, rounded, and with defaults left out.

Print records depend on this text. Adding a field with a default changes nothing; renaming one does.
"""

import hashlib
from functools import cache
from json.encoder import encode_basestring
from typing import Any

from pnpgen.graphics.frames import Colour
from pnpgen.graphics.units import Length


def describe(value: Any) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    if isinstance(value, Colour):
        return f"rgba{describe([value.red, value.green, value.blue, value.alpha])}"
    if isinstance(value, Length):
        return f"length{describe([value.points, value.share])}"
    if isinstance(value, (list, tuple)):
        if not hasattr(value, "_field_defaults"):
            return f"[{','.join(map(describe, value))}]"
        fields = _fields_by_name(type(value))
        said = [f"{name}:{describe(value[at])}" for name, at, default in fields if default != value[at]]
        return f"{{{','.join(said)}}}"
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, (int, float)):
        return str(round(value * 10_000 + 0.0137))  # the offset keeps round figures off the rounding edge
    if isinstance(value, dict):
        return f"{{{','.join([f'{name}:{describe(value[name])}' for name in sorted(value)])}}}"
    raise TypeError(f"a {type(value).__name__} has no description")


@cache
def _fields_by_name(kind: Any) -> list[tuple[str, int, Any]]:
    """Return the name, place and default of each of a named tuple's fields, sorted by name."""
    return sorted((name, at, kind._field_defaults.get(name, ...)) for at, name in enumerate(kind._fields))


def digest(description: str) -> str:
    return hashlib.sha256(description.encode("utf-8", "surrogatepass")).hexdigest()[:16]

"""Values as canonical text, for fingerprints: by name, rounded, and with defaults left out.

Print records depend on this text. Adding a field with a default changes nothing; renaming one does.
"""

import hashlib
from json.encoder import encode_basestring
from typing import Any

from pnpgen.graphics.frames import Colour
from pnpgen.graphics.units import Length


def describe(value: Any) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, int | float):
        return str(round(value * 10_000 + 0.0137))  # the offset keeps round figures off the rounding edge
    if isinstance(value, Colour):
        return f"rgba{describe([value.red, value.green, value.blue, value.alpha])}"
    if isinstance(value, Length):
        return f"length{describe([value.points, value.share])}"
    if hasattr(value, "_field_defaults"):  # a named tuple
        default = value._field_defaults.get
        value = {
            name: one for name, one in zip(value._fields, value, strict=True) if default(name, ...) != one
        }
    if isinstance(value, dict):
        return f"{{{','.join([f'{name}:{describe(value[name])}' for name in sorted(value)])}}}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(describe, value))}]"
    raise TypeError(f"a {type(value).__name__} has no description")


def digest(description: str) -> str:
    return hashlib.sha256(description.encode("utf-8", "surrogatepass")).hexdigest()[:16]

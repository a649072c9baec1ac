"""A font family that a game brings along."""

import re
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import as_text, items_of
from pnpgen.model.spec import SCALARS_SCHEMA, Spec, parsed

Features = tuple[tuple[str, int], ...]
"""OpenType features, each with its value: 0 for off, 1 for on, or the number of an alternate."""

_FEATURE = re.compile(r"([-+]?)([A-Za-z][A-Za-z0-9]{3})(?:=([0-9]{1,3}))?")


def read_features(value: Any) -> Features:
    """Read a list such as `[lnum, -liga, salt=2]`, or the same as words in one text."""
    features = {}
    for word in " ".join(map(as_text, items_of(value))).replace(",", " ").split():
        if not (feature := _FEATURE.fullmatch(word)):
            hint = "write its four-letter tag: lnum turns lining figures on, and -liga turns ligatures off"
            raise Problem("value", f'"{word}" is not an OpenType feature', hint)
        features[feature[2]] = 0 if feature[1] == "-" else int(feature[3] or 1)
    return tuple(features.items())


FeatureList = Annotated[Any, parsed(read_features), WithJsonSchema(SCALARS_SCHEMA)]


class FontFamily(Spec):
    """Files in `fonts/`, or the names of installed fonts. A style that is left out is made from another."""

    regular: str = Field(description="The regular style: a file, or the name of a font family.")
    bold: str | None = Field(None, description="The bold style. Left out, found or imitated.")
    italic: str | None = Field(None, description="The italic style. Left out, found or imitated.")
    bold_italic: str | None = Field(None, description="The bold italic style. Left out, found or imitated.")
    features: FeatureList = Field((), description="OpenType features, such as `[lnum, -liga]`.")

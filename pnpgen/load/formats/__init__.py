"""Reading the text formats: bytes into text, YAML and JSON into trees, and CSV into rows."""

from typing import TYPE_CHECKING

from pnpgen.core.lazy import lazy_names
from pnpgen.load.formats.encoding import decode, find_encoding, normalise
from pnpgen.load.formats.yaml_file import parse_yaml

if TYPE_CHECKING:
    from pnpgen.load.formats.json_file import TOKEN
else:
    __getattr__ = lazy_names(__name__, json_file=("TOKEN",))

__all__ = ["TOKEN", "decode", "find_encoding", "normalise", "parse_yaml"]

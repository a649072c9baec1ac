"""Reading the text formats: bytes into text, YAML and JSON into trees, and CSV into rows."""

from pnpgen.load.formats.encoding import decode, find_encoding, normalise
from pnpgen.load.formats.json_file import TOKEN
from pnpgen.load.formats.yaml_file import parse_yaml

__all__ = ["TOKEN", "decode", "find_encoding", "normalise", "parse_yaml"]

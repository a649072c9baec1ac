"""The options of `pnpgen export` that only some targets take."""

from typing import NamedTuple


class ExportOptions(NamedTuple):
    """Each value is the one that was given, or else the target's default. A target reads only its own."""

    dpi: int = 0
    bleed: float = 0.0
    """In points."""
    base_url: str | None = None
    paired_names: bool = False
    nearest_size: bool = False
    numbered: bool = False
    split: bool = False

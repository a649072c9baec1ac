"""The table of export targets, and the help and the checks that are made from it.

A target is named by its module, which may lie in a higher layer: the gallery is a part of the preview.
"""

import importlib
import re
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from pnpgen.core.diagnostics import UsageError, did_you_mean, listed
from pnpgen.graphics.units import INCH
from pnpgen.model.lone_options import option_name

if TYPE_CHECKING:
    from pnpgen.export.job import ExportJob
    from pnpgen.export.run import ExportPlan

_MIN_DPI, _MAX_DPI = 10, 2400
_PRINT_DPI, _SCREEN_DPI = 300, 200
_SHOP_OPTIONS = {"nearest_size": False, "numbered": False}
_WEB_FOLDER = re.compile(r"https?://[^\s/?#]+[^\s?#]*", re.IGNORECASE)


class ExportTarget(NamedTuple):
    about: str
    """A few words for the help."""
    module: str
    """The module that has its `plan` function. It is imported only when used, so that the help is quick."""
    options: Mapping[str, Any]
    """The fields of `ExportOptions` that it takes, each with its default."""

    def planner(self) -> Callable[["ExportJob"], "ExportPlan"]:
        plan: Callable[[ExportJob], ExportPlan] = importlib.import_module(self.module).plan
        return plan


TARGETS = {
    "png": ExportTarget(
        "an image of each face",
        "pnpgen.export.plain_images",
        {"dpi": _PRINT_DPI, "bleed": 0.0, "numbered": False},
    ),
    "pdf": ExportTarget("one card a page", "pnpgen.export.card_pages", {"bleed": INCH / 8, "split": False}),
    "tgc": ExportTarget("The Game Crafter", "pnpgen.export.shops", {**_SHOP_OPTIONS, "paired_names": False}),
    "mpc": ExportTarget("MakePlayingCards", "pnpgen.export.shops", _SHOP_OPTIONS),
    "tts": ExportTarget(
        "Tabletop Simulator", "pnpgen.export.tabletop", {"dpi": _SCREEN_DPI, "base_url": None}
    ),
    "vtt": ExportTarget("VirtualTabletop.io", "pnpgen.export.vtt.target", {"dpi": _SCREEN_DPI}),
    "html": ExportTarget("a gallery for the browser", "pnpgen.preview.gallery", {"dpi": _SCREEN_DPI}),
}


def targets_help() -> str:
    return listed([f"{name} ({target.about})" for name, target in TARGETS.items()], "or") + "."


def targets_taking(option: str, show_default: Callable[[Any], str] | None = None) -> str:
    """List the targets that take an option. With `show_default`, each default follows those that share it."""
    names = [name for name, target in TARGETS.items() if option in target.options]
    if show_default is None:
        return listed(names)
    words = []
    for default, (*others, last) in groupby(names, lambda name: TARGETS[name].options[option]):
        words += [*others, f"{last} ({show_default(default)})"]
    return listed(words)


def check_target(name: str, given: Mapping[str, Any]) -> None:
    """Raise `UsageError` unless there is such a target, and the options that were given suit it."""
    if name not in TARGETS:
        raise UsageError("usage", f'--to: there is no target "{name}"', did_you_mean(name, TARGETS))
    for option in given:
        if option not in TARGETS[name].options:
            message = f"{option_name(option)} does not go with --to {name}"
            raise UsageError("usage", message, f"it is for {targets_taking(option)}")
    if "dpi" in given and not _MIN_DPI <= given["dpi"] <= _MAX_DPI:
        hint = f"use {_MIN_DPI} to {_MAX_DPI}; print shops ask for {_PRINT_DPI}"
        raise UsageError("usage", f"--dpi {given['dpi']} is out of range", hint)
    if "base_url" in given and not _WEB_FOLDER.fullmatch(given["base_url"]):
        hint = "write it like https://example.com/my-game/, with no spaces, ? or #"
        raise UsageError(
            "usage", f'--base-url "{given["base_url"]}" is not the address of a web folder', hint
        )

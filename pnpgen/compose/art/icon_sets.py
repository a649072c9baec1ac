"""Iconify's icon sets: thousands of icons in one JSON file, of which only those that are used are drawn.

The format is described at https://iconify.design/docs/types/iconify-json.html.
"""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

from pnpgen.compose.art.name_hints import NameHints
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Span, display_path
from pnpgen.resources import read_bytes

INFO_SUFFIX = ".info.json"
_DEFAULT_BOX = {"left": 0, "top": 0, "width": 16, "height": 16}
_MAX_CREDIT_PART = 200  # characters
_HINT = "use the file icons.json of an Iconify set, as it was published"


def read_icon_set(path: Path, info_path: Path | None) -> "IconSet":
    """Read a set. Its author and licence come from its own `info`, or else from the file `info_path`."""
    file = display_path(path)
    icon_set = IconSet(read_bytes(path, limits.ICON_SET_BYTES), file)
    if info_path and not icon_set.licence:
        icon_set.info = parse_object(read_bytes(info_path, limits.ICON_SET_BYTES), display_path(info_path))
    return icon_set


def parse_object(data: bytes, file: str) -> dict[str, Any]:
    """Parse the JSON object of a set or of its info. Raises `Problem` if it is none."""
    if data.count(b"{") + data.count(b"[") > limits.ICONS_IN_A_SET:
        message = f"{file} holds more than {limits.ICONS_IN_A_SET:,} icons, aliases and lists"
        raise Problem("limit", message, "divide it into several sets", Span(file))
    try:
        content = json.loads(data)
    except json.JSONDecodeError as error:
        raise _damaged(file, f"it is not valid JSON ({error.msg})", error.lineno) from None
    except (ValueError, RecursionError):
        raise _damaged(file, "it is not valid JSON") from None
    if not isinstance(content, dict):
        raise _damaged(file, "it is not a JSON object")
    return content


def _damaged(file: str, reason: str, line: int | None = None) -> Problem:
    return Problem("bad-icon-set", f"{file} is not a usable icon set: {reason}", _HINT, Span(file, line))


class IconSet:
    """One set. An icon's entry is looked at only when that icon is asked for."""

    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self._content = parse_object(data, file)
        icons, aliases = self._content.get("icons"), self._content.get("aliases", {})
        if not isinstance(icons, dict) or not isinstance(aliases, dict):
            raise _damaged(file, 'it needs "icons", and any "aliases", as objects')
        self._icons: dict[str, Any] = icons
        self._aliases: dict[str, Any] = aliases
        self.info: Any = self._content.get("info")

    def __contains__(self, name: str) -> bool:
        return name in self._icons or name in self._aliases

    @cached_property
    def names(self) -> list[str]:
        """The icons and aliases, apart from those that the set keeps only for its old users."""
        entries = self._aliases | self._icons
        return sorted(key for key, one in entries.items() if isinstance(one, dict) and not one.get("hidden"))

    @property
    def licence(self) -> str:
        return _text(self.info, "license", "title") or _text(self.info, "license", "spdx")

    @property
    def credit(self) -> str:
        """The set's name, author and licence, with their addresses. It is blank if only the name is known."""
        parts = [
            _with_address(_text(self.info, "author", "name"), _text(self.info, "author", "url")),
            _with_address(self.licence, _text(self.info, "license", "url")),
        ]
        if not any(parts):
            return ""
        return " · ".join(filter(None, [_text(self.info, "name") or Path(self.file).stem, *parts]))

    def hint(self, prefix: str, name: str) -> str | None:
        """Suggest the icon that an unknown name most likely means."""
        meant = self._hints.likeliest(name)
        return meant and f'did you mean "{prefix}/{meant}"?'

    @cached_property
    def _hints(self) -> NameHints:
        return NameHints(self.names, ())

    def svg(self, name: str) -> bytes:
        """Return an icon of the set as an SVG file, flipped and then turned as its entries say."""
        entries = [*self._entries(name), self._content]
        body = entries[-2].get("body")
        if not isinstance(body, str):
            raise _damaged(self.file, f'the icon "{name}" has no body')
        left, top, width, height = (
            self._number(name, key, next(one[key] for one in (*entries, _DEFAULT_BOX) if key in one))
            for key in _DEFAULT_BOX
        )
        turns = sum(round(self._number(name, "rotate", one.get("rotate", 0))) for one in entries) % 4
        across, down = ((-1) ** sum(bool(one.get(key)) for one in entries) for key in ("hFlip", "vFlip"))
        if turns or across < 0 or down < 0:
            to_origin = f"translate({-left - width / 2!r} {-top - height / 2!r})"
            body = f'<g transform="rotate({90 * turns}) scale({across} {down}) {to_origin}">{body}</g>'
            if turns % 2:
                width, height = height, width
            left, top = -width / 2, -height / 2
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
            f' viewBox="{left!r} {top!r} {width!r} {height!r}">{body}</svg>'
        ).encode(errors="replace")
        if len(svg) > limits.SVG_FILE_BYTES:
            most = limits.SVG_FILE_BYTES // limits.MEGABYTE
            raise Problem("limit", f'the icon "{name}" of {self.file} is larger than the limit of {most} MB')
        return svg

    def _entries(self, name: str) -> list[dict[str, Any]]:
        """List the entries from a name, through the aliases that it leads to, to an icon."""
        entries = []
        current: object = name
        for _ in range(limits.NESTING):
            entry = self._icons.get(current, self._aliases.get(current)) if isinstance(current, str) else None
            if not isinstance(entry, dict):
                break
            entries.append(entry)
            if current in self._icons:
                return entries
            current = entry.get("parent")
        raise _damaged(self.file, f'"{name}" leads to no icon')

    def _number(self, name: str, key: str, value: object) -> float:
        if not isinstance(value, int | float) or not abs(value) < 1e9:
            raise _damaged(self.file, f'the {key} of "{name}" is not a usable number')
        return float(value)


def _text(value: Any, *keys: str) -> str:
    """Return the text under some nested keys on one line, or a blank if there is none."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    if not isinstance(value, str):
        return ""
    return "".join(filter(str.isprintable, " ".join(value[:_MAX_CREDIT_PART].split())))


def _with_address(text: str, address: str) -> str:
    return f"{text} ({address.removeprefix('https://')})" if text and address else text

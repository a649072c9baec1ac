"""The CSS cascade. It leaves each element with plain attributes, so that both renderers read the same."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import tinycss2

Declaration = tuple[str, str, bool]
"""A property, its value, and whether it is important."""

_MEDIA = {"all": True, "screen": True, "(prefers-color-scheme:light)": True}
_MEDIA |= {"print": False, "(prefers-color-scheme:dark)": False}
_WITHOUT_EFFECT = ("charset", "font-face", "keyframes", "-webkit-keyframes")  # until a property names them
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_FONT = re.compile(r"((?:(?:[a-z-]+|\d00)\s+){0,4})([\d.]+[a-z%]+)\s*(?:/\s*\S+\s*)?(\S.*)", re.DOTALL)
_MAX_VALUE = 100_000  # characters, since variables can double each other


def cascade(root: Any, warn: Callable[[str], None]) -> dict[Any, dict[str, str]]:
    """Work out the properties that style sheets, `style` attributes and variables give each element.

    These override its own attributes.
    """
    from_sheets = _match_sheets(root, warn)
    variables: dict[Any, dict[str, str]] = {}
    styles = {}
    for node in root.iter():
        declarations = [(name, value, False) for name, value in node.items() if "var(" in value]
        declarations += [*from_sheets.get(node, ()), *_inline(node.get("style", ""))]
        style = {name: value for name, value, _ in sorted(declarations, key=lambda each: each[2])}
        known = variables.get(node.getparent(), {})
        if own := [name for name in style if name.startswith("--")]:
            if node.tag == "use":
                warn("CSS variables set on a <use> are not applied")
            known = dict(known)
            for name in own:
                known[name] = _substituted(style.pop(name), known)
        variables[node] = known
        styles[node] = dict(
            pair for name in style for pair in _longhands(name, _substituted(style[name], known))
        )
    return styles


def _substituted(value: str, variables: dict[str, str]) -> str:
    def replacement(found: re.Match[str]) -> str:
        return variables.get(found[1], (found[2] or "inherit").strip())

    for _ in range(4):  # a fallback may name another variable
        if "var(" in value and len(value) * (1 + value.count("var(")) < _MAX_VALUE:
            value = _VARIABLE.sub(replacement, value)[:_MAX_VALUE]
    return value


def _longhands(name: str, value: str) -> Iterator[tuple[str, str]]:
    if name == "marker":
        yield from ((f"marker-{place}", value) for place in ("start", "mid", "end"))
    elif name == "font" and (font := _FONT.fullmatch(value)):
        yield from {
            "font-style": "normal",
            "font-weight": "normal",
            "font-size": font[2],
            "font-family": font[3],
        }.items()
        parts = {"italic": "font-style", "oblique": "font-style", "small-caps": "font-variant"}
        yield from ((parts.get(word, "font-weight"), word) for word in font[1].split() if word != "normal")
    elif name == "d" and value.startswith("path("):
        yield name, value[5:-1].strip("\"' ")
    else:
        yield name, value


@lru_cache(maxsize=256)
def _inline(text: str) -> list[Declaration]:
    return _declarations(text)


def _declarations(source: Any) -> list[Declaration]:
    return [
        (
            each.name if each.name.startswith("--") else each.lower_name,
            tinycss2.serialize(each.value).strip(),
            each.important,
        )
        for each in tinycss2.parse_blocks_contents(source, skip_comments=True, skip_whitespace=True)
        if each.type == "declaration"
    ]


def _match_sheets(root: Any, warn: Callable[[str], None]) -> dict[Any, list[Declaration]]:
    """Find the declarations of the rules that select each element, the strongest last."""
    sheets = [node for node in root.iter("style") if (node.get("type") or "text/css") == "text/css"]
    if not sheets:
        return {}
    import cssselect2

    matcher = cssselect2.Matcher()
    for sheet in sheets:
        parsed = tinycss2.parse_stylesheet("".join(sheet.itertext()), True, True)
        for rule in _rules(parsed, warn) if _applies(sheet.get("media") or "all", warn) else ():
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                warn(f'its CSS rule for "{tinycss2.serialize(rule.prelude).strip()[:40]}" is not applied')
                continue
            if any(token.type == "{} block" for token in rule.content):
                warn("its nested CSS rules are not applied")
            for selector in selectors:
                if selector.pseudo_element is None:
                    matcher.add_selector(selector, _declarations(rule.content))
    return {
        element.etree_element: [each for match in matcher.match(element) for each in match[-1]]
        for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    }


def _rules(rules: list[Any], warn: Callable[[str], None]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
            if _applies(tinycss2.serialize(rule.prelude), warn):
                yield from _rules(tinycss2.parse_rule_list(rule.content or [], True, True), warn)
        elif rule.type == "at-rule" and rule.lower_at_keyword not in _WITHOUT_EFFECT:
            warn(f"its CSS rule @{rule.lower_at_keyword} is not applied")


def _applies(media: str, warn: Callable[[str], None]) -> bool:
    """Tell whether a media query holds as the artist saw the drawing: on a screen, in a light theme."""
    applies = _MEDIA.get("".join(media.lower().split()))
    if applies is None:
        warn(f'its CSS for the media "{media.strip()[:40]}" is not applied')
    return bool(applies)

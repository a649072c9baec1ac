"""The elements, properties and values that pnpgen can draw, as vectors or through resvg.

Anything that is not listed here is left out of the drawing, with a warning.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from pnpgen.compose.art.svg import values
from pnpgen.compose.art.svg.paths import NUMBER

FONT_SIZE = 16.0  # pixels, unless a file sets another
SHAPES = frozenset("circle ellipse line path polygon polyline rect".split())
ELEMENTS = SHAPES | frozenset(
    """a clipPath defs filter g image linearGradient marker mask pattern radialGradient stop svg switch symbol
    text textPath tspan use feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix
    feDiffuseLighting feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
    feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting
    feSpotLight feTile feTurbulence""".split()
)
INVISIBLE_ELEMENTS = frozenset("color-profile cursor desc font font-face metadata style title view".split())
INVISIBLE_PROPERTIES = re.compile(
    r"""-.*|block-progression|box-sizing|color-rendering|cursor|enable-background|font-language-override
    |inline-size|line-height|pointer-events|shape-(inside|margin|padding|subtract)|solid-(color|opacity)
    |text-(align|align-last|indent|orientation)|text-decoration-(color|style)|transition.*|user-select
    |vertical-align|(min|max)-(width|height)|margin.*|padding.*|position|flex.*|outline.*|overflow-[xy]""",
    re.VERBOSE,
)
"""CSS that changes nothing in a browser's still picture of an SVG file."""

Check = Callable[[str], str]
"""Returns a value as the renderers read it, or raises `ValueError`."""


def _matching(pattern: str, *, any_case: bool = False) -> Check:
    def check(value: str) -> str:
        if any_case:
            value = value.lower()
        if not re.fullmatch(pattern, value, re.DOTALL):
            raise ValueError(value)
        return value

    return check


def _colour(value: str) -> str:
    return "currentColor" if value.lower() == "currentcolor" else values.hex_code(values.colour(value))


def _reference(value: str) -> str:
    found = re.fullmatch(r"""url\(\s*(["']?)(#[^"')\s]+)\1\s*\)""", value)
    return f"url({found[2]})" if found else _matching("none", any_case=True)(value)


def _paint(value: str) -> str:
    if value.startswith("url("):
        reference, _, fallback = value.partition(")")
        return f"{_reference(reference + ')')} {fallback.strip() and _paint(fallback.strip())}".strip()
    return value.lower() if value.lower() in ("none", "context-fill", "context-stroke") else _colour(value)


def _filter(value: str) -> str:
    if "(" not in value or re.fullmatch(r"url\([^()]*\)", value):
        return _reference(value)
    function = "url|blur|brightness|contrast|drop-shadow|grayscale|hue-rotate|invert|opacity|saturate|sepia"
    value = re.sub(r"(rgb|hsl|hwb)a?\([^()]*\)", lambda found: _colour(found[0]), value)
    return _matching(rf"(({function})\((?!.*v[wh]\b)[^()]*\)\s*)+")(value.replace('"', "").replace("'", ""))


def _transform(value: str) -> str:
    return f"matrix({' '.join(map(repr, values.transform(value)))})"


def _view_box(value: str) -> str:
    return " ".join(map(repr, values.view_box(value)))


_LENGTH = rf"(?>{NUMBER})(px|pt|pc|mm|cm|in|em|ex|%)?"
_LENGTHS = rf"({_LENGTH}[\s,]*)+"
_BLENDS = "normal|multiply|screen|overlay|darken|lighten|color-dodge|color-burn|hard-light|soft-light"
_BLENDS += "|difference|exclusion|hue|saturation|color|luminosity"
_BASELINES = "auto|baseline|alphabetic|middle|central|hanging|mathematical|ideographic"
_BASELINES += "|text-before-edge|text-after-edge"


def _table(checks: dict[str, Check | str]) -> dict[str, Check]:
    return {
        name: _matching(check, any_case=True) if isinstance(check, str) else check
        for names, check in checks.items()
        for name in names.split()
    }


TEXT_PROPERTIES = _table(
    {
        "font-family": str,
        "font-size": f"{_LENGTH}|((xx?-)?(small|large))|medium|smaller|larger",
        "font-style": "normal|italic|oblique",
        "font-weight": "normal|bold|bolder|lighter|[1-9]00",
        "font-stretch": "normal|((ultra|extra|semi)-)?(condensed|expanded)",
        "font-kerning": "auto|normal|none",
        "font-variant font-feature-settings font-variation-settings font-variant-alternates "
        "font-variant-east-asian font-variant-ligatures font-variant-numeric font-variant-position "
        "font-variant-caps unicode-bidi": "normal",
        "font-size-adjust text-decoration-line text-shadow text-transform": "none",
        "letter-spacing word-spacing": f"normal|{_LENGTH}",
        "text-anchor": "start|middle|end",
        "text-decoration": r"none|((underline|overline|line-through)\s*)+",
        "text-rendering": _matching("auto|optimizeSpeed|optimizeLegibility|geometricPrecision"),
        "alignment-baseline dominant-baseline": _BASELINES,
        "baseline-shift": f"baseline|sub|super|{_LENGTH}",
        "direction": "ltr",
        "white-space": "normal|nowrap|pre|pre-wrap",
        "writing-mode": "lr|lr-tb|horizontal-tb|tb|tb-rl|vertical-rl",
    }
)
PROPERTIES = TEXT_PROPERTIES | _table(
    {
        "fill stroke": _paint,
        "background background-color color flood-color lighting-color stop-color": _colour,
        "fill-opacity flood-opacity opacity stop-opacity stroke-opacity": f"{NUMBER}%?",
        "clip-path marker-start marker-mid marker-end mask": _reference,
        "clip-rule fill-rule": "nonzero|evenodd",
        "filter": _filter,
        "transform": _transform,
        "transform-origin": rf"(({_LENGTH}|left|center|right|top|bottom)\s*){{1,2}}",
        "transform-box": "view-box",
        "stroke-width": f"(?!-){_LENGTH}",
        "stroke-dashoffset": _LENGTH,
        "stroke-dasharray": f"none|{_LENGTHS}",
        "stroke-linecap": "butt|round|square",
        "stroke-linejoin": "miter|round|bevel",
        "stroke-miterlimit": f"(?!-){NUMBER}",
        "paint-order": r"normal|((fill|stroke|markers)\s*)+",
        "vector-effect": "none|non-scaling-stroke",
        "display": "[a-z-]+",
        "visibility": "visible|hidden|collapse",
        "overflow": "visible|auto|hidden|scroll",
        "clip": "auto",
        "isolation": "auto|isolate",
        "mix-blend-mode": _BLENDS,
        "mask-type": "alpha|luminance",
        "color-interpolation": _matching("auto|sRGB"),
        "color-interpolation-filters": lambda value: (
            "sRGB" if value.lower() in ("srgb", "auto") else "linearRGB"
        ),
        "shape-rendering": _matching("(?i:auto|optimizeSpeed|crispEdges|geometricPrecision)"),
        "image-rendering": _matching("(?i:auto|optimize(Speed|Quality)|pixelated|crisp-edges|smooth)"),
    }
)
ONLY_IN_CSS = frozenset(
    "background background-color font-kerning isolation mix-blend-mode transform-box".split()
)
"""Properties that mean nothing as attributes."""
GEOMETRY = _table({"x y": _LENGTHS, "cx cy r": _LENGTH, "width height rx ry": f"auto|{_LENGTH}", "d": str})
"""Attributes that CSS may also set on a shape or an image."""
_ATTRIBUTES = _table(
    {
        "x1 y1 x2 y2 fx fy fr refX refY markerWidth markerHeight startOffset textLength": _LENGTH,
        "dx dy": _LENGTHS,
        "gradientTransform patternTransform": _transform,
        "viewBox": _view_box,
        "side": "left",
    }
)
_CHECKS = PROPERTIES | GEOMETRY | _ATTRIBUTES


@lru_cache(maxsize=1024)
def _checked(name: str, value: str) -> str:
    if "#" not in value:
        value = re.sub(
            rf"(?<![\w.])((?>{NUMBER}))rem\b", lambda found: f"{float(found[1]) * FONT_SIZE}px", value
        )
    return value if value == "inherit" and name in PROPERTIES else _CHECKS[name](value)


def checked(name: str, value: str) -> str:
    """Return an attribute's value as the renderers read it. Raises `ValueError` for one that they do not."""
    return _checked(name, value) if name in _CHECKS and name != "d" else value

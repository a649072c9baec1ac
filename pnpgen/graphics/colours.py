"""Reading colours as layouts write them."""

import re
from functools import lru_cache

from pnpgen.core.diagnostics import Problem, closest
from pnpgen.graphics.frames import Colour

COLOUR_CODE = re.compile("#([0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)
_TINT = re.compile(r"(.+?)\s+(\d+(?:\.\d+)?)%")


@lru_cache(maxsize=1024)
def parse_colour(text: str) -> Colour:
    """Read `#c33`, `#cc3333`, `#cc333380` or a CSS name. A percentage after it gives a paler tint."""
    from PIL import ImageColor

    name = text.strip()
    strength = 1.0
    while tint := _TINT.fullmatch(name[:100]):
        name = tint[1]
        strength = strength * min(float(tint[2]) / 100, 1.0)
    try:
        levels = ImageColor.getrgb(name)
    except ValueError:
        match = closest(name, ImageColor.colormap)
        hint = f'did you mean "{match}"?' if match else 'write a name, or a code in quotes such as "#cc3333"'
        raise Problem(
            "colour", f'"{text}" is not a colour' if text else "the colour is blank", hint
        ) from None
    rgba = levels if len(levels) == 4 else (*levels, 255)
    *channels, alpha = (min(level, 255) / 255 for level in rgba)
    red, green, blue = (1 - strength * (1 - channel) for channel in channels)
    return Colour(red, green, blue, alpha)


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in colour[:3]
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast_ratio(one: Colour, other: Colour) -> float:
    """Return the ratio that WCAG defines, from 1 for equal lightness to 21 for black on white."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)

"""Changes made to a picture's pixels before it is embedded."""

from PIL import Image, ImageChops, ImageFilter

_SPREAD_LEVELS = 3  # each reaches four times as far as the last


def spread_colours(image: Image.Image, levels: int = _SPREAD_LEVELS) -> Image.Image:
    """Convert RGBA to RGB, giving each invisible pixel the colour of the visible ones near it.

    Viewers and printers scale a picture and its mask separately, so hidden colours would show as a fringe.
    """
    visible = image.getchannel("A").point(lambda level: 255 if level else 0)
    colours = image.convert("RGB")
    if visible.getextrema() == (255, 255) or colours.getcolors(1):  # one colour, as in a shadow or a mask
        return colours
    solid = Image.merge("RGBA", (*colours.split(), visible))
    near = solid.convert("RGBa").filter(ImageFilter.BoxBlur(1)).convert("RGBA")
    near.paste(solid, mask=visible)
    filled = Image.new("RGB", image.size, "white")
    if levels:
        coarse = spread_colours(near.reduce(4), levels - 1)
        filled.paste(coarse.resize((4 * coarse.width, 4 * coarse.height), Image.Resampling.NEAREST))
    filled.paste(near.convert("RGB"), mask=near.getchannel("A").point(lambda level: 255 if level else 0))
    return filled


def low_ink(image: Image.Image, alpha: Image.Image | None) -> Image.Image:
    """Make a picture pale and grey, with its edges kept darker so that it can still be made out."""
    grey = image.convert("L")
    blur = ImageFilter.GaussianBlur(max(1.0, grey.width / 300))
    edges = ImageChops.subtract(grey.filter(blur), grey).point(lambda level: min(level * 2, 150))
    if alpha:  # a white emblem on a transparent background shows only by its outline
        outline = ImageChops.subtract(alpha, alpha.filter(blur))
        edges = ImageChops.lighter(edges, outline.point(lambda level: min(level * 4, 150)))
    return ImageChops.subtract(grey.point(lambda level: 255 - (255 - level) // 12), edges)

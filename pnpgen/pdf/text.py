"""Text as PDF operators."""

from collections.abc import Hashable
from functools import cache, lru_cache, partial

from pnpgen.graphics.frames import Colour, Stroke, Text
from pnpgen.graphics.typeface import SLANT, Cluster, Run, Typeface
from pnpgen.pdf.fonts import has_truetype_subsets, is_one_glyph, move
from pnpgen.pdf.needs import FontResource, GlyphCodes, Painted, StrokedGlyph, glyph_codes, joined
from pnpgen.pdf.operators import rgb, stroke_operators

_RULE = "{:.2f} {:.2f} {:.2f} {:.2f} re "


class _NeedsOutlines(Exception):
    """A cluster cannot be shown by one glyph of a TrueType subset."""


class _CodesByCluster(dict[Cluster, GlyphCodes]):
    def __init__(self, typeface: Typeface, outlines: bool) -> None:
        self.font = FontResource(
            typeface, "outlines" if outlines or not has_truetype_subsets(typeface) else "truetype"
        )

    def __missing__(self, cluster: Cluster) -> GlyphCodes:
        if self.font.embedding == "truetype" and cluster.glyphs and not is_one_glyph(cluster):
            raise _NeedsOutlines
        codes = self[cluster] = glyph_codes(self.font, cluster)
        return codes


class TextPainter:
    def __init__(self) -> None:
        self._codes_in = cache(partial(_CodesByCluster, outlines=False))
        self._outline_codes_in = cache(partial(_CodesByCluster, outlines=True))

    def paint(self, text: Text) -> Painted:
        runs = text.runs
        only = runs[0].only if runs else "halo"
        rules = [_RULE.format(*run.underline) for run in runs if run.underline]
        letters = Painted("") if only == "halo" else self._letters(runs, text.colour, rules)
        halo = text.halo
        if not halo or only == "letters":
            return letters
        stroked = stroke_operators(halo) + "S ".join([*rules, ""])
        return joined(stroked, *(_halo(run, halo.width) for run in runs), letters)

    def _letters(self, runs: tuple[Run, ...], colour: Colour, rules: list[str]) -> Painted:
        shown = []
        needs: list[Hashable] = []
        last_table = None
        last_size = 0.0
        for run in runs:
            x, y, _, typeface, size, clusters, shifts, faux_italic, faux_bold, _, _ = run
            try:
                table = self._codes_in(typeface)
                codes = [*map(table.__getitem__, clusters)]
            except _NeedsOutlines:
                table = self._outline_codes_in(typeface)
                codes = [*map(table.__getitem__, clusters)]
            font = ""
            if table is not last_table or size != last_size:
                last_table = table
                last_size = size
                font = _font(size)
                needs.append(table.font)
            needs += codes
            glyphs = _gaps(len(codes), shifts) if shifts else "%s" * len(codes)
            one = (
                f"{font}1 0 {SLANT if faux_italic else '0'} -1 {_rounded(x)} {_rounded(y)} Tm [<{glyphs}>]TJ"
            )
            if faux_bold:
                one = f"{stroke_operators(Stroke(colour, run.thickening, join=1))}2 Tr {one} 0 Tr"
            shown.append(one)
        return Painted(f"{rgb(colour)} rg " + "f ".join([*rules, f"BT {' '.join(shown)} ET\n"]), tuple(needs))


def _halo(run: Run, width: float) -> Painted:
    """Draw the halo round a run.

    It is made of paths, since readers would copy or drop words that stand twice.
    """
    unit = run.size / run.typeface.em
    glyphs = list(run.glyphs())
    to_page = " ".join(f"{n:.8f}" for n in (unit, 0, run.slant * unit, -unit, run.x, run.y))
    strokes = "".join([f"q 1 0 0 1 {x:.0f} {y} cm %s Do Q " for _, x, y in glyphs])
    needs = tuple([StrokedGlyph(run.typeface, glyph) for glyph, _, _ in glyphs])
    return Painted(f"q {to_page} cm {(width + run.thickening) / unit:.1f} w {strokes}Q\n", needs)


@lru_cache(maxsize=8192)
def _gaps(clusters: int, shifts: tuple[tuple[int, float], ...]) -> str:
    """Return a gap for each cluster's codes, and the moves between them."""
    gaps = ["%s"] * clusters
    for index, ems in shifts:
        gaps[index] = move(ems) + gaps[index]
    return "".join(gaps)


@lru_cache(maxsize=512)
def _font(size: float) -> str:
    return f"%s {size:.5g} Tf "


@lru_cache(maxsize=8192)
def _rounded(length: float) -> str:
    """Write a length to two places. Adding zero turns -0.0 into 0.0, which the cache cannot tell from it."""
    return f"{length + 0.0:.2f}"

"""`export --to html`: the preview's view of the cards, as a page that needs no server."""

import base64
import hashlib
import html
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from string import Template

from pnpgen import pipeline
from pnpgen.compose import CardCache
from pnpgen.core.diagnostics import Report, plural
from pnpgen.core.files import output_folder
from pnpgen.core.progress import Progress
from pnpgen.export.folder import ExportFolder
from pnpgen.export.image_jobs import ImageJob, ImageSpec, pixels_of
from pnpgen.export.render_pool import add_pngs
from pnpgen.export.targets import Exported
from pnpgen.graphics.pieces import Face, Piece
from pnpgen.graphics.units import INCH
from pnpgen.model.game import Card
from pnpgen.preview import card_views
from pnpgen.preview.embedded import embedded_json, embedded_words
from pnpgen.preview.gallery_fields import GalleryFields

_STATIC = Path(__file__).parent / "static"
_DPI = 200
_LONGEST_SIDE = 3000  # pixels
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|function|class) (\w+))", re.MULTILINE)


def write_gallery(
    request: pipeline.Request, dpi: int | None, out: Path, report: Report, progress: Progress
) -> Exported | None:
    """In every language, unless one is asked for. With errors in any of them nothing is written."""
    if not (first := pipeline.examine(request, report, progress)):
        return None
    game, versions = first.game, {first.lang: _chosen(first, request)}
    reuse = pipeline.Reuse(game, first.art, defaultdict(CardCache), lambda *_: None)
    for lang in () if "lang" in request.settings else game.languages:
        other = replace(request, settings={**request.settings, "lang": lang})
        if lang not in versions and (examined := pipeline.examine(other, report, progress, reuse)):
            versions[lang] = _chosen(examined, request)
    if report.ok and not versions[first.lang]:
        report.error("nothing-to-print", f"{game.name} has no cards to show", game.spec.at("components"))
    if not report.ok:
        return None
    table = card_views.FaceTable(game, bleed=0)
    fields = GalleryFields(game, first.art)
    fields.note_unprinted(versions, report)
    cards = {
        lang: card_views.cards(game, lang, pieces, table, texts_of=fields.texts)
        for lang, pieces in versions.items()
    }
    for data in cards.values():
        data["components"] = [component for component in data["components"] if component["cards"]]
    images = {f"images/{look}.webp": _image(face, dpi or _DPI) for look, face in table.faces.items()}
    texts = card_views.search_texts(versions.items(), fields.texts)
    content = {"languages": [*cards], "cards": cards, "texts": texts}
    with ExportFolder(output_folder(out, game.name, "html"), report) as folder:
        folder.write("index.html", _page(cards[first.lang]["title"], content).encode(errors="replace"))
        add_pngs(images, folder, progress)
        files = folder.commit()
    pieces = plural(sum(piece.count for piece in versions[first.lang].values()), "piece")
    languages = f" in {len(versions)} languages" if len(versions) > 1 else ""
    return Exported(folder.path, files, f"a gallery of {pieces}{languages}; open index.html")


def _chosen(examined: pipeline.Examined, request: pipeline.Request) -> dict[Card, Piece]:
    cards = {(card.component, card.id): card for card in examined.cards}
    return {cards[piece.component, piece.id]: piece for piece in pipeline.chosen_pieces(examined, request)}


def _image(face: Face, dpi: float) -> ImageJob:
    dpi = min(dpi, INCH * _LONGEST_SIDE / max(face.size))
    return ImageJob((face,), ImageSpec(dpi, pixels_of(face.size, dpi), for_web=True))


def _read(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _page(title: str, content: object) -> str:
    script, style = _bundle("gallery.js"), _read("frame.css") + _read("cards.css")
    return Template(_read("gallery.html")).substitute(
        title=html.escape(title),
        policy=f"default-src 'none'; img-src 'self' file: data:; base-uri 'none'; form-action 'none'; "
        f"script-src {_hash_source(script)}; style-src {_hash_source(style)}",
        icon="data:image/svg+xml;base64," + base64.b64encode(_read("icon.svg").encode()).decode(),
        content=embedded_json(content),
        words=embedded_words(),
        script=script,
        style=style,
    )


def _hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _bundle(entry: str) -> str:
    """A module and those that it imports as one script, since browsers import nothing from disk."""
    parts: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in parts:
            source = _read(name)
            for _, needed in _IMPORT.findall(source):
                add(needed)
            names = ", ".join(found[1] for found in _EXPORT.findall(source))
            body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
            parts[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {names} }};\n}})();\n'

    add(entry)
    return "\nconst modules = {};\n" + "".join(parts.values())

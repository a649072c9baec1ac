"""`export --to html`: the preview's view of the cards, as a page that needs no server."""

import base64
import hashlib
import html
import posixpath
import re
from functools import partial
from pathlib import Path
from string import Template

from pnpgen.core.diagnostics import plural
from pnpgen.export.folder import ExportFolder
from pnpgen.export.image_jobs import ImageJob, ImageSpec, pixels_of
from pnpgen.export.job import ExportJob, PiecesByLanguage
from pnpgen.export.render_pool import add_pngs
from pnpgen.export.run import ExportPlan
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import INCH
from pnpgen.preview import card_views
from pnpgen.preview.embedded import embedded_json, embedded_words
from pnpgen.preview.gallery_fields import GalleryFields

_STATIC = Path(__file__).parent / "static"
_LONGEST_SIDE = 3000  # pixels
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[\w./-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|function|class) (\w+))", re.MULTILINE)


def plan(job: ExportJob) -> ExportPlan:
    """Plan a gallery in every language, unless one is asked for. An error in any of them stops it."""
    game, report = job.game, job.report
    versions = job.in_every_language()
    if report.ok and not job.decks:
        report.error("nothing-to-print", f"{game.name} has no cards to show", game.spec.at("components"))
    fields = GalleryFields(game, job.art)
    if report.ok:
        fields.note_unprinted(versions, report)
    pieces = plural(sum(deck.count for deck in job.decks), "piece")
    languages = f" in {len(versions)} languages" if len(versions) > 1 else ""
    summary = f"a gallery of {pieces}{languages}; open index.html"
    return ExportPlan(job.decks, partial(_write, job, versions, fields), summary)


def _write(job: ExportJob, versions: PiecesByLanguage, fields: GalleryFields, folder: ExportFolder) -> None:
    table = card_views.FaceTable(job.game, bleed=0)
    cards = {
        lang: card_views.cards(job.game, lang, pieces, table, texts_of=fields.texts)
        for lang, pieces in versions.items()
    }
    for data in cards.values():
        data["components"] = [component for component in data["components"] if component["cards"]]
    images = {f"images/{look}.webp": _image(face, job.options.dpi) for look, face in table.faces.items()}
    texts = card_views.search_texts(versions.items(), fields.texts)
    content = {"languages": [*cards], "cards": cards, "texts": texts}
    folder.write("index.html", _page(cards[job.lang]["title"], content).encode(errors="replace"))
    add_pngs(images, folder, job.progress)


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
    """Join a module and those that it imports into one script, since pages on disk cannot import."""
    parts: dict[str, str] = {}

    def add(name: str) -> None:
        def imported(found: re.Match[str]) -> str:
            needed = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            add(needed)
            return f'const {found[1]} = modules["{needed}"];'

        if name not in parts:
            source = _read(name)
            names = ", ".join(found[1] for found in _EXPORT.findall(source))
            body = _EXPORT.sub(r"\1", _IMPORT.sub(imported, source))
            parts[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {names} }};\n}})();\n'

    add(entry)
    return "\nconst modules = {};\n" + "".join(parts.values())

"""What the page asks in order to export the game: one file to download, for a virtual table or a shop."""

import secrets
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.core.progress import silent
from pnpgen.export.run import Exported
from pnpgen.export.targets import check_target
from pnpgen.exporting import export_game
from pnpgen.preview.card_views import Data
from pnpgen.preview.downloads import zipped
from pnpgen.preview.rasteriser import Rasteriser
from pnpgen.preview.rebuilder import Rebuilder
from pnpgen.preview.state import OfferedFile, PreviewState
from pnpgen.preview.views import gravest_first


class ExportOrder(BaseModel):
    """A target, and those of its options that the page offers."""

    to: str
    lang: str | None = None
    edition: str | None = None
    nearest_size: bool = False
    numbered: bool = False
    split: bool = False
    base_url: str = ""

    @property
    def options(self) -> dict[str, object]:
        return self.model_dump(exclude={"to", "lang", "edition"}, exclude_defaults=True)


class Exports:
    """Makes exports, and keeps the latest for downloading."""

    def __init__(self, rebuilder: Rebuilder, state: PreviewState, rasteriser: Rasteriser) -> None:
        self._rebuilder, self._state, self._rasteriser = rebuilder, state, rasteriser
        self._out = tempfile.TemporaryDirectory(prefix="pnpgen-", ignore_cleanup_errors=True)
        self._address = ""

    def close(self) -> None:
        self._out.cleanup()

    def export(self, order: ExportOrder) -> Data:
        """Export as the command does: from the files, with no earlier work, and not past an error."""
        check_target(order.to, order.options)
        if order.to == "tts" and not order.base_url:  # it would point at the temporary folder
            message = "Tabletop Simulator needs the web folder to which you will upload the images"
            raise Problem("usage", message, "to use them from this computer, run pnpgen export with --to tts")
        settings = {"lang": order.lang} if order.lang else {}
        request = replace(self._rebuilder.request, settings=settings, only=(), edition=order.edition or None)
        self._state.files.pop(self._address, None)
        out, report = Path(self._out.name, "export"), Report()
        shutil.rmtree(out, ignore_errors=True)
        with self._rasteriser.painting:
            exported = export_game(request, order.to, order.options, out, report, silent)
        answer: Data = {"problems": [found.as_json() for found in gravest_first(report)]}
        if exported is None:
            return answer
        file = _as_one_file(exported)
        self._address = f"/download/{secrets.token_hex(16)}"
        self._state.files[self._address] = OfferedFile(file, lambda: None)
        return answer | {"file": [file.name, self._address], "summary": exported.summary}


def _as_one_file(exported: Exported) -> Path:
    """Return an export's only file, or else a zip of its files."""
    if len(exported.files) == 1:
        return exported.files[0]
    folder = exported.folder
    return zipped(exported.files, folder.with_name(f"{folder.parent.name}-{folder.name}.zip"))

"""The fields of a component that name pictures, and the pictures that cannot be found."""

import posixpath
from collections import Counter
from collections.abc import Collection
from typing import Any

from pnpgen.compose.art.lookup import Art
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES, UNREADABLE_SUFFIXES, WEB_ADDRESS
from pnpgen.model.face_names import face_name

_REQUIRED = (".svg", ".png", ".jpg", ".jpeg", ".webp")
"""Release 0.1.0 printed any other name as text, so a missing file of another kind is only a warning."""
_USUAL_FOLDERS = ("art", "images", "img", "pictures", "图片")
_SAMPLE = 10  # values of a field that are looked for in those folders


class PictureFields:
    """Finds the fields that name pictures.

    `columns` holds each field's filled values. Those of the `art_fields` may leave out their endings.
    With `any_folder`, pictures that are in no usual folder are looked for in the others.
    """

    def __init__(
        self, columns: dict[str, list[Any]], art_fields: Collection[str], art: Art, any_folder: bool
    ) -> None:
        self._art = art
        self._art_fields = art_fields
        self.folders: dict[str, str] = {}
        """For each field that names at least one picture that is there, the folder that it is in."""
        self.required: list[str] = []
        """Where one card's picture is there, another's that is not has gone missing, which is an error."""
        for field, values in columns.items():
            names = [*dict.fromkeys(str(value) for value in values if self.may_be_picture(field, value))]
            if any(_has_suffix(name, _REQUIRED) and self._exists(name) for name in names):
                self.required.append(field)
            files = [name for name in names if not _is_face(name)]
            for folder in ("", field, *_USUAL_FOLDERS) if names else ():
                sample = files[:_SAMPLE] if folder else files
                if any(self._exists(posixpath.join(folder, name)) for name in sample):
                    self.folders[field] = folder
                    break
            if any_folder and field not in self.folders and (other := self._other_folder(names)):
                self.folders[field] = other
            if any(map(_is_face, names)):
                self.folders.setdefault(field, "")

    def _other_folder(self, names: list[str]) -> str | None:
        """Find the folder that holds the most of these pictures. If two tie, neither is taken."""
        files = [name for name in names if "/" not in name and _has_suffix(name, IMAGE_SUFFIXES)]
        held = Counter(folder for name in files for folder in self._art.folders_holding(name))
        most = max(held.values(), default=0)
        fullest = [folder for folder, count in held.items() if count == most]
        return fullest[0] if len(fullest) == 1 else None

    def may_be_picture(self, field: str, value: Any) -> bool:
        if field in self._art_fields:
            return isinstance(value, str | int) and "\n" not in str(value)
        return type(value) is str and _has_suffix(value, (*IMAGE_SUFFIXES, *UNREADABLE_SUFFIXES))

    def _exists(self, name: str) -> bool:
        if _is_face(name):  # composing says so if there is no such card
            return True
        readable = not _has_suffix(name, UNREADABLE_SUFFIXES) and not WEB_ADDRESS.fullmatch(name)
        return readable and self._art.has_image((), name)

    def picture(self, field: str, value: Any) -> str:
        """Return the name by which to open a value's picture, or a blank if it leads to none."""
        if field not in self.folders or value == "" or not self.may_be_picture(field, value):
            return ""
        name = str(value) if _is_face(str(value)) else posixpath.join(self.folders[field], str(value))
        return name if (field in self.required and _has_suffix(name, _REQUIRED)) or self._exists(name) else ""

    def is_missing(self, field: str, value: Any) -> bool:
        """Tell whether a value is plainly meant as a picture, and leads to none."""
        if value == "" or not self.may_be_picture(field, value) or self.picture(field, value):
            return False
        name = str(value)
        if _has_suffix(name, (*IMAGE_SUFFIXES, *UNREADABLE_SUFFIXES)):
            return name.count(" ") < 5  # and not a sentence that ends in a file's name
        return bool(WEB_ADDRESS.fullmatch(name)) or (field in self.folders and " " not in name)

    def why_missing(self, field: str, name: str) -> Problem:
        if WEB_ADDRESS.fullmatch(name):
            hint = "pictures are not downloaded: save it beside the cards, and write its file name here"
            return Problem("missing-image", f'"{name[:60]}" is a web address', hint)
        if _has_suffix(name, UNREADABLE_SUFFIXES):
            message = f'"{name}" is a kind of picture that cannot be read'
            return Problem("missing-image", message, "save it as PNG or JPEG")
        try:
            self._art.image((), posixpath.join(self.folders.get(field, ""), name))
        except Problem as problem:
            return Problem("missing-image", problem.message, problem.hint)
        hint = f"for an icon or an emoji in classic or party, give the component roles: {{art: {field}}}"
        return Problem("missing-image", f'"{name}" is not taken as a picture', hint)


def _is_face(name: str) -> bool:
    """Tell whether a value names a card's face. With a space, as in "back: a castle", it is a note."""
    return face_name(name) is not None and ": " not in name


def _has_suffix(name: str, suffixes: tuple[str, ...]) -> bool:
    end = name.partition("?")[0] if name.startswith("http") else name
    return end[-6:].lower().endswith(suffixes)

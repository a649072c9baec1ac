"""Changing a card in the file that it came from, and leaving every other byte as it was."""

from pnpgen.edit.card_editor import CardEditor, Edit, Field
from pnpgen.edit.field_setter import FieldSetter
from pnpgen.edit.file_changes import FileChange, file_changed
from pnpgen.edit.history import History, SavedEdit
from pnpgen.edit.merge import Merged, merge
from pnpgen.edit.values import Changes
from pnpgen.edit.yaml_document import YamlDocument

__all__ = [
    "CardEditor",
    "Changes",
    "Edit",
    "Field",
    "FieldSetter",
    "FileChange",
    "History",
    "Merged",
    "SavedEdit",
    "YamlDocument",
    "file_changed",
    "merge",
]

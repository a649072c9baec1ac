"""JSON Schema for game and layout files, as an editor reads them.

pnpgen takes every value as it was typed, while an editor reads `1` as a number, `yes` as text and nothing as
null. So the models' own schemas are widened to whatever an editor makes of a file that pnpgen accepts.
"""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from pnpgen.model.component_spec import ComponentSpec
from pnpgen.model.game_file import GameFile
from pnpgen.model.layout import LayoutFile
from pnpgen.model.spec import SCALAR_SCHEMA, Spec

KINDS: dict[str, type[Spec]] = {"game": GameFile, "layout": LayoutFile}

_DIALECT = "http://json-schema.org/draft-07/schema#"  # the one that every editor's YAML support reads
_MAY_BE_BLANK = (GameFile, ComponentSpec)
_BOOLEANS = "^([Yy]es|YES|[Nn]o|NO|[Tt]rue|TRUE|[Ff]alse|FALSE|[Oo]n|ON|[Oo]ff|OFF)$"


class _EditorSchema(GenerateJsonSchema):
    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return {**super().str_schema(schema), **SCALAR_SCHEMA}

    def bool_schema(self, schema: core_schema.BoolSchema) -> JsonSchemaValue:
        return {"type": ["boolean", "string"], "pattern": _BOOLEANS}

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        """Leave null out of the schema, since None stands for a key that is left out and is never written."""
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Leave an empty default out of the schema, since an editor types the default in with the key."""
        made = super().default_schema(schema)
        if "default" in made and made["default"] in (None, "", [], {}):
            del made["default"]
        return made

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema(kind: str) -> dict[str, Any]:
    model = KINDS[kind]
    made = model.model_json_schema(ref_template="#/definitions/{model}", schema_generator=_EditorSchema)
    definitions = made.pop("$defs", {})
    for lenient in _MAY_BE_BLANK:
        keys = (made if lenient is model else definitions.get(lenient.__name__, {})).get("properties", {})
        for name, key in keys.items():
            about = {word: key.pop(word) for word in ("description", "default") if word in key}
            keys[name] = key | about if name == "format" else {"anyOf": [key, {"type": "null"}], **about}
    made["properties"]["format"] |= {"minimum": 1, "maximum": model.model_fields["format"].default}
    return {"$schema": _DIALECT, **made, "title": f"pnpgen {kind} file", "definitions": definitions}


def schema_file(kind: str) -> bytes:
    return f"{json.dumps(schema(kind), indent=2)}\n".encode()

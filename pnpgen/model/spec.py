"""The base of every part of a game or layout file, and the value types that they share."""

from collections.abc import Callable
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetPydanticSchema,
    ModelWrapValidatorHandler,
    PrivateAttr,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import InitErrorDetails, PydanticCustomError, core_schema

from pnpgen.core.diagnostics import Problem, Span
from pnpgen.core.tree import Map, locate
from pnpgen.core.values import Translated
from pnpgen.expressions import Expression, expression
from pnpgen.graphics.units import parse_length

T = TypeVar("T")


class Spec(BaseModel):
    """A mapping in a file. Unknown keys are errors, and `at` says where a key was written.

    A key that takes several forms uses `parsed`, not a union, which would report an error for each form.
    """

    model_config = ConfigDict(extra="forbid", defer_build=True)
    _source: Map | None = PrivateAttr(default=None)

    @model_validator(mode="wrap")
    @classmethod
    def _keep_source(cls, data: Any, build: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            spec = build(data)
        except ValidationError as failure:
            raise _with_spec_context(failure, cls) from None
        if isinstance(data, Map):
            spec._source = data
        try:
            spec._check_keys()
        except Problem as problem:
            raise validation_error(problem) from None
        return spec

    def _check_keys(self) -> None:
        """Raise `Problem` if keys that are each valid do not go together."""

    @property
    def written(self) -> Map | None:
        """Return the mapping as it stands in the file."""
        return self._source

    @classmethod
    def annotations(cls) -> dict[str, Any]:
        """Return the type of each key, by the name that files use."""
        return {field.alias or name: field.annotation for name, field in cls.model_fields.items()}

    def at(self, *path: str | int) -> Span:
        """Return where this mapping, or the part of it that `path` leads to, was written."""
        return Span("") if self._source is None else locate(self._source, path)


def _with_spec_context(failure: ValidationError, spec: type[Spec]) -> ValidationError:
    """Copy the errors, adding as context the innermost `spec` that each arose in, and the `key` there."""
    details: list[InitErrorDetails] = []
    for error in failure.errors(include_url=False):
        context = {"message": error["msg"], "spec": spec, "key": next(iter(error["loc"]), None)}
        kind = PydanticCustomError(error["type"], "{message}", context | error.get("ctx", {}))
        details.append({"type": kind, "loc": error["loc"], "input": error["input"]})
    return ValidationError.from_exception_data(failure.title, details)


def validation_error(problem: Problem) -> PydanticCustomError:
    """Wrap a problem for a validator to raise, so that its code, hint and place reach the report."""
    return PydanticCustomError("problem", "{message}", {"problem": problem, "message": problem.message})


def parsed(parse: Callable[[Any], T]) -> GetPydanticSchema:
    """Make a field validator from a function that raises `Problem`, whose code and hint reach the report.

    `PlainValidator` would also build a schema of the field's type, which is slow, and serves only to dump it.
    """

    def validate(raw: Any) -> T:
        try:
            return parse(raw)
        except Problem as problem:
            raise validation_error(problem) from None

    return GetPydanticSchema(lambda *_: core_schema.no_info_plain_validator_function(validate))


def short_for(key: str, forms: Any) -> BeforeValidator:
    """Let a bare value stand for a mapping with just this key. `forms` is the union for the schema."""
    return BeforeValidator(
        lambda raw: raw if isinstance(raw, dict) else {key: raw}, json_schema_input_type=forms
    )


def scalar(raw: Any) -> str:
    """Return `raw`, provided that it is one value and not a list or mapping."""
    if isinstance(raw, str):
        return raw
    hint = 'text that starts with { or [, or holds ": ", goes in quotes'
    raise Problem(
        "type", f"this should be one value, not a {'list' if isinstance(raw, list) else 'mapping'}", hint
    )


def scalars(raw: Any) -> list[str]:
    """Return one value or a list of them, as a list."""
    return [scalar(item) for item in raw] if isinstance(raw, list) else [scalar(raw)]


def _translatable(raw: Any) -> str:
    if isinstance(raw, dict) and raw:
        return Translated({lang: scalar(text) for lang, text in raw.items()})
    return scalar(raw)


SCALAR_SCHEMA = {"type": ["string", "number", "boolean"]}
SCALARS_SCHEMA = {"anyOf": [SCALAR_SCHEMA, {"type": "array", "items": SCALAR_SCHEMA}]}

Scalars = Annotated[list[str], parsed(scalars), WithJsonSchema(SCALARS_SCHEMA)]
"""One value or a list of them."""

Translatable = Annotated[
    str,
    parsed(_translatable),
    WithJsonSchema({"anyOf": [SCALAR_SCHEMA, {"type": "object", "additionalProperties": SCALAR_SCHEMA}]}),
]
"""One string, or one for each language (a `Translated`)."""

Points = Annotated[
    float, parsed(lambda raw: parse_length(scalar(raw))), WithJsonSchema({"type": ["string", "number"]})
]
"""A length with its unit, read into points."""

Formula = Annotated[Expression, parsed(lambda raw: expression(scalar(raw))), WithJsonSchema(SCALAR_SCHEMA)]
"""A bare expression, compiled."""

"""Terms, as a game file states them: a keyword, a number or a reminder that card text uses by name."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from pnpgen.model.spec import Spec, Translatable


class TermSpec(Spec):
    """Something that is written once, and used in card text as {name} or {name value}."""

    text: Translatable = Field(description="What it prints, with {{ value }} where a card's value goes.")
    style: str | None = Field(None, description="The style in which it prints, from the game's styles.")
    meaning: Translatable = Field("", description="What it means, for the rulebook's glossary.")


def _long_form(raw: Any) -> Any:
    """Expand `hand_limit: 6` or `flying: {en: Flying, zh: 飞行}` to a mapping with that `text`."""
    return raw if isinstance(raw, dict) and raw.keys() & TermSpec.model_fields.keys() else {"text": raw}


Term = Annotated[TermSpec, BeforeValidator(_long_form, json_schema_input_type=TermSpec | Translatable)]

"""Terms, as a game file states them: a keyword, a number or a reminder that card text uses by name."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from pnpgen.model.spec import Spec, Translatable


class TermSpec(Spec):
    """Something that is written once, and used in card text as {name} or {name value}."""

    text: Translatable = Field(
        description="What it prints. It may hold markup, icons, other terms and a card's fields. Inside `{{ "
        "}}` it may use expressions of `value`, `terms` and `lang`."
    )
    style: str | None = Field(None, description="One of the game's `styles`, in which all of it prints.")
    meaning: Translatable = Field(
        "",
        description="Its entry in the rulebook's glossary, where it takes the place of a reminder that ends "
        "`text`.",
    )


def _long_form(raw: Any) -> Any:
    """Expand `hand_limit: 6` or `flying: {en: Flying, zh: 飞行}` to a mapping with that `text`."""
    return raw if isinstance(raw, dict) and raw.keys() & TermSpec.model_fields.keys() else {"text": raw}


Term = Annotated[TermSpec, BeforeValidator(_long_form, json_schema_input_type=TermSpec | Translatable)]

from typing import Literal

import pytest
from pydantic import Field

from pnpgen.core.diagnostics import Report
from pnpgen.load.formats.yaml_file import parse_yaml
from pnpgen.load.validation import check_format, validate
from pnpgen.model.spec import Points, Spec


class Move(Spec):
    source: str = Field(alias="from")
    side: Literal["top", "bottom"] = "top"


class Plan(Spec):
    steps: list[Move] = Field([])
    named: dict[str, Move] = Field({})
    gap: Points | None = None
    times: Literal["once", "forever"] | None = None
    size: int = Field(1, ge=1)


def faults(text):
    report = Report()
    assert validate(Plan, parse_yaml(text, "f.yaml", report), report) is None
    return [(found.line, found.code, found.message, found.hint) for found in report]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            "steps:\n- from: b\n- from: a\n  sied: top",
            (4, "unknown-key", 'there is no key "sied" here', "side"),
        ),
        ("steps:\n- from: a\n  side: botom", (3, "value", '"side" cannot be "botom"', "bottom")),
        (
            "named:\n  str:\n    side: top\n    form: a",
            (4, "unknown-key", 'there is no key "form" here', "from"),
        ),
        ("size: 1\ntimes: forevr", (2, "value", '"times" cannot be "forevr"', "forever")),
    ],
)
def test_a_misspelling_is_one_error_with_the_word_meant(text, fault):
    assert faults(text) == [(*fault[:3], f'did you mean "{fault[3]}"?')]


def test_all_faults_come_at_once_in_plain_words():
    assert [fault[:3] for fault in faults("steps: x\nnamed:\n  a:\n    side: top\ngap: 5\nsize: 0\n")] == [
        (1, "type", '"steps" should be a list, not "x"'),
        (3, "missing-key", '"from" is missing'),
        (5, "length", 'the length "5" has no unit'),
        (6, "value", '"size" should be at least 1, not "0"'),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [("a: 1", None), ("format: 1", None), ("format: 2", "upgrade"), ("format: x", "format: 1")],
)
def test_only_a_known_format_is_read(text, said):
    report = Report()
    assert check_format(parse_yaml(text, "f.yaml", report), 1, report) is (said is None)
    assert [said in found.hint for found in report] == ([] if said is None else [True])

"""Makes codes.md from the table of codes. Run it as `python docs/codes.py`."""

from pathlib import Path

from pnpgen.core.codes import code_table, severities_in_words

HEAD = """\
<!-- Made by `python docs/codes.py` from pnpgen/core/catalogue/codes.toml. Edit that file. -->

# Codes of errors, warnings and notes

Every message has a code, as in `error[overflow]`. An error stops the work. A warning points at something that
may not be what you meant, and [can be silenced](commands.md#silencing-a-warning). A note says what pnpgen
decided. `pnpgen explain CODE` shows a row of this table, and `--lang zh` shows it in Chinese.

| Code | Severity | Meaning, and what to do |
|---|---|---|
"""


def page() -> str:
    lines = []
    for code, row in code_table().items():
        meaning = f"**{row.summary['en']}.** {row.explanation['en']}".replace("|", "\\|")
        lines.append(f"| `{code}` | {severities_in_words(row, 'en')} | {meaning} |\n")
    return HEAD + "".join(lines)


if __name__ == "__main__":
    (Path(__file__).parent / "reference/codes.md").write_text(page(), encoding="utf-8", newline="\n")

"""A game's curly quotes and hyphens in its rulebook."""

from pathlib import Path

import pdfplumber

GAME = """\
languages: [de]
rulebook: rules.md
rulebook_style: {columns: 2}
text_style: {smart_quotes: true, hyphenate: true}
components: {deck: {cards: [{name: Karte}]}}
"""
PROSE = "Verteidigungsanlagen verlieren augenblicklich Widerstandsfähigkeit. " * 6


def test_prose_is_curled_and_hyphenated_and_code_is_as_typed(project):
    project.write("g/game.yaml", GAME)
    project.write("g/rules.md", f'# "Regeln"\n\nSag "ja", `"so"` und \\"nein\\".\n\n{PROSE}\n')
    assert not project.run("build", "g", "--json").json["diagnostics"]
    [file] = [one for one in Path("out/g").glob("*.pdf") if "rule" in one.name]
    with pdfplumber.open(file) as book:
        chars = [char["text"] for page in book.pages for char in page.chars]
    text = "".join(chars)
    assert "„Regeln“" in text
    assert 'Sag „ja“, "so" und "nein".' in text
    assert any(len(char) > 2 for char in chars)  # a hyphen, which stands for the rest of its word
    assert all(text.count(word) == 6 for word in PROSE.split())


def test_words_that_stay_untranslated_are_noted_with_their_cures(book):
    book.edit("game.yaml", "rulebook: rules.md", "rulebook: rules.md\nlanguages: [en, de]")
    book.edit("game.yaml", "to: hand", "to: market")
    text = "# Glut\n\n{contents}\n\n## Aufbau\n\n![](setup:usual)\n"
    assert not book.run(text).codes
    heading, piles = book.run(text, "build", "--lang", "de").found("translation")
    assert (heading["severity"], heading["line"], piles["line"]) == ("note", 3, 7)
    assert '"Contents"' in heading["message"]
    assert "terms: {market: {text: {en: …, de: …}}}" in piles["hint"]
    book.edit("game.yaml", "limit: 6", "market: {text: {en: Market, de: Markt}}")
    [page] = book.pages(text.replace("{contents}", "## Inhalt\n\n{contents}"), "--lang", "de")
    assert "Markt 1" in page
    assert "Contents" not in page

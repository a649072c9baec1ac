"""Exporting from the Print view, in a real browser."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from pnpgen.export.targets import TARGETS
from pnpgen.preview.exports import ExportOrder
from tests.preview.browser import save


@pytest.fixture
def game(harbour):
    """The harbour, with no error."""
    save(harbour / "game.yaml", "2-3", "2")
    return harbour


def choose_target(page, target):
    page.get_by_role("button", name="Print", exact=True).click()
    page.get_by_label("Play online, or order").select_option(target)
    return page


def export(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Export the game").click()
    return started.value


def test_every_target_is_offered_with_the_options_that_it_takes(show, game):
    page = choose_target(show(game), "png")
    assert {one.get_attribute("value") for one in page.locator("#export option").all()} == set(TARGETS)
    for name, target in TARGETS.items():
        choose_target(page, name)
        shown = {one.get_attribute("name") for one in page.locator("#export input:visible").all()}
        assert shown == target.options.keys() & ExportOrder.model_fields.keys(), name


def test_the_zip_holds_the_files_that_the_command_writes(show, game, project):
    page = choose_target(show(game), "pdf")
    page.get_by_label("Fronts and backs in separate files").check()
    file = export(page)
    written = project.run("export", "harbour", "--to", "pdf", "--split", "--json").json["games"][0]["files"]
    with ZipFile(file.path()) as archive:
        held = {name: archive.read(name) for name in archive.namelist()}
    assert file.suggested_filename == "harbour-pdf.zip"
    assert held == {name.removeprefix("out/harbour/pdf/"): Path(name).read_bytes() for name in written}


def test_a_virtual_table_comes_as_its_one_file_and_is_called_outdated_after_a_save(show, game, project):
    page = choose_target(show(game), "vtt")
    file = export(page)
    project.run("export", "harbour", "--to", "vtt")
    assert file.suggested_filename == "harbour.vtt"
    assert Path(file.path()).read_bytes() == Path("out/harbour/vtt/harbour.vtt").read_bytes()
    expect(page.locator("#export-outcome")).not_to_contain_text("Export it again")
    save(game / "ships.yaml", "Stays put.", "Rots.")
    expect(page.locator("#export-outcome")).to_contain_text("Export it again")


def test_an_error_stops_an_export(show, harbour):
    page = choose_target(show(harbour), "png")
    page.get_by_role("button", name="Export the game").click()
    expect(page.locator("#export-outcome")).to_contain_text("Nothing was exported")
    expect(page.locator("#export-outcome .problem.error")).not_to_have_count(0)
    expect(page.locator("#export-outcome a")).to_have_count(0)


def test_tabletop_simulator_needs_a_web_folder(show, game):
    page = choose_target(show(game), "tts")
    page.get_by_role("button", name="Export the game").click()
    expect(page.locator("#export-outcome")).to_contain_text("needs the web folder")
    page.get_by_label("The web folder").fill("https://example.com/harbour/")
    with ZipFile(export(page).path()) as archive:
        assert b"https://example.com/harbour/" in archive.read("harbour.json")

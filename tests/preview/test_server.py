import io
import json
import re
import signal
import socket
import subprocess
import sys
import threading

import pytest
from PIL import Image, ImageChops

from pnpgen import pipeline
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.frames import Frame, placed
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import Size
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.raster import rasterise
from pnpgen.preview.downloads import KEPT
from pnpgen.preview.rasteriser import MAX_PIXELS, Rasteriser, page_of
from tests.preview.browser import save
from tests.preview.conftest import Client


@pytest.fixture
def client(harbour, serve):
    return serve(harbour)


def picture(client, look, dpi):
    status, headers, body = client.get(f"/picture/{look}/{dpi}.png")
    assert (status, headers["Content-Type"]) == (200, "image/png")
    return Image.open(io.BytesIO(body))


def test_a_card_is_its_printed_face_with_an_eighth_of_an_inch_of_bleed(client, harbour):
    look = client.until()["cards"]["components"][0]["cards"][0]["sides"][0]["look"]
    face = pipeline.examine(pipeline.Request(harbour), Report()).pieces[0].front
    printed = rasterise(render_pdf([Page(Size(198, 270), placed(face.frame, 9, 9))]), 0, 144)
    assert ImageChops.difference(picture(client, look, 144), printed).getbbox() is None


def test_the_sheets_are_the_pages_that_build_writes(client, project):
    pages = client.post("sheets")[1]["pages"]
    project.run("build", "harbour", "--draft")
    pdf = (project.folder / "out/harbour/harbour.pdf").read_bytes()
    assert len(pages) == 4
    for index, page in enumerate(pages):
        # What several pages share is stored once in the kit, where its edges may round to the next level.
        difference = ImageChops.difference(picture(client, page["look"], 72), rasterise(pdf, index, 72))
        assert max(most for _, most in difference.getextrema()) <= 1


def test_a_picture_has_a_largest_size(client):
    width, height = picture(client, client.post("sheets")[1]["pages"][1]["look"], 9999).size
    assert width * height == pytest.approx(MAX_PIXELS, rel=0.01)


def test_a_face_is_not_painted_with_art_that_was_saved_after_it(harbour):
    Image.new("RGB", (300, 300), "red").save(harbour / "flag.png")
    save(harbour / "layouts/badge.yaml", "icon: anchor", "image: flag.png")
    page = page_of(pipeline.examine(pipeline.Request(harbour), Report()).pieces[0].front)
    assert Rasteriser().picture(page, 72)
    Image.new("RGB", (300, 300), "blue").save(harbour / "flag.png")
    assert Rasteriser().picture(page, 72) is None


def test_only_its_own_host_and_page_are_answered(client):
    client.until()
    for path in ("/", "/news", "/main.js"):
        assert client.get(path, Host=f"localhost:{client.port}")[0] == 200
        for host in (f"cards.example:{client.port}", "127.0.0.1", f"localhost.example:{client.port}", ""):
            assert client.get(path, Host=host)[::2] == (403, b"Forbidden")
    assert client.get("/news", Sec_Fetch_Site="cross-site")[0] == 403


def retitle(client, headers=None, key="ships/hulk"):
    version = client.post("form", key="ships/hulk")[1]["version"]
    return client.post(
        "edit", headers, key=key, action="save", version=version, changes=[[["text"], "Rots."]]
    )


def test_only_its_own_page_can_write(client, harbour, serve):
    before = (harbour / "ships.yaml").read_bytes()
    others = [
        {"X-Secret": ""},
        {"X-Secret": serve(harbour).until()["session"]["secret"]},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{client.port + 1}"},
        {"Origin": "http://cards.example", "Host": "cards.example"},
        {"Sec-Fetch-Site": "same-site"},
    ]
    assert {retitle(client, headers)[0] for headers in others} == {403}
    assert retitle(client, key="../game.yaml")[1]["code"] == "no-card"
    assert client.post("edit", key="ships/hulk", action="burn")[0] == 400
    assert (harbour / "ships.yaml").read_bytes() == before
    assert retitle(client)[0] == 200
    assert (harbour / "ships.yaml").read_bytes() == before.replace(b"Stays put.", b"Rots.")


def test_a_read_only_preview_prints_but_changes_nothing(harbour, serve):
    client = serve(harbour, read_only=True)
    assert {client.post(action, key="ships/hulk")[0] for action in ("edit", "undo", "printed")} == {403}
    assert client.post("sheets")[0] == 200


def test_a_bundled_game_is_changed_in_a_copy(project, serve):
    client = serve("dark-forest")
    status, refusal = client.post("form", key="actions/light-sail")
    assert status == 409 and "pnpgen new my-dark-forest --from dark-forest" in refusal["hint"]
    assert client.post("printed")[0] == 403


def test_a_folder_of_pictures_is_followed_and_printed_but_not_edited(project, serve):
    (folder := project.folder / "deck").mkdir()
    Image.new("RGB", (750, 1050), "red").save(folder / "Ogre.png")
    client = serve(folder)
    assert client.post("form", key="deck/Ogre")[1]["hint"] == "change it at deck/Ogre.png"
    (folder / "Ogre.png").rename(folder / "Ogre x3.png")
    client.until(lambda news: news["cards"]["components"][0]["cards"][0]["count"] == 3)
    assert [name for name, _ in client.post("download")[1]["files"]] == ["deck.pdf"]


def test_a_download_is_the_file_that_build_writes(harbour, serve, project):
    save(harbour / "game.yaml", "2-3", "2")
    save(harbour / "game.yaml", "rules:", "rulebook: rules.md\nrules:")
    project.write("cards/harbour/rules.md", "# Harbour\n\nSail.")
    client = serve(harbour)
    files = client.post("download", paper="letter", sides="fold", low_ink=True, lang="zh")[1]["files"]
    project.run("build", "harbour", "--paper", "letter", "--sides", "fold", "--low-ink", "--lang", "zh")
    built = {path.name: path.read_bytes() for path in (project.folder / "out/harbour").iterdir()}
    assert {name: client.get(address)[2] for name, address in files} == {
        "harbour-zh.pdf": built["harbour.pdf"],
        "harbour-zh-rules.pdf": built["harbour-rules.pdf"],
    }
    [(_, address)] = client.post("download", paper="letter", low_ink=True, lang="zh", rulebook=True)[1][
        "files"
    ]
    assert client.get(address)[2] == built["harbour-rules.pdf"]
    assert len(client.post("sheets", rulebook=True)[1]["pages"]) == 1
    assert [name for name, _ in client.post("download", rulebook=True)[1]["files"]] == ["harbour-rules.pdf"]
    client.post("printed", lang="zh")
    assert not client.post("sheets", changed=True)[1]["newRulebook"]
    save(harbour / "rules.md", "Sail.", "Row.")
    assert client.post("sheets", changed=True)[1]["newRulebook"]


def fetch(client, *wanted, **order):
    """Ask for a download, and fetch the files whose names are `wanted`."""
    files = dict(client.post("download", **order)[1]["files"])
    assert [client.get(files[name])[0] for name in wanted] == [200] * len(wanted)
    return files


def test_split_sheets_count_once_both_halves_are_fetched_even_if_the_game_is_broken_by_then(client, harbour):
    save(harbour / "game.yaml", "2-3", "2")
    save(harbour / "game.yaml", "rules:", "print: {split: true}\nrules:")
    files = fetch(client, "harbour-fronts.pdf")
    assert client.post("printed")[1]["confirm"]
    client.get(files["harbour-backs.pdf"])
    save(harbour / "ships.yaml", "text: Slips", 'text: "Slips')
    assert client.post("printed")[1]["count"] == 8
    assert client.post("printed", confirmed=True)[1]["count"] is None


def test_a_damaged_record_is_left_as_it_is_and_the_download_can_be_marked_later(client, harbour):
    save(harbour / "game.yaml", "2-3", "2")
    fetch(client, "harbour.pdf")
    (record := harbour / "printed.json").write_text("{")
    assert client.post("printed")[1]["code"] == "record" and record.read_text() == "{"
    record.unlink()
    assert client.post("printed")[1]["count"] == 8


def test_a_changed_extra_is_named_and_stays_to_be_printed(harbour, serve, project):
    save(harbour / "game.yaml", "2-3", "2")
    box = "components:\n  box: {box: {holds: [ports]}, front: plain, extra: true}"
    save(harbour / "game.yaml", "components:", box)
    project.run("printed", "harbour", "--only", "ships,ports,box")
    save(harbour / "ports.yaml", "id: north,", "id: north, count: 40,")
    client = serve(harbour)
    assert client.post("sheets", changed=True)[1]["extras"] == ["box"]
    fetch(client, "harbour-changed.pdf", changed=True)
    client.post("printed", changed=True)
    assert [card["component"] for card in project.run("diff", "harbour", "--json").json["changed"]] == ["box"]


def test_only_the_latest_downloads_are_kept(project, serve):
    client = serve(project.write("deck.csv", "name\nOgre\n"))
    addresses = [fetch(client)["deck.pdf"] for _ in range(KEPT + 1)]
    assert [client.get(address)[0] for address in addresses] == [410] + [200] * KEPT


def test_the_page_is_told_at_once_that_a_save_is_being_worked_on(client, harbour, monkeypatch):
    serial, told, load = client.until()["serial"], threading.Event(), pipeline.load
    monkeypatch.setattr(pipeline, "load", lambda *given: told.wait(60) and load(*given))
    save(harbour / "layouts/ship.yaml", "14pt", "15pt")
    news = json.loads(client.get(f"/news?since={serial}")[2])
    told.set()
    assert news["status"]["busy"] and "cards" not in news


def test_nothing_but_the_preview_is_served(client):
    paths = (
        "/game.yaml /cards/harbour/game.yaml /../server.py /%2e%2e/server.py /server.py /picture/00/96.png"
    )
    assert {client.get(path)[0] for path in paths.split()} == {404}
    assert client.get("/news?since=soon")[0] == 400
    policy = client.get("/")[1]["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';") and "unsafe" not in policy


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_the_command_serves_on_loopback_until_ctrl_c(harbour):
    command = [sys.executable, "-m", "pnpgen", "preview", "harbour", "--no-open", "--lang", "zh"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
    ) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            assert Client(url).until()["cards"]["title"] == "港口"
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["harbor"], 'did you mean "harbour"?'),
        (["harbour", "--lang", "fr"], 'no language "fr"'),
        (["harbour", "--encoding", "gbk"], "is for a lone card file"),
    ],
)
def test_a_wrong_request_is_refused_at_once(harbour, project, arguments, said):
    outcome = project.run("preview", *arguments, "--no-open")
    assert outcome.status == 2 and said in outcome.err


def test_a_port_in_use_is_refused(harbour, project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = project.run("preview", "harbour", "--no-open", "--port", taken.getsockname()[1])
    assert outcome.status == 2 and "leave out --port" in outcome.err


def test_a_page_that_links_to_other_pages_can_be_pictured_alone():
    contents = Page(Size(100, 100), Frame(()), links=((Box(0, 0, 50, 10), 3),))
    assert Rasteriser().picture(contents, 72)

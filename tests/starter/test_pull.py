import pytest

from pnpgen.starter.download import export_address
from tests.load.workbook.workbooks import xlsx
from tests.starter.sheet_server import SheetServer, write_certificate

FIRST = b"name,count,text\r\nGold,5,Gain\r\nImp,2,Bite\r\n"
SECOND = b"name,count,text\r\nGold,4,Gain more\r\nElf,1,Hide\r\n"


@pytest.fixture
def server(tmp_path, monkeypatch):
    write_certificate(certificate := tmp_path / "certificate.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("no_proxy", "*")
    with SheetServer(certificate) as running:
        running.answer, running.sheet = (
            FIRST,
            f"{running.root}/spreadsheets/d/1Ab_C-d/edit?usp=sharing#gid=42",
        )
        yield running


@pytest.fixture
def deck(project, server):
    """The card file of a game that has been pulled once."""
    project.write("g/game.yaml", f'components:\n  deck: {{cards: deck.csv, source: "{server.sheet}"}}\n')
    assert "pnpgen pull" in project.run("check", "g").err
    assert project.run("pull", "g").status == 0
    return project.folder / "g/deck.csv"


@pytest.mark.parametrize(
    ("shown", "kind", "fetched"),
    [
        ("/d/ID/edit?gid=1#gid=7", "csv", "/d/ID/export?format=csv&gid=7"),
        ("/u/1/d/ID/edit?usp=sharing", "tsv", "/d/ID/export?format=tsv"),
        ("/d/ID/edit#gid=7&range=A1", "xlsx", "/d/ID/export?format=xlsx"),
        ("/d/ID", "csv", "/d/ID/export?format=csv"),
        ("/d/e/2PACX-1/pubhtml?gid=3&single=true", "csv", "/d/e/2PACX-1/pub?output=csv&gid=3"),
        ("/d/ID/gviz/tq?tqx=out:csv&sheet=A", "csv", "/d/ID/gviz/tq?tqx=out:csv&sheet=A"),
        ("/d/ID/edit#gid=7&range=A2:F40", "csv", "/d/ID/export?format=csv&gid=7"),
        ("/d/ID/edit?gid=7&range=A2:F40", "csv", "/d/ID/export?format=csv&gid=7&range=A2:F40"),
        ("/d/ID/export?format=csv&gid=7&range=A2:F40", "xlsx", "/d/ID/export?format=xlsx&gid=7&range=A2:F40"),
        ("/d/ID/export?format=csv#gid=7", "csv", "/d/ID/export?format=csv&gid=7"),
        ("/d/ID/pubhtml?gid=3", "csv", "/d/ID/pub?output=csv&gid=3"),
        ("/d/ID/pub?output=html", "ods", "/d/ID/pub?output=ods"),
    ],
)
def test_a_browsers_address_gives_the_export_address(shown, kind, fetched):
    root = "https://127.0.0.1/spreadsheets"
    assert export_address(root + shown, kind) == root + fetched


@pytest.mark.parametrize(
    "address",
    [
        "/d/ID/export?format=csv&gid=7&range=A2:F40",
        "/u/1/d/ID/export?range=A2%3AF40&format=csv&other=1",
        "/d/ID/pub?output=csv",
        "/d/ID/pub?gid=3&single=true&output=csv",
        "/d/e/2PACX-1/pub?gid=3&single=true&range=A2:F40&output=csv",
        "/d/ID/some/other/page?gid=3",
    ],
)
def test_an_address_that_is_not_a_browsers_page_is_kept(address):
    source = f"https://127.0.0.1/spreadsheets{address}"
    assert export_address(source, "csv") == source


def test_it_prints_each_address_and_says_what_changed(project, server, deck):
    assert deck.read_bytes() == FIRST
    server.answer = SECOND
    assert project.run("pull", "g").out.splitlines() == [
        f"Fetching {server.root}/spreadsheets/d/1Ab_C-d/export?format=csv&gid=42",
        f"Fetching {server.root}/file",
        "deck (g/deck.csv): 1 added, 1 changed, 1 removed",
        "  added    Elf",
        "  changed  Gold (text, count)",
        "  removed  Imp",
    ]
    assert deck.read_bytes() == SECOND
    again = project.run("pull", "g", "--json").json
    assert (len(again["fetched"]), again["components"][0]["changed"]) == (2, {})


def test_no_other_command_fetches(project, server, deck):
    server.asked.clear()
    statuses = [
        project.run(command, "g").status for command in ("check", "build", "list", "count", "printed", "diff")
    ]
    assert (statuses, server.asked) == ([0] * 6, [])


def drip(handler):
    handler.reply(b"name\n", Content_Length=None)
    while not handler.server.stopped.wait(0.02):
        handler.wfile.write(b"a\n")


FAILURES = {
    "private": (lambda handler: handler.reply(b"", 401), "private"),
    "gone": (lambda handler: handler.reply(b"", 404), "no sheet"),
    "broken": (lambda handler: handler.reply(b"", 503), "503"),
    "login page": (lambda handler: handler.reply(b"Sign in", Content_Type="text/html"), "login page"),
    "mislabelled page": (b"\n<!DOCTYPE html><html>Sign in", "login page"),
    "silence": (lambda handler: handler.server.stopped.wait(), "too long"),
    "endless drip": (drip, "too long"),
    "cut short": (lambda handler: handler.reply(SECOND, Content_Length=900), "broken off"),
    "said to be oversized": (lambda handler: handler.reply(b"", Content_Length=1 << 30), "larger than"),
    "oversized": (lambda handler: handler.reply(b"a\n" * (11 << 20), Content_Length=None), "larger than"),
    "redirect loop": (lambda handler: handler.reply(b"", 302, Location="/file"), "redirected"),
    "redirect to http": (
        lambda handler: handler.reply(b"", 302, Location=handler.server.root.replace("https", "http")),
        "not an https address",
    ),
    "empty": (b"", "has no cards"),
    "faulty cards": (b"name,count\nGold,lots\n", "g/deck.csv:2"),
    "another tab": (b"token,value\nGold,5\n", "none of the columns"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_plain_and_the_old_file_stays(project, server, deck, monkeypatch, failure):
    server.answer, said = FAILURES[failure]
    if limit := {"silence": "WAIT_SECONDS", "endless drip": "TOTAL_SECONDS"}.get(failure):
        monkeypatch.setattr(f"pnpgen.starter.download.{limit}", 0.3)
    before = {path: path.read_bytes() for path in deck.parent.iterdir()}
    outcome = project.run("pull", "g")
    assert (outcome.status, said in outcome.err, "left as it was" in outcome.err) == (1, True, True), (
        outcome.err
    )
    assert {path: path.read_bytes() for path in deck.parent.iterdir()} == before


def test_a_certificate_that_is_not_trusted_is_refused(project, server, deck, tmp_path, monkeypatch):
    write_certificate(other := tmp_path / "other.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(other))
    assert "is not trusted" in project.run("pull", "g").err


def test_local_edits_are_kept_unless_it_is_forced(project, server, deck):
    deck.write_bytes(edited := FIRST + b"Mine,1,Own\r\n")
    server.answer = SECOND
    assert (project.run("pull", "g", "--json").codes, deck.read_bytes()) == (["local-edits"], edited)
    assert (project.run("pull", "g", "--force").status, deck.read_bytes()) == (0, SECOND)


def test_other_line_ends_are_no_edit(project, server, deck):
    deck.write_bytes(FIRST.replace(b"\r", b""))
    server.answer = SECOND
    assert (project.run("pull", "g").status, deck.read_bytes()) == (0, SECOND)


def test_a_file_that_was_never_pulled_counts_as_edited(project, server, deck):
    (deck.parent / "pulled.json").unlink()
    server.answer = SECOND
    assert project.run("pull", "g", "--json").codes == ["local-edits"]


@pytest.mark.parametrize(
    ("cards", "scheme", "code"),
    [("deck.csv", "http", "source"), ("game.yaml", "https", "source"), ("../deck.csv", "https", "path")],
)
def test_an_unusable_source_fetches_nothing(project, server, cards, scheme, code):
    source = server.sheet.replace("https", scheme)
    project.write("g/game.yaml", f'components:\n  deck: {{cards: {cards}, source: "{source}"}}\n')
    assert (project.run("pull", "g", "--json").codes, server.asked) == ([code], [])


def test_a_game_with_no_source_is_wrong_usage(project):
    assert project.run("pull", "archetype3").status == 2


def test_components_share_one_download_of_a_workbook(project, server):
    server.answer = xlsx(One=[["name"], ["A"]], Two=[["name"], ["B"]])
    keys = f'cards: all.xlsx, source: "{server.sheet}"'
    project.write("g/game.yaml", f"components:\n  one: {{{keys}}}\n  two: {{{keys}}}\n")
    outcome = project.run("pull", "g", "--json")
    assert [part["added"] for part in outcome.json["components"]] == [["A"], ["B"]]
    assert server.asked == ["/spreadsheets/d/1Ab_C-d/export?format=xlsx", "/file"]


def test_a_game_started_from_an_address_can_be_pulled(project, server):
    assert project.run("new", "demo", "--from", server.sheet).status == 0
    assert project.run("check", "demo", "--json").json["diagnostics"] == []
    server.answer = SECOND
    assert project.run("pull", "demo", "--json").json["components"][0]["added"] == ["Elf"]


def test_a_failed_download_starts_no_game(project, server):
    server.answer = b"name,count\nGold,lots\n"
    outcome = project.run("new", "demo", "--from", server.sheet)
    assert (outcome.status, outcome.err.startswith("deck.csv:2"), list(project.folder.iterdir())) == (
        1,
        True,
        [],
    )


@pytest.mark.parametrize(("link", "target"), [("deck.csv", "g/game.yaml"), ("pulled.json", "elsewhere.json")])
def test_a_link_cannot_lead_it_to_another_file(project, server, deck, link, target):
    project.write("elsewhere.json", '{"format": 1, "files": {"private": "note"}}')
    before = (project.folder / target).read_bytes()
    (project.folder / "g" / link).unlink()
    project.link(f"g/{link}", project.folder / target)
    assert project.run("pull", "g", "--force", "--json").codes == ["path"]
    assert (project.folder / target).read_bytes() == before

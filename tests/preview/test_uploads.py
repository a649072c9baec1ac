"""Files that the page sends are held to the limits before they are read, and must be what they claim."""

import io
import json

import pytest
from PIL import Image

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.preview.uploads import Uploads, safe_name


def png():
    Image.new("RGB", (8, 8), "red").save(buffer := io.BytesIO(), "png")
    return buffer.getvalue()


def begin(uploads, sizes):
    files = [{"name": name, "size": size} for name, size in sizes.items()]
    return uploads.begin(json.dumps({"files": files}).encode())["batch"]


def send(uploads, files):
    batch = begin(uploads, {name: len(data) for name, data in files.items()})
    for index, data in enumerate(files.values()):
        uploads.receive(batch, index, len(data), io.BytesIO(data).read)
    return batch


@pytest.fixture
def uploads():
    yield (made := Uploads())
    made.close()


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("巨 龙.PNG", "巨 龙.PNG"),
        ("../../up.png", "up.png"),
        ("C:\\art\\ogre.png", "ogre.png"),
        (".hidden.png", "hidden.png"),
        ("con.png", "_con.png"),
        ("a:b?.csv", "a_b_.csv"),
        ("x" * 300 + ".png", "x" * 180 + ".png"),
    ],
)
def test_a_name_is_made_safe(name, safe):
    assert safe_name(name) == safe


def test_a_batch_is_taken_once_and_then_removed(uploads):
    batch = send(uploads, {"../ogre.png": png()})
    with uploads.taken(batch) as [path]:
        assert (path.name, path.read_bytes()) == ("ogre.png", png())
    assert not path.parent.exists()
    with pytest.raises(Problem, match="did not arrive"), uploads.taken(batch):
        pass


@pytest.mark.parametrize(
    ("sizes", "code"),
    [
        ({"cards.csv": limits.DATA_FILE_BYTES + 1}, "limit"),
        ({"a.svg": limits.SVG_FILE_BYTES + 1}, "limit"),
        ({"a.png": limits.ASSET_FILE_BYTES + 1}, "limit"),
        ({f"{n}.png": limits.ASSET_FILE_BYTES for n in range(6)}, "limit"),
        ({f"{n}.png": 1 for n in range(limits.FILES_IN_AN_UPLOAD + 1)}, "limit"),
        ({"run.exe": 1}, "upload"),
        ({"a.heic": 1}, "bad-image"),
        ({"a.png": 1, "b/A.png": 1}, "upload"),
    ],
)
def test_a_batch_is_refused_when_it_is_announced(uploads, sizes, code):
    with pytest.raises(Problem) as refused:
        begin(uploads, sizes)
    assert refused.value.code == code


def test_a_file_longer_than_announced_is_not_read(uploads):
    stream = io.BytesIO(b"12345")
    with pytest.raises(Problem, match="changed"):
        uploads.receive(begin(uploads, {"a.csv": 4}), 0, 5, stream.read)
    assert stream.tell() == 0


def test_a_file_that_is_cut_short_spoils_its_batch(uploads):
    batch = begin(uploads, {"a.csv": 4})
    with pytest.raises(Problem, match="did not arrive"):
        uploads.receive(batch, 0, 4, io.BytesIO(b"12").read)
    with pytest.raises(Problem, match="did not arrive"), uploads.taken(batch):
        pass


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.pdf", "a.ttf"])
def test_a_file_must_be_what_it_claims(uploads, name):
    with (
        pytest.raises(Problem, match=f"^(the font )?{name} is"),
        uploads.taken(send(uploads, {name: b"<html/>"})),
    ):
        pass


def test_only_the_page_can_send_a_file(harbour, serve):
    client = serve(harbour)
    batch = client.post("upload", files=[{"name": "a.csv", "size": 2}])[1]["batch"]
    assert client.post(f"upload/{batch}/0", {"X-Secret": "guess"})[0] == 403
    assert client.post(f"upload/{batch}/0", {"Origin": "null"})[0] == 403
    assert client.post(f"upload/{batch}/0") == (200, {})


def test_a_read_only_preview_takes_no_files(harbour, serve):
    client = serve(harbour, read_only=True)
    assert client.post("upload", files=[{"name": "a.csv", "size": 2}])[0] == 403
    assert client.post(f"upload/{'0' * 32}/0")[0] == 403

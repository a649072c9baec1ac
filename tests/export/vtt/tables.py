"""Reading a .vtt file back, as the program does."""

import io
import json
import struct
import zipfile
import zlib
from itertools import combinations

from PIL import Image

from pnpgen.graphics.geometry import Box
from tests.export.games import export


def add_keys(project, **keys):
    """Add keys, such as `setups`, to the game that `write_game` wrote."""
    path = project.folder / "cards/demo/game.yaml"
    path.write_text(json.dumps(json.loads(path.read_text()) | keys, indent=1))


def exported(project, *options):
    """Export the game, and return its first table."""
    outcome = export(project, "vtt", "--dpi", "10", *options)
    table = Table(outcome.folder / "demo.vtt")
    table.outcome = outcome
    return table


class Table:
    def __init__(self, path, variant=0):
        with zipfile.ZipFile(path) as archive:
            self.text = archive.read(f"{variant}.json").decode()
            files = [archive.read(name) for name in archive.namelist() if name.startswith("assets/")]
        # The program names an asset by its content, whatever its name in the zip.
        signed = [struct.unpack("i", struct.pack("I", zlib.crc32(data)))[0] for data in files]
        self.assets = {f"/assets/{crc}_{len(data)}": data for crc, data in zip(signed, files, strict=True)}
        self.widgets = json.loads(self.text)
        self.info = self.widgets.pop("_meta")["info"]

    def all(self, kind):
        return [widget for widget in self.widgets.values() if widget.get("type") == kind]

    def buttons(self, text):
        return [button for button in self.all("button") if button["text"] == text]

    def image(self, address):
        return Image.open(io.BytesIO(self.assets[address])).convert("RGBA")

    def colour(self, address):
        image = self.image(address)
        return image.getpixel((image.width // 2, image.height // 2))[:3]

    def address(self, card, face):
        deck = self.widgets[card["deck"]]
        [picture] = deck["faceTemplates"][face]["objects"]
        return deck["cardTypes"][card["cardType"]][picture["dynamicProperties"]["value"]]

    def defaults(self, card):
        return self.widgets[card["deck"]]["cardDefaults"]

    def holder_of(self, card):
        parent = self.widgets[card["parent"]]
        return parent["parent"] if parent["type"] == "pile" else parent["id"]

    def stacks(self):
        """Return the cards in each holder that has any, top first."""
        stacks = {}
        for card in sorted(self.all("card"), key=lambda card: -card["z"]):
            stacks.setdefault(self.holder_of(card), []).append(card)
        return dict(sorted(stacks.items()))

    def check(self):
        """Assert that every reference resolves, and that nothing overlaps or leaves the room."""
        for name, widget in self.widgets.items():
            assert widget["id"] == name
            for key, value in _pairs(widget):
                if key in ("parent", "deck", "holder", "from", "to", "collection"):
                    assert set([value] if isinstance(value, str) else value) <= self.widgets.keys()
                if key in ("image", "front", "back"):
                    assert value in self.assets
        loose = [widget for widget in self.widgets.values() if "parent" not in widget]
        boxes = [Box(*(widget[key] for key in Box._fields)) for widget in loose]
        for box in boxes:
            assert box.x >= 0 and box.y >= 0 and box.right <= 1600 and box.bottom <= 1000
        holders = {box for box, widget in zip(boxes, loose, strict=True) if widget.get("type") == "holder"}
        solid = [  # a holder's caption lies under it
            box for box, widget in zip(boxes, loose, strict=True) if "type" in widget or box not in holders
        ]
        assert not [pair for pair in combinations(solid, 2) if pair[0].overlap(pair[1], 0)]
        for card in self.all("card"):
            holder, size = self.widgets[self.holder_of(card)], self.defaults(card)
            assert size["width"] < holder["width"] and size["height"] < holder["height"]
            assert holder["dropTarget"] == {"type": "card", "group": size["group"]}
            assert self.widgets[card["deck"]]["parent"] == holder["id"]


def _pairs(value):
    if isinstance(value, dict):
        yield from value.items()
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _pairs(item)

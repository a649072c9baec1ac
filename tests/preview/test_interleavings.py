"""No typed or saved text is lost, whatever is done on the page and in the file by turns."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from pnpgen import pipeline
from pnpgen.core.diagnostics import Problem
from pnpgen.preview.editing import CardAsked, DraftAsked, EditAsked, UndoAsked
from pnpgen.preview.rebuilder import Rebuilder
from pnpgen.preview.state import PreviewState
from tests.preview.browser import box, open_card, press
from tests.preview.interleavings import Session, editing_of


class Requests:
    """Asks the server's actions what the page would. It hears of changes only when `origins` is called."""

    is_live, names_steps = False, 1

    def __init__(self, game):
        request, self.state = pipeline.Request(game), PreviewState()
        self.rebuilder = Rebuilder(request, self.state)
        self.editing = editing_of(request, self.rebuilder, self.state)
        self.keys, self.drafts = {}, {}

    def origins(self, cards=None):
        self.rebuilder.read()
        self.rebuilder.show_cards()
        news = json.loads(self.state.updates(None))
        keys = [card["key"] for card in news["cards"]["components"][0]["cards"]]
        self.keys = {news["changes"]["origins"].get(key, key): key for key in keys}
        return [*self.keys]

    def which(self, origin):
        return {"key": self.keys[origin], "origin": origin}

    def form(self, origin):
        form = self.editing.form(CardAsked(**self.which(origin)))
        return form["version"], {field["steps"]: field["text"] for field in form["fields"]}

    def boxes(self, origin):
        texts, draft = self.form(origin)[1], self.drafts.get(origin, {"base": {}, "changes": {}})
        if any(len(steps) == 2 for steps in draft["changes"]):
            texts = {steps: text for steps, text in texts.items() if steps[0] != "tags"}
            texts |= {steps: text for steps, text in draft["base"].items() if steps[0] == "tags"}
        return texts | draft["changes"]

    def type(self, origin, steps, text):
        version, texts = self.form(origin)
        new = {"version": version, "changes": {}, "base": {("name",): texts["name",]}}
        draft = self.drafts.setdefault(origin, new)
        if not any(other[0] == steps[0] for other in draft["changes"]):
            draft["base"] |= {other: was for other, was in texts.items() if other[0] == steps[0]}
        draft["changes"].pop(steps, None)
        draft["changes"][steps] = text
        self.refusal(self.editing.quick_draft, DraftAsked(**self.question(origin)))

    def typed(self, origin):
        return self.drafts[origin]["changes"]

    def question(self, origin):
        draft = self.drafts[origin]
        return draft | self.which(origin) | {part: [*draft[part].items()] for part in ("changes", "base")}

    def refusal(self, action, asked):
        try:
            action(asked)
        except Problem as problem:
            return problem.code
        return None

    def save(self, origin):
        refusal = self.refusal(self.editing.edit, EditAsked(action="save", **self.question(origin)))
        if refusal == "file-changed":
            self.drafts[origin] |= dict.fromkeys(("version", "overrules"), self.form(origin)[0])
        elif not refusal:
            del self.drafts[origin]
        return refusal

    def change(self, action, origin, title=""):
        version, texts = self.form(origin)
        card = self.which(origin) | {"version": version, "base": [*texts.items()]}
        return self.editing.edit(EditAsked(action=action, title=title, **card)).get("step")

    def add(self, origin, title):
        self.change("add", origin, title)
        return title

    def undo(self, step=None):
        return self.refusal(self.editing.undo, UndoAsked(step=step))


class Browser:
    """Clicks and types in the real page."""

    is_live, names_steps = True, 0

    def __init__(self, page):
        self.page = page
        page.on("dialog", lambda dialog: dialog.accept())

    def state(self, expression):
        return self.page.evaluate(f"import('/shared/state.js').then((state) => {expression})")

    def origins(self, cards):
        wanted = [
            {key: ", ".join(value) if key == "tags" else value for key, value in card.items()}
            for card in cards
        ]
        for _ in range(600):
            shown = self.state(
                "state.everyCard().map((card) => [state.originOf(card), card.key, card.fields])"
            )
            if [dict(fields) for _, _, fields in shown] == wanted:
                self.keys = {origin: key for origin, key, _ in shown}
                return [*self.keys]
            self.page.wait_for_timeout(100)
        pytest.fail(f"the page shows {shown}, and the file has {wanted}")

    def open(self, origin):
        self.page.keyboard.press("Escape")
        open_card(self.page, self.keys[origin])
        expect(box(self.page, "Copies")).to_be_visible()

    def boxes(self, origin):
        self.open(origin)
        pairs = self.page.locator("#form :is(input, textarea)").evaluate_all(
            "boxes => boxes.map((box) => [box.ariaLabel.split(' '), box.value])"
        )
        return {(key, *(int(number) - 1 for number in rest)): text for (key, *rest), text in pairs}

    def type(self, origin, steps, text):
        box(self.page, " ".join([steps[0], *(str(index + 1) for index in steps[1:])])).fill(text)

    def typed(self, origin):
        changes = self.state("state.choice.drafts")[origin]["changes"]
        return {tuple(json.loads(name)): change["text"] for name, change in changes.items()}

    def answer(self, route, button):
        with self.page.expect_response(f"**/{route}") as asked:
            button()
        return asked.value.json().get("code")

    def save(self, origin):
        self.open(origin)
        refusal = self.answer("edit", lambda: press(self.page, "Save"))
        if refusal == "file-changed":
            expect(self.page.locator("#refusal")).to_contain_text("save again")
        elif not refusal:
            expect(self.page.locator("#save")).to_be_disabled()
        return refusal

    def change(self, action, origin):
        self.open(origin)
        assert self.answer("edit", lambda: press(self.page, action.title())) is None

    def add(self, origin, title):
        self.page.keyboard.press("Escape")
        assert self.answer("edit", lambda: press(self.page, "Add a card")) is None
        expect(box(self.page, "name")).to_be_focused()
        return "New card"

    def undo(self):
        return self.answer("undo", self.page.locator("#undo").click)


@pytest.mark.parametrize("suffix", ["yaml", "json", "csv"])
def test_the_servers_actions_lose_no_text(project, suffix):
    seen = Counter()
    for seed in range(6):
        session = Session(project, suffix, seed)
        seen += session.run(Requests(session.game), moves=40)
    kinds = {"save", "add", "duplicate", "remove", "undo", "brought back", "text conflict", "renamed"}
    assert seen.keys() == kinds | ({"item moved", "item conflict"} if suffix != "csv" else set())


def test_the_page_loses_no_text(project, show):
    session = Session(project, "yaml", 1)
    seen = session.run(Browser(show(session.game)), moves=16)
    assert +seen >= Counter(["save", "add", "duplicate", "remove", "undo", "item conflict"])


def twins(project):
    session = Session(project, "csv", 0)
    session.path.write_text("name,text\nOgre,Big.\nImp,Small.\nImp,Small.\nImp,Small.\n")
    page = Requests(session.game)
    return session.path, page, page.origins()


@pytest.mark.parametrize("typed_in", [1, 2, 3])
def test_text_stays_with_one_of_identical_cards_when_the_file_loses_the_others(project, typed_in):
    path, page, origins = twins(project)
    page.type(origins[typed_in], ("text",), "Mine.")
    page.form(origins[typed_in % 3 + 1])
    path.write_text("name,text\nOgre,Big.\nImp,Small.\n")
    assert page.origins() == [origins[0], origins[typed_in]]
    assert page.save(origins[typed_in]) is None
    assert path.read_text() == "name,text\nOgre,Big.\nImp,Mine.\n"


@pytest.mark.parametrize(
    ("row", "is_the_same_card"),
    [
        ("Dragon,beast,1,Burns it all down.", False),
        ("Dragon,beast,1,Steals one gold coin.", True),
        ("Dragon,spell,2,Steals two gold coins.", True),
        ("Imp,spell,2,Burns it all down.", True),
        ("Imps,beast,1,Burns it all down.", True),
    ],
)
def test_a_card_that_takes_anothers_place_is_not_that_card(project, row, is_the_same_card):
    deck = project.write(
        "deck.csv", "name,type,cost,text\nOgre,giant,5,Big.\nImp,beast,1,Steals one gold coin.\n"
    )
    page = Requests(deck)
    page.origins()
    deck.write_text(f"name,type,cost,text\nOgre,giant,5,Big.\n{row}\n")
    assert ("deck/Imp" in page.origins()) == is_the_same_card


def test_a_copy_is_taken_back_after_other_changes_unless_it_has_been_changed(project):
    path, page, origins = twins(project)
    first = page.change("duplicate", origins[0])
    second = page.change("duplicate", origins[3])
    page.type(copy := page.origins()[-1], ("text",), "Mine.")
    page.save(copy)
    assert (page.undo(second), page.undo(first), page.undo(first)) == ("file-changed", None, "file-changed")
    assert page.origins() == [*origins, copy]
    assert path.read_text() == "name,text\nOgre,Big.\nImp,Small.\nImp,Small.\nImp,Small.\nImp,Mine.\n"


def test_a_card_is_not_removed_with_text_that_the_page_has_not_shown(project):
    path, page, origins = twins(project)
    version, texts = page.form(origins[0])
    path.write_text(theirs := path.read_text().replace("Big.", "Theirs."))
    for base in ([*texts.items()], None):
        asked = EditAsked(action="remove", version=version, base=base, **page.which(origins[0]))
        assert page.refusal(page.editing.edit, asked) == "file-changed"
    assert path.read_text() == theirs

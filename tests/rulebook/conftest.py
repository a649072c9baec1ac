import pdfplumber
import pytest

from tests.faces import STAR

GAME = """
    title: Embers
    rulebook: rules.md
    terms:
      limit: 6
      hand: Holding
      burn: {text: "Burn {{ value }}", meaning: Lose life.}
    components:
      deck: {title: Spells, cards: cards.csv, front: face, back: plain}
      coins: {shape: round, cards: [{name: "1", count: 12}]}
      box: {box: {holds: deck}, extra: true}
    setups:
      usual: {players: 2-3, steps: [{shuffle: deck}, {deal: {from: deck, to: hand, count: 2}}]}
    """
FACE = """
    elements:
      - {id: name, text: "{{ name }}", x: 5mm, y: 5mm, height: 10mm}
      - {id: cost, text: "{{ cost }}", right: 5mm, bottom: 5mm, width: fit}
    """


class Book:
    def __init__(self, project):
        self.project = project
        project.write("g/game.yaml", GAME)
        project.write("g/layouts/face.yaml", FACE)
        project.write("g/cards.csv", "id,name,cost,count\nfireball,Fireball,3,5\nstudy,Study,1,2\n")
        project.write("g/icons/coin.svg", STAR)

    def edit(self, name, old, new):
        path = self.project.folder / "g" / name
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))

    def style(self, keys, **layouts):
        self.edit("game.yaml", "rulebook: rules.md", f"rulebook: rules.md\nrulebook_style: {{{keys}}}")
        for name, layout in layouts.items():
            self.project.write(f"g/layouts/{name}.yaml", layout)

    def run(self, text, command="build", *options):
        self.project.write("g/rules.md", text)
        return self.project.run(command, "g", "--json", *options)

    def words(self, text, *options):
        """The words of each page, with their places."""
        outcome = self.run(text, "build", *options)
        assert outcome.codes == [], outcome.out
        with pdfplumber.open("out/g/g-rules.pdf") as pdf:
            return [page.extract_words(use_text_flow=True) for page in pdf.pages]

    def pages(self, text, *options):
        return [" ".join(word["text"] for word in page) for page in self.words(text, *options)]


@pytest.fixture
def book(project):
    return Book(project)

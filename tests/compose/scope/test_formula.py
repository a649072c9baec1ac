"""Cards share a formula's results, and each still gets what it would have alone."""

from pnpgen.compose.scope.formula import Formula
from pnpgen.compose.scope.names import Scope
from pnpgen.core.values import read_value
from pnpgen.model.layout import Element
from pnpgen.model.settings import Setting
from tests.faces import Printed, compose


class Counted:
    """A formula that notes each result that it works out, and each name that it reads."""

    def __init__(self, text):
        self.results, self.read = [], []
        self.formula = Formula(Setting(text, self.note), "", lambda name: True, Element.model_construct())

    def note(self, result):
        self.results.append(result)
        return result

    def __call__(self, **values):
        def reader(name):
            return lambda scope: self.read.append(name) or values[name]

        self.read.clear()
        return self.formula.value(Scope({}, {name: reader(name) for name in values}))


def test_a_result_is_worked_out_once_for_the_same_values():
    width = Counted("{{ cost * 1.5 }}mm")
    assert [width(cost=cost) for cost in (1, 2, 1, 2, 1)] == ["1.5mm", "3mm", "1.5mm", "3mm", "1.5mm"]
    assert width.results == ["1.5mm", "3mm"]


def test_looking_up_reads_only_what_evaluating_would():
    label = Counted("{{ number if numbered else title }}")
    for _ in range(2):
        assert label(numbered=True, number=7, title="Ogre") == 7
        assert label.read == ["numbered", "number"]
        assert label(numbered=False, number=7, title="Ogre") == "Ogre"
        assert label.read == ["numbered", "title"]
    assert label.results == [7, "Ogre"]


def test_values_that_are_equal_or_print_alike_are_told_apart():
    shown = Counted("{{ value }} {{ value is number }}")
    values = [1, True, "1", read_value("+1"), read_value("01"), "yes", read_value("yes")]
    expected = ["1 true", "true true", "1 false", "+1 true", "01 true", "yes false", "yes false"]
    assert [shown(value=value) for value in values * 2] == expected * 2
    assert len(shown.results) == len(values)


def test_a_name_may_be_there_for_one_card_and_not_for_the_next():
    for order in ([{"cost": 3}, {}], [{}, {"cost": 3}]):
        cost = Counted("{{ cost | default(0) }}")
        assert [cost(**values) for values in order * 2] == [values.get("cost", 0) for values in order * 2]


def test_a_table_is_read_every_time():
    name = Counted("{{ other.name }}")
    other = {"name": "Ogre"}
    assert [name(other=other), name(other=other)] == name.results == ["Ogre", "Ogre"]


def test_a_field_is_seen_beside_the_item_or_var_that_takes_its_name(project):
    layout = """
        elements:
          - inset: 5mm
            column:
              - {repeat: "{{ item }}", text: "r{{ item }}"}
              - {vars: {size: "{{ size + 1 }}", twice: "{{ size * 2 }}"}, text: "v{{ twice }}"}
    """
    cards = [{"id": f"c{item}{size}", "item": item, "size": size} for item, size in ((1, 1), (2, 1), (1, 2))]
    printed = [Printed(piece.front).lines for piece in compose(project, layout, cards)]
    assert printed == [["r1", "v4"], ["r1", "r2", "v4"], ["r1", "v6"]]

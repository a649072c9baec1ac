"""The parts of a game file that a lone card file never has. `GameFile` imports them when it needs them."""

from pnpgen.model.edition_spec import EditionSpec
from pnpgen.model.rulebook_style import RulebookStyle
from pnpgen.model.rules import Rule
from pnpgen.model.setup import Procedure, Setup
from pnpgen.model.terms import Term

__all__ = ["EditionSpec", "Procedure", "Rule", "RulebookStyle", "Setup", "Term"]

"""The language of setups: checking their steps and expressions, and compiling them to a program."""

from pnpgen.simulate.language.compiler import Source, compile_setup
from pnpgen.simulate.language.footprint import Detail
from pnpgen.simulate.language.program import Program, StepFailure

__all__ = ["Detail", "Program", "Source", "StepFailure", "compile_setup"]

"""The exact search: every distinct way that a setup can go, with its chance as a fraction."""

from pnpgen.simulate.exact.proof import Proof, Searches, prove
from pnpgen.simulate.exact.slicing import make_slice

__all__ = ["Proof", "Searches", "make_slice", "prove"]

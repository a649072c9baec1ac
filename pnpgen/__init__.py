"""pnpgen checks a board game against its rules, then prints it.

The names in `__all__` are the whole public interface. Every submodule is internal and may change.
"""

from typing import TYPE_CHECKING

from pnpgen.core.lazy import lazy_names
from pnpgen.core.version import __version__

if TYPE_CHECKING:
    from pnpgen.api import Result, build, check
    from pnpgen.core.diagnostics import Diagnostic
else:  # the command line's help starts without the engine
    __getattr__ = lazy_names(__name__, api=("Diagnostic", "Result", "build", "check"))

__all__ = ["Diagnostic", "Result", "__version__", "build", "check"]

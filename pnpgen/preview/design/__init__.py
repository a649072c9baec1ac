"""The Design tab: showing a face's elements, and changing its layout."""

from pnpgen.preview.design.designing import actions

__all__ = ["actions"]

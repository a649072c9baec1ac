"""Pictures, icons and fonts on the page: finding them, adding them, and giving them to cards."""

from pnpgen.preview.art.requests import actions

__all__ = ["actions"]

"""What a layout's expressions can read about a card, and which of it they did read."""

from pnpgen.compose.scope.card_scope import WHOLE_CARD

__all__ = ["WHOLE_CARD"]

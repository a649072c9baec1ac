"""The cures that a designer would try beside copies: a value, new cards, a number, more pieces."""

"""The words of a text element: parsed, shaped, fitted to a box and turned into frame items."""

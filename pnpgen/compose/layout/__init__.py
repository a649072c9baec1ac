"""What all kinds of element share when a layout is run for one card: resolving, measuring and drawing.

Nothing here knows a particular kind. The kinds are in `compose/elements/`.
"""

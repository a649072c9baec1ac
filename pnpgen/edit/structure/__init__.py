"""Changing how a game is made up: its decks' fields, its decks, its terms and its count rules.

Nothing here writes. Each change is made to a `GameDraft`, which can be checked before it is saved.
"""

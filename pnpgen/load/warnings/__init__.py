"""Warnings about a game that has been read, which need no card to be drawn."""

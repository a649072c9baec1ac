"""Deciding what a table's columns are: the title, the copies and the other roles.

The evidence is what the designer stated, then a heading that we know, and then the shape of the values.
"""

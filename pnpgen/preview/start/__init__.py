"""The start page, which lists the games here and makes new ones; and copying the one that is open."""

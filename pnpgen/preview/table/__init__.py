"""The page's Table view: each deck's cards in rows, under the roles of their columns."""

"""Reading a table's rows as cards: finding its headings, its translations and the rows that are no cards."""

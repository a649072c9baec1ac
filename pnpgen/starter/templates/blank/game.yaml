# Lines that start with # are comments. Indent with spaces, never with tabs.
format: 1
title: $title

# How all text is set. It is taken to be English, unless you add a line such as languages: [de]
text_style:
  smart_quotes: true  # curly quotes and apostrophes
  tables: true  # rows such as | 1-3 | Miss |
  hyphenate: false  # true breaks long words before the text shrinks

# What is in the box.
components:
  deck:
    title: $title
    cards: cards.csv
    roles:  # the column that plays each part of a card
      title: name
      cost: cost
      type: type
      rules: text
      art: art
    size: poker  # or bridge, mini, tarot, or a size such as 63x88mm
    front: classic
    back: classic-back

# Lines that start with # are comments. Indent with spaces, never with tabs.
format: 1
title: $title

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

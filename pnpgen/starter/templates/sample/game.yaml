# A small game to make your own: players gather ingredients and brew potions for stars.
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
  ingredients:
    title: Ingredients
    cards: ingredients.yaml  # a spreadsheet (.csv, .xlsx or .ods) will do as well
    size: poker  # or bridge, mini, tarot, or a size such as 63x88mm
    front: card  # layouts/card.yaml
    back: back  # layouts/back.yaml
  potions:
    title: Potions
    cards: potions.yaml
    front: card
    back: back

# What the rulebook says that the box holds. If the cards disagree, pnpgen stops and says where.
rules:
  - {of: ingredients, by: type, count: {herb: {min: 7}, crystal: {min: 5}}}  # at least so many
  - of: ingredients
    same_back: true
    reason: Hands are secret.
  - of: potions
    count: 6
    reason: The game ends when the sixth potion is brewed.
  - {of: potions, required: [name, stars, text]}

# How the game is set up. pnpgen plays this through at every player count.
setups:
  standard:
    players: 2-4
    steps:  # each component starts as a pile of its own name
      - shuffle: potions
      - move: {from: potions, to: market, count: 3}
      - shuffle: ingredients
      - deal: {from: ingredients, to: hand, count: 2}
      - require:
          that: "count(ingredients) >= players"
          message: Every player must be able to draw in the first round

# The rules, which pnpgen build prints beside the cards.
rulebook: rules.md
rulebook_style:
  columns: 2
  page: page  # layouts/page.yaml lies behind the text; cover: would name a layout for a first page

# Defaults for pnpgen build.
print:
  paper: a4  # or letter
  stamp: true  # a small code on each card, which tells a reprinted card from a stale one

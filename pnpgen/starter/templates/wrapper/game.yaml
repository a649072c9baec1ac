# Lines that start with # are comments. To use one of the examples below, delete the "# " before its lines.
format: 1
title: $title$languages$fonts

# Curly quotes, hyphenation and tables, in English unless the game has a line such as languages: [de]
$text_style

# What is in the box.
components:
$components

# What your rulebook says that the box holds. Take the numbers from the rulebook rather than from the cards,
# so that pnpgen can tell you when the two disagree.
# rules:
#   - {of: $deck, count: 52}
#   - {of: $deck, required: [$field]}

# How the game is set up. pnpgen plays this through at every player count.
# setups:
#   standard:
#     players: 2-4
#     steps:
#       - shuffle: $deck
#       - deal: {from: $deck, to: hand, count: 5}

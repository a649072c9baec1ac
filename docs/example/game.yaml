# Snail Sprint, a family race. Its text and art are model-written.
format: 1
title: Snail Sprint
rulebook: rules.md
rulebook_style: {smart_quotes: true} # with a style, the setup's picture shows face-down piles face down

fonts:
  display:  # one heavy weight, which also serves for bold
    regular: grandstander-latin-700-normal.woff2
    bold: grandstander-latin-700-normal.woff2

styles:
  keyword: {font: display, color: "#a8321f"}
  heading: {font: display, color: "#2f6b2f"}  # of the rulebook

# Each keyword and number stands once. Cards and the rulebook use it by its name in braces.
terms:
  hand_size: 3
  munch:
    text: "[Munch {{ value }}]{keyword} :leaf:"
    meaning: Take that many leaves from the heap, or as many as are left.
  slide:
    text: Slide
    style: keyword
    meaning: Move forward to the next puddle, if there is one.
  hide:
    text: Hide
    style: keyword
    meaning: Lay your snail down until your next turn. No card moves it meanwhile.

components:
  moves:
    title: Move cards
    cards: moves.csv
    front: card
    back: back
  garden:
    title: The garden
    shape: board
    size: 360x260mm
    front: board
  snails:
    title: Snails
    shape: standee
    size: 30x36mm
    front: snail
    cards:
      - {name: Dash, colour: "#f0587a"}
      - {name: Turbo, colour: "#4a9fe0"}
      - {name: Zoom, colour: "#ffc933"}
      - {name: Gerald, colour: "#a981e0"}
  leaves:
    title: Leaves
    shape: round
    size: 18mm
    front: leaf
    cards:
      - {name: Leaf, count: 16}
  weather:
    title: Weather die
    shape: die
    print_as: cube
    size: 22mm
    cards:
      - {name: Sun, colour: Yellow, count: 3}
      - {name: Rain, colour: Blue}
      - {name: Growth, colour: Green, icon: leaf, count: 2}
  sell_sheet:
    title: Sell sheet
    shape: board
    size: 186x252mm
    front: sell-sheet
    extra: true  # not part of the kit; print it with --only sell_sheet

# What the box must hold. If the cards disagree, nothing is printed.
rules:
  - {of: moves, by: type, count: {Snack: 13, Weather: 7, Stunt: 7}}
  - {of: moves, required: [name, steps, art, text]}
  - {of: moves, every: "steps <= 5", reason: Even a skating snail is a snail.}
  - {of: moves, same_back: true, reason: Hands are secret.}

setups:
  race:
    players: 2-4
    steps:
      - shuffle: moves
      - deal: {from: moves, to: hand, count: terms.hand_size}
      - deal: {from: snails, to: snail}
      - deal: {from: leaves, to: lunch, count: player}  # players count from 0, so the first gets none
    hazards:
      asleep:
        that: "total(hand[0], 'steps') == 0"
        message: the first player has no card that moves
        limit: 1%

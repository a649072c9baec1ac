format: 1
title: {en: Kiln, zh: 窑}
languages: [en, zh]
credits: Model-written for the tests
rulebook: {en: rules.en.md, zh: rules.zh.md}
ignore: small-text
print: {stamp: true}
styles:
  keyword: {bold: true, color: firebrick}
terms:
  hand_size: 3
  fire:
    text: {en: "Fire {{ value }}", zh: "烧制 {{ value }}"}
    style: keyword
    meaning: {en: Spend that much wood., zh: 花费等量的木柴。}
components:
  pots:
    cards: pots.csv
    source: https://127.0.0.1/pots.csv
    front: classic
    back: plain
    computed:
      worth: "cost * weight + 0.1"
      share: "cost / 3"
  glazes:
    size: mini
    front: glaze
    combine: {hue: [red, blue], depth: [1, 2]}
  yard: {shape: board, size: 250x200mm, front: yard}
rules:
  - {of: pots, count: 9}
  - {of: [pots, glazes], by: component, count: {pots: 9, glazes: 4}}
setups:
  usual:
    players: 2-3
    options: {spare: 0}
    steps:
      - shuffle: pots
      - deal: {from: pots, to: hand, count: terms.hand_size + spare}
    measures:
      first_cost: "total(hand[0], 'cost')"

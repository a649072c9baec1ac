format: 1
title: {en: Night Ferry, zh: 夜渡}
languages: [en, zh]
credits: Model-written for the tests
print: {paper: letter}
components:
  cargo:
    title: {en: Cargo, zh: 货物}
    cards: cargo.csv
    front: cargo
    back: plain
  orders:
    size: mini
    front: order
    back: plain
    cards:
      - {id: feast, title: {en: Feast, zh: 宴席}, wants: tea}
      - {id: repair, title: {en: Repair, zh: 修船}, wants: rope, count: 2}
  tolls:
    shape: round
    combine: {value: [1, 2]}
  case:
    box: {holds: [cargo], thickness: 0.3mm}
    extra: true
rules:
  - {of: cargo, count: 8}
  - {of: cargo, by: kind, count: {food: 5, gear: 3}}
  - {of: cargo, every: "weight <= 3", reason: The ferry is small.}
  - {of: tolls, unique: value}
  - {of: cargo, same_back: true}
  - {of: orders, field: wants, refers_to: cargo}
setups:
  standard:
    players: 2-3
    options: {hand_size: 2}
    steps:
      - shuffle: cargo
      - deal: {from: cargo, to: hand, count: hand_size}
      - require: {that: "count(cargo) >= 2", message: the hold is empty}
    measures:
      food_in_hand: "count(hand[0], kind='food')"
    hazards:
      no_food: {that: "count(hand[0], kind='food') == 0", limit: 20%}

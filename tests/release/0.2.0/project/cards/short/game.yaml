components:
  deck:
    cards:
      - {name: Coin, count: 3}
rules:
  - {of: deck, count: 4}

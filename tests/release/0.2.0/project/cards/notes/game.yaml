title: Notes
rulebook: rules.md
terms:
  swift: {text: "**Swift** (It may attack at once.)", meaning: It may attack at once.}
components:
  deck:
    front: classic
    cards: [{name: Knight, art: "back: a castle", text: "{swift}"}]

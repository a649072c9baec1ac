# One page for a publisher. Its cards, board and counts come from the game, so it is never out of date.
format: 1
style: {color: "#33261c", size: 11pt}
background: "#fffaf0"
safe: 6mm
vars:
  hand: [shower, strawberry, skate, toadstool]
  points:
    Play a card.: Crawl, skate or ride a dandelion, and then do what it says.
    Mind your lunch.: Leaves buy extra steps, but the best snacks are slow.
    Ride the rain.: One shower lets every snail slide to the next puddle.
elements:
  - {shape: path, path: M0 0 H100 V92 Q75 104 50 96 T0 97 Z, height: 124mm, fill: "#d4efae to #6fba55", bleed: true}
  - y: 9mm
    height: 24mm
    gap: 5mm
    align: center
    row:
      - {icon: snail, height: 22mm, color: "#f5923a"}
      - {text: "{{ game_title }}", font: display, size: 56pt, color: "#22501f"}
  - {text: The fastest race in the garden, y: 33mm, height: 9mm, font: display, size: 17pt, color: "#22501f", align: center}
  # A fan of live cards, each turned a little further round one point.
  - repeat: "{{ hand }}"
    vars: {degrees: "{{ 9 * (loop.index - 2.5) }}"}
    image: "card:moves/{{ item }}"
    anchor: center
    x: "{{ face_width / 2 + 250 * sin(degrees) }}mm"
    y: "{{ 330 - 250 * cos(degrees) }}mm"
    width: 44mm
    rotate: "{{ degrees }}"
    shadow: "#0007"
    shadow_blur: 1.5mm
  - y: 130mm
    height: 11mm
    gap: 4mm
    align: center
    row:
      - repeat: [2–4 players, Ages 6 and up, 15 minutes]
        text: "{{ item }}"
        padding: 1.5mm 6mm
        radius: 50%
        fill: "#c9502a"
        font: display
        size: 14pt
        color: white
  - {image: card:garden, x: 11mm, y: 149mm, width: 84mm, rotate: -2, shadow: "#0006", shadow_blur: 1.5mm}
  - x: 103mm
    right: 10mm
    y: 148mm
    height: 62mm
    valign: justify
    column:
      - repeat: "{{ points }}"
        gap: 1mm
        column:
          - {text: "{{ item.key }}", font: display, size: 15pt, color: "#2f6b2f"}
          - {text: "{{ item.value }}"}
  - x: 0mm
    bottom: 0mm
    height: 36mm
    padding: 0mm 10mm
    gap: 2mm
    fill: "#2f6b2f"
    color: white
    row:
      - {repeat: "{{ snails }}", image: "card:snails/{{ item.key }}", height: 18mm}
      - grow: 1
        padding: 0mm 3mm
        gap: 1mm
        valign: middle
        column:
          - {text: In the box, font: display, size: 13pt}
          - text: >-
              {{ moves | length }} kinds of move, {{ snails | length }} snails, {{ leaves.Leaf.count }} leaves,
              a weather die and a garden
            size: 10pt
          - {text: "**example.com**", size: 10pt}
      - {qr: "https://example.com/", height: 24mm, radius: 2mm}

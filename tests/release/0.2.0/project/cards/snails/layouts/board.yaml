format: 1
style: {font: display, color: "#33261c"}
background: "#b5e08a to #6fba55"
elements:
  # The title keeps to the left, off the seam between the two sheets.
  - inset: 14mm
    y: 8mm
    height: 30mm
    gap: 6mm
    row:
      - {icon: snail, height: 26mm, color: "#f5923a"}
      - {text: "{{ game_title }}", size: 60pt, color: "#22501f"}
  # The path lies under the spaces, and winds to and fro through their centres.
  - shape: path
    path: M0 0 H100 V25 H0 V50 H100 V75 H0 V100 H100
    x: 36mm
    right: 36mm
    y: 64mm
    bottom: 32mm
    stroke: "#a9713f"
    stroke_width: 12mm
  # One letter for each space: Start, Puddle, Leaf, Finish, or a dot for a plain stone.
  - x: 15.5mm
    right: 15.5mm
    y: 43.5mm
    bottom: 11.5mm
    data: |
      S . . L . P . .
      . P . . L . . .
      . L . . . . P .
      . . P . . . L .
      . L . . P . . F
    grid:
      - vars:
          number: "{{ cell.index - 1 if cell.row is odd else 8 * cell.row - cell.column }}"
          colours: {S: "#ffd84d", F: "#ffd84d", P: "#9bd8f7", L: "#fff1bd", .: "#f3ead9"}
          words: {S: Start, F: Finish, P: Puddle, L: "", .: ""}
        group:
          - {shape: ellipse, inset: 3mm, fill: "{{ colours[cell.data] }}", stroke: "#7d4e28", stroke_width: 1mm}
          - inset: 6mm
            align: center
            valign: middle
            column:
              - {if: "{{ cell.data == 'L' }}", icon: leaf, height: 13mm}
              - {text: "{{ words[cell.data] }}", size: 19pt}
              - {if: "{{ cell.data not in ['S', 'F'] }}", text: "{{ number }}", size: 19pt, color: "#7d4e28"}

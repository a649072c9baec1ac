format: 1
vars:
  colours: {Snack: "#3c8a3c", Weather: "#2b77b8", Stunt: "#c9502a"}
  colour: "{{ colours[type] }}"
style: {color: "#33261c"}
background: "{{ colour }}"
elements:
  - {shape: rect, inset: 3mm, radius: 4mm, fill: "#fffaf0"}
  - {id: art, image: "{{ art }}", inset: 3mm, height: 42mm, fit: cover, radius: 4mm}
  - id: name
    text: "{{ name }}"
    inset: 6mm
    y: 42mm
    height: 9mm
    padding: 0mm 2mm
    radius: 4.5mm
    fill: "{{ colour }}"
    font: display
    size: 14pt
    color: white
    align: center
    valign: middle
  - {shape: ellipse, x: 4.5mm, y: 4.5mm, width: 12mm, height: 12mm, fill: white, stroke: "{{ colour }}", stroke_width: 2pt}
  - {id: steps, text: "{{ steps }}", x: 4.5mm, y: 4.5mm, width: 12mm, height: 12mm, font: display, size: 22pt, align: center, valign: middle}
  - inset: 6.5mm
    y: 53mm
    bottom: 6mm
    gap: 1mm
    align: center
    column:
      - {id: effect, text: "{{ text }}", size: 11pt, min_size: 8pt, grow: 1, valign: middle}
      - {id: flavour, text: "{{ flavour }}", size: 7.5pt, italic: true, color: "{{ colour }}"}

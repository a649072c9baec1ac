# Behind the rulebook's text: the cards' graduated border, a strip of their sky, and a corner index for the page number.
format: 1
extends: dark-forest/base
vars:
  # Lengths are millimetres of an A4 page, and `scale` fits them to Letter or a booklet.
  scale: "{{ face_width / 210 }}"
  accent: "{{ palette.coordinate }}"
  edge: 6.5
  strip: "{{ 9 * scale }}"
elements:
  - id: border
    inset: "{{ edge }}mm"
    vars:
      across: "{{ (face_width - 2 * edge - 1.6) / (face_width // 10 * 2 - 1) }}"
      down: "{{ (face_height - 2 * edge - 1.6) / (face_height // 10 * 2 - 1) }}"
  - id: header
    inset: "{{ edge + 0.8 }}mm"
    height: "{{ strip }}mm"
    fill: "{{ accent }} 10%"
    clip: true
    group:
      - {icon: sky, anchor: center, y: "{{ 30 * scale }}mm", width: "{{ 230 * scale }}mm", rotate: "{{ 47 * (page_number or 0) }}", color: "{{ accent }} 60%"}
      - {text: "{{ game_title | upper }}", anchor: center, width: fit, height: fit, padding: "{{ 1 * scale }}mm {{ 3 * scale }}mm", fill: white, stroke: "{{ accent }}", size: "{{ 9.2 * scale }}pt", min_size: 6pt, bold: true, tracking: 0.25, color: "{{ accent }}"}
      - id: number
        if: "{{ page_number }}"
        text: "{{ page_number }}"
        x: "{{ '100% - ' ~ strip * 1.2 if page_side == 'right' else 0 }}mm"
        width: "{{ strip * 1.2 }}mm"
        height: 100%
        fill: "{{ accent }}"
        color: white
        size: "{{ 12 * scale }}pt"
        bold: true
        align: center
        valign: middle
  - {shape: line, inset: "{{ edge + 0.8 }}mm", y: "{{ edge + 0.8 + strip }}mm", height: 0mm, stroke: "{{ accent }}", stroke_width: 0.4pt}

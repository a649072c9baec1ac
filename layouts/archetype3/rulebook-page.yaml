# Behind the rulebook's text: a known card's ribbon for the page number, and the three eras along the foot.
extends: archetype3/base
vars:
  # Lengths are millimetres of an A4 page, and `scale` fits them to Letter or a booklet.
  scale: "{{ face_width / 210 }}"
  kind: "{{ ordinary_types[(page_number or 0) // 2 % 3] }}"
  outer: "{{ 100 - 10.5 if page_side == 'right' else 10.5 }}"
  skyline: [temple, ziggurat, factory, viaduct, towers, dishes]
elements:
  - {shape: line, x: 8%, right: 8%, y: "{{ 15 * scale }}mm", height: 0mm, stroke: "{{ sepia }}", stroke_width: 0.6pt}
  - id: running_title
    x: 8%
    right: 8%
    y: "{{ 9.5 * scale }}mm"
    height: "{{ 5 * scale }}mm"
    gap: "{{ 1.4 * scale }}mm"
    align: "{{ 'left' if page_side == 'right' else 'right' }}"
    row:
      - {icon: "{{ item }}", repeat: "{{ ordinary_types }}", height: "{{ 3.4 * scale }}mm", color: "{{ colours[item] }}"}
      - {text: "{{ game_title | upper }}", padding: 0mm 0mm 0mm 1mm, size: "{{ 9.2 * scale }}pt", bold: true, tracking: 0.2, color: "{{ sepia }}"}
  - id: ribbon
    x: "{{ outer - 2.5 }}%"
    width: 5%
    if: "{{ page_number }}"
    height: "{{ 19.5 * scale }}mm"
    group:
      - {shape: path, path: M0 0 H100 V100 L50 87 L0 100 Z, fill: "{{ colours[kind] }}"}
      - {text: "{{ page_number }}", y: 50%, height: 32%, align: center, valign: middle, size: "{{ 12 * scale }}pt", bold: true, color: white}
  - id: skyline
    repeat: "{{ skyline }}"
    icon: "scene-{{ item }}"
    x: "{{ 8 + 14 * loop.index0 }}%"
    width: 14%
    bottom: "{{ 9 * scale }}mm"
    height: "{{ 10.8 * scale }}mm"
    fit: stretch
    color: "{{ era_colours[loop.index0 // 2 + 1] }} 70%"

format: 1
elements:
  - {shape: ellipse, repeat: 7, width: 20mm, height: 20mm, fill: tan, x: "{{ 115 + 70 * cos(360 / 7 * item) }}mm", y: "{{ 90 + 70 * sin(360 / 7 * item) }}mm"}

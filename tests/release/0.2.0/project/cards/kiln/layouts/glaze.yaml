format: 1
elements:
  - {shape: rect, x: "{{ 5 + 0.1 * 3 * depth }}mm", y: 5mm, width: "{{ 100 / 3 }}%", height: 9mm, fill: "{{ hue }}", opacity: "{{ 0.1 + 0.2 * depth }}"}
  - {text: "{{ hue }} {{ depth * 1.1 }} {{ depth / 3 }}", x: 5mm, y: 20mm, width: 30mm, height: 20mm, size: "{{ 9.1 + 0.2 * depth }}pt"}

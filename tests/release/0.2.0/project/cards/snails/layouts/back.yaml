format: 1
elements:
  - {shape: rect, inset: 3mm, radius: 4mm, fill: "#7cc653 to #2c6e34"}
  - {shape: star, sides: 16, inner: 0.85, anchor: center, y: 34mm, width: 50mm, height: 50mm, fill: "#fff1bd"}
  - {icon: snail, anchor: center, y: 33mm, width: 32mm, color: "#f5923a"}
  - {text: "{{ game_title }}", inset: 6mm, y: 66mm, font: display, size: 22pt, color: white, align: center}

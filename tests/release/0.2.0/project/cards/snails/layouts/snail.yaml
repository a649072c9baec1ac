format: 1
background: "{{ colour }} 30%"
elements:
  - {icon: snail, anchor: center, y: 14mm, width: 25mm, color: "{{ colour }}"}
  - {text: "{{ name }}", inset: 3mm, y: 27mm, font: display, size: 13pt, align: center}

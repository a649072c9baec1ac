# What lies behind the text on each page of the rulebook. Percentages suit any paper, and a booklet too.
format: 1
elements:
  - {shape: rect, inset: 7mm, radius: 3mm, stroke: "#2f7d4f", stroke_width: 1pt}

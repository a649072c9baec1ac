format: 1
elements:
  - {id: word, text: "{{ card_title }}", inset: 1mm, align: center, valign: middle, bold: true, size: 20pt, min_size: 6pt}

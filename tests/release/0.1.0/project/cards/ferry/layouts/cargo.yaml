format: 1
vars:
  colours: {food: "#d9ead3", gear: "#cfe2f3"}
background: "{{ colours[kind] }}"
elements:
  - inset: 6mm
    gap: 3mm
    column:
      - {id: title, text: "{{ title }}", size: 16pt, bold: true}
      - row:
          - {icon: lamp, repeat: "{{ weight }}", height: 6mm, color: navy}
      - {id: body, text: "{{ text }}", size: 10pt}

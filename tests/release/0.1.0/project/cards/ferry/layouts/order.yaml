format: 1
vars:
  bring: {en: Bring, zh: 运来}
elements:
  - inset: 5mm
    gap: 2mm
    column:
      - {text: "{{ title }}", size: 13pt, bold: true}
      - {text: "{{ bring }} {{ cargo[wants].title }}"}

# classic-back, which on a card whose text is too long for its front prints the rest.
format: 1
extends: classic-back
vars:
  ink: "#35302a"
  rest_title: "{{ card_parts.title if card_rest else '' }}"
elements:
  - {id: medal, if: "{{ not card_rest }}"}
  - {id: pattern, if: "{{ not is_token and not card_rest }}"}
  - id: rest
    if: "{{ card_rest }}"
    inset: "{{ '17%' if face_shape in ['round', 'hex'] else (rim + 1.5 * zoom) ~ 'mm' }}"
    padding: "{{ max(2.4 * zoom, 2) }}mm"
    radius: "{{ 1.4 * zoom }}mm"
    gap: "{{ 1.5 * zoom }}mm"
    fill: "{{ paper }}"
    color: "{{ ink }}"
    size: "{{ max(8.5 * zoom, 7.5) }}pt"
    line_height: 1.25
    column:
      - {id: rest_title, text: "{{ rest_title }}", size: "{{ max(11 * zoom, 8.5) }}pt", bold: true, align: center}
      - {id: rest_rule, if: "{{ rest_title }}", shape: line, stroke: "{{ accent }} 55%"}
      - id: field
        repeat: "{{ card_rest }}"
        as: field
        gap: "{{ (1.4 if field.role == 'flavour' and not card_parts.earlier_look else 0.4) * zoom }}mm"
        column:
          - id: field_name
            if: "{{ not field.role or field.needs_label | default(false) }}"
            text: "{{ field.name | upper }}"
            size: "{{ max(6 * zoom, 6) }}pt"
            bold: true
            tracking: 0.08
            color: "{{ ink }} 70%"
          - id: classic_divider
            if: "{{ field.role == 'flavour' and loop.index > 1 and not card_parts.earlier_look }}"
            shape: line
            stroke: "{{ accent }} 55%"
          - id: field_value
            text: "{{ field.value }}"
            bold: "{{ field.role == 'subtitle' }}"
            italic: "{{ field.role == 'flavour' }}"

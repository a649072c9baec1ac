# One face of a die: its picture, its numbers, its title and its text. Its element ids are public, and so are the first three vars.
format: 1
safe: 0.3mm
background: "{{ accent ~ ' 25%' if card_parts.kind else 'none' }}"
vars:
  colours: {}
  accent: "{{ colours[card_parts.kind] | default(card_parts.colour if card_parts.kind else ink) }}"
  ink: "#1b1f24"

  the_art: "{{ card_parts.art }}"
  # A die's only number prints large. Several print with their names, even one that is the title or the text.
  named_numbers: "{{ card_parts.numbers if card_parts.numbers | join('', 'name') else [] }}"
  only_number: "{{ '' if named_numbers else card_parts.numbers | join('', 'value') }}"
  the_title: "{{ '' if named_numbers | join('', 'role') else (card_parts.title or (card_parts.type if card_parts.numbers else '')) | string }}"
  the_number: "{{ card['number'] | default(only_number) | string }}"
  first_text: "{{ card_parts.texts[:1] | join('', 'value') or card_parts.art_note }}"
  the_text: "{{ '' if first_text in named_numbers | map(attribute='value') | list else first_text }}"
  # A face that has none of those shows its cost, its attack or the like, or else its type.
  any_other: "{{ ('' if named_numbers else card_parts.cost or card_parts.stats[:1] | join('', 'value')) or card_parts.type }}"
  large: "{{ the_number or ('' if the_art else the_title or the_text or any_other) }}"
  is_alone: "{{ not the_art and not named_numbers and the_title in ['', large] and the_text in ['', large] }}"
  # In points, a share of the face's width in millimetres.
  large_size: "{{ face_width * (0.9 if the_art or named_numbers or large | length > 2 else 1.9 if is_alone else 1.3) * (0.8 if face_shape == 'round' else 1) }}"
style:
  color: "{{ ink }}"
  bold: true
  line_height: 1.05
elements:
  - id: content
    inset: "{{ '15%' if face_shape == 'round' else '7%' }}"
    align: center
    valign: middle
    size: "{{ max(face_width * 0.5, 6) }}pt"
    column:
      - {id: art, if: "{{ not card_parts.art_is_icon }}", image: "{{ the_art }}", fit: contain, height: 30%, grow: 1}
      - id: art_icon
        if: "{{ card_parts.art_is_icon }}"
        height: 30%
        grow: 1
        group:  # the second ink darkens a pale colour
          - {repeat: ["{{ accent }}", "#16060440"], image: "{{ the_art }}", fit: contain, color: "{{ item }}", ignore: [layout]}
      - id: large
        # A round sticker has no upright, so a dot tells 6 from 9.
        text: "{{ large ~ ('.' if large in ['6', '9'] and is_alone and face_shape == 'round' else '') }}"
        size: "{{ max(large_size, 6) }}pt"
      - {id: title, if: "{{ the_title != large }}", text: "{{ the_title }}"}
      - {id: numbers, repeat: "{{ named_numbers }}", text: "{{ item.name }} {{ item.value }}"}
      - {id: text, if: "{{ the_text != large }}", text: "{{ the_text }}", bold: false}

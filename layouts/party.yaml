# One large text, as word games have. Its element ids are public, and so are the first three vars.
# Ids that start with party_ do so in order not to match an element of a layout that extends this one.
format: 1
vars:
  colours: {}
  accent: "{{ colours[card_parts.kind] | default(card_parts.colour if card_parts.kind else '#cf4936') }}"
  ink: "#1b1f24"

  zoom: "{{ (min(face_width, face_height) / 63.5) | round(3) }}"
  is_token: "{{ min(face_width, face_height) < 40 or face_shape in ['round', 'hex'] }}"
  rim: "{{ 0.9 if is_token else max(3.2 * zoom, 2.8) }}"
  small: "{{ max(8 * zoom, 6.5) }}"

  the_type: "{{ card_parts.type }}"
  the_art: "{{ card_parts.art }}"
  # The title is set large. A card that has none has its first text there.
  large: "{{ card_parts.title or card_parts.texts[:1] | join('', 'value') }}"
  other_texts: "{{ card_parts.texts[0 if card_parts.title else 1:] }}"
  # A label and a line keep texts apart, unless the card needs the room or must not change.
  sets_apart: "{{ not card_parts.earlier_look and not card_parts.is_full and card_parts.texts | length > 1 }}"
  large_label: >-
    {{ card_parts.texts[0].name if sets_apart and not card_parts.title and not card_parts.texts[0].role else '' }}
  the_tags: "{{ card_parts.tags + card_parts.stats + card_parts.footer }}"
  the_cost: "{{ card_parts.cost }}"
  art_note: "{{ card_parts.art_note }}"
  continues: "{{ card_parts.continues }}"
  has_foot: "{{ not is_token and (the_type != '' or the_cost != '') }}"
  foot_height: "{{ max(8 * zoom, 6) if has_foot else 0 }}"
  is_alone: "{{ not other_texts and not the_art }}"
  large_size: >-
    {{ max((30 if large | length < 13 else 22 if large | length < 40 else 18 if large | length < 90 else 15)
    * (1 if is_alone else 0.75) * zoom, 8) }}
  emblems:
    [[4, 0.38, 0], [12, 0.7, 0], [3, 0.5, 0], [5, 0.45, 0], [6, 0.866, 0], [8, 0.55, 0], [4, 0.707, 0],
     [6, 0.577, 0], [4, 0.707, 45], [3, 0.5, 180], [24, 0.99, 0], [4, 0.38, 45]]
  emblem: "{{ emblems[(card_parts.kind_number - 1) % 12] }}"
style:
  color: "{{ ink }}"
  line_height: 1.2
elements:
  - {id: frame, shape: outline, inset: "{{ rim }}mm", radius: "{{ 4 * zoom }}mm", fill: "{{ accent }}"}
  - id: panel
    shape: outline
    inset: "{{ rim + 1.6 * zoom }}mm"
    bottom: "{{ rim + 1.6 * zoom + foot_height }}mm"
    radius: "{{ 2.6 * zoom }}mm"
    fill: white
  - id: content
    inset: "{{ '18%' if face_shape in ['round', 'hex'] else max(rim + 4.4 * zoom, 3.1 if face_shape == 'card' else 0) ~ 'mm' }}"
    padding: "0mm 0mm {{ foot_height }}mm 0mm"
    gap: "{{ (1 if is_token else 2.2) * zoom }}mm"
    align: center
    valign: middle
    size: "{{ max(10 * zoom, 7) }}pt"
    column:
      - id: art
        if: "{{ not card_parts.art_is_icon }}"
        image: "{{ the_art }}"
        fit: contain
        focus: "{{ card_parts.art_focus }}"
        zoom: "{{ card_parts.art_zoom }}"
        height: 20%
        grow: 1
      - id: party_art_icon
        if: "{{ card_parts.art_is_icon }}"
        padding: "{{ (0 if is_token else 4) * zoom }}mm"
        height: 20%
        grow: 1
        group:  # the second ink darkens a pale colour
          - {repeat: ["{{ accent }}", "#16060440"], image: "{{ the_art }}", fit: contain, color: "{{ item }}", ignore: [layout]}
      - id: party_title_name
        if: "{{ large_label }}"
        text: "{{ large_label | upper }}"
        size: "{{ max(6 * zoom, 6) }}pt"
        bold: true
        tracking: 0.08
        color: "{{ ink }} 70%"
      - {id: title, text: "{{ large }}", size: "{{ large_size }}pt", bold: true, line_height: 1.15}
      - id: rule
        if: "{{ other_texts and not is_token }}"
        shape: line
        width: "{{ 12 * zoom }}mm"
        stroke: "{{ accent }}"
        stroke_width: "{{ 1.6 * zoom }}pt"
      - id: field
        repeat: "{{ other_texts }}"
        as: field
        gap: "{{ (1.4 if sets_apart and field.role == 'flavour' else 0.4) * zoom }}mm"
        column:
          - id: field_name
            if: "{{ not field.role or field.needs_label | default(false) }}"
            text: "{{ field.name | upper }}"
            size: "{{ max(6 * zoom, 6) }}pt"
            bold: true
            tracking: 0.08
            color: "{{ ink }} 70%"
          - id: party_divider
            if: "{{ sets_apart and field.role == 'flavour' and loop.index > 1 }}"
            shape: line
            stroke: "{{ accent }} 55%"
          - id: field_value
            text: "{{ field.value }}"
            min_size: "{{ 7 if card_parts.may_continue else 6 }}pt"
            bold: "{{ field.role == 'subtitle' }}"
            italic: "{{ field.role == 'flavour' }}"
      - id: tags
        if: "{{ the_tags }}"
        wrap: true
        gap: "{{ 1.5 * zoom }}mm"
        align: center
        size: "{{ small }}pt"
        row:
          - id: tag
            repeat: "{{ the_tags }}"
            as: field
            gap: 0.8mm
            row:
              - {id: tag_name, text: "{{ field.name }}", color: "{{ ink }} 70%"}
              - {id: tag_value, text: "{{ field.value }}", bold: true}
      - id: note
        text: "{{ ((the_type ~ (' · ' if the_type and the_cost else '') ~ the_cost ~ ' ' if is_token else '') ~ art_note ~ (' …' if continues else '')) | trim }}"
        size: "{{ small }}pt"
        color: "{{ ink }} 70%"
  - id: foot
    if: "{{ has_foot }}"
    inset: "{{ rim + 1.6 * zoom }}mm"
    height: "{{ foot_height - 1.4 * zoom }}mm"
    bottom: "{{ rim + 1.5 * zoom }}mm"
    radius: "{{ 2.6 * zoom }}mm"
    fill: "#16060496"  # darkens any colour enough for white text
    padding: "0mm {{ 2.4 * zoom }}mm"
    gap: "{{ 1.6 * zoom }}mm"
    color: white
    bold: true
    size: "{{ max(9 * zoom, 7) }}pt"
    line_height: 1
    row:
      - id: type_emblem
        if: "{{ the_type }}"
        shape: star
        sides: "{{ emblem[0] }}"
        inner: "{{ emblem[1] }}"
        rotate: "{{ emblem[2] }}"
        width: "{{ max(3.6 * zoom, 2.8) }}mm"
        height: "{{ max(3.6 * zoom, 2.8) }}mm"
        fill: white
      - {id: type, text: "{{ the_type }}", tracking: 0.04}
      - {group: [], grow: 1}
      - {id: cost, text: "{{ the_cost }}", size: "{{ max(12 * zoom, 9) }}pt"}

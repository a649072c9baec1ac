# A trading card, made from the usual headings. Its element ids are public, and so are the first six vars.
# Layouts that the page writes may read any of its vars, so none may be renamed or removed.
# Ids that start with classic_ do so in order not to match an element of a layout that extends this one.
format: 1
vars:
  colours: {}
  accent: "{{ colours[card_parts.kind] | default(card_parts.colour) }}"
  border: "#15171c"
  paper: "#fbf6ea"
  ink: "#35302a"
  numbered: false

  # Lengths and text sizes are a poker card's, times `zoom`.
  zoom: "{{ (min(face_width, face_height) / 63.5 * (0.9 if face_width > 0.8 * face_height else 1)) | round(3) }}"
  type_zoom: "{{ max(zoom, 0.78) }}"
  is_token: "{{ min(face_width, face_height) < 40 or face_shape in ['round', 'hex'] }}"
  rim: "{{ max(2.6 * zoom, 2.2) }}"
  margin: "{{ rim + 1.5 * zoom }}"
  head_height: "{{ 9.2 * type_zoom }}"
  cost_width: "{{ (head_height + 0.6 * zoom) * (1 if the_cost | length < 3 else 1.6) }}"
  shade: "#16060496"  # darkens any colour enough for white text

  icon_inks: ["{{ accent }}", "#16060466"]  # an icon is drawn in each, which darkens a pale colour

  the_title: "{{ card_parts.title }}"
  the_cost: "{{ card_parts.cost }}"
  the_type: "{{ card_parts.type }}"
  the_art: "{{ card_parts.art }}"
  art_is_icon: "{{ card_parts.art_is_icon }}"
  the_focus: "{{ card_parts.art_focus }}"
  the_zoom: "{{ card_parts.art_zoom }}"
  art_note: "{{ card_parts.art_note }}"
  the_stats: "{{ card_parts.stats }}"
  the_tags: "{{ card_parts.tags }}"
  the_texts: "{{ card_parts.texts }}"
  continues: "{{ card_parts.continues }}"
  small_print: >-
    {{ ((card_parts.footer | map(attribute='value'))
    + ([(card_number | pad(card_total | length)) ~ '/' ~ card_total] if numbered else [])) | join(' · ') }}

  # Texts are set further apart and many tags share a left edge, unless the card needs the room or must not change.
  sets_apart: "{{ not card_parts.earlier_look and not card_parts.is_full and the_texts | length > 1 }}"
  aligns_tags: "{{ not card_parts.earlier_look and the_tags | length > 3 }}"

  has_head: "{{ the_title != '' or the_cost != '' }}"
  has_art: "{{ the_art != '' }}"
  has_stats: "{{ the_stats | length > 0 }}"
  has_text: "{{ text_length > 0 or the_tags | length > 0 or continues }}"
  art_beside: "{{ has_art and face_width > 1.15 * face_height }}"
  has_window: "{{ not art_beside and (has_art or art_note != '' or (crowding < 1.2 and not card_parts.is_full)) }}"
  foot_height: "{{ 3.6 * max(zoom, 1) if small_print else 0 }}"
  body_top: "{{ margin + (head_height + 1.1 * zoom if has_head else 0) }}"
  stats_room: "{{ 5.1 * type_zoom if has_stats else 0 }}"

  # The size at which the title would fill one line. Below 9.5pt it takes two instead.
  one_line: "{{ 4.7 * (face_width - 2 * margin - 4 - (head_height if the_cost else 0)) / max(the_title | length, 1) }}"
  title_size: "{{ (min(one_line / type_zoom, 13) if one_line > 9.5 * type_zoom else 10.5) | round(1) * type_zoom }}"
  text_length: "{{ card_parts.length + 15 * the_texts | length }}"
  # About 1 when the text at its usual size would fill the card.
  text_area: "{{ max((face_width - 2 * margin - 5 * zoom) * (face_height - 2 * margin - 16 * type_zoom - stats_room), 1) }}"
  crowding: "{{ (text_length + 25 * the_tags | length) * 8 * type_zoom ** 2 / text_area }}"
  is_rank: "{{ not the_title and the_texts | length == 1 and card_parts.length < 4 }}"
  text_size: "{{ (40 if is_rank else 8 if crowding > 0.55 else 9 if has_art or crowding > 0.34 else 10) * type_zoom }}"
  art_share: "{{ 30 if crowding < 1 or card_parts.may_continue else 20 if crowding < 1.3 else 12 }}"
  text_floor: "{{ min(text_size, 7.5) if card_parts.may_continue else 6 }}"
  text_align: "{{ 'center' if not aligns_tags and text_length < 170 and '\n' not in the_texts | join('', 'value') else 'left' }}"

  # Each type has a star of its own: its points, how far out its notches lie, and its turn.
  emblems:
    [[4, 0.38, 0], [12, 0.7, 0], [3, 0.5, 0], [5, 0.45, 0], [6, 0.866, 0], [8, 0.55, 0], [4, 0.707, 0],
     [6, 0.577, 0], [4, 0.707, 45], [3, 0.5, 180], [24, 0.99, 0], [4, 0.38, 45]]
  emblem: "{{ emblems[(card_parts.kind_number - 1) % 12 if card_parts.kind_number else 5] }}"
  symbols:
    attack: M100 0L95 21L50 66L63 79L55 87L38 70L20 88L22 94L16 100L0 84L6 78L12 80L30 62L13 45L21 37L34 50L79 5Z
    defence: M50 0C62 9 78 13 92 13C95 58 80 85 50 100C20 85 5 58 8 13C22 13 38 9 50 0Z
    health: M50 96C22 72 2 56 2 33C2 4 38 -2 50 25C62 -2 98 4 98 33C98 56 78 72 50 96Z
  symbol_colours: {attack: "#b3362a", defence: "#2c5c9e", health: "#c2304f"}
background: "{{ border }}"
style:
  color: "{{ ink }}"
  line_height: 1.25
elements:
  - id: frame
    shape: outline
    inset: "{{ 0.7 if is_token else rim }}mm"
    bottom: "{{ 0.7 if is_token else rim + foot_height }}mm"
    radius: "{{ 2.4 * zoom }}mm"
    fill: "{{ accent }}"

  - id: head
    if: "{{ has_head and not is_token }}"
    inset: "{{ margin }}mm"
    height: "{{ head_height }}mm"
    group:
      - id: title_plate
        shape: rect
        x: "{{ head_height / 2 if the_cost else 0 }}mm"
        radius: "{{ 1.4 * zoom }}mm"
        fill: "{{ shade }}"
      - id: title
        text: "{{ the_title }}"
        x: "{{ cost_width if the_cost else 0 }}mm"
        padding: "{{ 0.6 * zoom }}mm {{ 1.8 * zoom }}mm"
        color: white
        size: "{{ title_size }}pt"
        bold: true
        line_height: 1.05
        align: center
        valign: middle
      - id: cost
        text: "{{ the_cost }}"
        x: "{{ -0.6 * zoom }}mm"
        y: "{{ -0.6 * zoom }}mm"
        width: "{{ cost_width + 0.6 * zoom }}mm"
        height: "{{ head_height + 1.2 * zoom }}mm"
        radius: 50%
        padding: 1mm
        fill: "{{ paper }}"
        stroke: "{{ border }}"
        stroke_width: "{{ 1.5 * zoom }}pt"
        size: "{{ (18 if the_cost | length < 2 else 14) * type_zoom }}pt"
        bold: true
        line_height: 1
        align: center
        valign: middle

  - id: side_art
    if: "{{ art_beside and not is_token and not art_is_icon }}"
    image: "{{ the_art }}"
    focus: "{{ the_focus }}"
    zoom: "{{ the_zoom }}"
    inset: "{{ margin }}mm"
    y: "{{ body_top }}mm"
    bottom: "{{ margin + foot_height }}mm"
    width: 38%
    fill: "{{ accent }} 30%"
    stroke: "{{ border }}"

  - id: classic_side_icon
    if: "{{ art_beside and not is_token and art_is_icon }}"
    inset: "{{ margin }}mm"
    y: "{{ body_top }}mm"
    bottom: "{{ margin + foot_height }}mm"
    width: 38%
    padding: "{{ 3 * zoom }}mm"
    fill: "{{ accent }} 16%"
    stroke: "{{ border }}"
    group:
      - {id: classic_side_ink, repeat: "{{ icon_inks }}", image: "{{ the_art }}", fit: contain, color: "{{ item }}", ignore: [layout]}

  - id: body
    if: "{{ not is_token }}"
    inset: "{{ margin }}mm"
    x: "{{ margin + (0.38 * face_width + 1.1 * zoom if art_beside else 0) }}mm"
    y: "{{ body_top }}mm"
    bottom: "{{ margin + foot_height }}mm"
    stroke: "{{ border }}"
    stroke_width: "{{ 0.7 * zoom }}pt"
    padding: "{{ 0.35 * zoom }}pt"
    column:
      - id: window
        if: "{{ has_window }}"
        height: "{{ art_share if has_art else 10 if art_note or crowding < 1 else 6 }}%"
        grow: 1
        clip: true
        fill: "{{ accent }} {{ 30 if has_art else 92 }}%"
        group:
          - id: pattern
            if: "{{ not has_art }}"
            repeat: [[300, 92], [118, 84], [92, 76], [70, 67], [52, 57], [37, 46]]
            shape: star
            sides: "{{ emblem[0] }}"
            inner: "{{ emblem[1] }}"
            rotate: "{{ emblem[2] }}"
            anchor: center
            width: "{{ item[0] * zoom * 0.5 / max(emblem[1], 0.5) }}mm"
            height: "{{ item[0] * zoom * 0.5 / max(emblem[1], 0.5) }}mm"
            fill: "{{ accent }} {{ item[1] }}%"
          - id: medal
            if: "{{ not has_art }}"
            repeat: [[70, "{{ paper }}"], [66, "{{ accent }}"], [66, "{{ shade }}"]]
            shape: ellipse
            anchor: center
            width: fit
            height: "{{ item[0] }}%"
            fill: "{{ item[1] }}"
          - id: emblem
            if: "{{ not has_art }}"
            repeat: [[1, "{{ paper }}"], [0.6, "{{ accent }}"], [0.3, "{{ paper }}"]]
            shape: star
            sides: "{{ emblem[0] }}"
            inner: "{{ emblem[1] }}"
            rotate: "{{ emblem[2] }}"
            anchor: center
            width: fit
            height: "{{ item[0] * (66 - 24 * emblem[1]) }}%"
            fill: "{{ item[1] }}"
          - id: classic_icon_pattern
            if: "{{ art_is_icon }}"
            repeat: [[300, 62], [150, 52], [122, 41], [98, 30], [78, 19], [61, 9]]
            shape: star
            sides: "{{ emblem[0] }}"
            inner: "{{ emblem[1] }}"
            rotate: "{{ emblem[2] }}"
            anchor: center
            width: "{{ item[0] * zoom * 0.5 / max(emblem[1], 0.5) }}mm"
            height: "{{ item[0] * zoom * 0.5 / max(emblem[1], 0.5) }}mm"
            fill: "{{ accent }} {{ item[1] }}%"
          - id: classic_art_icon
            if: "{{ art_is_icon }}"
            repeat: "{{ icon_inks }}"
            image: "{{ the_art }}"
            inset: 9%
            fit: contain
            color: "{{ item }}"
            ignore: [layout]
          - {id: art, if: "{{ not art_is_icon }}", image: "{{ the_art }}", focus: "{{ the_focus }}", zoom: "{{ the_zoom }}"}
          - id: art_note
            text: "{{ art_note }}"
            right: 0mm
            bottom: 0mm
            width: fit
            padding: 0.4mm 1.2mm
            fill: "{{ accent }} 25%"
            size: "{{ 6 * max(zoom, 1) }}pt"
            italic: true
      - id: type_line
        if: "{{ the_type }}"
        fill: "{{ shade }}"
        color: white
        padding: "{{ 1.1 * zoom }}mm {{ 2 * zoom }}mm"
        gap: "{{ 1.4 * zoom }}mm"
        align: center
        row:
          - id: type_emblem
            shape: star
            sides: "{{ emblem[0] }}"
            inner: "{{ emblem[1] }}"
            rotate: "{{ emblem[2] }}"
            width: "{{ 3 * type_zoom }}mm"
            height: "{{ 3 * type_zoom }}mm"
            fill: white
          - {id: type, text: "{{ the_type }}", size: "{{ 8 * type_zoom }}pt", bold: true, tracking: 0.05}
      - {id: gutter, if: "{{ has_window and has_text and not the_type }}", group: [], height: "{{ zoom }}mm", fill: "{{ shade }}"}
      - id: text_box
        if: "{{ has_text or has_stats or not has_window }}"
        grow: "{{ 0 if has_window else 1 }}"
        fill: "{{ paper }}"
        row:
          # Holds the box at its usual height, so that most cards of a deck match.
          - {id: strut, group: [], width: 0mm, height: "{{ face_height * (0.32 if has_art else 0.38) if has_text else stats_room + zoom }}mm"}
          - id: content
            grow: 1
            padding: "{{ 1.7 * zoom }}mm {{ 2.4 * zoom }}mm {{ 1.7 * zoom + stats_room }}mm {{ 2.4 * zoom }}mm"
            gap: "{{ 1.5 * zoom }}mm"
            column:
              - id: tags
                if: "{{ the_tags }}"
                wrap: true
                gap: "{{ 0.8 * zoom }}mm"
                align: "{{ 'left' if aligns_tags else 'center' }}"
                row:
                  - id: tag
                    repeat: "{{ the_tags }}"
                    as: field
                    fill: "{{ accent }} 20%"
                    stroke: "{{ accent }} 60%"
                    stroke_width: 0.4pt
                    radius: "{{ 1.1 * zoom }}mm"
                    padding: "{{ 0.6 * zoom }}mm {{ 1.2 * zoom }}mm"
                    gap: 0.9mm
                    row:
                      - {id: tag_name, text: "{{ field.name }}", size: "{{ 6.25 * max(zoom, 1) }}pt"}
                      - id: tag_value
                        text: "{{ field.value }}"
                        size: "{{ (10 if field.value | length < 4 else 8) * type_zoom }}pt"
                        height: "{{ 11 * type_zoom }}pt"
                        valign: middle
                        bold: true
              - id: texts
                grow: 1
                gap: "{{ (2.2 if sets_apart and crowding < 1 else 1.4) * zoom }}mm"
                align: "{{ text_align }}"
                valign: middle
                size: "{{ text_size }}pt"
                min_size: "{{ text_floor }}pt"
                column:
                  - id: field
                    repeat: "{{ the_texts }}"
                    as: field
                    gap: "{{ (1.4 if field.role == 'flavour' else 0.4) * zoom }}mm"
                    align: "{{ text_align }}"
                    column:
                      - id: field_name
                        if: "{{ not field.role or field.needs_label | default(false) }}"
                        text: "{{ field.name | upper }}"
                        size: "{{ 6 * max(zoom, 1) }}pt"
                        bold: true
                        tracking: 0.08
                        color: "{{ ink }} 70%"
                      - id: divider
                        if: "{{ field.role == 'flavour' and loop.index > 1 }}"
                        shape: line
                        stroke: "{{ accent }} 55%"
                      - id: field_value
                        if: "{{ field.role != 'flavour' }}"
                        text: "{{ field.value }}"
                        bold: "{{ field.role == 'subtitle' }}"
                      - id: flavour
                        if: "{{ field.role == 'flavour' }}"
                        text: "{{ field.value }}"
                        size: "{{ max(0.88 * text_size, 6) }}pt"
                        italic: true
                        color: "{{ ink }} 82%"
              - id: continued
                if: "{{ continues }}"
                align: right
                row: [{id: classic_arrow, repeat: 3, shape: polygon, sides: 3, rotate: 90, width: 2.2mm, height: 2.2mm, fill: "{{ ink }}"}]

  - id: stats
    if: "{{ has_stats and not is_token }}"
    inset: "{{ margin - 0.7 * zoom }}mm"
    bottom: "{{ margin - 0.7 * zoom + foot_height }}mm"
    height: "{{ 6.4 * type_zoom }}mm"
    align: "{{ 'justify' if the_stats[1:] else 'left' if the_stats[0].role == 'attack' else 'right' }}"
    row:
      - id: stat
        repeat: "{{ the_stats }}"
        as: field
        height: 100%
        fill: "{{ paper }}"
        stroke: "{{ border }}"
        stroke_width: "{{ 1.3 * zoom }}pt"
        radius: "{{ 1.8 * zoom }}mm"
        padding: "0mm {{ 1.8 * zoom }}mm"
        gap: "{{ 1.1 * zoom }}mm"
        row:
          - id: stat_symbol
            shape: path
            path: "{{ symbols[field.role] }}"
            width: "{{ 3.9 * type_zoom }}mm"
            height: "{{ 3.9 * type_zoom }}mm"
            fill: "{{ symbol_colours[field.role] }}"
          - {id: stat_value, text: "{{ field.value }}", size: "{{ 13 * type_zoom }}pt", bold: true}

  - id: footer
    if: "{{ not is_token }}"
    text: "{{ small_print }}"
    inset: "{{ margin }}mm"
    bottom: "{{ max(rim, 3.05) }}mm"
    height: "{{ max(rim + foot_height - max(rim, 3.05), 1) }}mm"
    size: "{{ 6 * max(zoom, 1) }}pt"
    color: "{{ paper }}"
    align: center
    valign: middle

  # Tokens, and round and six-sided cards, have everything in the middle.
  - id: token
    if: "{{ is_token }}"
    group:
      - {id: token_face, shape: outline, inset: "{{ 0.7 + 3.6 * zoom }}mm", radius: "{{ 1.4 * zoom }}mm", fill: "{{ paper }}"}
      - id: token_content
        inset: "{{ '20%' if face_shape in ['round', 'hex'] else (3.1 if face_shape == 'card' else 1.3 + 3.6 * zoom) ~ 'mm' }}"
        gap: "{{ 1.1 * zoom }}mm"
        align: center
        valign: middle
        line_height: 1.1
        size: "{{ max(11 * zoom, 6.5) }}pt"
        column:
          - id: token_art
            if: "{{ not art_is_icon }}"
            image: "{{ the_art }}"
            fit: contain
            focus: "{{ the_focus }}"
            zoom: "{{ the_zoom }}"
            height: 25%
            grow: 1
          - id: classic_token_icon
            if: "{{ art_is_icon }}"
            height: 25%
            grow: 1
            group:
              - {id: classic_token_ink, repeat: "{{ icon_inks }}", image: "{{ the_art }}", fit: contain, color: "{{ item }}", ignore: [layout]}
          - {id: token_title, text: "{{ the_title }}", size: "{{ max(20 * zoom, 10) }}pt", bold: true}
          - id: token_values
            wrap: true
            gap: "{{ 1.6 * zoom }}mm"
            align: center
            bold: true
            row:
              - {id: classic_token_cost, text: "{{ the_cost }}", color: white, fill: "{{ border }}", radius: 50%, padding: 0.1mm 0.7mm}
              - {id: classic_token_type, text: "{{ the_type }}"}
              - id: classic_token_stat
                repeat: "{{ the_stats }}"
                gap: 0.3mm
                row:
                  - id: classic_token_stat_symbol
                    shape: path
                    path: "{{ symbols[item.role] }}"
                    width: "{{ max(3.4 * zoom, 2) }}mm"
                    height: "{{ max(3.4 * zoom, 2) }}mm"
                    fill: "{{ symbol_colours[item.role] }}"
                  - {id: classic_token_stat_value, text: "{{ item.value }}"}
              - {id: classic_token_tag, repeat: "{{ the_tags }}", text: "{{ item.name }} {{ item.value }}", bold: false}
          - id: classic_token_field
            if: "{{ sets_apart }}"
            repeat: "{{ the_texts }}"
            text: "{{ item.name ~ ': ' if not item.role or item.needs_label | default(false) else '' }}{{ item.value }}"
            italic: "{{ item.role == 'flavour' }}"
          - id: token_text
            repeat: "{{ ([] if sets_apart else the_texts | map(attribute='value')) + [art_note, small_print, '…' if continues else ''] }}"
            text: "{{ item }}"

# The rulebook's cover: the night sky from a clearing, above a fan of cards.
format: 1
extends: dark-forest/base
vars:
  # Lengths are millimetres of an A4 page, and `scale` fits them to Letter or a booklet.
  scale: "{{ min(face_width / 210, face_height / 297) }}"
  night: "#111a36"
  starlight: "#f1d795"
  fan: [card:civilisations/blue-planet, card:actions/noodly-touch, card:actions/light-sail, card:coordinates/2-3-1, card:actions/droplet]
  # The outer cards are drawn first, so that the middle one lies on top.
  fan_places: [-2, 2, -1, 1, 0]
  motto: {zh: 藏好自己，找到别人。, en: Stay hidden. Find the others.}
  kicker: {zh: 规则书, en: RULEBOOK}
  facts: {zh: 2 至 27 人，另加一名主持人, en: 2–27 players and a game master}
elements:
  - {id: border, remove: true}
  - id: sky
    inset: "{{ 9 * scale }}mm"
    fill: "{{ night }} to {{ palette.coordinate }}"
    clip: true
    group:
      - {icon: sky, anchor: center, y: 46%, width: "{{ 400 * scale }}mm", color: "#7f98d8"}
      - {shape: rect, fill: "{{ night }} at 16% to #111a3600 at 34% to #111a3600 at 80% to {{ night }} at 94%"}
      - {shape: ellipse, anchor: center, y: 46%, width: "{{ 137 * scale }}mm", height: "{{ 137 * scale }}mm", stroke: "{{ starlight }}", stroke_width: 1pt}
      - {icon: dial-round, anchor: center, y: 46%, width: "{{ 134 * scale }}mm", color: "{{ night }}"}
      - {icon: forest, anchor: center, y: 46%, width: "{{ 121 * scale }}mm", color: "{{ night }}"}
      - y: "{{ 15 * scale }}mm"
        height: fit
        gap: "{{ 4 * scale }}mm"
        align: center
        column:
          - {id: title, text: "{{ game_title | upper }}", size: "{{ (76 if lang == 'zh' else 57) * scale }}pt", bold: true, tracking: 0.1, lines: 1, color: white}
          - {id: motto, text: "{{ motto }}", size: "{{ 17 * scale }}pt", italic: "{{ lang == 'en' }}", color: "{{ starlight }}"}
      - repeat: "{{ fan }}"
        vars: {turn: "{{ 9 * fan_places[loop.index0] }}"}
        image: "{{ item }}"
        anchor: center
        x: "50% + {{ 178 * scale * sin(turn) }}mm"
        y: "74% + {{ 178 * scale * (1 - cos(turn)) }}mm"
        width: "{{ 46 * scale }}mm"
        rotate: "{{ turn }}"
        shadow: "#000a"
        shadow_blur: "{{ 1.4 * scale }}mm"
      - bottom: 0mm
        height: "{{ 17 * scale }}mm"
        padding: "0mm {{ 8 * scale }}mm"
        align: justify
        size: "{{ 12 * scale }}pt"
        min_size: 6pt
        color: "{{ starlight }}"
        row:
          - {text: "{{ kicker }}", bold: true, tracking: 0.25}
          - {text: "{{ facts }}"}
  - {shape: rect, inset: "{{ 11.5 * scale }}mm", stroke: "{{ starlight }}", stroke_width: 0.5pt}

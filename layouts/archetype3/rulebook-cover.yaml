# The rulebook's cover: a fan of cards under the emblem's rays, above a sketch of each era.
extends: archetype3/base
vars:
  # Lengths are millimetres of an A4 page, and `scale` fits them to Letter or a booklet.
  scale: "{{ min(face_width / 210, face_height / 297) }}"
  fan: [card:known/astrologer, card:known/danger, card:events/silk-road, back:events/polar-flight, card:known/archetype-of-mind]
  # The outer cards are drawn first, so that the middle one lies on top.
  fan_places: [-2, 2, -1, 1, 0]
  scenes: {1: temple, 2: factory, 3: towers}
  eras:
    1: {zh: 古代世界, en: THE ANCIENT WORLD}
    2: {zh: 机器时代, en: THE AGE OF MACHINES}
    3: {zh: 近未来, en: THE NEAR FUTURE}
  kicker: {zh: 规则书, en: RULEBOOK}
  byline: {zh: 合作游戏　设计：Howard.L., en: A co-operative game by Howard.L.}
  facts: {zh: 2 至 4 人　·　约 60 分钟　·　10 岁以上, en: 2–4 players  ·  about 60 minutes  ·  ages 10 and up}
elements:
  - id: plate
    inset: "{{ 9 * scale }}mm"
    fill: "{{ paper }}"
    clip: true
    group:
      - {icon: rays, anchor: center, y: 56%, width: "{{ 380 * scale }}mm", color: "#d49a12"}
      - {shape: rect, fill: "{{ paper }} at 30% to #f8f1e100 at 44% to #f8f1e100 at 68% to {{ paper }} at 82%"}
      - {use: archetype3/emblem, anchor: center, y: "{{ 27 * scale }}mm", width: "{{ 36 * scale }}mm", height: "{{ 36 * scale }}mm"}
      - y: "{{ 50 * scale }}mm"
        height: fit
        gap: "{{ 3 * scale }}mm"
        align: center
        column:
          - {id: title, text: "{{ game_title | upper }}", size: "{{ (80 if lang == 'zh' else 66) * scale }}pt", bold: true, tracking: 0.05, lines: 1}
          - {id: byline, text: "{{ byline }}", size: "{{ 16 * scale }}pt", color: "{{ sepia }}"}
      - repeat: "{{ fan }}"
        vars: {turn: "{{ 10 * fan_places[loop.index0] }}"}
        image: "{{ item }}"
        anchor: center
        x: "50% + {{ 158 * scale * sin(turn) }}mm"
        y: "56% + {{ 158 * scale * (1 - cos(turn)) - 4 * scale }}mm"
        width: "{{ 52 * scale }}mm"
        rotate: "{{ turn }}"
        shadow: "#2b252199"
        shadow_blur: "{{ 1.2 * scale }}mm"
      - repeat: "{{ scenes }}"
        x: "{{ 100 / 3 * loop.index0 }}%"
        width: "{{ 100 / 3 }}%"
        bottom: "{{ 17 * scale }}mm"
        height: "{{ 35 * scale }}mm"
        group:
          - {icon: "scene-{{ item.value }}", width: 100%, height: 77%, fit: stretch, color: "{{ era_colours[item.key] }}"}
          - {text: "{{ eras[item.key] }}", y: 77%, fill: "{{ era_colours[item.key] }}", color: white, size: "{{ 9.5 * scale }}pt", bold: true, tracking: 0.12, align: center, valign: middle}
      - bottom: 0mm
        height: "{{ 17 * scale }}mm"
        padding: "0mm {{ 8 * scale }}mm"
        align: justify
        size: "{{ 12 * scale }}pt"
        row:
          - {text: "{{ kicker }}", bold: true, tracking: 0.25}
          - {text: "{{ facts }}"}
  - {shape: rect, inset: "{{ 9 * scale }}mm", stroke: "{{ sepia }}", stroke_width: 1.6pt}
  - {shape: rect, inset: "{{ 7.4 * scale }}mm", stroke: "{{ sepia }}", stroke_width: 0.4pt}

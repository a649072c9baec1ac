# For the rulebook: what lies in front of a player who has evolved twice and then lost 1 progress.
format: 1
extends: dark-forest/base
background: "#e3e8e0"
vars:
  # The layouts that are used here take the size of their card from these.
  face_width: 63.5
  face_height: 88.9
  step: 13.4 # how much of a tucked card shows, in millimetres
elements:
  - {id: border, remove: true}
  - {id: seat_number, use: dark-forest/player-number, vars: {number: 3}, x: 26mm, y: 5mm, width: 21mm, height: 30mm, fill: white, stroke: gray}
  - id: seat_coordinate
    use: dark-forest/coordinate-back
    vars: {heading: {zh: 坐标牌, en: Coordinates}}
    x: 73mm
    y: 5mm
    ignore: [covered, overlap]
    <<: &card {width: 63.5mm, height: 88.9mm, radius: 3mm, fill: white, stroke: gray}
  - id: seat_identity
    use: dark-forest/identity-back
    vars: {heading: {zh: 联盟身份牌, en: Identities}}
    x: 73mm
    y: 66.7mm
    <<: *card
  - repeat: [fusion-age, physicist]
    use: dark-forest/action
    vars:
      shown: "{{ actions[item] }}"
      id: "{{ item }}"
      class: evolution
      name: "{{ shown.name }}"
      figure: "{{ shown.figure }}"
      effect: "{{ shown.effect }}"
      progress: "{{ shown.progress }}"
    x: 5mm
    y: "{{ 40 + step * (2 - loop.index0) }}mm"
    ignore: [covered, overlap]
    <<: *card
  - id: seat_civilisation
    use: dark-forest/civilisation
    vars:
      shown: "{{ civilisations['blue-planet'] }}"
      name: "{{ shown.name }}"
      figure: "{{ shown.figure }}"
      flavour: "{{ shown.flavour }}"
      progress: "{{ shown.progress }}"
    x: 5mm
    y: 40mm
    <<: *card
  - {id: seat_evolution, shape: rect, x: 8.8mm, y: "{{ 115.5 + step }}mm", width: 55.9mm, height: 9.6mm, stroke: "{{ palette.evolution }}"}
  - {id: seat_damage, use: dark-forest/damage, x: "{{ marker_x | default('42.5mm') }}", y: "{{ 114.3 + 2 * step }}mm", width: 12mm, height: 12mm, fill: "{{ palette.weapon }}"}

format: 1
title:
  zh: 黑暗森林
  en: Dark Forest
languages: [zh, en]
credits:
  zh: 规则原文没有写明设计者，“黑暗森林”这个名字是我们起的。牌名、效果，以及规则未给出的数量，均为模型撰写的示例内容。
  en: >-
    The rules do not name their designer, and the title Dark Forest is ours. Card names, effects and any
    counts that the rules omit are model-written sample content.
rulebook: {zh: rules.zh.md, en: rules.en.md}
rulebook_style:
  columns: 2
  cover: dark-forest/rulebook-cover
  page: dark-forest/rulebook-page
  margin: 11% 8% 8% 8%
  size: 9.5pt
  smart_quotes: true
  hyphenate: true

styles:
  heading: {color: "#24408e"}
  ours: {bold: true, color: "#b93a20"}

# Cards, aids and the rulebook print these by name, as in {lord}. To rename a keyword, edit it here.
terms:
  starting_hand: 3
  turn_draw: 2
  hand_limit: 3
  seed_threshold: 5
  ruling: {text: †, style: ours}

  # `health` is the word for the cards' field `progress`: a term cannot share a field's name.
  health:
    text: {zh: 进度, en: progress}
    meaning:
      zh: 文明的发展程度，也就是血量，没有上限。
      en: How far a civilisation has come, and so its health. It has no maximum.
  round:
    text: {zh: 大回合, en: round}
    meaning:
      zh: 每名存活的玩家各进行一个回合。
      en: One turn for each living player.
  ship:
    text: {zh: 飞船, en: ship}
    meaning:
      zh: 用来{probe}，或运送{scientist}的牌。
      en: A card that {probe}s, or carries {scientist}s.
  probe:
    text: {zh: 探测, en: probe}
    meaning:
      zh: 打出{ship}，向 GM 查问一名玩家坐标的某一位。
      en: Play a {ship} to learn one digit of a player’s coordinate.
  evolution:
    text: {zh: 文明进化, en: evolution}
    meaning:
      zh: 增加{health}的牌，分{scientist}和{advance}两种。
      en: "A card that adds {health}: a {scientist} or an {advance}."
  scientist:
    text: {zh: 科学家, en: scientist}
    meaning:
      zh: "{health} +1，可以自用，也可以运送给别人。"
      en: "+1 {health}, for you or for someone that a {ship} carries it to."
  advance:
    text: {zh: 时代进步, en: age advance}
    meaning:
      zh: "{health} +2，只能自用。"
      en: "+2 {health}, for you alone."
  support:
    text: {zh: 援助, en: support}
    meaning:
      zh: 在自己的回合，把{scientist}运送给{health}低于你的文明。
      en: On your turn, carry {scientist}s to a civilisation with less {health} than you.
  weapon:
    text: {zh: 武器, en: weapon}
    meaning:
      zh: 打击坐标，而不是打击某名玩家的牌。
      en: A card that strikes at coordinates, whoever is there.
  dot:
    text: {zh: 定位点, en: targeting dot}
    meaning:
      zh: 有几个，就要对上坐标的前几位。
      en: One for each leading digit that a {weapon} must match.
  missile:
    text: {zh: 导弹, en: missile}
    meaning:
      zh: 有几枚，被命中的文明就失去几点{health}。
      en: One for each {health} lost by those that a {weapon} hits.
  oracle:
    text: {zh: 神谕, en: oracle}
    meaning:
      zh: “飞天拉面的{oracle}”的简称，效果写在牌上。
      en: A card from the Flying Spaghetti Monster, which does what it says.
  dying:
    text: {zh: 濒死, en: dying}
    meaning:
      zh: "{health}降到 0，但还有最后一次获救的机会。"
      en: At 0 {health}, with one last chance to be saved.
  rescue:
    text: {zh: 救援, en: rescue}
    meaning:
      zh: 有人{dying}时，不论轮到谁，立即运送{scientist}。
      en: Carry {scientist}s at once, on anyone’s turn, because someone is {dying}.
  lord:
    text: {zh: 领主, en: lord}
    meaning:
      zh: 一方的{lord}全部死亡，这一方就输了。
      en: A side loses when all of its {lord}s are dead.
  root:
    text: {zh: 根源文明, en: root}
    meaning:
      zh: 开局时一方唯一的{lord}。
      en: The identity that starts as its side’s only {lord}.
  seed:
    text: {zh: 种子文明, en: seed}
    meaning:
      zh: 每局可以亮出一次身份，成为{lord}。
      en: The identity that may be revealed, once, to become a {lord}.
  replica:
    text: {zh: 复制文明, en: replica}
    meaning:
      zh: 没有特殊能力，也不会成为{lord}的身份。
      en: The identity that has no power, and is never a {lord}.
  broadcast:
    text: {zh: 匿名广播, en: anonymous broadcast}
    meaning:
      zh: 交给 GM，在{round}结束时不具名朗读的消息。
      en: A message that the GM reads out, unsigned, when the {round} ends.

  # The same words, where English needs a capital.
  Health: "{{ terms.health | capitalize }}"
  Round: "{{ terms.round | capitalize }}"
  Ship: "{{ terms.ship | capitalize }}"
  Probe: "{{ terms.probe | capitalize }}"
  Evolution: "{{ terms.evolution | capitalize }}"
  Scientist: "{{ terms.scientist | capitalize }}"
  Advance: "{{ terms.advance | capitalize }}"
  Support: "{{ terms.support | capitalize }}"
  Weapon: "{{ terms.weapon | capitalize }}"
  Dot: "{{ terms.dot | capitalize }}"
  Missile: "{{ terms.missile | capitalize }}"
  Oracle: "{{ terms.oracle | capitalize }}"
  Dying: "{{ terms.dying | capitalize }}"
  Rescue: "{{ terms.rescue | capitalize }}"
  Lord: "{{ terms.lord | capitalize }}"
  Root: "{{ terms.root | capitalize }}"
  Seed: "{{ terms.seed | capitalize }}"
  Replica: "{{ terms.replica | capitalize }}"
  Broadcast: "{{ terms.broadcast | capitalize }}"

  # What the rulebook's picture of the table calls the piles of a setup.
  civilisation: {zh: 文明牌, en: Civilisation}
  coordinate: {zh: 坐标牌, en: Coordinate}
  identity: {zh: 身份牌, en: Identity}
  hand: {zh: 手牌, en: Hand}
  deck: {zh: 牌堆, en: Deck}
  spares: {zh: 空余坐标牌, en: Spares}
  turn_order: {zh: 纪元牌, en: Era cards}
  box: {zh: 本局不用, en: Not used}

components:
  coordinates:
    title:
      zh: 坐标牌
      en: Coordinates
    combine:
      first: [1, 2, 3]
      middle: [1, 2, 3]
      last: [1, 2, 3]
    front: dark-forest/coordinate
    back: dark-forest/coordinate-back
  identities:
    title:
      zh: 联盟身份牌
      en: Identities
    cards: identities.yaml
    front: dark-forest/identity
    back: dark-forest/identity-back
  civilisations:
    title:
      zh: 文明牌
      en: Civilisations
    cards: civilisations.yaml
    front: dark-forest/civilisation
    back: dark-forest/civilisation-back
  helpers:
    title:
      zh: 辅助牌
      en: Helpers
    combine:
      position: [first, middle, last]
      digit: [1, 2, 3]
    front: dark-forest/helper
    back: dark-forest/helper-back
  eras:
    title:
      zh: 纪元牌
      en: Eras
    combine:
      number: [1, 2, 3, 4, 5, 6, 7, 8]
    front: dark-forest/era
    back: dark-forest/era-back
  actions:
    title:
      zh: 手牌
      en: Action cards
    cards: actions.yaml
    front: dark-forest/action
    back: dark-forest/action-back

  # From here on, the components are our additions.
  decoys:
    title:
      zh: 掩护牌
      en: Decoys
    cards: decoys.yaml
    front: dark-forest/decoy
    back: dark-forest/decoy-back
  aids:
    title:
      zh: 玩家提示卡
      en: Player aids
    cards: aids.yaml
    front: dark-forest/aid
    back: dark-forest/aid-back
  gm_sheet:
    title:
      zh: GM 记录表
      en: GM record sheet
    cards: gm-sheet.yaml
    size: 190x260mm
    front: dark-forest/gm-sheet
  deduction_sheets:
    title:
      zh: 推理表
      en: Deduction sheets
    cards: deduction-sheet.yaml
    size: 95x130mm
    front: dark-forest/deduction-sheet
  player_numbers:
    title:
      zh: 序号立牌
      en: Player numbers
    combine:
      number: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27]
    shape: standee
    size: 21x30mm
    front: dark-forest/player-number
  damage_markers:
    title:
      zh: 伤害标记
      en: Damage markers
    cards:
      - {id: damage, count: 36}
    shape: square
    size: 12mm
    front: dark-forest/damage

  # Pictures for the rulebook, drawn with the cards' own layouts.
  seat_diagram:
    title: {zh: 座位示意图, en: Diagram of a seat}
    cards: [{id: seat, marker_x: 33.6mm}]
    size: 141x160mm
    front: dark-forest/seat-diagram
    extra: true
  reach_diagram:
    title: {zh: 打击范围示意图, en: Diagram of reach}
    cards: [{id: reach}]
    size: 180x60mm
    front: dark-forest/reach-diagram
    extra: true

  # Tuck boxes, printed only when asked for: pnpgen build dark-forest --only action_box,setup_box
  action_box:
    title:
      zh: 手牌盒
      en: Action card box
    box: {holds: [actions]}
    front: dark-forest/box
    back: dark-forest/box
    extra: true
  setup_box:
    title:
      zh: 配件盒
      en: Setup card box
    box: {holds: [coordinates, identities, civilisations, helpers, eras, decoys, aids]}
    front: dark-forest/box
    back: dark-forest/box
    extra: true

rules:
  - {of: coordinates, count: 27}
  - of: coordinates
    unique: [first, middle, last]
    reason: No two civilisations share a coordinate.
  - {of: identities, count: 8}
  - of: identities
    by: [side, role]
    count:
      red: {root: 1, seed: 1, replica: 2}
      black: {root: 1, seed: 1, replica: 2}
  - {of: civilisations, count: 8}
  - {of: civilisations, by: progress, count: {4: 2, 3: 3, 2: 3}}
  - {of: helpers, count: 9}
  - {of: helpers, unique: [position, digit]}
  - {of: eras, count: 8}
  - {of: eras, unique: number}
  - of: actions
    count: {min: 56}
    reason: Wasteland deals 2 cards to each of 27 players, and the first of them then draws 2.
  - {of: decoys, count: 6, reason: "Of eight players, six are not roots."}
  - {of: player_numbers, count: 27, unique: number}
  - of: damage_markers
    count: {min: 33}
    reason: In Wasteland, 27 starting points and half of each of the 6 age advances can be lost at once.

  - {of: actions, required: [class, name, effect]}
  - {of: actions, field: class, allowed: [ship, evolution, weapon, oracle]}
  - of: actions
    where: {class: weapon}
    every: "1 <= dots <= 3 and 1 <= missiles <= 2"
    reason: A weapon shows 1 to 3 targeting dots and 1 or 2 missiles.
  - of: actions
    where: {class: evolution}
    every: "progress in [1, 2]"
    reason: A scientist is worth 1 progress, and an age advance 2.

  - {of: coordinates, same_back: true, reason: &secret "It is drawn, held or passed in secret."}
  - {of: identities, same_back: true, reason: *secret}
  - {of: civilisations, same_back: true, reason: *secret}
  - {of: helpers, same_back: true, reason: *secret}
  - {of: eras, same_back: true, reason: *secret}
  - {of: [actions, decoys], same_back: true, reason: *secret}

setups:
  standard:
    players: [6, 8]
    face_up: [civilisation]
    options:
      # Six players first remove a 2 and a 3, so that both progress-4 civilisations are drawn.
      trim_civilisations: true
    steps:
      - if: "players == 6"
        then:
          - move: {from: identities, to: box, where: {side: red, role: replica}, count: 1}
          - move: {from: identities, to: box, where: {side: black, role: replica}, count: 1}
      - if: "players == 6 and trim_civilisations"
        then:
          - move: {from: civilisations, to: box, where: {progress: 2}, count: 1}
          - move: {from: civilisations, to: box, where: {progress: 3}, count: 1}
      - do: draw_civilisations
      - do: draw_coordinates
      - require:
          that: "count(civilisation, progress=4) >= 2"
          message: two progress-4 players must choose their identities first and last
      - shuffle: identities
      - deal: {from: identities, to: identity}
      - do: keep_escape_coordinates
      - do: prepare_eras
      - shuffle: actions
      - deal: {from: actions, to: hand, count: terms.starting_hand}
      # A root has one card more. The others get a decoy, so that all hands look alike.
      - for_each: player
        steps:
          - if: "top(identity[player]).role == 'root'"
            then:
              - move: {from: actions, to: "hand[player]", count: 1}
            else:
              - move: {from: decoys, to: "hand[player]", count: 1}
      - do: allow_first_draw
      - move: {from: actions, to: deck}
      - move: {from: coordinates, to: spares}
      - move: {from: decoys, to: box}
      - move: {from: eras, to: box}
    measures:
      action_cards_dealt: "count(hand, component='actions')"

  deathmatch:
    players: 2-8
    steps:
      - do: draw_civilisations
      - do: draw_coordinates
      - do: prepare_eras
      - shuffle: actions
      - deal: {from: actions, to: hand, count: terms.starting_hand}
      - for_each: player
        steps:
          - let: {strength: "top(civilisation[player]).progress"}
          - if: "strength == 3"
            then:
              - move: {from: actions, to: "hand[player]", count: 1}
          - if: "strength == 2"
            then:
              - move: {from: actions, to: "hand[player]", count: 2}
      - do: allow_first_draw
    measures:
      action_cards_dealt: "count(hand)"

  wasteland:
    players: 9-27
    options:
      # Our variant leaves them out: a Gamma-Ray Burst kills a third of the table.
      one_dot_weapons: true
    steps:
      - if: "not one_dot_weapons"
        then:
          - move: {from: actions, to: box, where: {dots: 1}}
      - do: draw_coordinates
      - shuffle: actions
      - deal: {from: actions, to: hand, count: 2}
      - do: allow_first_draw
    measures:
      action_cards_dealt: "count(hand)"

  competitive:
    players: 8
    steps:
      # Each team takes its cards together, and then shares them out as it likes.
      - shuffle: coordinates
      - shuffle: civilisations
      - shuffle: actions
      - for_each: team
        in: [red, black]
        steps:
          - move: {from: identities, to: "identity[team]", where: "side == team", count: 4}
          - move: {from: coordinates, to: "coordinate[team]", count: 4}
          - move: {from: civilisations, to: "civilisation[team]", where: {progress: 4}, count: 1}
          - move: {from: civilisations, to: "civilisation[team]", where: {progress: 3}, count: 1}
          - move: {from: civilisations, to: "civilisation[team]", where: {progress: 2}, count: 1}
          - move: {from: actions, to: "hand[team]", count: 12}

      # The captains draw the last two civilisations, and the 2 brings one more card.
      - shuffle: civilisations
      - for_each: team
        in: [red, black]
        steps:
          - move: {from: civilisations, to: "civilisation[team]", count: 1}
          - if: "top(civilisation[team]).progress == 2"
            then:
              - move: {from: actions, to: "hand[team]", count: 1}
      - do: keep_escape_coordinates
      - do: prepare_eras
      - do: allow_first_draw
    measures:
      action_cards_dealt: "count(hand)"

procedures:
  draw_civilisations:
    steps:
      - shuffle: civilisations
      - deal: {from: civilisations, to: civilisation}
  draw_coordinates:
    steps:
      - shuffle: coordinates
      - deal: {from: coordinates, to: coordinate}
  keep_escape_coordinates:
    steps:
      - require:
          that: "count(coordinates) >= count(identity, role='seed')"
          message: each seed civilisation needs a spare coordinate to flee to
  prepare_eras:
    steps:
      - move: {from: eras, to: turn_order, where: "number <= players", count: players}
      - shuffle: turn_order
  allow_first_draw:
    steps:
      - require:
          that: "count(actions) >= terms.turn_draw"
          message: the first player must be able to draw 2 cards

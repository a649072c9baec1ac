format: 1
title:
  zh: 原型3
  en: Archetype 3
languages: [zh, en]
credits:
  zh: 《原型3》的规则由 Howard.L. 设计。牌名、效果、关键牌、传送门，以及规则未给出的数量，均为模型撰写的示例内容。
  en: >-
    The rules of Archetype 3 are by Howard.L. Card names, effects, keys, portals and any counts that the
    rules omit are model-written sample content.
rulebook: {zh: rules.zh.md, en: rules.en.md}
rulebook_style:
  columns: 2
  cover: archetype3/rulebook-cover
  page: archetype3/rulebook-page
  margin: 11% 8% 11% 8%
  size: 9.5pt
  smart_quotes: true
  hyphenate: true

styles:
  heading: {color: "#8a4a17"}
  ours: {bold: true, color: "#b3281e"}

# Cards, aids and the rulebook print these by name, as in {guardian}. To rename a keyword, edit it here.
terms:
  events_per_era: 6
  event_count: "{{ 3 * terms.events_per_era }}"
  starting_hand: 6
  draw_limit: 6
  row_limit: 6
  ruling: {text: †, style: ours}

  scientist:
    text: {zh: 科学家, en: scientist}
    meaning:
      zh: "{guardian}以外的每位玩家。"
      en: Any player but the {guardian}.
  guardian:
    text: {zh: 守护者, en: guardian}
    meaning:
      zh: "{row}里有{danger_card}的玩家，与{scientist}为敌。"
      en: The player with the {danger_card} in their {row}, who opposes the {scientist}s.
  archetype:
    text: {zh: 原型牌, en: archetype}
    meaning:
      zh: 藏在事件下、需要集齐的三张已知牌。
      en: One of the three known cards that must be won from under events.
  publish:
    text: {zh: 公开原型, en: publish}
    meaning:
      zh: 把三张{archetype}带到安全且没有{anomaly}的{location}，从而获胜。
      en: Win, by bringing all three {archetype}s to the {location} while it is safe and has no {anomaly}.
  location:
    text: {zh: 原型公开地点, en: location}
    meaning:
      zh: 放有{location_token}的那个时代3事件。
      en: The era 3 event that has the {location_token} on it.
  anomaly:
    text: {zh: 异化, en: anomaly}
    meaning:
      zh: 事件上的指示物，分人物、信息、科技三种。清除之前，事件不能翻至安全。
      en: A person, information or technology token, which stops its event being made safe.
  fall:
    text: {zh: 沦陷, en: fall}
    meaning:
      zh: 危险事件遇到与其{key_card}同类型的{anomaly}就会{fall}，{scientist}无法离开。
      en: What an {anomaly} of its {key_card}’s type does to a danger event. No {scientist} can leave it.
  key_card:
    text: {zh: 关键牌, en: key card}
    meaning:
      zh: 事件上写明的那张已知牌。将该事件翻至安全时，它必须位于三张牌的中间。
      en: The known card that an event names. It must be the middle of the three that make it safe.
  ordinary:
    text: {zh: 普通, en: ordinary}
    meaning:
      zh: 指人物、信息、科技三类已知牌，不含{archetype}和{danger_card}。
      en: "Of the type person, information or technology: not an {archetype} or the {danger_card}."
  row:
    text: {zh: 执行区, en: row}
    meaning:
      zh: 你面前正面朝上的一列已知牌，最多{row_limit}张。
      en: Your line of up to {row_limit} face-up known cards.
  spend:
    text: {zh: 消耗, en: spend}
    meaning:
      zh: 把牌正面朝上放入{discard_pile}。{archetype}则回到手牌。
      en: Put a card face up on the {discard_pile}. An {archetype} goes to your hand instead.
  portal:
    text: {zh: 传送门, en: portal}
    meaning:
      zh: 事件牌边上的符号，有:ring:圆环、:spark:火花、:wave:波纹三种。
      en: "A :ring: ring, :spark: spark or :wave: wave on an event’s edge."
  adjacent:
    text: {zh: 相邻, en: adjacent}
    meaning:
      zh: 由一对符号相同的{portal}相连。只是牌边挨着不算。
      en: Joined by a pair of matching {portal}s. Touching is not enough.
  danger_card: {zh: 危险牌, en: danger card}
  location_token: {zh: 地点指示物, en: location token}
  known_deck: {zh: 已知牌堆, en: known deck}
  event_deck: {zh: 事件牌堆, en: event deck}
  discard_pile: {zh: 弃牌堆, en: discard pile}

  # The five actions.
  Move: {zh: 移动, en: Move}
  Pass: {zh: 传递, en: Pass}
  Arrange: {zh: 调整, en: Arrange}
  Special: {zh: 特殊行动, en: Special}
  Solve: {zh: 解决事件, en: Solve}

  # Other forms that English needs.
  anomalies: {zh: "{anomaly}", en: anomalies}
  fallen: {zh: "已{fall}", en: fallen}
  Scientist: "{{ terms.scientist | capitalize }}"
  Anomalies: "{{ terms.anomalies | capitalize }}"
  Fall: "{{ terms.fall | capitalize }}"
  Location: "{{ terms.location | capitalize }}"
  Row: "{{ terms.row | capitalize }}"
  Spend: "{{ terms.spend | capitalize }}"
  Portal: "{{ terms.portal | capitalize }}"
  Adjacent: "{{ terms.adjacent | capitalize }}"

  # Wording that many known cards share.
  in_hand: {zh: "**手牌**：", en: "**Hand:**"}
  in_row: {zh: "**{row}**：", en: "**{Row}:**"}
  once: {zh: 每回合一次, en: once a turn}
  your_turn: {zh: 你的回合, en: Your turn}
  any_turn: {zh: 任意回合, en: Any turn}
  turn_start: {zh: 你的回合开始时, en: Start of your turn}
  on_solve: {zh: "你{Solve}时", en: "When you {Solve}"}
  ongoing: {zh: 持续, en: Ongoing}
  token_unused: {zh: 对应指示物不在地图上, en: Its token is not on the map}
  place_token: {zh: 将对应指示物放在你所在的事件上。, en: put this card's token on your event.}
  archetype_rules:
    zh: |-
      {spend}后回到你的手牌。一位{scientist}不能拥有全部3张{archetype}。
      将3张{archetype}带到安全且没有{anomaly}的{location}，{scientist}即获胜。
    en: |-
      When spent, it returns to your hand. No {scientist} may own all three {archetype}s.
      Bring all three to the {location}, safe and free of {anomalies}, to win.

  # What the rulebook's picture of the table calls the piles of the setup.
  map: {zh: 地图, en: Map}
  hand: {zh: 手牌, en: Hand}
  box: {zh: 本局不用, en: Not used}

components:
  known:
    title:
      zh: 已知牌
      en: Known cards
    cards: known.yaml
    front: archetype3/known
    back: archetype3/known-back
  events:
    title:
      zh: 事件牌
      en: Events
    cards: events.yaml
    front: archetype3/event-danger
    back: archetype3/event-safe
    roles: {hidden: [scene]}
  aids:
    title:
      zh: 玩家提示卡
      en: Player aids
    cards: aids.yaml
    front: archetype3/aid
    back: archetype3/aid-back
    roles: {hidden: [glyph]}
  known_tokens:
    title:
      zh: 已知牌指示物
      en: Known-card tokens
    cards: known-tokens.yaml
    shape: square
    size: 22mm
    front: archetype3/known-token
    back: archetype3/known-token
  # The standees follow the known-card tokens, since that order saves a sheet of A4.
  scientist_tokens:
    title:
      zh: 科学家指示物
      en: Scientist tokens
    cards: scientist-tokens.yaml
    shape: standee
    size: 22x32mm
    front: archetype3/scientist-token
  location_token:
    title:
      zh: 地点指示物
      en: Location token
    cards: location-token.yaml
    shape: round
    size: 22mm
    front: archetype3/location-token
    back: archetype3/location-token
  anomaly_tokens:
    title:
      zh: 异化指示物
      en: Anomaly tokens
    cards: anomaly-tokens.yaml
    shape: square
    size: 16mm
    front: archetype3/anomaly-token
    back: archetype3/anomaly-token
  fall_tokens:
    title:
      zh: 沦陷指示物
      en: Fall tokens
    cards: fall-tokens.yaml
    shape: hex
    size: 20mm
    front: archetype3/fall-token
    back: archetype3/fall-token
  archetype_markers:
    title:
      zh: 原型标记
      en: Archetype markers
    cards: [{id: marker, count: 3}]
    shape: round
    size: 16mm
    front: archetype3/archetype-marker
    back: archetype3/archetype-marker

  example_maps:
    title:
      zh: 规则书插图
      en: Pictures for the rulebook
    cards: example-maps.yaml
    shape: board
    size: 290x113mm
    front: archetype3/example-map
    roles: {hidden: [laid, under, anomalies_at, fall_at, marker_at, standing]}
    extra: true

  # Tuck boxes, printed only when asked for: pnpgen build archetype3 --only known_box,event_box
  known_box:
    title:
      zh: 已知牌盒
      en: Known-card box
    box: {holds: [known]}
    front: archetype3/box
    back: archetype3/box
    extra: true
  event_box:
    title:
      zh: 事件牌盒
      en: Event box
    box: {holds: [events, aids]}
    front: archetype3/box
    back: archetype3/box
    extra: true

rules:
  - {of: known, count: 58}
  - {of: known, by: type, count: {person: 18, information: 18, technology: 18, archetype: 3, danger: 1}}
  - {of: events, count: 54}
  - {of: events, by: era, count: {1: 18, 2: 18, 3: 18}}
  - {of: scientist_tokens, count: 4}
  - {of: known_tokens, count: 10}
  - {of: location_token, count: 1}
  - {of: anomaly_tokens, count: 36}
  - {of: anomaly_tokens, by: type, count: {person: 12, information: 12, technology: 12}}
  - {of: fall_tokens, count: 6}
  - {of: archetype_markers, count: 3, reason: Each archetype may lie under an event at the same time.}

  - of: known
    same_back: true
    reason: The danger card hides among the known cards, and an archetype is spotted by their back.
  - {of: known, required: [name, effect]}
  - {of: known, unique: name}
  - {of: known, where: &ordinary {type: [person, information, technology]}, required: [timing, mark]}
  - {of: known, where: *ordinary, field: mark, allowed: [left, between, right]}
  - of: known
    where: {type: [archetype, danger]}
    every: "not mark"
    reason: Only ordinary known cards have a position mark.
  - {of: events, required: [name, key, portals]}
  - {of: events, unique: name}
  - of: events
    field: key
    refers_to: known
    refers_where: *ordinary
    one_to_one: true
    reason: Each ordinary known card is the key to one event.
  - of: known
    where: "token"
    field: token
    refers_to: known_tokens
    one_to_one: true
    reason: Each known-card token is placed by one card.

  # The balance of the sample content, which the rulebook leaves open.
  - of: known
    where: *ordinary
    by: [type, mark]
    count:
      person: &six_of_each_mark {left: 6, between: 6, right: 6}
      information: *six_of_each_mark
      technology: *six_of_each_mark
  - of: events
    by: [era, "known[key].type"]
    count:
      1: &six_of_each_type {person: 6, information: 6, technology: 6}
      2: *six_of_each_type
      3: *six_of_each_type
  - of: events
    every: "2 <= portals | length <= 4"
    reason: With two to four portals a card, laying the map is a choice.

setups:
  standard:
    players: 2-4
    options:
      # An event that falls gets the fall token in place of the anomaly token, not as well as it.
      fall_replaces_anomaly: true
    steps:
      - deal: {from: scientist_tokens, to: scientist}

      # The event deck: 6 events of each era and the 3 archetypes, with no archetype on top.
      - split: {from: events, by: era, to: by_era}
      - for_each: age
        in: [1, 2, 3]
        steps:
          - shuffle: "by_era[age]"
          - move: {from: "by_era[age]", to: event_deck, count: terms.events_per_era}
          - move: {from: "by_era[age]", to: box}
      - move: {from: known, to: event_deck, where: {type: archetype}, count: 3}
      - shuffle: {pile: event_deck, top: {component: events}}

      # The hands are dealt before the danger card joins the deck.
      - move: {from: known, to: aside, where: {type: danger}, count: 1}
      - shuffle: known
      - deal: {from: known, to: hand, count: terms.starting_hand}
      - move: {from: aside, to: known}
      - shuffle: known

      # The opening map. The scientists start on its first event.
      - let: {start: top(event_deck), archetypes_out: 0, two_together: false}
      - repeat_until: "archetypes_out >= 1 and distinct(map, 'era') >= 3"
        steps:
          - do: reveal_event
      - move: {from: scientist, to: on(start)}

      - pick: first_find
        in: map
        where: "count(under(first_find)) >= 1"

    measures:
      events_revealed: "count(map)"
      anomalies_placed: "count(on(map), component='anomaly_tokens')"
      events_fallen: "count(on(map), component='fall_tokens')"
      archetypes_in_a_row: "two_together"
    hazards:
      lost_in_setup:
        that: "count(fall_tokens) == 0"
        message: everyone loses before the first turn
      start_fallen:
        that: "count(on(start), component='fall_tokens') >= 1"
        message: the scientists begin unable to move
      map_split:
        that: "islands(map) > 1"
        message: the opening map is in pieces
      archetype_unreachable:
        that: "not connected(start, first_find)"
        message: the first archetype cannot be reached

procedures:
  reveal_event:
    steps:
      - let: {event: top(event_deck)}
      - lay: {from: event_deck, to: map, match: portals}

      # Each archetype that comes up next goes under it.
      - repeat_until: "count(event_deck) == 0 or top(event_deck).type != 'archetype'"
        steps:
          - move: {from: event_deck, to: under(event), count: 1}
          - move: {from: archetype_markers, to: on(event), count: 1}
          - let:
              archetypes_out: "archetypes_out + 1"
              two_together: "two_together or count(under(event)) >= 2"

      # Every other event of its era gets an anomaly of its key card's type, while those last.
      # A key that names no card spreads none: finding those is the job of the refers_to rule.
      - let: {this_era: event.era, anomaly: "known[event.key].type | default('')"}
      - for_each: other
        in: map
        where: "other.era == this_era and other != event and count(anomaly_tokens, type=anomaly) >= 1"
        steps:
          - let: {falls: "known[other.key].type | default('') == anomaly"}
          - if: "falls and count(on(other), component='fall_tokens') == 0 and count(fall_tokens) >= 1"
            then:
              - move: {from: fall_tokens, to: on(other), count: 1}
          - if: "not (falls and fall_replaces_anomaly)"
            then:
              - move: {from: anomaly_tokens, to: on(other), where: "type == anomaly", count: 1}

      # With all three archetypes out, the era 3 event with the most anomalies is where they must be taken.
      - if: "archetypes_out == 3 and count(location_token) >= 1 and count(map, era=3) >= 1"
        then:
          - pick: site
            in: map
            where: {era: 3}
            most: "count(on(site), component='anomaly_tokens')"
          - move: {from: location_token, to: on(site), count: 1}

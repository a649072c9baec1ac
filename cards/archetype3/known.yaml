# The 58 known cards. The types, their counts, the position marks and the rules of the archetypes and the
# danger card are Howard.L.'s. Names, timings, conditions, effects, each card's mark and the type that an
# archetype counts as are model-written sample content (`sample: true`).
#
#   type       person, information or technology (the ordinary cards), archetype or danger
#   timing     when the effect may be used; `condition` is what must also be true
#   effect     opens with where the card must be: in its owner's hand or row
#   mark       where the card enters a row: left (▷ leftmost), right (◁ rightmost) or between (◁ ▷)
#   token      the id, in known-tokens.yaml, of the token that the effect places
#   counts_as  the type that an archetype has in a row
#   glyph      the card's picture, from layouts/archetype3/icons; add `art: some-file.png` to print your own instead
#
# A name in braces is one of the `terms` in game.yaml.

- id: guide
  type: person
  glyph: signpost
  name:
    zh: 向导
    en: Guide
  timing:
    zh: 你移动后
    en: After you move
  condition:
    zh: 你执行了{Move}行动
    en: You took a {Move} action
  effect:
    zh: "{in_row}{once}，将你刚离开的事件上的1位{scientist}移动到你所在的事件。"
    en: "{in_row} {once}, move one {scientist} from the event you have just left to your event."
  mark: left
  sample: true

- id: messenger
  type: person
  glyph: winged-boot
  name:
    zh: 信使
    en: Messenger
  timing: "{your_turn}"
  effect:
    zh: "{in_row}{once}，将1张手牌交给位于{adjacent}事件的1位{scientist}。"
    en: "{in_row} {once}, give a card from your hand to a {scientist} on an {adjacent} event."
  mark: right
  sample: true

- id: healer
  type: person
  glyph: mortar
  name:
    zh: 医师
    en: Healer
  timing: "{your_turn}"
  condition:
    zh: 你所在的事件已{fall}
    en: Your event has {fallen}
  effect:
    zh: "{in_hand}{spend}此牌和另1张:person:人物手牌，移除你所在事件的{fall}指示物。"
    en: "{in_hand} {spend} this and another :person: person card from your hand to remove the {fall} token from your event."
  mark: between
  sample: true

- id: sentry
  type: person
  glyph: shield
  name:
    zh: 哨兵
    en: Sentry
  timing: "{your_turn}"
  condition: "{token_unused}"
  effect:
    zh: "{in_row}{place_token}{guardian}不能移动到该事件，也不能在其上放置{anomaly}。"
    en: "{in_row} {place_token} The {guardian} cannot move there or place {anomalies} there."
  mark: left
  token: watch
  sample: true

- id: scribe
  type: person
  glyph: quill
  name:
    zh: 抄书吏
    en: Scribe
  timing: "{on_solve}"
  condition:
    zh: 你刚{spend}了{row}的3张牌
    en: You have just spent three cards from your {row}
  effect:
    zh: "{in_row}{once}，将这3张牌中的1张从{discard_pile}收回手牌。"
    en: "{in_row} {once}, take one of those three cards back from the {discard_pile} into your hand."
  mark: right
  sample: true

- id: astrologer
  type: person
  glyph: telescope
  name:
    zh: 占星师
    en: Astrologer
  timing:
    zh: 翻开新事件前
    en: Before a reveal
  effect:
    zh: "{in_hand}{spend}此牌，查看{event_deck}顶的4张牌，按任意顺序放回。{archetype}不能放在最上方。"
    en: "{in_hand} {spend} this card to look at the top four cards of the {event_deck} and put them back in any order, with no {archetype} on top."
  mark: between
  sample: true

- id: detective
  type: person
  glyph: magnifier
  name:
    zh: 侦探
    en: Detective
  timing: "{your_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，在{known_deck}中寻找你所在事件的{key_card}，找到则加入手牌。然后洗混该牌堆。"
    en: "{in_hand} {spend} this card to search the {known_deck} for your event's {key_card}. If it is there, add it to your hand. Shuffle the deck."
  mark: left
  sample: true

- id: field-nurse
  type: person
  glyph: lantern
  name:
    zh: 战地护士
    en: Field Nurse
  timing: "{your_turn}"
  effect:
    zh: "{in_row}{once}，{spend}1张手牌，移除1个{adjacent}事件上1个与该牌同类型的{anomaly}。"
    en: "{in_row} {once}, {spend} a card from your hand to remove one {anomaly} of that card's type from an {adjacent} event."
  mark: right
  sample: true

- id: engineer
  type: person
  glyph: dividers
  name:
    zh: 工程师
    en: Engineer
  timing: "{on_solve}"
  condition:
    zh: 你要移除{fall}或将事件翻至安全
    en: You are removing a {fall} or making your event safe
  effect:
    zh: "{in_row}{once}，改为{spend}{row}连续2张牌和1张手牌。该手牌视为排在这2张牌的左侧或右侧。"
    en: "{in_row} {once}, {spend} two neighbouring {row} cards and one hand card as your three. The hand card counts as either end, never the middle."
  mark: between
  sample: true

- id: negotiator
  type: person
  glyph: scales
  name:
    zh: 谈判专家
    en: Negotiator
  timing: "{your_turn}"
  condition:
    zh: "{guardian}位于你所在或{adjacent}的事件"
    en: The {guardian} is on your event or an {adjacent} one
  effect:
    zh: "{in_hand}{spend}此牌，将:danger:{danger_card}洗入{known_deck}。{guardian}重新成为{scientist}，并抽3张牌。"
    en: "{in_hand} {spend} this card to shuffle the :danger: {danger_card} into the {known_deck}. The {guardian} becomes a {scientist} again and draws three cards."
  mark: left
  sample: true

- id: reporter
  type: person
  glyph: camera
  name:
    zh: 记者
    en: Reporter
  timing:
    zh: 你移动后
    en: After you move
  condition:
    zh: 你到达的事件上至少有2个{anomaly}
    en: The event you reach has two or more {anomalies}
  effect:
    zh: "{in_row}{once}，若你的手牌少于{draw_limit}张，额外抽1张牌。"
    en: "{in_row} {once}, draw an extra card if you have fewer than {draw_limit} in your hand."
  mark: right
  sample: true

- id: stationmaster
  type: person
  glyph: peaked-cap
  name:
    zh: 站长
    en: Stationmaster
  timing: "{your_turn}"
  effect:
    zh: "{in_row}{once}，通过1个:ring:圆环{portal}移动到{adjacent}事件，不占用行动。"
    en: "{in_row} {once}, move through a :ring: ring {portal} to an {adjacent} event without using an action."
  mark: between
  sample: true

- id: time-agent
  type: person
  glyph: hourglass
  name:
    zh: 时空特工
    en: Time Agent
  timing:
    zh: 放置{anomaly}前
    en: Before an {anomaly}
  condition:
    zh: "{guardian}将要放置{anomaly}"
    en: The {guardian} is about to place an {anomaly}
  effect:
    zh: "{in_row}{once}，{spend}1张与该{anomaly}同类型的手牌，取消该{anomaly}及其将造成的{fall}。"
    en: "{in_row} {once}, {spend} a card of that {anomaly}'s type from your hand to cancel the {anomaly}, and any {fall} it would cause."
  mark: left
  sample: true

- id: rescue-team
  type: person
  glyph: lifebuoy
  name:
    zh: 救援队
    en: Rescue Team
  timing: "{your_turn}"
  condition:
    zh: 有{adjacent}事件已{fall}
    en: An {adjacent} event has {fallen}
  effect:
    zh: "{in_row}{spend}此牌和{row}中紧邻它的1张牌，移除1个{adjacent}事件的{fall}指示物。"
    en: "{in_row} {spend} this card and one next to it in your {row} to remove the {fall} token from an {adjacent} event."
  mark: right
  sample: true

- id: hacker
  type: person
  glyph: terminal
  name:
    zh: 黑客
    en: Hacker
  timing: "{any_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，将另一位玩家{row}的1张{ordinary}牌加入你的手牌。对{guardian}使用时无需其同意。"
    en: "{in_hand} {spend} this card to take an {ordinary} card from another player's {row} into your hand. The {guardian} cannot refuse."
  mark: between
  sample: true

- id: clone
  type: person
  glyph: twins
  name:
    zh: 克隆人
    en: Clone
  timing: "{on_solve}"
  effect:
    zh: "{in_row}此牌作为连续3张牌之一被{spend}时，可视为:information:信息牌或:technology:科技牌。"
    en: "{in_row} this card may count as :information: information or :technology: technology when you {spend} it as one of the three cards."
  mark: between
  sample: true

- id: project-director
  type: person
  glyph: easel
  name:
    zh: 项目主管
    en: Project Director
  timing: "{your_turn}"
  effect:
    zh: "{in_row}{once}，用你的1个行动，让另一位{scientist}立即执行1个行动。"
    en: "{in_row} {once}, use one of your actions to let another {scientist} take one action straight away."
  mark: left
  sample: true

- id: resident-researcher
  type: person
  glyph: microscope
  name:
    zh: 驻站研究员
    en: Resident Researcher
  timing: "{your_turn}"
  condition: "{token_unused}"
  effect:
    zh: "{in_row}{place_token}此后你的每个回合开始时，移除该事件上的1个{anomaly}。"
    en: "{in_row} {place_token} At the start of each of your later turns, remove one {anomaly} from that event."
  mark: right
  token: lab
  sample: true

- id: star-chart
  type: information
  glyph: constellation
  name:
    zh: 星图
    en: Star Chart
  timing: "{your_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，移动到与你所在事件同时代的任意事件，即使它在独立地图上。"
    en: "{in_hand} {spend} this card to move to any event of the same era as your event, even on a separate map."
  mark: left
  sample: true

- id: oracle-bones
  type: information
  glyph: shell
  name:
    zh: 甲骨卜辞
    en: Oracle Bones
  timing: "{turn_start}"
  effect:
    zh: "{in_row}查看{known_deck}顶的3张牌，将其中任意张放到牌堆底，其余按任意顺序放回牌堆顶。"
    en: "{in_row} look at the top three cards of the {known_deck}. Put any of them on the bottom, and the rest back on top in any order."
  mark: right
  sample: true

- id: sealed-letter
  type: information
  glyph: letter
  name:
    zh: 密函
    en: Sealed Letter
  timing: "{any_turn}"
  effect:
    zh: "{in_row}{once}，1位{scientist}可将1张{ordinary}手牌盖放在其所在事件下。此后该处任何{scientist}都可随时取入手牌。"
    en: "{in_row} {once}, a {scientist} may leave an {ordinary} hand card face down under their event. Any {scientist} there may collect it at any time."
  mark: between
  sample: true

- id: law-code
  type: information
  glyph: stele
  name:
    zh: 法典
    en: Law Code
  timing: "{ongoing}"
  effect:
    zh: "{in_row}你将牌放入自己的{row}时，可无视其位置标识，放在任意位置。上限仍为{row_limit}张。"
    en: "{in_row} you may ignore position marks when you put cards into your {row}. It still holds {row_limit} cards at most."
  mark: left
  sample: true

- id: book-of-herbs
  type: information
  glyph: herbal
  name:
    zh: 本草经
    en: Book of Herbs
  timing: "{your_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，选择地图上至多3个事件，各移除1个:person:人物{anomaly}。"
    en: "{in_hand} {spend} this card to remove one :person: person {anomaly} from each of up to three events anywhere."
  mark: right
  sample: true

- id: trade-ledger
  type: information
  glyph: abacus
  name:
    zh: 商队账簿
    en: Trade Ledger
  timing: "{your_turn}"
  condition: "{token_unused}"
  effect:
    zh: "{in_row}{place_token}该处的{scientist}在自己回合限一次，可{spend}1张{ordinary}手牌，抽1张牌。"
    en: "{in_row} {place_token} Once in their turn, a {scientist} there may {spend} an {ordinary} hand card to draw a card."
  mark: between
  token: market
  sample: true

- id: telegram
  type: information
  glyph: morse-key
  name:
    zh: 电报
    en: Telegram
  timing: "{any_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，让任意1位{scientist}将至多2张{ordinary}手牌交给另一位{scientist}，不限距离。"
    en: "{in_hand} {spend} this card to let any {scientist} give up to two {ordinary} hand cards to another, however far apart they are."
  mark: left
  sample: true

- id: timetable
  type: information
  glyph: station-clock
  name:
    zh: 时刻表
    en: Timetable
  timing: "{turn_start}"
  condition:
    zh: 你的手牌不多于3张
    en: You have three or fewer cards in your hand
  effect:
    zh: "{in_row}你本回合的行动上限加2。"
    en: "{in_row} you may take two extra actions this turn."
  mark: right
  sample: true

- id: codebook
  type: information
  glyph: locked-book
  name:
    zh: 密码本
    en: Codebook
  timing: "{on_solve}"
  condition:
    zh: 你所在事件的{key_card}是信息牌
    en: Your event's {key_card} is an information card
  effect:
    zh: "{in_row}将该事件翻至安全状态时，此牌可代替{key_card}。它仍须位于3张信息牌的中间，并一同{spend}。"
    en: "{in_row} this card may stand in for the {key_card} to make the event safe. {Spend} it as the middle one of three information cards."
  mark: between
  sample: true

- id: weather-forecast
  type: information
  glyph: rain-cloud
  name:
    zh: 天气预报
    en: Weather Forecast
  timing:
    zh: 翻开新事件前
    en: Before a reveal
  effect:
    zh: "{in_row}{once}，{spend}1张{ordinary}手牌，将{event_deck}顶的事件放到牌堆底。因此露出的{archetype}也依次放到牌堆底。"
    en: "{in_row} {once}, {spend} an {ordinary} hand card to put the top event on the bottom of its deck. Any {archetype}s that this uncovers follow it there."
  mark: left
  sample: true

- id: quarantine-order
  type: information
  glyph: barrier
  name:
    zh: 隔离令
    en: Quarantine Order
  timing: "{your_turn}"
  condition: "{token_unused}"
  effect:
    zh: "{in_row}{place_token}翻开新事件时，该事件不获得{anomaly}，但仍会{fall}。"
    en: "{in_row} {place_token} Reveals add no {anomalies} to that event, but can still make it {fall}."
  mark: right
  token: cordon
  sample: true

- id: case-files
  type: information
  glyph: folder
  name:
    zh: 旧档案
    en: Case Files
  timing: "{your_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，从{discard_pile}选择另1张牌加入手牌。"
    en: "{in_hand} {spend} this card to take any other card from the {discard_pile} into your hand."
  mark: between
  sample: true

- id: gene-map
  type: information
  glyph: helix
  name:
    zh: 基因图谱
    en: Gene Map
  timing: "{your_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，查看{known_deck}顶的5张牌，将其中至多2张同类型的牌加入手牌，其余放到牌堆底。"
    en: "{in_hand} {spend} this card to look at the top five cards of the {known_deck}. Take up to two of one type into your hand. The rest go on the bottom."
  mark: left
  sample: true

- id: cloud-backup
  type: information
  glyph: cloud
  name:
    zh: 云端备份
    en: Cloud Backup
  timing: "{your_turn}"
  effect:
    zh: "{in_row}{once}，将你{row}的另1张牌收回手牌，即使你位于危险事件。"
    en: "{in_row} {once}, return another card from your {row} to your hand, even while you are on a danger event."
  mark: right
  sample: true

- id: timeline-model
  type: information
  glyph: branches
  name:
    zh: 时间线模型
    en: Timeline Model
  timing: "{your_turn}"
  condition:
    zh: "{location_token}已在地图上"
    en: The {location_token} is on the map
  effect:
    zh: "{in_hand}{spend}此牌，将:location:{location_token}移到另1个时代3的事件上，不论其{anomaly}数量。"
    en: "{in_hand} {spend} this card to move the :location: {location_token} to another era 3 event, however few {anomalies} it has."
  mark: between
  sample: true

- id: open-licence
  type: information
  glyph: open-lock
  name:
    zh: 开源协议
    en: Open Licence
  timing: "{on_solve}"
  condition:
    zh: 另一位{scientist}与你位于同一事件
    en: Another {scientist} is on your event
  effect:
    zh: "{in_row}{once}，你要{spend}的3张牌中，1张可取自对方{row}，视为插在你连续2张牌之间。"
    en: "{in_row} {once}, {spend} two neighbouring cards from your {row} and one from theirs as your three. Theirs counts as the middle card."
  mark: left
  sample: true

- id: distress-signal
  type: information
  glyph: dish
  name:
    zh: 求救信号
    en: Distress Signal
  timing: "{any_turn}"
  condition:
    zh: 你所在的事件已{fall}
    en: Your event has {fallen}
  effect:
    zh: "{in_hand}{spend}此牌，你抽2张牌，然后可将任意未{fall}事件上的1位{scientist}移动到你所在的事件。"
    en: "{in_hand} {spend} this card to draw two cards. You may then move a {scientist} to your event from any event that has not {fallen}."
  mark: right
  sample: true

- id: firewall
  type: information
  glyph: firewall
  name:
    zh: 防火墙
    en: Firewall
  timing: "{your_turn}"
  condition: "{token_unused}"
  effect:
    zh: "{in_row}{place_token}该事件及其{adjacent}事件不再获得:information:信息{anomaly}，也不会因此{fall}。"
    en: "{in_row} {place_token} No :information: information {anomaly} can be placed on it or an {adjacent} event, or make them {fall}."
  mark: between
  token: firewall
  sample: true

- id: compass
  type: technology
  glyph: compass
  name:
    zh: 司南
    en: Compass
  timing: "{ongoing}"
  effect:
    zh: "{in_row}你执行{Move}行动时，每个{portal}每回合可使用2次，而非1次。"
    en: "{in_row} your {Move} actions may use each {portal} twice a turn instead of once."
  mark: left
  sample: true

- id: beacon-tower
  type: technology
  glyph: beacon
  name:
    zh: 烽火台
    en: Beacon Tower
  timing: "{your_turn}"
  condition: "{token_unused}"
  effect:
    zh: "{in_row}{place_token}每位{scientist}在自己回合限一次，可用{Move}行动从任意其他事件直达该处。"
    en: "{in_row} {place_token} Once in their turn, a {scientist} may take a {Move} action to go there from any other event."
  mark: right
  token: beacon
  sample: true

- id: floodgate
  type: technology
  glyph: sluice
  name:
    zh: 水闸
    en: Floodgate
  timing:
    zh: 放置{anomaly}前
    en: Before an {anomaly}
  condition:
    zh: 刚翻开了新事件
    en: An event has just been revealed
  effect:
    zh: "{in_row}将此牌放到{known_deck}底，本次翻开不放置任何{anomaly}，也不造成{fall}。"
    en: "{in_row} put this card on the bottom of the {known_deck}. This reveal places no {anomalies} and causes no {fall}s."
  mark: between
  sample: true

- id: bronze-furnace
  type: technology
  glyph: cauldron
  name:
    zh: 青铜熔炉
    en: Bronze Furnace
  timing: "{your_turn}"
  effect:
    zh: "{in_row}{once}，{spend}1张{ordinary}手牌，从{discard_pile}选择另1张:technology:科技牌加入手牌。"
    en: "{in_row} {once}, {spend} an {ordinary} card from your hand to take a different :technology: technology card from the {discard_pile} into your hand."
  mark: left
  sample: true

- id: movable-type
  type: technology
  glyph: type-blocks
  name:
    zh: 活字
    en: Movable Type
  timing: "{your_turn}"
  effect:
    zh: "{in_row}{once}，交换你{row}任意2张牌的位置，无视位置标识。"
    en: "{in_row} {once}, swap any two cards in your {row}, ignoring their position marks."
  mark: right
  sample: true

- id: rope-bridge
  type: technology
  glyph: rope-bridge
  name:
    zh: 索桥
    en: Rope Bridge
  timing: "{your_turn}"
  condition: "{token_unused}"
  effect:
    zh: "{in_row}{place_token}沿牌面{portal}距它2步的每个事件也与它{adjacent}，如同另有{portal}直接相连。"
    en: "{in_row} {place_token} Each event two printed {portal}s away is now {adjacent} to it, as if a {portal} joined them directly."
  mark: between
  token: bridge
  sample: true

- id: locomotive
  type: technology
  glyph: locomotive
  name:
    zh: 蒸汽机车
    en: Locomotive
  timing: "{your_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，连续通过至多3个{portal}移动。途中到达已{fall}的事件时必须停下。"
    en: "{in_hand} {spend} this card to move through up to three {portal}s, one after another. You must stop if you reach a {fallen} event."
  mark: left
  sample: true

- id: lightning-rod
  type: technology
  glyph: lightning-rod
  name:
    zh: 避雷针
    en: Lightning Rod
  timing: "{your_turn}"
  condition: "{token_unused}"
  effect:
    zh: "{in_row}{place_token}{once}，{adjacent}事件将要{fall}时，你可将该{anomaly}改放到指示物所在事件。"
    en: "{in_row} {place_token} Once a turn, when an {anomaly} would make an {adjacent} event {fall}, you may divert it to the token's event."
  mark: right
  token: rod
  sample: true

- id: vaccine
  type: technology
  glyph: syringe
  name:
    zh: 疫苗
    en: Vaccine
  timing:
    zh: 事件{fall}前
    en: Before a {fall}
  effect:
    zh: "{in_hand}{spend}此牌，阻止任意1个事件的这次{fall}。该事件不放置{fall}指示物，也不放置该{anomaly}。"
    en: "{in_hand} {spend} this card to stop one event, anywhere, from {fall}ing this time. It gets neither the {fall} token nor the {anomaly}."
  mark: between
  sample: true

- id: assembly-line
  type: technology
  glyph: conveyor
  name:
    zh: 流水线
    en: Assembly Line
  timing: "{your_turn}"
  condition:
    zh: 你刚执行了{Arrange}行动
    en: You have just {Arrange}d a card
  effect:
    zh: "{in_row}{once}，再将1张手牌按位置标识放入你的{row}，不占用行动。"
    en: "{in_row} {once}, put one more card from your hand into your {row}, following its position mark, without using an action."
  mark: left
  sample: true

- id: radio
  type: technology
  glyph: radio
  name:
    zh: 无线电
    en: Radio
  timing: "{ongoing}"
  effect:
    zh: "{in_row}你执行{Pass}行动时，对方只需位于与你同时代的事件，不必位于同一事件。"
    en: "{in_row} your {Pass} actions can reach any {scientist} whose event is of the same era as yours."
  mark: right
  sample: true

- id: airship
  type: technology
  glyph: airship
  name:
    zh: 飞艇
    en: Airship
  timing: "{your_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，移动到下方有:archetype:{archetype}或放有:location:{location_token}的事件。与你同处的{scientist}可以同行。"
    en: "{in_hand} {spend} this card to move to an event with an :archetype: {archetype} under it or the :location: {location_token} on it. {Scientist}s with you may come too."
  mark: between
  sample: true

- id: wormhole-engine
  type: technology
  glyph: wormhole
  name:
    zh: 虫洞引擎
    en: Wormhole Engine
  timing: "{your_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，拿起1个没有玩家的事件，连同其上下的牌和指示物，按{portal}符号重新连接到任意地图。"
    en: "{in_hand} {spend} this card to lift an event with no player on it and lay it again, {portal} to matching {portal}. Its cards and tokens go with it."
  mark: left
  sample: true

- id: stasis-field
  type: technology
  glyph: bell-jar
  name:
    zh: 静滞力场
    en: Stasis Field
  timing: "{your_turn}"
  condition: "{token_unused}"
  effect:
    zh: "{in_row}{place_token}此后会使该事件{fall}的{anomaly}一律取消。已有的{fall}不会移除。"
    en: "{in_row} {place_token} Cancel every {anomaly} that would make that event {fall}. A {fall} token already there stays."
  mark: right
  token: stasis
  sample: true

- id: nanobots
  type: technology
  glyph: nanobot
  name:
    zh: 纳米机器人
    en: Nanobots
  timing: "{your_turn}"
  condition:
    zh: 你所在的事件上有{anomaly}
    en: Your event has an {anomaly}
  effect:
    zh: "{in_row}{spend}此牌，选择1种类型，移除你所在事件上该类型的全部{anomaly}。"
    en: "{in_row} {spend} this card and choose a type. Remove every {anomaly} of that type from your event."
  mark: between
  sample: true

- id: drone
  type: technology
  glyph: drone
  name:
    zh: 无人机
    en: Drone
  timing: "{your_turn}"
  condition: "{token_unused}"
  effect:
    zh: "{in_row}将对应指示物放在任意事件上。你可用{Solve}行动移除该事件上的{anomaly}，如同你位于该处。"
    en: "{in_row} put this card's token on any event. You may take {Solve} actions to remove {anomalies} from that event as if you were there."
  mark: left
  token: drone
  sample: true

- id: memory-editor
  type: technology
  glyph: circuit-head
  name:
    zh: 记忆编辑器
    en: Memory Editor
  timing: "{your_turn}"
  condition:
    zh: 有{guardian}，你有至少2张{ordinary}手牌
    en: There is a {guardian}, and you hold 2 or more {ordinary} cards
  effect:
    zh: "{in_row}{spend}此牌，将:danger:{danger_card}放到{known_deck}底。{guardian}重新成为{scientist}，你交给对方2张{ordinary}手牌。"
    en: "{in_row} {spend} this card to put the :danger: {danger_card} at the bottom of the {known_deck}. Give the former {guardian} two {ordinary} hand cards."
  mark: right
  sample: true

- id: fusion-reactor
  type: technology
  glyph: atom
  name:
    zh: 聚变反应堆
    en: Fusion Reactor
  timing: "{any_turn}"
  effect:
    zh: "{in_hand}{spend}此牌，选择任意1位{scientist}（可以是你），该{scientist}抽牌直到有4张手牌。"
    en: "{in_hand} {spend} this card and choose any {scientist}, yourself included. They draw until they have four cards in their hand."
  mark: between
  sample: true

- id: archetype-of-mind
  type: archetype
  counts_as: person
  glyph: eye
  front_layout: archetype3/known-archetype
  name:
    zh: 心灵原型
    en: Archetype of Mind
  timing: "{ongoing}"
  effect:
    zh: |-
      {in_row}可放在任意位置，视为:person:人物牌。
      {archetype_rules}
    en: |-
      {in_row} goes anywhere and counts as :person: person.
      {archetype_rules}
  sample: true

- id: archetype-of-order
  type: archetype
  counts_as: information
  glyph: lattice
  front_layout: archetype3/known-archetype
  name:
    zh: 秩序原型
    en: Archetype of Order
  timing: "{ongoing}"
  effect:
    zh: |-
      {in_row}可放在任意位置，视为:information:信息牌。
      {archetype_rules}
    en: |-
      {in_row} goes anywhere and counts as :information: information.
      {archetype_rules}
  sample: true

- id: archetype-of-matter
  type: archetype
  counts_as: technology
  glyph: crystal
  front_layout: archetype3/known-archetype
  name:
    zh: 物质原型
    en: Archetype of Matter
  timing: "{ongoing}"
  effect:
    zh: |-
      {in_row}可放在任意位置，视为:technology:科技牌。
      {archetype_rules}
    en: |-
      {in_row} goes anywhere and counts as :technology: technology.
      {archetype_rules}
  sample: true

- id: danger
  type: danger
  glyph: hood
  front_layout: archetype3/known-danger
  name:
    zh: 守护者的召唤
    en: The Guardian’s Call
  timing: "{turn_start}"
  condition:
    zh: 本局有3或4位玩家†
    en: There are 3 or 4 players†
  effect:
    zh: |-
      {in_hand}你可将此牌放入{row}最左侧（已满则先{spend}其中1张），将你的{archetype}交给{scientist}，{spend}所有手牌，成为**{guardian}**。
      此牌不能被{spend}。它离开{row}时，你重新成为{scientist}。
    en: |-
      {in_hand} you may become the **{guardian}**. Put this leftmost in your {row} (if full, {spend} a {row} card), give your {archetype}s to {scientist}s and {spend} your hand.
      This card cannot be spent. If it leaves your {row}, you are a {scientist} again.
  sample: true

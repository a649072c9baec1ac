# The 108 action cards: 28 ships, 26 evolution cards, 32 weapons and 22 oracles. The four classes are the designer's,
# as are the names of the first three oracles. All other names, the wording, the oracles' effects and every count are
# model-written sample content, marked `sample: true`.
#   count      copies in the deck
#   class      ship, evolution, weapon or oracle
#   progress   evolution only: 1 for a scientist, 2 for an age advance
#   dots       weapons only: how many leading digits must match (1, 2 or 3 dots reach 9, 3 or 1 coordinates)
#   missiles   weapons only: the progress lost by each civilisation hit
#   timing     oracles only: when the card may be played
#   effect     the card's rule
#   flavour    an optional line with no effect on play
#   figure     the drawing on the card: an icon in layouts/dark-forest/icons
#   art        optional: a picture to print in place of the drawing and its sky
# Words in braces are the `terms` of game.yaml.

# Ships differ only in name.

- id: light-sail
  count: 7
  class: ship
  figure: light-sail
  sample: true
  name:
    zh: 光帆飞船
    en: Light Sail
  effect: &ship-rule
    zh: |-
      **{probe}**：指定一名玩家坐标的某一位，GM 私下告诉你该数字。
      **或运送**：把一至多名{scientist}送往一个坐标，{support}{health}低于你的文明。
    en: |-
      **{Probe}:** choose one digit of a player’s coordinate. The GM tells only you.
      **Or carry** {scientist}s to the coordinate of a civilisation with less {health} than you.
  flavour:
    zh: 借一束星光，走一万年。
    en: One sunbeam, ten thousand years of travel.

- id: silent-scout
  count: 7
  class: ship
  figure: silent-scout
  sample: true
  name:
    zh: 静默侦察舰
    en: Silent Scout
  effect: *ship-rule
  flavour:
    zh: 关掉引擎，竖起耳朵。
    en: Engines off, ears open.

- id: fusion-clipper
  count: 7
  class: ship
  figure: fusion-clipper
  sample: true
  name:
    zh: 聚变快船
    en: Fusion Clipper
  effect: *ship-rule
  flavour:
    zh: 一半航程加速，一半航程刹车。
    en: Half the trip is spent braking.

- id: generation-ship
  count: 7
  class: ship
  figure: generation-ship
  sample: true
  name:
    zh: 世代飞船
    en: Generation Ship
  effect: *ship-rule
  flavour:
    zh: 出发的人，把抵达留给子孙。
    en: Arriving is a job for the grandchildren.

# Evolution: 20 scientists and 6 age advances.

- id: physicist
  count: 5
  class: evolution
  progress: 1
  figure: physicist
  sample: true
  name:
    zh: 物理学家
    en: Physicist
  effect: &scientist-rule
    zh: |-
      **{scientist}**：叠在你的文明牌后进化，使你的{health} +1。
      也可由{ship}运送给{health}低于你的文明，改为使其{health} +1。
    en: |-
      **{Scientist}:** tuck this behind your civilisation to evolve for +1 {health}.
      Or carry it by {ship}, giving the +1 to a player with less {health} than you.
  flavour:
    zh: 再撞一次，也许就明白了。
    en: One more collision should explain it.

- id: astronomer
  count: 5
  class: evolution
  progress: 1
  figure: astronomer
  sample: true
  name:
    zh: 天文学家
    en: Astronomer
  effect: *scientist-rule
  flavour:
    zh: 那颗星，昨晚还在。
    en: That star was there last night.

- id: mathematician
  count: 5
  class: evolution
  progress: 1
  figure: mathematician
  sample: true
  name:
    zh: 数学家
    en: Mathematician
  effect: *scientist-rule
  flavour:
    zh: 解是存在的，只是来不及算。
    en: A solution exists. The time to find it may not.

- id: biologist
  count: 5
  class: evolution
  progress: 1
  figure: biologist
  sample: true
  name:
    zh: 生物学家
    en: Biologist
  effect: *scientist-rule
  flavour:
    zh: 给我一滴水，还你一片海。
    en: Lend me a puddle and I will fill an ocean.

- id: fusion-age
  count: 3
  class: evolution
  progress: 2
  figure: fusion-age
  sample: true
  name:
    zh: 聚变时代
    en: Fusion Age
  effect: &era-advance-rule
    zh: |-
      **{advance}**：叠在你的文明牌后进化，使你的{health} +2。
      只能用于自身，不能运送。
    en: |-
      **{Advance}:** tuck this behind your civilisation to evolve for +2 {health}.
      {Ship}s cannot carry it.
  flavour:
    zh: 这一次，真的不用再等五十年。
    en: No longer fifty years away.

- id: interstellar-age
  count: 3
  class: evolution
  progress: 2
  figure: interstellar-age
  sample: true
  name:
    zh: 星际时代
    en: Interstellar Age
  effect: *era-advance-rule
  flavour:
    zh: 母星成了地图上的一个小点。
    en: The home world is now a footnote.

# Weapons. No two have the same dots and missiles. None kills a fresh civilisation without its whole coordinate, or
# players would often die before their first turn.

- id: antimatter-salvo
  count: 10
  class: weapon
  dots: 2
  missiles: 1
  figure: antimatter-salvo
  sample: true
  name:
    zh: 反物质齐射
    en: Antimatter Salvo
  effect:
    zh: 私下向 GM 报出**前位和中位**数字。坐标与之相符的文明各失去 **1** 点{health}，包括盟友，不包括你。
    en: |-
      Secretly give the GM a **first and middle digit**. Every civilisation that matches both loses **1** {health}, including allies but not you.
  flavour:
    zh: 不必瞄得太准。
    en: Close is close enough.

- id: droplet
  count: 10
  class: weapon
  dots: 3
  missiles: 2
  figure: droplet
  sample: true
  name:
    zh: 水滴
    en: Droplet
  effect:
    zh: 私下向 GM 报出一个**完整坐标**。位于该坐标的文明失去 **2** 点{health}，盟友和你自己也不例外。
    en: |-
      Secretly give the GM **all three digits** of a coordinate. The civilisation there loses **2** {health}, even if it is an ally or you.
  flavour:
    zh: 你在它身上最后看见的，是自己。
    en: The last thing you see is your reflection.

- id: gamma-ray-burst
  count: 5
  class: weapon
  dots: 1
  missiles: 1
  figure: gamma-ray-burst
  sample: true
  name:
    zh: 伽马射线暴
    en: Gamma-Ray Burst
  effect:
    zh: 私下向 GM 报出**前位**数字。坐标与之相符的文明各失去 **1** 点{health}，包括盟友，不包括你。
    en: |-
      Secretly give the GM a **first digit**. Every civilisation that matches loses **1** {health}, including allies but not you.
  flavour:
    zh: 整条旋臂同时迎来了黎明。
    en: Dawn comes to a whole spiral arm at once.

- id: photoid
  count: 5
  class: weapon
  dots: 3
  missiles: 1
  figure: photoid
  sample: true
  name:
    zh: 光粒
    en: Photoid
  effect:
    zh: 私下向 GM 报出一个**完整坐标**。位于该坐标的文明失去 **1** 点{health}，盟友和你自己也不例外。然后你**摸 1 张牌**。
    en: |-
      Secretly give the GM **all three digits**. The civilisation there loses **1** {health}, even if it is an ally or you. Then **draw a card**.
  flavour:
    zh: 警报和它同时抵达。
    en: It arrives with the warning.

- id: dual-vector-foil
  count: 2
  class: weapon
  dots: 1
  missiles: 2
  figure: dual-vector-foil
  sample: true
  name:
    zh: 二向箔
    en: Dual-Vector Foil
  effect:
    zh: 私下向 GM 报出**前位**数字。坐标与之相符的文明各失去 **2** 点{health}，但**至少留下 1 点**。包括盟友，不包括你。
    en: |-
      Secretly give the GM a **first digit**. All who match lose **2** {health}, but **never their last point**. It hits allies, but not you.
  flavour:
    zh: 从此再无高低之分。
    en: The great leveller.

# Oracles. Each can be played on your own turn, since nobody keeps a hand between turns in Wasteland.

- id: hibernation
  count: 2
  class: oracle
  figure: hibernation
  sample: true
  name:
    zh: 冬眠
    en: Hibernation
  timing: &play-phase
    zh: 你的出牌阶段
    en: Your play phase
  effect:
    zh: 将此牌放在面前，结束你的出牌阶段。此牌在面前时，{weapon}不会命中你，你也不能出牌。你的下个回合开始时弃掉。
    en: |-
      Lay this in front of you and end your play phase. While it is there, {weapon}s miss you and you cannot play cards. Discard it when your next turn starts.
  flavour:
    zh: 等天下太平了再叫醒我。
    en: Wake me when it is over.

- id: brain-in-a-vat
  count: 2
  class: oracle
  figure: brain-in-a-vat
  sample: true
  name:
    zh: 缸中之脑
    en: Brain in a Vat
  timing: *play-phase
  effect:
    zh: 私下向 GM 报出一名玩家的序号和一个假坐标。该玩家下次{probe}时，无论{probe}谁，GM 都按假坐标回答，且不作提示。
    en: |-
      Secretly give the GM a player’s number and a false coordinate. Whoever that player next {probe}s, the GM answers from the false coordinate, without warning.
  flavour:
    zh: 一切读数正常。
    en: All readings are normal.

- id: technology-explosion
  count: 2
  class: oracle
  figure: technology-explosion
  sample: true
  name:
    zh: 技术爆炸
    en: Technology Explosion
  timing: *play-phase
  effect:
    zh: 翻开牌堆顶的 6 张牌，用其中至多 2 张{evolution}牌进化，不计入每回合的次数。若没有进化，改为将 1 张加入手牌。其余弃掉。
    en: |-
      Reveal the deck’s top 6 cards. Evolve with up to 2 {evolution} cards among them, as extra {evolution}s this turn. If you use none, take 1 card into your hand. Discard the rest.
  flavour:
    zh: 上次看他们时，还在钻木取火。
    en: Last time we looked, they had just found fire.

- id: sophon-blockade
  count: 2
  class: oracle
  figure: sophon-blockade
  sample: true
  name:
    zh: 智子封锁
    en: Sophon Blockade
  timing: *play-phase
  effect:
    zh: 查看另一名玩家的手牌，将此牌放在其面前。此牌在面前时，该玩家不能进化，但仍可接受{support}和{rescue}。其下个回合结束时弃掉。
    en: |-
      Look at another player’s hand and lay this in front of them. They cannot evolve, but can still be {support}ed or {rescue}d. Discard it when their next turn ends.
  flavour:
    zh: 同一个实验，一千种结果。
    en: One experiment, a thousand results.

- id: curvature-drive
  count: 2
  class: oracle
  figure: curvature-drive
  sample: true
  name:
    zh: 曲率驱动
    en: Curvature Drive
  timing: *play-phase
  effect:
    zh: 随机抽取一张空余坐标牌，交 GM 记录，再把旧坐标牌洗入空余坐标牌。若没有空余坐标牌，改为摸 2 张牌。
    en: |-
      Draw a spare coordinate at random and show the GM, then shuffle your old one into the spares. If there are no spares, draw 2 action cards instead.
  flavour:
    zh: 查无此人。
    en: Not known at this address.

- id: deterrence
  count: 2
  class: oracle
  figure: deterrence
  sample: true
  name:
    zh: 黑暗森林威慑
    en: Deterrence
  timing: *play-phase
  effect:
    zh: 将此牌放在面前。你下次被其他玩家的{weapon}命中时，照常失去{health}，弃掉此牌，GM 立即公开攻击者的完整坐标。
    en: |-
      Lay this in front of you. When another player’s {weapon} next hits you, lose {health} as usual and discard this: the GM at once announces the attacker’s coordinate.
  flavour:
    zh: 我的手一直放在按钮上。
    en: My thumb has never left the button.

- id: listening-post
  count: 2
  class: oracle
  figure: listening-post
  sample: true
  name:
    zh: 监听站
    en: Listening Post
  timing: *play-phase
  effect:
    zh: 私下向 GM 报出一个前位数字。GM 私下告诉你哪些玩家的坐标与之相符。
    en: |-
      Secretly give the GM a first digit. The GM tells you in secret which players’ coordinates start with it.
  flavour:
    zh: 四十年的杂音，一秒钟的心跳。
    en: Forty years of static, then a heartbeat.

- id: civilisation-backup
  count: 2
  class: oracle
  figure: civilisation-backup
  sample: true
  name:
    zh: 文明备份
    en: Civilisation Backup
  timing:
    zh: 你的出牌阶段或你{dying}时
    en: Your play phase, or when {dying}
  effect:
    zh: 将此牌放在面前。你{dying}时，可以弃掉此牌，使{health}回复至 1。
    en: Lay this in front of you. When you are {dying}, you may discard it to return to 1 {health}.
  flavour:
    zh: 正在恢复，请勿关闭恒星。
    en: Restoring. Do not switch off your sun.

- id: noodly-touch
  count: 2
  class: oracle
  figure: noodly-touch
  sample: true
  name:
    zh: 面条之触
    en: Noodly Touch
  timing:
    zh: 你的出牌阶段或有人打出{oracle}时
    en: Your play phase, or in response
  effect:
    zh: 二选一：使刚打出的一张{oracle}无效并弃掉；或弃掉任意玩家面前的一张{oracle}，再摸 1 张牌。
    en: |-
      Respond to an {oracle} as it is played, to cancel and discard it. Or discard an {oracle} lying in front of any player, then draw 1 card.
  flavour:
    zh: 天意难测，而且有点黏。
    en: Fate moves in slippery ways.

- id: black-domain
  class: oracle
  figure: black-domain
  sample: true
  name:
    zh: 黑域
    en: Black Domain
  timing: *play-phase
  effect:
    zh: 将此牌放在面前。此牌在面前时，只有 3 个{dot}的{weapon}才能命中你。你打出{weapon}或{ship}时，弃掉此牌。
    en: |-
      Lay this in front of you. While it is there, only {weapon}s with 3 {dot}s can hit you. Discard it when you play a {weapon} or a {ship}.
  flavour:
    zh: 连光也不再出门。
    en: Even the light stays at home.

- id: gravity-broadcast
  class: oracle
  figure: gravity-broadcast
  sample: true
  name:
    zh: 引力波广播
    en: Gravity Broadcast
  timing: *play-phase
  effect:
    zh: 指定另一名玩家。GM 公开其坐标的前位和中位，再公开你的坐标的后位。
    en: |-
      Choose another player. The GM announces the first and middle digits of their coordinate, then the last digit of yours.
  flavour:
    zh: 指路的人，也露出了手指。
    en: Point, and they can see your finger.

- id: chain-of-suspicion
  class: oracle
  figure: chain-of-suspicion
  sample: true
  name:
    zh: 猜疑链
    en: Chain of Suspicion
  timing: *play-phase
  effect:
    zh: 指定两名玩家，可以包括你。GM 私下告诉两人对方坐标的前位，再私下告诉你两人各自的前位。
    en: |-
      Choose two players; you may be one. In secret, the GM tells each of them the other’s first digit, and tells you the first digit of each.
  flavour:
    zh: 是谁先把手伸向武器的？
    en: So which of us reached first?

- id: ultimate-question
  class: oracle
  figure: ultimate-question
  sample: true
  name:
    zh: 终极问题
    en: Ultimate Question
  timing: *play-phase
  effect:
    zh: 就一名玩家的坐标或联盟身份，私下问 GM 一个是非题。GM 私下如实回答“是”或“否”。
    en: |-
      Secretly ask the GM one yes-or-no question about one player’s coordinate or identity. The GM answers truthfully, in secret.
  flavour:
    zh: 难的从来不是答案。
    en: The answer is the easy part.

# Two-sided player aids. The rules are the designer's; the wording, and the rulings that fill their gaps, are
# model-written sample content, marked `sample: true`.
#   count                   copies to print
#   title, text             the front; each line is a paragraph
#   back_title, back_text   the back
# A dagger (†) marks a ruling of ours, and the layout adds a footnote that says so.

- id: turn-and-cards
  count: 8
  sample: true
  title:
    zh: 回合流程
    en: Taking turns
  text:
    zh: |-
      GM 洗好纪元牌，逐张抽取，抽到谁的序号，就轮到谁：
      **1. 摸牌**：摸 {turn_draw} 张。
      **2. 出牌**：{weapon}、{probe}、自身进化各限一次；{support}和{oracle}不限。同一回合不能对同一玩家使用两次{ship}。
      **3. 弃牌**：弃至 {hand_limit} 张，牌面朝下†。
      所有人都行动过，**{round}**结束：GM 朗读{broadcast}，重洗纪元牌。
      **{health}就是血量**，没有上限。失去{health}时，从最后叠上的牌起用伤害标记逐格遮盖，{evolution}牌遮满即弃掉。
    en: |-
      When the GM draws your era card:
      **1. Draw** {turn_draw} cards.
      **2. Play** at most one {weapon}, one {probe} and one {evolution} of your own. {Support} and {oracle}s are unlimited. Use at most one {ship} on each player.
      **3. Discard** to {hand_limit} cards, face down.†
      When all have played, the **{round}** ends: the GM reads out {broadcast}s and reshuffles the era cards.
      **{Health} is health,** with no maximum. Put damage markers on lost pips, newest card first. Discard fully covered {evolution} cards.
  back_title:
    zh: 四类手牌
    en: Action cards
  back_text:
    zh: |-
      :ship: **{ship}**：{probe}一名玩家坐标的某一位；或运送一至多名{scientist}去**{support}**，须三位坐标全对，且对方{health}低于你。
      :evolution: **{evolution}**：叠在文明牌后。{scientist} +1；{advance} +2，只能用于自身。
      :weapon: **{weapon}**：有几个 :dot: {dot}，就向 GM 报出前几位坐标（1 个只报一位†）。相符的文明（含盟友）按 :missile: {missile}数失去{health}，命中后不能回避。1 或 2 个{dot}的{weapon}不伤自己。
      :oracle: **{oracle}**：按牌面的时机和效果执行。
      用过的牌，除非留在场上，一律弃掉。
    en: |-
      :ship: **{Ship}:** {probe} one digit of a player’s coordinate. Or carry {scientist}s to **{support}** a player with less {health}; you need all three digits.
      :evolution: **{Evolution}:** tuck it behind your civilisation. {Scientist} +1; {advance} +2, yours only.
      :weapon: **{Weapon}:** give the GM one leading digit per :dot: {dot} (one dot, one digit†). All who match, even allies, lose 1 {health} per :missile: {missile}. Hits cannot be dodged. With 1 or 2 dots it spares you.
      :oracle: **Noodle {oracle}:** do as it says.
      Discard played cards unless they stay on the table.

- id: dying-and-winning
  count: 2
  sample: true
  title:
    zh: "{dying}与{rescue}"
    en: "{Dying} and {rescue}"
  text:
    zh: |-
      {health}降到 0，即进入**{dying}**状态。
      **{rescue}**：每名玩家可以立即用一张{ship}，向任意一个坐标运送一至多名{scientist}，限一次。须三位坐标全对，且对方{health}低于你。不能自救†。
      {dying}的**{seed}**若未亮出过身份，可以立即亮出，回复至初始{health}并抽取新坐标。
      {dying}的玩家可以用“{actions/civilisation-backup}”回复至 1†。
      此后{health}仍为 0 的文明**死亡**，联盟身份不公开。攻击者获得其全部手牌，即使双方是盟友。
    en: |-
      At 0 {health} you are **{dying}**.
      **{Rescue}:** each player may at once play one {ship} with one or more {scientist}s, to any coordinate. All three digits must be right and the receiver must have less {health}. You cannot {rescue} yourself.†
      A {dying}, hidden **{seed}** may reveal itself, regain its starting {health} and draw a new coordinate.
      **{actions/civilisation-backup}** returns its {dying} owner to 1.†
      Anyone still at 0 then **dies**. Their identity stays secret. The attacker takes their hand, even if they were allies.
  back_title:
    zh: 胜利条件
    en: Winning
  back_text:
    zh: |-
      **标准身份局、竞技模式**†：对方的{lord}全部死亡，己方获胜，由 GM 宣布。
      开局时，只有{root}是**{lord}**。{seed}每局可以亮出一次身份：
      **{dying}时亮出**：与{root}同为{lord}。
      **{health}达到 {seed_threshold} 或以上时亮出**：成为唯一的{lord}。
      未亮出的{seed}不是{lord}。
      **死斗模式**：存活到最后的玩家或联盟获胜†。
      **废土生存**：存活到最后的一人获胜。
    en: |-
      **Standard** and **Competitive**†: the GM declares your side the winner when all the other side’s {lord}s are dead.
      At first, only the {root} is a **{lord}**. A {seed} may reveal itself once a game:
      **When {dying}:** it and the {root} are both {lord}s.
      **At {seed_threshold} or more {health}:** it becomes the only {lord}.
      A hidden {seed} is not a {lord}.
      **Deathmatch:** the last player or alliance alive wins.†
      **Wasteland:** the last player alive wins.

- id: basics-and-rulings
  sample: true
  title:
    zh: 开局须知
    en: Before you start
  text:
    zh: |-
      选一人担任 **GM**（主持人），不计入人数。GM 为玩家编号，记录各人的坐标、身份†和{health}。把四类手牌全部洗在一起，叠成牌堆，再按所选模式准备。
      **坐标**只有你和 GM 知道。没发出的坐标牌扣放，作为空余坐标牌。
      与 GM 交流坐标时，扣着传递**辅助牌**，每张表示前、中、后位之一。
      随时可以交谈、私信、说谎，但不能发照片、截图，也不能出示保密的牌†。GM 不说谎，除非有“{actions/brain-in-a-vat}”†。
      私信 GM 时以“匿名”开头，即为**{broadcast}**。
    en: |-
      One extra person is the game master (**GM**), who numbers the players and records their coordinates and identities.† Shuffle the action deck, then set up a mode.
      Only you and the GM know your **coordinate**. Undealt ones are spares.
      Pass digits to and from the GM with face-down **helpers**.
      Talk, message and lie freely, but show no photos, screenshots or secret cards.† Only {actions/brain-in-a-vat} makes the GM lie.†
      For an **{broadcast}**, send the GM a message starting “Anonymous”.
  back_title:
    zh: 补充裁定
    en: Our rulings
  back_text:
    zh: |-
      规则原文未写明之处，我们裁定如下：
      出牌、{probe}谁和各人{health}都公开；数字保密。GM 只宣布谁被命中、谁得到{scientist}。
      运送失败，所用的牌照样弃掉。
      {health}最低为 0。多人{dying}时，每人仍只能{rescue}一次。
      牌堆用完，洗匀弃牌继续。
      玩家死亡后，移除其纪元牌，弃掉其面前的{oracle}，坐标牌洗入空余坐标牌。
      {oracle}与规则冲突时，以{oracle}为准。
      双方同时失败，算作平局。
    en: |-
      Where the designer’s rules are silent:
      Cards played, who is {probe}d and {health} are public; digits are not. The GM says who is hit or gains {scientist}s.
      {Scientist}s that cannot arrive are discarded.
      {Health} stops at 0. You get one {rescue}, however many are {dying}.
      If the deck runs out, reshuffle the discards.
      When a player dies, remove their era card, discard {oracle}s in front of them and shuffle their coordinate into the spares.
      {Oracle}s override the rules.
      If both sides lose at once, it is a draw.

- id: standard-and-competitive
  sample: true
  title:
    zh: 标准身份局
    en: Standard
  text:
    zh: |-
      **6 或 8 人**，红黑两方，身份保密。
      **1.** 若是 6 人局，先移除{health}为 2 和 3 的文明牌各一张†，红黑{replica}各一张。
      **2.** 每人抽一张文明牌亮出，再抽一张坐标牌保密。
      **3.** GM 指定一名{health}为 4 的玩家先暗选联盟身份牌，余牌顺时针传递，每人选一张；另一名{health}为 4 的玩家最后选。
      **4.** GM 记录完毕，暗中给每人备好 {starting_hand} 张手牌；{root}再加 1 张，其他人加 1 张掩护牌†。
      **5.** GM 取与玩家序号对应的纪元牌，开始游戏。
    en: |-
      **6 or 8 players,** in two hidden sides.
      **1.** With 6, remove a {health}-2 and a {health}-3 civilisation,† and a {replica} from each side.
      **2.** Everyone draws a civilisation, face up, and a secret coordinate.
      **3.** The GM hands the identities to a {health}-4 player. Each player secretly keeps one and passes the rest clockwise. The other {health}-4 player picks last.
      **4.** The GM records it all, and deals {starting_hand} action cards each. Unseen, add 1 more for a {root}, and a decoy† for anyone else.
      **5.** The GM takes an era card for each player.
  back_title:
    zh: 竞技模式
    en: Competitive
  back_text:
    zh: |-
      **8 人**，每队 4 人，各选一名队长。
      **1.** 每位队长拿同一方的 4 张联盟身份牌，{health}为 4、3、2 的文明牌各一张，再抽 4 张坐标牌和 12 张手牌。
      **2.** 两位队长各抽一张剩下的文明牌，抽到{health} 2 的一队多摸 1 张手牌。
      **3.** 队内自由分配：每人联盟身份、文明、坐标各一张，手牌 3 张，多出的手牌任给一人†。分好后不能再换，身份不必亮出。
      **4.** GM 记录完毕，取全部纪元牌，开始游戏。
    en: |-
      **8 players,** in two teams of 4.
      **1.** Each team’s captain takes one side’s identities, civilisations of {health} 4, 3 and 2, and draws 4 coordinates and 12 action cards.
      **2.** The captains draw the last two civilisations. The 2 brings an extra action card.
      **3.** Share out as you like: an identity, a civilisation, a coordinate and 3 cards each, and the extra to anyone.† No later swaps. Identities stay face down.
      **4.** The GM records it all and takes all 8 era cards.

- id: deathmatch-and-wasteland
  sample: true
  title:
    zh: 死斗模式
    en: Deathmatch
  text:
    zh: |-
      **2 至 8 人**，不用联盟身份牌。
      **1.** 每人抽一张文明牌亮出，再抽一张坐标牌保密。
      **2.** 每人摸 {starting_hand} 张手牌；初始{health}为 3 的多摸 1 张，为 2 的多摸 2 张。
      **3.** GM 记录完毕，取与玩家序号对应的纪元牌，开始游戏。
      **自由结盟**：一个联盟至多占开局人数的三分之一，即 6 人及以上才能两两结盟。死亡人数达到三分之一后，联盟不能再变更。
      存活到最后的玩家或联盟**获胜**†。
    en: |-
      **2 to 8 players,** with no identities.
      **1.** Everyone draws a civilisation, face up, and a secret coordinate.
      **2.** Deal {starting_hand} action cards each, plus 1 at {health} 3, or plus 2 at {health} 2.
      **3.** The GM records it all and takes an era card for each player.
      An **alliance** holds at most a third of the starting players: pairs with 6 or more, otherwise none. Change allies freely until a third of the players are dead.
      The last player or alliance alive **wins**.†
  back_title:
    zh: 废土生存
    en: Wasteland
  back_text:
    zh: |-
      **9 至 27 人**，不用联盟身份牌、文明牌和纪元牌。
      每人抽一张坐标牌保密，交 GM 记录，再摸 2 张手牌。**初始{health}为 1**，进化时把牌叠放在面前。
      行动顺序由 GM 决定，要让每人机会均等。
      回合开始时照常摸 {turn_draw} 张。{weapon}、{probe}、进化都**不限次数**，但同一回合仍不能对同一玩家使用两次{ship}†。
      回合结束时**弃掉全部手牌**；已放在面前的牌保留。
      存活到最后的一人**获胜**。
      变体†：不用 1 个{dot}的{weapon}。
    en: |-
      **9 to 27 players,** with no identities, civilisation cards or era cards.
      Everyone draws a secret coordinate, for the GM to record, and 2 action cards. **Start at 1 {health},** and stack your {evolution} cards in front of you.
      The GM sets the turn order, giving everyone a fair share.
      Draw {turn_draw} as usual. {Weapon}s, {probe}s and {evolution} are **unlimited**, but still use at most one {ship} on each player in a turn.†
      At the end of your turn, **discard your whole hand**. Cards in front of you stay.
      The last player alive **wins**.
      Variant:† leave out one-dot {weapon}s.

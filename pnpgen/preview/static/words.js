// The page's own words, in English and Chinese.

import { EDITOR_WORDS } from "./editor_words.js";

const count = (n, noun) => `${n.toLocaleString()} ${noun}${n === 1 ? "" : "s"}`;

export const paperName = (name) => name[0].toUpperCase() + name.slice(1);

const WORDS = {
  ...EDITOR_WORDS,
  cards: ["Cards", "卡牌"],
  sheets: ["Print", "打印"],
  counts: ["Counts", "清点"],
  setups: ["Setups", "开局"],
  language: ["Language of the cards", "卡牌语言"],
  search: ["Search cards", "搜索卡牌"],
  withProblems: ["With problems", "有问题"],
  changed: ["Changed", "已改动"],
  changedTip: ["Cards added or changed since the preview began", "预览开始以来新增或改动过的卡牌"],
  backs: ["Backs", "牌背"],
  trim: ["Trim", "裁切线"],
  trimTip: ["Where the card is cut", "沿此线裁切"],
  bleed: ["Bleed", "出血"],
  bleedTip: ["What prints past the cut", "印在裁切线以外的部分"],
  safe: ["Safe zone", "安全区"],
  safeTip: ["Text has to stay inside this line", "文字须留在此线以内"],
  zoom: ["Zoom", "缩放"],
  previous: ["Previous card", "上一张"],
  next: ["Next card", "下一张"],
  close: ["Close", "关闭"],
  live: ["Up to date", "已是最新"],
  busy: ["Checking…", "检查中…"],
  broken: ["Broken file", "文件有误"],
  offline: ["Stopped", "已停止"],
  offlineTitle: ["The preview has stopped", "预览已停止"],
  offlineText: ["Run pnpgen preview again to carry on.", "再次运行 pnpgen preview 即可继续。"],
  brokenTitle: ["The game cannot be read in full", "无法完整读取游戏"],
  faultTitle: ["The preview could not finish", "预览未能完成"],
  heldText: ["The last good cards are shown until this is mended.", "改好之前，显示上一次正常的卡牌。"],
  mendText: ["Mend it and save, and the page follows.", "改好并保存后，页面会自动更新。"],
  held: ["last good version", "上一次正常的版本"],
  extra: ["printed on request", "按需打印"],
  components: ["Components", "配件"],
  everything: ["Everything", "全部"],
  front: ["Front", "正面"],
  back: ["Back", "背面"],
  sharedBack: ["Back of all", "通用牌背"],
  noMatch: ["No card matches.", "没有符合条件的卡牌。"],
  clear: ["Show all cards", "显示全部卡牌"],
  waiting: ["One moment…", "请稍候…"],
  noCards: ["No cards yet.", "还没有卡牌。"],
  noSheets: ["There are no sheets to show.", "没有可显示的打印页。"],
  noSetups: [
    "This game has no setups to try. Write them under setups: in game.yaml.",
    "这个游戏没有可试的开局。请写在 game.yaml 的 setups: 之下。",
  ],
  noProblems: ["No problems", "没有问题"],
  error: [(n) => count(n, "error"), (n) => `${n} 个错误`],
  warning: [(n) => count(n, "warning"), (n) => `${n} 个警告`],
  note: [(n) => count(n, "note"), (n) => `${n} 条提示`],
  more: [(n) => `and ${n.toLocaleString()} more`, (n) => `另有 ${n} 条`],
  pieces: [(n) => count(n, "piece"), (n) => `${n} 件`],
  copies: [(n) => (n === 1 ? "1 copy" : `${n} copies`), (n) => `${n} 份`],
  someOf: [(n, all) => `${n.toLocaleString()} of ${all.toLocaleString()}`, (n, all) => `${n} / ${all}`],
  oneChanged: [(title) => `“${title}” changed`, (title) => `“${title}”已改动`],
  manyChanged: [(n) => `${count(n, "card")} changed`, (n) => `${n} 张卡牌已改动`],
  show: ["Show", "查看"],
  page: [(n) => `Page ${n}`, (n) => `第 ${n} 页`],
  byFields: [(names) => `by ${names.join(", ")}`, (names) => `按 ${names.join("、")}`],
  load: [
    (sheets) => sheets.summary,
    ({ pieces, count, paper, sides }) =>
      `${pieces} 件，共 ${count} 张 ${paperName(paper)} 纸，${word(sides)}`,
  ],
  component: ["Component", "配件"],
  found: ["Found", "实有"],
  rules: ["Rules", "规则要求"],
  difference: ["Difference", "差额"],
  inAll: ["In all", "合计"],
  inAllButExtras: ["In all, without those printed on request", "合计（不含按需打印的配件）"],
  blank: ["(blank)", "（空）"],
  atLeast: [(n) => `at least ${n}`, (n) => `至少 ${n}`],
  where: [(text) => `where ${text}`, (text) => `满足 ${text}`],
  players: [(n) => count(n, "player"), (n) => `${n} 人`],
  verdict: ["Verdict", "结论"],
  failures: ["Fails in", "失败率"],
  basis: ["Known from", "依据"],
  sound: ["Sound", "可行"],
  hazard: ["Hazard", "有隐患"],
  "can-fail": ["Can fail", "可能失败"],
  impossible: ["Impossible", "无法完成"],
  exact: ["every case", "穷举全部情形"],
  runs: [(n) => count(n, "run"), (n) => `${n.toLocaleString()} 次模拟`],
  noneSeen: ["none seen", "未出现"],
  mean: [(n) => `mean ${n}`, (n) => `平均 ${n}`],
  suggestion: ["What would mend it", "修正建议"],
  searching: ["Looking for the smallest change of copies…", "正在寻找最小的份数改动…"],
  filters: ["Filters", "筛选"],
  guides: ["Guides", "参考线"],
  side: ["Side", "正反面"],
  added: ["new", "新增"],
  removedCards: [(titles) => `Removed: ${titles.join(", ")}`, (titles) => `已删除：${titles.join("、")}`],
  leftOut: ["No copies:", "份数为零："],
  gone: ["This card is no longer in the game.", "这张卡牌已不在游戏中。"],
  noPicture: ["The picture is missing.", "图片缺失。"],

  addCard: ["Add a card", "添加卡牌"],
  newCard: ["New card", "新卡牌"],
  copiesField: ["Copies", "份数"],
  translate: ["Translate", "分语言填写"],
  typedFor: ["Unsaved text, for cards that are gone:", "未保存的内容（卡牌已不存在）："],
  addItem: ["Add an item", "添加一项"],
  save: ["Save", "保存"],
  saveTip: ["Write it to the file (Ctrl+S)", "写入文件（Ctrl+S）"],
  discard: ["Discard", "放弃修改"],
  duplicate: ["Duplicate", "复制"],
  remove: ["Remove", "删除"],
  unsaved: ["unsaved", "未保存"],
  undo: ["Undo", "撤销"],
  redo: ["Redo", "重做"],
  step: [
    (action, title) =>
      `${{ save: "Saved", add: "Added", duplicate: "Duplicated", remove: "Removed" }[action]} “${title}”`,
    (action, title) =>
      `已${{ save: "保存", add: "添加", duplicate: "复制", remove: "删除" }[action]}“${title}”`,
  ],
  undone: [(step) => `Undone: ${step}`, (step) => `已撤销：${step}`],
  discarded: ["What you typed was discarded", "已放弃所输入的内容"],
  notSaved: ["Not saved. What you typed is still here.", "未保存。你输入的内容仍在。"],
  saveAgain: [
    "Look it over, and save again to put it into the new file.",
    "核对后再次保存，即可写入新的文件。",
  ],
  nowInFile: [(text) => `The file now has: ${text}`, (text) => `文件中现为：${text}`],
  elsewhere: ["This card cannot be changed here.", "这张卡牌无法在此修改。"],
  inserts: ["Terms and icons", "术语与图标"],

  choose: ["Choose for printing", "选中以打印"],
  chooseShown: ["Choose these", "全部选中"],
  printChosen: [(n) => `Print ${n.toLocaleString()} chosen`, (n) => `打印选中的 ${n} 张`],
  chooseNone: ["Clear", "清除"],
  what: ["Cards to print", "打印内容"],
  wholeGame: ["The whole game", "整套游戏"],
  chosenCards: [(n) => `The chosen cards (${n})`, (n) => `选中的卡牌（${n}）`],
  chosenCardsName: ["The chosen cards", "选中的卡牌"],
  changedCards: ["Changed since last printed", "上次打印后改动的"],
  rulebook: ["The rulebook", "规则书"],
  rulebookLoad: [
    ({ summary }) => summary,
    ({ pages, paper, duplex }) =>
      `共 ${pages.length} 面，${paperName(paper)} 纸${duplex ? `，${word("duplex-short")}，对折成册` : ""}`,
  ],
  newRulebook: ["The rulebook has changed too. Print it as well.", "规则书也有改动，请一并打印。"],
  onlyRulebook: [
    "The rulebook needs printing. Download PDF gives it.",
    "规则书需要打印，点击“下载 PDF”即可。",
  ],
  changedExtra: [
    (title) => `“${title}” has changed, and is printed on request. Tick it under Cards to print it.`,
    (title) => `“${title}”有改动，它是按需打印的配件。如需打印，请在“卡牌”页勾选。`,
  ],
  noneChosen: ["Tick some cards under Cards first.", "请先在“卡牌”页勾选卡牌。"],
  noRecord: [
    "Nothing is marked as printed in this language yet. Print the whole game once, and mark it.",
    "这种语言还没有打印记录。请先打印整套游戏，再标记为已打印。",
  ],
  upToDate: ["No card needs printing.", "没有需要打印的卡牌。"],
  paper: ["Paper", "纸张"],
  sides: ["Sides", "单双面"],
  single: ["Fronts only", "单面打印"],
  duplex: ["Both, flipped on the long edge", "双面打印，长边翻转"],
  "duplex-short": ["Both, flipped on the short edge", "双面打印，短边翻转"],
  fold: ["One side, folded", "单面打印后对折"],
  lowInk: ["Low ink", "省墨"],
  download: ["Download PDF", "下载 PDF"],
  working: ["Working…", "处理中…"],
  stopped: ["Nothing was made. Mend these first:", "未生成文件。请先修正："],
  actualSize: ["Print it at 100% (“Actual size”).", "请按 100%（实际大小）打印。"],
  outdated: [
    "The game has changed since this download. If you have not printed it yet, download it again.",
    "下载之后游戏又有改动。如果还没有打印，请重新下载。",
  ],
  madeAt: [
    (time, paper) => `Made at ${time}, for ${paper} paper`,
    (time, paper) => `${time} 生成，${paper} 纸`,
  ],
  notPrinted: ["I have not printed it", "我没有打印这份文件"],
  notFetched: ["not downloaded yet", "尚未下载"],
  downloadLost: [
    "The preview no longer has your last download, as happens when it is restarted.",
    "预览已不再保留你上次下载的文件（重新启动预览后即是如此）。",
  ],
  fromDeck: [(title) => `From ${title}`, (title) => `从“${title}”中`],
  leaving: [(n) => `, leaving ${n}`, (n) => `，留下 ${n} 张`],
  pullOut: ["Pull these out of the box:", "请从盒中取出："],
  markPrinted: ["Mark as printed", "标记为已打印"],
  markTip: [
    "Once it is on paper. You can then print just what changes.",
    "印好之后标记，下次即可只打印改动的卡牌。",
  ],
  markDownloadTip: [
    "Once it is on paper. This records what the downloaded files above hold.",
    "印好之后标记。记录的是上面已下载文件中的内容。",
  ],
  markQuestion: [
    "There is no new download to go by. Record what is selected here as it is now? Do so only if that is what you have on paper.",
    "没有可作依据的新下载。要按现在的内容记录所选的打印内容吗？请确认纸上印的与现在一致。",
  ],
  markAnyway: ["Record it as it is now", "按现在的内容记录"],
  markCancel: ["Cancel", "取消"],
  notMarked: ["Nothing was recorded. Mend these first:", "未记录。请先修正："],
  markedRulebook: ["Recorded: the rulebook.", "已记录：规则书。"],
  rulebookLeftOut: [
    "The rulebook was not downloaded, so it is not recorded.",
    "规则书没有下载，因此未记录。",
  ],
  marked: [(n) => `Recorded: ${count(n, "piece")} on the table.`, (n) => `已记录：桌上共 ${n} 件。`],
};

const isChinese = (code) => code.toLowerCase().startsWith("zh");
const preferred = navigator.languages.find((code) => isChinese(code) || code.startsWith("en")) ?? "en";

export const pageLanguage = isChinese(preferred) ? "zh" : "en";

export function languageName(code) {
  try {
    return new Intl.DisplayNames([code], { type: "language" }).of(code);
  } catch {
    return code;
  }
}

export function word(name, ...figures) {
  const entry = WORDS[name][pageLanguage === "zh" ? 1 : 0];
  return typeof entry === "function" ? entry(...figures) : entry;
}

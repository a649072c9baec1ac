"""The headings that usually name each role, other than the title and the copies."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from pnpgen.core.spelling import folded

# The usual headings of each role, the likeliest first, without letter case or spaces.
HEADINGS = {
    "subtitle": "subtitle subheading epithet tagline 副标题 副標題 称号 稱號 untertitel soustitre subtítulo",
    "cost": "cost manacost mana energycost playcost price energy 费用 費用 花费 花費 消耗 费 法力 法力值"
    " 法力消耗 价格 價格 コスト kosten coût cout coste costo custo",
    "type": "type cardtype typeline kind category class faction suit school element colour color tribe"
    " 类型 類型 卡牌类型 卡牌類型 类别 類別 种类 種類 分类 阵营 陣營 势力 职业 属性 屬性 花色 颜色 タイプ"
    " typ tipo",
    "art": "art image picture illustration artwork cardart img pic photo portrait imagefile imagepath artfile"
    " imageurl 图片 圖片 插图 插圖 插画 插畫 卡图 卡圖 配图 立绘 图 画像 イラスト bild imagen imagem",
    "rules": "rules rulestext ruletext rule text cardtext effect effects effecttext ability abilities body"
    " description desc 效果 卡牌效果 效果描述 规则 規則 技能 能力 文本 描述 说明 說明 内容 內容 効果 テキスト"
    " effekt beschreibung texte effet texto efecto efeito descripción testo effetto",
    "flavour": "flavour flavor flavourtext flavortext quote lore fluff story 风味 風味 风味文字 風味文字"
    " 风味文本 背景 背景故事 背景描述 故事 台词 台詞 引言 フレーバー zitat citation cita",
    "attack": "attack atk att power strength damage dmg might 攻击 攻擊 攻击力 攻擊力 攻 力量 战力 戰力 伤害"
    " 攻撃力 angriff attaque ataque attacco",
    "defence": "defence defense def toughness armour armor shield block 防御 防禦 防御力 防禦力 防 护甲 護甲"
    " 守备力 守備力 verteidigung défense defensa defesa difesa",
    "health": "health hp life hitpoints 生命 生命值 血量 血 体力 體力 leben vie pv vida",
    "footer": "artist illustrator credit credits copyright expansion edition version 画师 畫師 绘师 插画师"
    " 版本 扩展",
}
_PRIVATE = re.compile(
    r"\b(notes?|comments?|remarks?|todo|to do|status|playtest\w*|feedback|internal|private|changelog|prompt"
    r"|noti[zt]\w*|kommentare?|notas?|comentarios?|commentaires?|remarques?|uwagi|notatki)\b|备注|備註|備考|メモ"
)


def is_private(name: str) -> bool:
    """Tell whether a heading is that of the designer's own notes."""
    return bool(_PRIVATE.search(name.casefold().replace("_", " ")))


def usual_fields(names: Sequence[str], role: str) -> list[str]:
    """List the fields whose headings are usual for a role, the likeliest first."""
    by_heading = {folded(name): name for name in reversed(names)}
    return [by_heading[word] for word in _words(role) if word in by_heading]


def nearly_usual_fields(names: Sequence[str], role: str) -> list[str]:
    """List those whose headings are usual but for accents and marks, as `descripcion` and `:type` are."""
    return [name for name in names if _letters(name) in _letters_of_words(role)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", folded(text))))


@cache
def _letters_of_words(role: str) -> set[str]:
    return set(map(_letters, _words(role)))


def is_role_heading(name: str) -> bool:
    """Tell whether a heading is usual for any of these roles."""
    return any(usual_fields([name], role) for role in HEADINGS)


@cache
def _words(role: str) -> list[str]:
    return [folded(word) for word in HEADINGS[role].split()]

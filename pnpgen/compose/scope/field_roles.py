"""Which of a component's fields is the cost, which the type, and so on."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pnpgen.core.diagnostics import Problem, did_you_mean
from pnpgen.core.spelling import folded
from pnpgen.core.values import as_text
from pnpgen.model.game import Component, Game
from pnpgen.model.roles import Roles

# The usual headings of each role, the likeliest first, without letter case or spaces.
_HEADINGS = {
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
_SEVERAL = ("footer", "hidden")
_SHORT = 14  # characters of a value that is shown as a tag
_MAX_WIDTH = {"cost": 8, "type": 48, "art": 60, "attack": 6, "defence": 6, "health": 6, "footer": 40}
_ICON = re.compile(r":[\w-]+:")


class FieldRoles(NamedTuple):
    field_of: dict[str, str]
    """By role, for the roles that take one field."""
    footer: list[str]
    others: list[str]
    """The fields that have no role, and are printed with their headings."""


def is_short(text: str) -> bool:
    if len(text) > _SHORT or "\n" in text:
        return False
    return 2 * len(text) <= _SHORT or text_length(text) <= _SHORT


def text_length(text: str) -> int:
    """Count a text's letters, with each hanzi as two."""
    return len(text) + sum(char >= "\u2e80" for char in text)


def usual_fields(component: Component, role: str) -> list[str]:
    """List the fields whose headings are usual for a role, the likeliest first."""
    by_heading = {folded(name): name for name in reversed(component.field_names)}
    return [by_heading[word] for word in map(folded, _HEADINGS[role].split()) if word in by_heading]


def assign_roles(
    component: Component, columns: dict[str, list[Any]], stated: Roles, pictures: list[str]
) -> FieldRoles:
    """Give each role its field. A role that is not `stated` goes by the headings.

    `columns` holds each field's filled values, and `pictures` the fields that lead to pictures.
    """
    fields: dict[str, list[str]] = {}
    for role in Roles.model_fields:
        names = getattr(stated, role)
        if (found := fields_called(component, names)) or "none" in names:
            fields[role] = found if role in _SEVERAL else found[:1]
    taken = {name for names in fields.values() for name in names}
    free = [name for name, values in columns.items() if values and name not in taken]

    def take(role: str, candidates: list[str]) -> None:
        if role not in fields and (found := [name for name in candidates if name in free]):
            fields[role] = found if role in _SEVERAL else found[:1]
            free[:] = [name for name in free if name not in fields[role]]

    take("title", [component.title_field or ""])
    take("art", [name for name in (*usual_fields(component, "art"), *pictures) if name in pictures])
    for role in _HEADINGS:
        take(role, [name for name in usual_fields(component, role) if _suits(role, columns[name])])
    if not fields.get("title"):  # a list of words or questions, under any heading
        take("rules", sorted(free, key=lambda name: -sum(len(as_text(one)) for one in columns[name])))
    field_of = {role: names[0] for role, names in fields.items() if names and role not in _SEVERAL}
    return FieldRoles(field_of, fields.get("footer", []), free)


def fields_called(component: Component, names: list[str]) -> list[str]:
    by_name = {name.casefold(): name for name in ("id", *component.field_names)}
    return [by_name[name.casefold()] for name in names if name.casefold() in by_name]


def _suits(role: str, values: list[Any]) -> bool:
    """Tell whether the values can play the role: `attack` may as well head a paragraph as a number."""
    if role not in _MAX_WIDTH:
        return not all(isinstance(value, int | float) for value in values)
    texts = set(map(as_text, values))
    return all("\n" not in text and text_length(_ICON.sub("__", text)) <= _MAX_WIDTH[role] for text in texts)


def unknown_fields(game: Game, stated: Roles) -> Iterator[Problem]:
    """Yield a problem for each field that `roles` names and no component has.

    A layout may serve several decks, so a field need only be in one of them.
    """
    components = game.components.values()
    for role in Roles.model_fields if all(part.complete for part in components) else ():
        for name in getattr(stated, role):
            if name != "none" and not any(fields_called(part, [name]) for part in components):
                hint = did_you_mean(name, [field for part in components for field in part.field_names])
                yield Problem("unknown-field", f'there is no field "{name}"', hint, stated.at(role))

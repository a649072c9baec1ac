"""The reserved keys of a card, and the usual headings for its title and copies."""

import re
import unicodedata
from collections.abc import Iterable

RESERVED = ("id", "count", "front_layout", "back_layout", "ignore_warnings")
TITLES = (
    *("title", "name", "card name", "card title", "cardname", "card"),
    *("名称", "名字", "牌名", "卡名", "标题", "卡牌名称", "卡牌名", "卡片名称", "名稱", "標題", "卡牌名稱"),
    *("名前", "カード名", "이름", "titre", "nom", "titel", "título", "titulo", "nombre", "nome", "название"),
)
COUNTS = (
    *("count", "qty", "quantity", "copies", "card count", "number of copies"),
    *("数量", "张数", "份数", "數量", "張數", "份數", "枚数", "anzahl", "quantité", "cantidad"),
)
_LONGER_COUNT = re.compile(
    r"((#|no\.?|nr\.?|num\.?|number)( of)? ?(cards|copies)|(copies|count|qty|quantity) (in|per) deck"
    r"|(卡牌|卡片)(数量|张数|數量|張數))"
)
# Other card tools mark the heading, as in `@count`. These names count only above numbers of copies.
_RARE_COUNT = re.compile(
    r"[@$#%!*\[{<]+ ?(count|qty|quantity|copies|amount)[\]}>%]*"
    r"|(item|card|copy|print|deck|num)[- ]?(count|qty|quantity|copies)|how many\??|qnty|quant|duplicates"
    r"|exemplaires|nb de cartes|nombre de cartes|nombre d['’]exemplaires|qté|qte|quantite|kopien|stückzahl"
    r"|exemplare|kartenanzahl|copias|cópias|quantidade|qtde?|quantità|quantita|aantal|antall?|kopior"
    r"|ilość|liczba (kart|kopii|sztuk)|počet|darabszám|adet|lukumäärä|cantitate|ποσότητα|количество|кол-во"
    r"|копи[ий]|кількість|수량|매수|장수|個数|个数|個數|部数|牌数|牌數|số lượng|jumlah|จำนวน"
)
_MAYBE_COUNT = re.compile(
    r"amount|amt|number|num|no|nr|nb|n|#|freq|frequency|total|cards|repeats?|times|in deck|per deck"
    r"|menge|stück|nombre|numero|número|liczba|数目|總數|总数|张|張"
)
_DECK = re.compile(
    r"deck|cards|copies|game|set|box|karten|stapel|spiel|cartes|paquet|jeu|cartas|mazo|baraja|baralho|carte"
    r"|mazzo|kaarten|kart|talii|karet|balíčku|карт|колоде"
)
_COPIES_ELSEWHERE = ("copie", "kopie", "kopii", "kopier", "kopieën", "kopií", "esemplari", "ejemplares")
_OF_THE_WHOLE = ("initial", "total", "starting", "base")
_UNIT = re.compile(r" ?[(\[](张|張|份|枚|个|個|pcs|cards|copies)[)\]]$")
TEXTS = ("text", "description", "effect", "效果", "描述")
_OTHERS = (*TEXTS, "type", "cost", "类型", "费用", "類型", "費用")
_USUAL = frozenset([*RESERVED, *TITLES, *COUNTS, *_OTHERS])


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().replace("_", " ").split()).rstrip(".:")


def is_usual(name: str) -> bool:
    """Tell whether this is what card files often call a column, with or without a language after a dot."""
    return name in _USUAL or _plain(name).partition(".")[0] in _USUAL


def among(names: Iterable[str], usual: tuple[str, ...]) -> list[str]:
    """Return those of `names` that are one of the `usual` ones in any letter case, the most usual first."""
    return sorted(
        (name for name in names if _plain(name) in usual), key=lambda name: usual.index(_plain(name))
    )


def title_field(names: Iterable[str]) -> str | None:
    return next(iter(among(names, TITLES)), None)


def is_setting(name: str) -> bool:
    """Tell whether a heading is for pnpgen itself, rather than a field to print."""
    return _plain(name).replace(" ", "_") in RESERVED or bool(count_names([name]))


def is_rare_count_name(name: str) -> bool:
    """Tell whether this is what another card tool, or another language, calls the copies."""
    return bool(_RARE_COUNT.fullmatch(_UNIT.sub("", _plain(name))))


def may_be_count_name(name: str) -> bool:
    """Tell whether this may mean the copies, but as well some other number."""
    return bool(_MAYBE_COUNT.fullmatch(_plain(name)))


def count_names(names: Iterable[str]) -> list[str]:
    """Return the usual names for the copies or, failing those, longer ones such as `No. of cards`."""
    bare = {name: _UNIT.sub("", _plain(name)) for name in names}
    longer = [name for name, words in bare.items() if words in COUNTS or _LONGER_COUNT.fullmatch(words)]
    return among(bare, COUNTS) or longer


def mentions_copies(name: str) -> bool:
    """Tell whether a heading holds a word for the copies among others, as `Qty (4 players)` does."""
    stem = re.sub(r"\s?[(（\[].*", "", name.lower())
    has_word = re.search(r"(?<![a-z])(copies|qty|quantity)(?![a-z])", stem)
    return bool(has_word or count_names([stem]) or is_rare_count_name(stem))


def is_count_phrase(name: str) -> bool:
    """Tell whether a heading speaks of the copies alone, as `Ilość w talii` and `Initial quantity` do."""
    first, *rest = _plain(name).split() or [""]
    if not rest:
        return first in _COPIES_ELSEWHERE
    counts = first in COUNTS or is_rare_count_name(first) or may_be_count_name(first)
    of_the_deck = counts and len(rest) < 4 and bool(_DECK.fullmatch(rest[-1]))
    return of_the_deck or (first in _OF_THE_WHOLE and rest in (["qty"], ["quantity"], ["copies"]))

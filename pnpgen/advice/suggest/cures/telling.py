"""A cure in words, and as JSON."""

from collections import Counter
from functools import reduce
from typing import Any

from pnpgen.advice.suggest.cures.changes import Change, Cure, NewCard, NewCount, NewSetting, NewValue
from pnpgen.advice.suggest.cures.values import text_of
from pnpgen.advice.suggest.rule_words import amount_words, count_words, joined
from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import Span
from pnpgen.core.values import as_text, in_language
from pnpgen.model.game import Card, Game
from pnpgen.model.rules import Amount
from pnpgen.model.setup import read_players

_LONGEST_NAME = 40
_MOST_ERRORS = 3


class CureTeller:
    """Tells cures in the language `words`, with the cards' names in the language `lang`."""

    def __init__(self, game: Game, lang: str, words: str = "en") -> None:
        self._game = game
        self._lang = lang
        self._wording = Wording("cures", words)

    def name(self, card: Card) -> str:
        """Return a card's title, or its id if the title would not tell it from the others."""
        part = self._game.whole_game.components[card.component]
        titles = [
            as_text(in_language(one.fields.get(part.title_field or "", ""), self._lang)) for one in part.cards
        ]
        title = titles[part.cards.index(card)]
        is_usable = titles.count(title) == 1 and 0 < len(title) <= _LONGEST_NAME and not title.isdecimal()
        return title if is_usable else card.id

    def sentences(self, cure: Cure) -> list[str]:
        """Return what to change, and then whatever else there is to know of it."""
        first = cure.changes[0]
        if isinstance(first, NewValue):
            return self._value(cure, first)
        settings = [change for change in cure.changes if isinstance(change, NewSetting)]
        if cure.kind == "rule":
            return [self._wording("keep-cards", rules=self._rules(settings))]
        if isinstance(first, NewSetting):
            return [self._setting(cure, setting) for setting in settings]
        sentences = [*self._copies(cure), *self._new_cards(cure)]
        if settings:
            sentences.append(self._wording("must-give", n=len(settings), rules=self._rules(settings)))
        return sentences

    def text(self, cure: Cure) -> str:
        return reduce(lambda text, more: self._wording("then", first=text, last=more), self.sentences(cure))

    def assurance(self, cure: Cure) -> str:
        """Say how a cure was checked."""
        wording = self._wording
        if cure.errors_left:
            edition = self._game.edition
            mended = wording("this-edition", edition=edition) if edition else wording("whole-game")
            errors = wording("semicolon").join(one.message for one in cure.errors_left[:_MOST_ERRORS])
            left = wording("errors-left", n=len(cure.errors_left), errors=errors)
            return wording("then", first=mended, last=left)
        text = wording("sampled", setups=joined(cure.sampled, wording)) if cure.sampled else wording("proved")
        if self._game.spec.editions:
            return wording("then", first=text, last=wording("every-edition"))
        return text

    def places(self, cure: Cure) -> list[Span]:
        """Return where each change is to be made."""
        return list(dict.fromkeys(map(_place, [*cure.changes, *cure.others])))

    def _value(self, cure: Cure, change: NewValue) -> list[str]:
        wording = self._wording
        card, field, new = change
        others = [self.name(other.card) for other in cure.others]
        about = {"deck": card.component, "field": field, "old": text_of(card, field), "new": new}
        if cure.evidence or not others:
            sentences = [wording("change-value", card=self.name(card), **about)]
        else:
            cards = joined([self.name(card), *others], wording, either=True)
            sentences = [wording("change-one-of", cards=cards, **about)]
        if cure.evidence == "order":
            sentences.append(wording("by-order", field=field))
        if cure.evidence and others:
            sentences.append(wording("would-do", cards=joined(others, wording, either=True)))
        if cure.untried:
            sentences.append(wording("untried", n=cure.untried))
        return sentences

    def _setting(self, cure: Cure, setting: NewSetting) -> str:
        wording = self._wording
        path, old, new = setting.path, setting.old, setting.new
        if cure.kind == "players":
            before, after = read_players(old), read_players(new)
            about = {"setup": path[1], "old": as_text(old), "new": as_text(new)}
            if after == [count for count in before if count <= after[-1]]:
                return wording("most-players", n=after[-1], **about)
            return wording("other-players", **about)
        if cure.kind == "term":
            what = wording("term", name=path[1])
        elif cure.kind == "option":
            what = wording("option", name=path[-1], setup=path[1])
        else:
            step: Any = self._game.spec.written
            for key in path[:-1]:
                step = step[key]
            if path[-1] == "repeat":
                what = wording("step-repeat", setup=path[1])
            elif path[-1] == "piles":
                what = wording("step-split", setup=path[1], source=step["from"])
            else:
                about = {"setup": path[1], "source": step["from"], "target": step["to"]}
                what = wording("step-deal" if path[-2] == "deal" else "step-move", **about)
        if not cure.nearest:
            return wording("set", what=what, old=old, new=new)
        return wording("lower" if int(new) < int(old) else "raise", what=what, old=old, new=new)

    def _rules(self, settings: list[NewSetting]) -> str:
        wording = self._wording
        parts = []
        for setting in settings:
            assert setting.rule is not None
            rule = count_words(setting.rule, setting.group, setting.old, wording)
            parts.append(
                wording("rule-becomes", rule=rule, amount=amount_words(_amount(setting.new), wording))
            )
        return joined(parts, wording)

    def _copies(self, cure: Cure) -> list[str]:
        wording = self._wording
        decks: dict[str, list[str]] = {}
        for card, copies in (change for change in cure.changes if isinstance(change, NewCount)):
            words = wording("copies-of", card=self.name(card), old=card.count, n=copies)
            decks.setdefault(card.component, []).append(words)
        return [wording("copies", deck=deck, changes=joined(parts, wording)) for deck, parts in decks.items()]

    def _new_cards(self, cure: Cure) -> list[str]:
        wording = self._wording
        added = [change for change in cure.changes if isinstance(change, NewCard)]
        sentences = []
        for deck in dict.fromkeys(new.card.component for new in added):
            own = [new for new in added if new.card.component == deck]
            names = list(dict.fromkeys(name for new in own for name in new.needed))
            shared = {n: own[0].needed[n] for n in names if len({new.needed.get(n) for new in own}) == 1}
            if shared:
                sentences.append(wording("write-with", n=len(own), deck=deck, values=self._values(shared)))
            else:
                sentences.append(wording("write", n=len(own), deck=deck))
            rests = [{name: text for name, text in new.needed.items() if name not in shared} for new in own]
            differing = [name for name in names if name not in shared]
            kinds = Counter(self._values(rest) for rest in rests if rest)
            if len(differing) == 1 and len(kinds) == len(own):
                texts = joined([rest[differing[0]] for rest in rests], wording)
                sentences.append(wording("one-each", field=differing[0], values=texts))
            elif kinds:
                parts = [wording("some-with", n=count, values=values) for values, count in kinds.items()]
                sentences.append(wording("of-these", kinds=wording("semicolon").join(parts)))
            sentences += self._likes(own)
        if cure.enough:
            sentences.append(wording("setups-need" if cure.fewer_fail else "enough", n=cure.enough))
        return sentences

    def _likes(self, added: list[NewCard]) -> list[str]:
        """Name the card whose other values the new ones were tried with, or one for each if they differ."""
        title = self._game.components[added[0].card.component].title_field
        if not any(new.like.fields.keys() - {title, *new.needed} for new in added):
            return []
        names = [self.name(new.like) for new in added]
        cards = joined(names if len(set(names)) > 1 else names[:1], self._wording)
        return [self._wording("tried-like", cards=cards)]

    def _values(self, values: dict[str, str]) -> str:
        wording = self._wording
        return joined([wording("value", field=name, value=text) for name, text in values.items()], wording)

    def as_json(self, cure: Cure) -> dict[str, Any]:
        return {
            "kind": cure.kind,
            "text": self.text(cure),
            "sampled": cure.sampled,
            "changes": list(map(_as_json, cure.changes)),
            "others": list(map(_as_json, cure.others)),
            "enough": cure.enough,
            "errors_left": [one.as_json() for one in cure.errors_left],
        }


def _amount(written: str | dict[str, str]) -> Amount:
    if isinstance(written, dict):
        return Amount(int(written.get("min", 0)), int(written["max"]) if "max" in written else None)
    least, _, most = written.partition("-")
    return Amount(int(least), int(most or least))


def _place(change: Change) -> Span:
    match change:
        case NewCount():
            return change.card.at
        case NewValue():
            return change.card.where(change.field)
        case NewCard():
            return Span(change.like.at.file)
    return change.at


def _as_json(change: Change) -> dict[str, Any]:
    at = _place(change)
    place = {"file": at.file, "line": at.line}
    match change:
        case NewCount(card, copies):
            return {"change": "copies", "component": card.component, "id": card.id, "to": copies} | place
        case NewValue(card, field, text):
            about = {"component": card.component, "id": card.id, "field": field}
            return {"change": "value", **about, "to": text} | place
        case NewCard(card, like, needed):
            about = {"component": card.component, "like": like.id}
            return {"change": "new-card", **about, "values": dict(needed)} | place
    return {"change": "setting", "path": list(change.path), "to": change.new} | place

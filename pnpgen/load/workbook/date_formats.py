"""An xlsx cell's date or time as its format shows it. Months and days are named in English."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

_MONTHS = "January February March April May June July August September October November December".split()
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_ENGLISH = re.compile(r"|[0-9a-f]{0,2}09|en(-\w+)?|f[48]00|x-sys\w+", re.IGNORECASE)
_OTHER_CALENDAR = re.compile(r"[0-9a-f]{5,}|.*,.*", re.IGNORECASE)
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}


class UnknownFormat(Exception):
    """A number format, or a part of one, that pnpgen cannot follow."""


def show_date(days: float, tokens: Sequence[tuple[str, str]], locale: str, from_1904: bool) -> str:
    """Write a date or time as its format shows it. Raises `UnknownFormat`.

    `tokens` are the format's parts, each a kind and its text.
    """
    codes = [text.lower() for kind, text in tokens if kind == "date"]
    first_day = 1 if any(code[0] in "yd" for code in codes) and not from_1904 else 0
    if not first_day <= days < 2_900_000 or _OTHER_CALENDAR.fullmatch(locale):
        raise UnknownFormat
    places = min(3, sum(kind == "digit" for kind, _ in tokens))
    seconds, part = divmod(round(days * 86400 * 10**places), 10**places)
    # Spreadsheets count a 29 February 1900 that never was.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if days < 60 else 30)
    moment = start + timedelta(seconds=seconds)
    decimals = iter(f"{part:0{places}}")
    index = 0
    shown = ""
    for kind, text in tokens:
        if kind != "date":
            shown += next(decimals, "0") if kind == "digit" else text
            continue
        code = codes[index]
        after_hours = index > 0 and codes[index - 1].lstrip("[")[0] == "h"
        before_seconds = "".join(codes[index + 1 : index + 2]).lstrip("[").startswith("s")
        index += 1
        if code[0] == "[":
            shown += str(seconds // _SECONDS_IN[code[1]]).zfill(len(code) - 2)
        elif "/" in code:
            morning, afternoon = (text.upper() if len(text) > 3 else text).split("/")
            shown += afternoon if moment.hour >= 12 else morning
        elif code[0] == "y":
            shown += str(moment.year)[0 if len(code) > 2 else 2 :]
        elif code[0] in "md" and len(code) > 2:
            shown += _name(moment, code, locale)
        else:
            hour = (moment.hour % 12 or 12) if any("/" in other for other in codes) else moment.hour
            month_or_minute = moment.minute if after_hours or before_seconds else moment.month
            number = {"d": moment.day, "h": hour, "m": month_or_minute, "s": moment.second}[code[0]]
            shown += str(number).zfill(min(2, len(code)))
    return shown


def _name(moment: datetime, code: str, locale: str) -> str:
    if not _ENGLISH.fullmatch(locale):
        raise UnknownFormat
    name = _MONTHS[moment.month - 1] if code[0] == "m" else _DAYS[moment.weekday()]
    return name[:1] if code == "mmmmm" else name[:3] if len(code) == 3 else name

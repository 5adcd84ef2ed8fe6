"""Reads the dates of a vacation and the time of a digest."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, time, timedelta

from games.mail.reading.intents import Away
from games.mail.reading.lexicon import Token
from games.mail.reading.tokens import has
from games.mail.reading.vocabulary import Tag

CALENDAR = Tag.MONTH | Tag.WEEKDAY | Tag.DAY | Tag.SPAN | Tag.ORDINAL | Tag.FIGURE
LAST_DAY = 31

_NEAR = timedelta(days=60)
_ISO = re.compile(r"(20\d\d)[-/](\d\d?)[-/](\d\d?)")
_NUMERIC = re.compile(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4}|\d\d))?")
_DAYS = re.compile(r"(\d\d?)-(\d\d?)")
_YEAR = re.compile(r"20\d\d")
_CLOCK = re.compile(r"(\d\d?)[:.]?(\d\d)")


@dataclass(frozen=True, slots=True)
class _Written:
    """As much of a date as was written."""

    day: int | None = None
    month: int | None = None
    year: int | None = None
    weekday: int | None = None
    figure: str = ""


def vacation(tokens: Sequence[Token], today: date, *, day_first: bool) -> Away | None:
    """The vacation that these words describe, or None if its end is missing or in doubt."""
    opening: list[Token] = []
    closing: list[Token] | None = None
    length = None
    tokens = _with_ranges(tokens)
    for before, token, after in zip(
        [Token(), *tokens], tokens, [*tokens[1:], Token()], strict=False
    ):
        if token.has(Tag.UNTIL | Tag.AND):
            closing = closing or []
        elif token.has(Tag.SPAN):
            # Spanish says "el día 10", which is no length.
            if before.has(Tag.NUMBER | Tag.ARTICLE) and not after.has(Tag.NUMBER):
                length = timedelta(days=token.value * (before.value or 1))
        elif token.has(CALENDAR | Tag.NUMBER) and not after.has(Tag.SPAN):
            (opening if closing is None else closing).append(token)
    first, last = _written(opening, today), _written(closing or [], today)
    if last:
        return _between(first, last, today, day_first)
    start = _resolve(first, today, day_first) if first else today
    if not length or not start or closing is not None:
        return None
    return Away(start + length, start if start > today else None)


def _with_ranges(tokens: Sequence[Token]) -> list[Token]:
    """Reads "3-10 Jan" as "3 until 10 Jan"."""
    spelled: list[Token] = []
    for token in tokens:
        found = _DAYS.fullmatch(token.text)
        if found and has(tokens, Tag.MONTH):
            first, last = (Token(day, Tag.NUMBER, int(day)) for day in found.groups())
            spelled += [first, Token(tags=Tag.UNTIL), last]
        else:
            spelled.append(token)
    return spelled


def _between(first: _Written | None, last: _Written, today: date, day_first: bool) -> Away | None:
    tomorrow = today + timedelta(days=1)
    if first and first.month and last.day and not last.month:
        last = replace(last, month=first.month)
    until = _resolve(last, tomorrow, day_first)
    if not first or not until:
        return Away(until) if until else None
    if first.day and last.day:
        # The start is the last such day before the end, and may be behind us.
        reach = timedelta(days=364 if first.month else LAST_DAY)
        days = (until - timedelta(days=back) for back in range(reach.days))
        start = next((day for day in days if _fits(first, day)), None)
    else:
        start = _resolve(first, today, day_first)
        if start and (last.weekday is not None or first.figure):
            until = _resolve(last, start + timedelta(days=1), day_first)
    if not start or not until or start > until:
        return None
    return Away(until, start if start > today else None)


def _written(tokens: Sequence[Token], today: date) -> _Written | None:
    parts: dict[str, int] = {}
    for token in tokens:
        if _ISO.fullmatch(token.text) or _NUMERIC.fullmatch(token.text):
            return _Written(figure=token.text)
        if token.has(Tag.DAY):
            return _Written(figure=str(today + timedelta(days=token.value)))
        if _YEAR.fullmatch(token.text):
            parts.setdefault("year", int(token.text))
        for tag, name in (
            (Tag.NUMBER | Tag.ORDINAL, "day"),
            (Tag.MONTH, "month"),
            (Tag.WEEKDAY, "weekday"),
        ):
            if token.has(tag):
                parts.setdefault(name, token.value)
    return _Written(**parts, figure="") if parts else None


def _fits(written: _Written, day: date) -> bool:
    return (
        written.day in (None, day.day)
        and written.month in (None, day.month)
        and written.weekday in (None, day.weekday())
    )


def _resolve(written: _Written, earliest: date, day_first: bool) -> date | None:
    """The first date from `earliest` on that fits what was written."""
    if written.figure:
        return _from_figure(written.figure, earliest, day_first)
    if written.year and written.month and written.day:
        with suppress(ValueError):
            return date(written.year, written.month, written.day)
        return None
    if written.day is None and (written.month or written.weekday is None):
        return None
    days = (earliest + timedelta(days=ahead) for ahead in range(366))
    # A weekday that contradicts the day of the month is a slip, and no reason to wait for months.
    sought = replace(written, weekday=None) if written.day else written
    found = next((day for day in days if _fits(sought, day)), None)
    return found if found and _fits(written, found) else None


def _from_figure(figure: str, earliest: date, day_first: bool) -> date | None:
    if found := _ISO.fullmatch(figure):
        year, month, day = map(int, found.groups())
        return _resolve(_Written(day, month, year), earliest, day_first)
    first, second, *years = map(int, re.findall(r"\d+", figure))
    stated = 2000 + years[0] % 100 if years else None
    orders = [(first, second)] if day_first else [(first, second), (second, first)]
    dates = (_resolve(_Written(day, month, stated), earliest, day_first) for day, month in orders)
    readings = set(filter(None, dates))
    if len(readings) > 1:
        readings = {day for day in readings if earliest <= day < earliest + _NEAR}
    return readings.pop() if len(readings) == 1 else None


def time_of_day(tokens: Sequence[Token]) -> time | None:
    """None for a time that could be in the morning or in the evening, such as a bare "6"."""
    for index, token in enumerate(tokens):
        clock = _CLOCK.fullmatch(token.text) if token.has(Tag.FIGURE) else None
        if token.has(Tag.HOUR):
            return time(token.value)
        if not clock and not token.has(Tag.NUMBER):
            continue
        hour, minute = (int(clock[1]), int(clock[2])) if clock else (token.value, 0)
        minutes = [each.value for each in tokens[index + 1 : index + 3] if each.has(Tag.NUMBER)]
        minute = minute or sum(minutes[:1])
        if has(tokens, Tag.MORNING | Tag.EVENING) and hour <= 12:
            hour = hour % 12 + 12 * has(tokens, Tag.EVENING)
        elif not clock and hour < 12 and not token.text.startswith("0"):
            return None
        return time(hour, minute) if hour < 24 and minute < 60 else None
    return None

"""Takes the settings out of a reply, so that their numbers and words are not read as a move."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from games.mail.reading import dates
from games.mail.reading.clauses import PLAIN, Clause
from games.mail.reading.commands import commands_in
from games.mail.reading.intents import Away, Command, Context, Digest, Reason
from games.mail.reading.lexicon import Token
from games.mail.reading.tokens import has
from games.mail.reading.vocabulary import VOCABULARIES, Tag

SETTINGS = {
    Command.ALWAYS_CHEAPEST,
    Command.ASK_ROWS,
    Command.RECEIPTS_OFF,
    Command.RECEIPTS_ON,
    Command.DIGEST_OFF,
    Command.CLEAR_PLAN,
}
_OPPOSITES = [
    {Command.ALWAYS_CHEAPEST, Command.ASK_ROWS},
    {Command.RECEIPTS_OFF, Command.RECEIPTS_ON},
]
_NOT_BOOKING = Tag.NEGATION | Tag.IF | Tag.OTHERS | Tag.WAS | Tag.WOULD | Tag.QUESTION
_GLUE = Tag.FROM | Tag.UNTIL | Tag.LINK | Tag.ARTICLE | Tag.AND | Tag.SELF | Tag.PLEASE
_IN_A_DATE = dates.CALENDAR | Tag.NUMBER | _GLUE


@dataclass
class Settings:
    found: list[Command | Away | Digest] = field(default_factory=list)
    rest: list[Clause] = field(default_factory=list)
    lacking: list[Reason] = field(default_factory=list)  # asked for without a usable date or time


def take_settings(clauses: Sequence[Clause], context: Context, language: str) -> Settings:
    settings = Settings()
    place = 0
    while place < len(clauses):
        clause = clauses[place]
        taken = 1
        if given := [each for each in commands_in(clauses, place) if each in SETTINGS]:
            for command in given:
                undone = next((pair for pair in _OPPOSITES if command in pair), {command})
                settings.found = [each for each in settings.found if each not in undone]
                settings.found.append(command)
            if clause.has(Tag.NUMBER):
                rest = tuple(token for token in clause.tokens if token.command not in SETTINGS)
                settings.rest.append(replace(clause, tokens=rest))
        elif _asks_for(Tag.AWAY, clauses, place):
            taken = _take_vacation(clauses[place:], context, language, settings)
        elif _asks_for(Tag.DIGEST, clauses, place):
            taken = _take_digest(clauses[place:], settings)
        else:
            settings.rest.append(clause)
        place += taken
    return settings


def _asks_for(tag: Tag, clauses: Sequence[Clause], place: int) -> bool:
    """Whether the writer asks for it, unlike in "we were away" and "Ben is away"."""
    clause = clauses[place]
    index = next((index for index, token in enumerate(clause.tokens) if token.has(tag)), None)
    if index is None or clause.is_signed or clause.has(_NOT_BOOKING):
        return False
    # "Fuera el 99" throws a card out, since no month has such a day.
    named = [token for token in clause.tokens[index + 1 :] if not token.has(Tag.ARTICLE)]
    if clause.tokens[index].has(Tag.CHOOSE) and named and named[0].value > dates.LAST_DAY:
        return False
    if clause.is_question and not clause.has(Tag.REQUEST):
        return False
    if any(each.sentence == clause.sentence and each.has(Tag.IF) for each in clauses):
        return False
    return all(
        token.has(PLAIN | Tag.NUMBER | tag) and not token.has(Tag.PERSON | Tag.PAST)
        for token in clause.tokens[:index]
    )


def _take_vacation(
    clauses: Sequence[Clause], context: Context, language: str, settings: Settings
) -> int:
    """Returns how many clauses it took, since a date may hold a comma."""
    first = clauses[0]
    index = next(index for index, token in enumerate(first.tokens) if token.has(Tag.AWAY))
    tokens = list(first.tokens[index + 1 :])
    taken = 1
    for before, clause in pairwise(clauses[:4]):
        ends_range = clause.opens_with(Tag.AND) and not has(tokens, Tag.UNTIL)
        is_date = clause.has(dates.CALENDAR | Tag.UNTIL) or (ends_range and has(tokens, Tag.FROM))
        if not (is_date and clause.sentence == first.sentence and clause.is_only(_IN_A_DATE)):
            break
        if before.end == "-":
            tokens.append(Token(tags=Tag.UNTIL))
        tokens += clause.tokens
        taken += 1
    day_first = VOCABULARIES[language].day_first
    away = dates.vacation(tokens, context.today, day_first=day_first) if context.today else None
    if away:
        settings.found.append(away)
    elif has(tokens, Tag.UNTIL | Tag.FROM) or _is_bare_request(first.tokens[:index], tokens):
        settings.lacking.append(Reason.NO_DATE)
    # A move may stand before the vacation, or behind it without a comma.
    verb = next((place for place, token in enumerate(tokens) if token.has(Tag.PLAY)), len(tokens))
    for rest in (first.tokens[:index], tokens[verb:]):
        if has(rest, Tag.NUMBER):
            settings.rest.append(replace(first, tokens=tuple(rest)))
    return taken


def _is_bare_request(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """Unlike "42 away" and "away we go"."""
    is_idiom = has(before[-1:], Tag.NUMBER) or has(after, Tag.CHOOSE | Tag.NUMBER)
    is_plain = all(token.has(PLAIN | _IN_A_DATE) for token in after)
    return is_plain and (has(after, dates.CALENDAR) or not is_idiom)


def _take_digest(clauses: Sequence[Clause], settings: Settings) -> int:
    first = clauses[0]
    index = next(index for index, token in enumerate(first.tokens) if token.has(Tag.DIGEST))
    tokens = first.tokens[index + 1 :]
    taken = 1
    if not has(tokens, Tag.NUMBER | Tag.FIGURE | Tag.HOUR) and clauses[1:]:
        # In "digest, 18" the number may be a card.
        is_time = first.end == ":" or clauses[1].has(Tag.FIGURE | Tag.LABEL | Tag.UNIT | Tag.HOUR)
        if is_time and clauses[1].sentence == first.sentence:
            tokens, taken = clauses[1].tokens, 2
    if at := dates.time_of_day(tokens):
        settings.found.append(Digest(at))
    elif not first.has(Tag.THANKS):
        settings.lacking.append(Reason.NO_TIME)
    if has(first.tokens[:index], Tag.NUMBER):
        settings.rest.append(first.part(0, index))
    return taken

"""Posting the "say" lines of a reply, and telling their writer what became of each."""

from functools import partial

from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from accounts.models import User
from community.talk import actions
from community.talk.mail.sayings import Doubt, Saying, split
from core.problems import Problem
from games.mail import reading
from games.presentation.words import listed, title_of
from games.seams import ReplyText, Report, TakenLines

MOST_IN_A_REPLY = 10

DOUBTS = {
    Doubt.UNSURE: gettext_lazy(
        "We could not tell whether it is meant for the table. "
        "If it is, send it on a line of its own that starts with “say:”."
    ),
    Doubt.BELOW: gettext_lazy(
        "It may belong to the line above it, so we read no move in it either. "
        "Leave an empty line below a message, or start each of its lines with “say”."
    ),
}


def take_sayings(reply: ReplyText) -> TakenLines | None:
    letters = [letter for letter in reply.tables if letter]
    sayings, rest = split(reply.text, letters, reply.writer, reply.typed_lines, get_language())
    if rest == reply.text:
        return None
    return TakenLines(rest, partial(_post_all, reply, sayings, rest))


def _post_all(reply: ReplyText, sayings: list[Saying], rest: str, user: User) -> list[Report]:
    if reply.is_subject and sayings:
        # A subject comes back with each later reply, and would be posted again.
        return [_unposted(sayings[0], _("Write it in the mail’s text, not in its subject."))]
    usual = _only_letter(reply, sayings, rest)
    reports = [_post(user, reply, each, each.letter or usual) for each in sayings[:MOST_IN_A_REPLY]]
    if sayings[MOST_IN_A_REPLY:]:
        why = _("A reply can post %(count)s messages, so any later ones are left out too.")
        reports.append(_unposted(sayings[MOST_IN_A_REPLY], why % {"count": MOST_IN_A_REPLY}))
    return reports


def _only_letter(reply: ReplyText, sayings: list[Saying], rest: str) -> str | None:
    """The game for a line without a letter. A guess could post it at the wrong table."""
    named = set(reply.tables)
    if len(named) > 1:
        named = {letter for letter, _said in reading.by_letter(rest, list(reply.tables))[0]}
        named |= {each.letter for each in sayings if each.letter}
    return named.pop() if len(named) == 1 else None


def _post(user: User, reply: ReplyText, saying: Saying, letter: str | None) -> Report:
    if saying.doubt:
        return _unposted(saying, str(DOUBTS[saying.doubt]))
    if letter is None or letter not in reply.tables:
        why = _("Start the line with its game’s letter (%(letters)s), and then “say”.")
        return _unposted(saying, why % {"letters": listed(reply.tables)})
    game = reply.tables[letter].game
    try:
        message = actions.post(user, game.pk, saying.text)
    except Problem as problem:
        return _unposted(saying, problem.sentence)
    said = _("Posted in %(game)s: %(text)s") if letter else _("Posted to the table: %(text)s")
    title = f"{letter} · {title_of(game.pk, game.name)}"
    return Report(said % {"game": title, "text": message.text}, is_done=True)


def _unposted(saying: Saying, why: str) -> Report:
    said = _("Not posted: %(text)s") % {"text": reading.shortened(saying.text)}
    return Report(f"{said}\n{why}", is_done=False)

"""What a reply can change about its player's account, whichever mail it answers."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions.settings import update_profile
from accounts.models import User
from accounts.zones import zone_label
from core.problems import Problem
from core.times import rfc3339
from games.mail.incoming.answering import Outcome, Verdict
from games.mail.incoming.correspondents import Correspondent
from games.mail.reading import Away, Command, Digest, Intent
from games.models import Status
from games.notices import prospects
from games.presentation.words import listed, time_text, title_of
from outbox.mail import addresses
from outbox.mail.unsubscribe import Subscriber

MOST_GAMES_NAMED = 5


def obey(who: Correspondent, intent: Intent) -> Verdict | None:
    """None if the reply asks for something else."""
    if intent in (Command.UNSUBSCRIBE, Command.SUBSCRIBE):
        return _subscribe(who, wanted=intent is Command.SUBSCRIBE)
    try:
        said = who.user and _change(who.user, intent)
    except Problem as problem:
        return Verdict(Outcome.REFUSED, problem.sentence)
    return Verdict(Outcome.CHANGED, said) if said else None


def end_vacation(user: User, even_if_booked: bool) -> str:
    """What the player is told, or nothing if there was none to end."""
    is_booked = user.booked_from is not None
    if not (user.is_away or (is_booked and even_if_booked)):
        return ""
    update_profile(user, {"away_from": None, "away_until": None})
    if is_booked:
        return _("Your vacation is cancelled.")
    return _("Welcome back. Your deadlines run again.")


def _change(user: User, intent: Intent) -> str:
    changes: dict[str, Any]
    match intent:
        case Away():
            return _go_away(user, intent)
        case Digest():
            changes = {"digest_at": intent.at}
            said = _(
                "From now on you get one mail a day, at %(time)s (%(zone)s), with every game that "
                "waits for you. What cannot wait still comes at once. "
                "Reply “no digest” to undo this."
            ) % {"time": f"{intent.at:%H:%M}", "zone": zone_label(user.time_zone)}
        case Command.DIGEST_OFF:
            changes = {"digest_at": None}
            said = _("You get a mail for each turn again.")
        case Command.RECEIPTS_OFF:
            changes = {"receipts": False}
            said = _(
                "You get no more receipts. We still write if we cannot follow a reply. "
                "Reply “receipts on” to undo this."
            )
        case Command.RECEIPTS_ON:
            changes = {"receipts": True}
            said = _("You get a receipt for each move again.")
        case _:
            return ""
    update_profile(user, changes)
    if "digest_at" in changes and not prospects.gets_turn_mail(user):
        return _(
            "That is saved, but mail about your turns is off, so none will come. "
            "Turn it on in your settings, or reply “subscribe” if you had unsubscribed."
        )
    return said


def _go_away(user: User, away: Away) -> str:
    """The last day counts, since "until Monday" may mean either, and a day too few costs a turn."""
    until = _start_of(away.until + timedelta(days=1))
    start = _start_of(away.start) if away.start and away.start > timezone.localdate() else None
    update_profile(user, {"away_from": start, "away_until": until})
    times = {"start": start and time_text(rfc3339(start)), "end": time_text(rfc3339(until))}
    if start:
        said = [_("Your vacation runs from %(start)s to %(end)s.") % times]
    else:
        said = [_("You are on vacation until %(end)s.") % times]
    said.append(_("Your deadlines wait meanwhile. Reply “I am back” to end it sooner."))
    strict = user.seats.filter(
        game__status__in=(Status.OPEN, Status.ACTIVE, Status.PAUSED),
        game__allow_vacation=False,
        resigned=False,
    )
    games = strict.values_list("game", "game__name")[:MOST_GAMES_NAMED]
    if names := listed(title_of(*game) for game in games):
        said.append(_("These games allow no vacation, and go on: %(games)s.") % {"games": names})
    return "\n".join(said)


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())


def _subscribe(who: Correspondent, wanted: bool) -> Verdict:
    if wanted:
        addresses.lift_suspension(who.address)
    Subscriber(who.user.pk if who.user else "", addresses.digest(who.address)).subscribe(wanted)
    if not wanted:
        return Verdict(Outcome.UNSUBSCRIBED)
    return Verdict(Outcome.SUBSCRIBED, _("Mail is on again."))

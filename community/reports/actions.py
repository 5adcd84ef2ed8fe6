"""Making a report, and what staff can do about one. Whoever is affected is told."""

import secrets
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actions import bans
from accounts.actions.locks import locked
from accounts.models import User
from community.clubs.models import Club
from community.reports import reading
from community.reports.models import KEPT_FOR, SHARED_NAMES, Measure, Report, Subject
from community.talk import actions as talk
from community.talk import silencing
from community.talk.models import Message
from core.pruning import delete_some
from core.ratelimits import RateLimit
from games.actions import staff
from games.models import Seat
from outbox.notices import post

NOTICE, NOTICE_OF_BAN = "moderation", "banned"
FOR_THE_OWNER: dict[str, str] = {
    Measure.Kind.RENAMED: Measure.Kind.PROGRAM_RENAMED,
    Measure.Kind.BANNED: Measure.Kind.PROGRAM_BANNED,
    Measure.Kind.UNBANNED: Measure.Kind.PROGRAM_UNBANNED,
}
REPORTING = RateLimit(
    "reports", 20, timedelta(days=1), gettext_lazy("You have made many reports today.")
)


def report(reporter: User, subject: str, subject_id: str, reason: str, note: str = "") -> Report:
    """While it waits, saying the same again gives the same report."""
    with locked(reporter):
        waiting = Report.objects.filter(reporter=reporter, subject_id=subject_id, outcome="")
        if same := waiting.filter(subject=subject, reason=reason, note=note).first():
            return same
        made = reading.draft(reporter, subject, subject_id)
        REPORTING.spend(reporter.pk)
        made.reason, made.note = reason, note
        made.save(force_insert=True)
    return made


def close(report: Report, outcome: str, settles_the_account: bool = False) -> None:
    """Also the other reports of the same thing, or all those about the account."""
    alike = Q(subject=report.subject, subject_id=report.subject_id)
    if report.subject == Subject.USER:
        alike &= Q(reason=report.reason)  # a bad name says nothing about cheating
    if settles_the_account:
        alike = Q(accused=report.accused) & ~Q(subject__in=SHARED_NAMES)
    # Waiting for one that other staff hold would deadlock, and they are closing it anyway.
    others = Report.objects.filter(alike, outcome="").select_for_update(skip_locked=True)
    closed = [report.pk, *others.values_list("pk", flat=True)]
    Report.objects.filter(pk__in=closed).update(outcome=outcome)


def standing_message(report: Report) -> Message | None:
    if report.subject != Subject.MESSAGE:
        return None
    return Message.objects.filter(pk=report.subject_id, deleted_at=None).first()


def remove_message(report: Report) -> None:
    if message := standing_message(report):
        talk.remove(message)
        tell(report.accused, Measure.Kind.MESSAGE_REMOVED, game_id=message.game_id)


def rename_game(report: Report) -> None:
    """Without a name, a game goes by its id."""
    staff.rename(str(report.game_id), "")
    tell(report.accused, Measure.Kind.GAME_RENAMED, game_id=report.game_id)


def club_as_reported(report: Report) -> QuerySet[Club]:
    """The club, for as long as it has the name that was reported."""
    clubs = Club.objects.filter(pk=report.subject_id, name=report.said)
    return clubs if report.subject == Subject.CLUB else clubs.none()


def rename_club(report: Report) -> None:
    name = f"Club {report.subject_id}"
    if club_as_reported(report).update(name=name, named_by=None):
        tell(report.accused, Measure.Kind.CLUB_RENAMED, new_name=name)


def rename_account(user: User) -> None:
    with translation.override(user.language):
        names = (f"{_('Player')} {secrets.randbelow(10**digits)}" for digits in range(5, 20))
        name = next(name for name in names if not User.objects.named(name).exists())
    bans.rename(user, name)
    tell(user, Measure.Kind.RENAMED, new_name=name)


def silence(user: User, length: timedelta, report: Report) -> None:
    until = silencing.silence(user, length)
    if message := standing_message(report):
        talk.remove(message)
    tell(
        user.owner or user, Measure.Kind.SILENCED, until=until, game_id=message and message.game_id
    )


def end_silence(user: User) -> None:
    user = user.owner or user
    silencing.lift(user)
    tell(user, Measure.Kind.SILENCE_ENDED)


def ban(user: User, report: Report) -> None:
    """It takes along what the account said at the tables whose talk its reports show."""
    unsettled = Report.objects.filter(Q(pk=report.pk) | Q(accused=user, outcome=""))
    of_messages = unsettled.filter(subject=Subject.MESSAGE).values("game")
    reporters = unsettled.filter(subject=Subject.USER).values("reporter")
    of_reporters = Seat.objects.filter(user__in=reporters).values("game")
    at_the_tables = Q(game__in=of_messages) | Q(game__in=of_reporters)
    for message in Message.objects.filter(at_the_tables, author=user, deleted_at=None):
        talk.remove(message)
    bans.ban(user)
    tell(user, Measure.Kind.BANNED)


def tell(user: User | None, kind: str, **fields: Any) -> None:
    """A program reads no mail, so its owner is told too."""
    if user:
        measure = Measure.objects.create(user=user, kind=kind, **fields)
        notice = NOTICE_OF_BAN if kind == Measure.Kind.BANNED else NOTICE
        post(notice, user_id=user.pk, params={"measure": measure.pk})
        tell(user.owner, FOR_THE_OWNER.get(kind, kind), **fields)


def on_measure_taken(signal: object, sender: object, **measure: Any) -> None:
    tell(**measure)


def prune() -> None:
    for model in (Report, Measure):
        delete_some(model.objects.filter(at__lt=timezone.now() - KEPT_FOR))

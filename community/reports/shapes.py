"""Reports and measures as their owners read them, through any door."""

from typing import Annotated, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import AccountKind, User
from community.reports.models import Measure, Reason, Report, Subject
from community.talk import silencing
from core.times import Time, rfc3339
from games.presentation.words import title_of

SENTENCES: dict[str, object] = {
    Measure.Kind.MESSAGE_REMOVED: gettext_lazy("The moderators have removed a message of yours."),
    Measure.Kind.GAME_RENAMED: gettext_lazy(
        "The moderators have removed the name that you gave a game. It is called “%(game)s”."
    ),
    Measure.Kind.CLUB_RENAMED: gettext_lazy(
        "The moderators have removed the name that you gave a club. It is called “%(name)s”."
    ),
    Measure.Kind.RENAMED: gettext_lazy(
        "The moderators have changed your name to %(name)s, which is also your login. "
        "You can choose another in the settings."
    ),
    Measure.Kind.SILENCE_ENDED: gettext_lazy(
        "Your silence is lifted: you can write messages again."
    ),
    Measure.Kind.BANNED: gettext_lazy(
        "The moderators have closed your account for breaking the terms."
    ),
    Measure.Kind.UNBANNED: gettext_lazy("The moderators have opened your account again."),
    Measure.Kind.BARRED: gettext_lazy(
        "The moderators have taken you off the leaderboard. You are still rated."
    ),
    Measure.Kind.UNBARRED: gettext_lazy("The moderators no longer keep you off the leaderboard."),
    Measure.Kind.PROGRAM_RENAMED: gettext_lazy(
        "The moderators have changed the name of a program of yours to %(name)s."
    ),
    Measure.Kind.PROGRAM_SIGNED_OUT: gettext_lazy(
        "The moderators have ended the token of a program of yours. "
        "You can make a new one in the settings."
    ),
    Measure.Kind.PROGRAM_BANNED: gettext_lazy("The moderators have banned a program of yours."),
    Measure.Kind.PROGRAM_UNBANNED: gettext_lazy(
        "The moderators have lifted the ban on a program of yours. "
        "You can make it a new token in the settings."
    ),
    Measure.Kind.PROGRAM_DELETED: gettext_lazy("The moderators have deleted a program of yours."),
}


class MadeReportDict(TypedDict):
    id: str


class OwnReportDict(TypedDict):
    id: str
    subject: Annotated[str, tuple(Subject.values)]
    subject_id: str
    reason: Annotated[str, tuple(Reason.values)]
    note: str
    at: Time
    is_open: Annotated[bool, "Whether staff have yet to deal with it."]


class MeasureDict(TypedDict):
    """Something that the moderators did about me."""

    id: str
    kind: Annotated[str, tuple(Measure.Kind.values)]
    text: Annotated[str, "The same in words to show."]
    game_id: str | None
    until: Annotated[Time | None, "The end of a silence, as it was set."]
    at: Time


class ModerationDict(TypedDict):
    silenced_until: Annotated[Time | None, "Until then I can neither write messages nor nudge."]
    measures: Annotated[list[MeasureDict], "Newest first."]


def own_report(report: Report) -> OwnReportDict:
    return {
        "id": report.pk,
        "subject": report.subject,
        "subject_id": report.subject_id,
        "reason": report.reason,
        "note": report.note,
        "at": rfc3339(report.at),
        "is_open": not report.outcome,
    }


def moderation_of(user: User) -> ModerationDict:
    measures = Measure.objects.filter(user=user).select_related("user").order_by("-at")
    return {
        "silenced_until": rfc3339(silencing.silenced_until(user)),
        "measures": [_measure(each) for each in measures],
    }


def _measure(measure: Measure) -> MeasureDict:
    return {
        "id": measure.pk,
        "kind": measure.kind,
        "text": in_words(measure),
        "game_id": measure.game_id,
        "until": rfc3339(measure.until),
        "at": rfc3339(measure.at),
    }


def in_words(measure: Measure) -> str:
    """It may go to an unverified address, so it holds no text that a player chose."""
    if measure.until:
        removed = _("They have also removed a message of yours.") if measure.game_id else ""
        return f"{silencing.sentence(measure.user, measure.until)} {removed}".strip()
    sentence = SENTENCES[measure.kind]
    if measure.kind == Measure.Kind.RENAMED and measure.user.kind != AccountKind.PERSON:
        sentence = _("The moderators have changed your name to %(name)s.")  # it has no login
    return str(sentence) % {"name": measure.new_name, "game": title_of(measure.game_id or "", "")}

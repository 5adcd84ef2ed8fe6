"""The page on which a player reports or blocks, and telling a player of a measure on Home."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions import blocks
from accounts.inputs import NewBlock
from accounts.models import User
from accounts.web.pages import account_of, next_path
from community.reports import actions, reading
from community.reports.inputs import NewReport
from community.reports.models import KEPT_FOR, MAX_NOTE_LENGTH, Measure, Reason, Report, Subject
from community.reports.shapes import SENTENCES, in_words
from community.talk import silencing
from core.problems import NOT_FOUND, Problem
from core.web.pages import Refusal, act_or_show, page, posted
from games.models import Status
from games.presentation.words import title_of
from games.seams import PageSection
from games.tables.table import Table

ON_HOME_FOR = timedelta(days=7)
MOST_ON_HOME = 3


@page
@login_required
def report_page(request: HttpRequest, subject: str, subject_id: str) -> HttpResponse:
    user = account_of(request)

    def act() -> HttpResponse:
        if request.POST.get("do") == "block":
            made, _is_new = blocks.block(user, **NewBlock.read(posted(request, "user_id")))
            said = _("You have blocked %(name)s.") % {"name": made.blocked.username}
        else:
            typed = posted(request, "reason", "note") | {f"{subject}_id": subject_id}
            actions.report(user, **NewReport.read(typed))
            said = _("Thank you. The moderators will look at it, and nobody else is told.")
        messages.success(request, said)
        # Back to this page, where the other of the two is one more tap.
        return redirect(request.get_full_path())

    def show(refusal: Refusal | None) -> HttpResponse:
        try:
            draft = reading.draft(user, subject, subject_id)
        except Problem as problem:
            if subject == Subject.MESSAGE and (onward := _to_the_author(request, subject_id)):
                return onward
            raise NOT_FOUND(problem.sentence) from None
        context = _shown(user, draft) | {"refusal": refusal}
        context["back"] = next_path(request) or _way_back(user, draft)
        return render(request, "reports/report.html", context)

    return act_or_show(request, act, show)


def _to_the_author(request: HttpRequest, message_id: str) -> HttpResponse | None:
    """Deleting a message must not end the way to reporting or blocking whoever wrote it."""
    user = account_of(request)
    deleted = reading.messages_shown_to(user).filter(pk=message_id, deleted_at__isnull=False)
    message = deleted.exclude(author=user).filter(author__isnull=False).first()
    if message is None:
        return None
    said = _("That message has been deleted. You can still report or block whoever wrote it.")
    messages.info(request, said)
    back = {"next": reverse("game", args=[message.game_id])}
    return redirect(reverse("report_user", args=[message.author_id], query=back))


def _shown(user: User, draft: Report) -> dict[str, Any]:
    people = [draft.accused] if draft.accused else []
    if draft.subject == Subject.GAME:
        people = list(User.objects.filter(seats__game=draft.game).order_by("seats__number"))
    blocked = set(user.blocks.filter(blocked__in=people).values_list("blocked", flat=True))
    own = Report.objects.filter(reporter=user, subject=draft.subject, subject_id=draft.subject_id)
    return {
        "draft": draft,
        "said": draft.said or title_of(draft.subject_id, ""),
        "people": [(each, each.pk in blocked) for each in people if each != user],
        "is_reported": own.filter(outcome="").exists(),
        "reasons": Reason.choices,
        "longest_note": MAX_NOTE_LENGTH,
        "days": KEPT_FOR.days,
    }


def _way_back(user: User, draft: Report) -> str:
    if draft.subject == Subject.CLUB:
        return reverse("clubs")
    if draft.game is None:
        return reverse("home")
    # A block takes an open game out of sight.
    if draft.game.status == Status.OPEN and not user.seats.filter(game=draft.game).exists():
        return reverse("lobby")
    return reverse("game", args=[draft.game.pk])


def section(request: HttpRequest, user: User, table: Table) -> PageSection | None:
    has_company = any(seat.user_id not in (None, user.pk) for seat in table.seats)
    return PageSection("reports/section.html") if has_company else None


def home_notes(user: User) -> list[str]:
    """A guest gets no mail, so this may be all that tells them."""
    lately = Measure.objects.filter(user=user, at__gt=timezone.now() - ON_HOME_FOR)
    # Whoever reads Home is not banned, and the silence in force is told first.
    needless = [Measure.Kind.BANNED, Measure.Kind.UNBANNED, Measure.Kind.SILENCE_ENDED]
    notes = []
    for each in lately.exclude(kind__in=needless).select_related("user").order_by("-at"):
        if each.until and each.game_id:
            notes.append(str(SENTENCES[Measure.Kind.MESSAGE_REMOVED]))
        elif not each.until and reading.still_holds(each):
            notes.append(in_words(each))
    if until := silencing.silenced_until(user):
        notes.insert(0, silencing.sentence(user, until))
    return list(dict.fromkeys(notes))[:MOST_ON_HOME]

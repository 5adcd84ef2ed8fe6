"""Notices in the admin. Whether one may be read depends on the game that is its topic."""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from core.staff import log, search
from core.staff.actions import Action, LookIntoGame
from core.staff.display import NOTHING, badge, link, moment, page_url, redacted, words
from core.staff.pages import StaffAdmin, by_column, one_of
from outbox import upkeep
from outbox.channels import CHANNELS
from outbox.config import FOLDER_BACKEND
from outbox.kinds import KINDS, Kind, Letter, Recipient, recipient_of, register
from outbox.mail import addresses, bounces
from outbox.mail.layout import simple_letter
from outbox.models import MAIL, Notice
from outbox.notices import post


def _test_letter(notice: Notice, to: Recipient) -> Letter:
    news = _("You asked for this mail in the admin. Since it has arrived, sending mail works.")
    return simple_letter(to, _("A test mail from Take 6"), [news])


TEST_MAIL = Kind("test_mail", _test_letter)
register(TEST_MAIL)


def game_id_of(notice: Notice) -> str:
    """Only a game's topic is a bare id. Any other, such as a digest's or a club's, has a prefix."""
    return notice.topic if notice.topic.isalnum() else ""


def game_of(notice: Notice) -> Any:
    return apps.get_model(settings.OUTBOX_TOPIC_MODEL).objects.filter(pk=game_id_of(notice)).first()


def troubles() -> dict[str, Q]:
    pending, tried = Q(status=Notice.Status.PENDING), Q(attempts__gt=0)
    came_back = Q(last_error__startswith=bounces.CAME_BACK)
    return {
        "backlog": pending & (tried | Q(due_at__lte=timezone.now())),
        "errors": pending & tried | Q(status=Notice.Status.FAILED) | came_back,
    }


class NoticeAction(Action[Notice]):
    @classmethod
    def name_of(cls, target: Notice) -> str:
        to = recipient_of(target)
        if to.user and target.channel == MAIL:
            return f"{words(target)} to {to.user} ({to.address})"
        return f"{words(target)} to {to.user or to.address or target.endpoint}"

    def logged_as(self) -> str:
        about = self.logged_on()
        return words(about) if isinstance(about, Notice) else str(about)

    def game(self) -> Any:
        return game_of(self.target)

    def player(self) -> Any:
        return self.target.user


class RetryNotice(NoticeAction):
    name, label, is_offered_in_lists = "retry", "Retry now", True
    explanation = (
        "Tries to send it now. It is written afresh, and dropped if it has become obsolete "
        "or its recipient does not want it."
    )
    permissions = ("outbox.change_notice",)

    def objection(self) -> str:
        if Notice.objects.filter(upkeep.being_sent(), pk=self.target.pk).exists():
            return "It is being sent right now."
        return "It has been sent." if self.target.status == Notice.Status.SENT else ""

    def summary(self) -> str:
        to = f" to {log.account(self.target.user_id)}" if self.target.user_id else ""
        return f"Retried notice {self.target.pk}{to}."

    def perform(self) -> None:
        upkeep.retry(Notice.objects.filter(pk=self.target.pk))


class ReadNotice(NoticeAction, LookIntoGame[Notice]):
    name, label = "read", "Read it"
    explanation = (
        "Shows the subject and the text, which can hold a hand. The look is logged under your name."
    )
    template = "outbox/admin/notice_text.html"

    def objection(self) -> str:
        return "" if self.target.text else "Its words are chosen when it is sent."

    def what(self) -> str:
        return f"the text of notice {self.target.pk}"

    def revealed(self) -> dict[str, Any]:
        return {}


class SendTestMail(Action[Any]):
    """Its target is the account of whoever asks."""

    name, label = "test", "Send a test mail"
    log_entry = "Posted a test mail."
    explanation = (
        "Sends a mail to your own address, by the way that all mail takes. The outbox shows how it "
        "went. Once the mail server has taken it, the warning that sending fails is cleared. "
        "One that mail to other addresses was refused stays for up to a day."
    )
    permissions = RetryNotice.permissions

    @classmethod
    def name_of(cls, target: Any) -> str:
        return f"{target} ({target.email})"

    def way_back(self) -> str:
        return reverse("admin:index")

    def objection(self) -> str:
        if not self.target.is_verified:
            return "Your own address is not verified, so it gets no test mail."
        if addresses.suspension_of(self.target.email):
            return "Mail to your own address is stopped. Turn it on in your settings."
        return ""

    def warning(self) -> str:
        is_folder = settings.EMAIL_BACKEND == FOLDER_BACKEND
        return addresses.REASONS_FOR_STAFF["not_configured"] if is_folder else ""

    def perform(self) -> None:
        post(TEST_MAIL.name, user_id=self.target.pk)
        upkeep.send_now()


@admin.register(Notice)
class NoticeAdmin(StaffAdmin):
    title = "Outbox"
    page_template = "outbox/admin/notice.html"
    offers = [RetryNotice, ReadNotice]
    list_display = ["what", "to", "state", "game", "posted"]
    list_filter = [
        one_of("trouble", troubles),
        by_column("status", Notice.Status.values),
        by_column("channel", CHANNELS),
        by_column("kind", KINDS),
    ]
    ordering = ["-pk"]
    search_help_text = "A recipient’s name or address, or a game’s id or link."

    def get_urls(self) -> list[URLPattern]:
        test = self.admin_site.admin_view(self.send_test_mail)
        return [path("test/", test, name="outbox_notice_test"), *super().get_urls()]

    def send_test_mail(self, request: HttpRequest) -> HttpResponse:
        page = self.ask_or_act(request, SendTestMail, request.user)
        return page or redirect(f"{self.list_url()}?kind={TEST_MAIL.name}")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return Notice.objects.select_related("user").defer("text")

    def matching(self, term: str) -> Q:
        found = Q(user__in=search.players_matching(term)) | search.game_id_in(term, "topic")
        address = search.address_in(term)
        return found | Q(address=address) | Q(sent_to=address) if "@" in term else found

    def page_context(self, request: HttpRequest, target: Notice) -> dict[str, Any]:
        game = game_of(target)
        return {"game": game, "is_readable": game and game.has_ended}

    @admin.display(description="What")
    def what(self, notice: Notice) -> str:
        return words(notice)

    def to(self, notice: Notice) -> str:
        name = link(notice.user) if notice.user else ""
        return format_html(
            "{} <small>{}</small>", name, notice.sent_to or notice.address or notice.endpoint
        )

    @admin.display(description="Status")
    def state(self, notice: Notice) -> str:
        return format_html(
            "{} <small>{}</small>", badge(notice.status), redacted(notice.last_error)
        )

    def game(self, notice: Notice) -> str:
        if not game_id_of(notice):
            return NOTHING
        url = page_url(apps.get_model(settings.OUTBOX_TOPIC_MODEL)(pk=notice.topic))
        return format_html('<a href="{}"><code>{}</code></a>', url, notice.topic)

    @admin.display(ordering="pk")
    def posted(self, notice: Notice) -> str:
        return moment(notice.created_at)

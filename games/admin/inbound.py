"""Mail that came in. What it said, and what was read from it, can name a hidden card."""

from typing import Any

from django.contrib import admin
from django.db.models import Q

from accounts.models import User
from core.staff import search
from core.staff.actions import LookIntoGame
from core.staff.display import badge, link, moment, redacted
from core.staff.pages import StaffAdmin, by_column
from games.models import Game, InboundMail
from games.presentation.words import listed


class ReadInbound(LookIntoGame[InboundMail]):
    name, label = "read", "Read it"
    explanation = (
        "Shows what the player wrote, the move that was read from it, and what they were told. "
        "The look is logged under your name."
    )
    template = "games/admin/inbound_text.html"

    def game(self) -> Game | None:
        return self.target.game

    def player(self) -> User | None:
        return self.target.user

    def what(self) -> str:
        return f"inbound mail {self.target.pk}"

    def revealed(self) -> dict[str, Any]:
        move = (self.target.move or {}) | (
            {"then": listed(self.target.plan)} if self.target.plan else {}
        )
        return {"move": listed(f"{name} {value}" for name, value in move.items())}


class InboundMailAdmin(StaffAdmin):
    title = "Inbound mail"
    page_template = "games/admin/inbound.html"
    offers = [ReadInbound]
    list_display = ["received", "written_by", "account", "about", "result"]
    list_filter = [
        by_column("outcome", InboundMail.Outcome.values),
        by_column("door", InboundMail.Door.values),
    ]
    list_select_related = ["user", "game"]
    ordering = ["-pk"]
    search_help_text = "A sender’s whole address, a player’s name, or a game’s id or link."

    def matching(self, term: str) -> Q:
        # Only the whole address: in a mail loop, the sender is a reply address.
        sender = Q(sender=search.address_in(term))
        return (
            sender | Q(user__in=search.players_matching(term)) | search.game_id_in(term, "game__pk")
        )

    @admin.display(ordering="received_at")
    def received(self, mail: InboundMail) -> str:
        return moment(mail.received_at)

    @admin.display(description="From")
    def written_by(self, mail: InboundMail) -> str:
        return redacted(mail.sender)

    def account(self, mail: InboundMail) -> str:
        return link(mail.user)

    @admin.display(description="Game")
    def about(self, mail: InboundMail) -> str:
        return link(mail.game)

    @admin.display(description="Outcome")
    def result(self, mail: InboundMail) -> str:
        return badge(mail.outcome)

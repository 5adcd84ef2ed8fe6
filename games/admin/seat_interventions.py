"""The confirmations that ask for a seat."""

import re

from django import forms
from django.contrib.admin.models import LogEntry

from accounts.models import User
from core.staff import log
from core.staff.actions import CHANGED, SEE_SECRETS
from core.staff.search import address_in, bare
from games.actions import staff
from games.admin.game_page import mail_reach
from games.admin.interventions import (
    NOT_RUNNING,
    Intervention,
    holders,
    is_of_a_season,
    seat_in_log,
)
from games.models import Seat

GIFT = re.compile(rf"Gave seat \d+ from {log.ACCOUNT.pattern}")
# With any other reach, the mail would be dropped.
WORTH_SENDING = ("ok", "delayed", "failed", "not_configured")


class SeatIntervention(Intervention):
    def suits(self, seat: Seat) -> bool:
        return seat.is_person

    def prepare(self) -> None:
        choices = [
            (seat.number, f"Seat {seat.number}: {seat.name}{' (resigned)' * seat.resigned}")
            for seat in self._seats()
        ]
        field = forms.TypedChoiceField(choices=choices, coerce=int, widget=forms.RadioSelect)
        field.error_messages["invalid_choice"] = CHANGED
        field.initial = choices[0][0] if len(choices) == 1 else None
        self.fields = {"seat": field, **self.fields}

    def objection(self) -> str:
        if not self.target.is_running:
            return NOT_RUNNING
        return "" if self._seats() else "This applies to no seat of this game."

    def state(self) -> str:
        return holders(list(self.target.seats.order_by("number")))

    def chosen(self) -> Seat:
        return self.target.seats.get(number=self.cleaned_data["seat"])

    def _seats(self) -> list[Seat]:
        return list(filter(self.suits, self.target.seats.order_by("number")))


class StartAutopilot(SeatIntervention):
    name, label = "autopilot", "Put a seat on autopilot"
    explanation = (
        "The game stops waiting for this player, and until they come back a bot plays "
        "for them, once everyone else has moved. "
        "With everyone on autopilot, the game pauses."
    )

    def suits(self, seat: Seat) -> bool:
        return seat.is_present

    def summary(self) -> str:
        return f"Put {seat_in_log(self.chosen())} on autopilot."

    def intervene(self, game_id: str) -> None:
        staff.start_autopilot(game_id, self.cleaned_data["seat"])


class SendTurnMail(SeatIntervention):
    name, label = "turn-mail", "Send the turn mail again"
    explanation = (
        "Tells an awaited player again that it is their turn, with fresh links, by mail and by any "
        "push. It does not wait for their daily digest, but it keeps their quiet hours."
    )

    def suits(self, seat: Seat) -> bool:
        return seat.has_to_move

    def clean_seat(self) -> int:
        seat = self.chosen()
        reach = mail_reach(seat)
        if reach and reach.code not in WORTH_SENDING:
            raise forms.ValidationError(f"Mail would not reach {seat.name}. {reach.detail}")
        return seat.number

    def summary(self) -> str:
        return (
            f"Sent the turn mail of step {self.target.step} again to {seat_in_log(self.chosen())}."
        )

    def intervene(self, game_id: str) -> None:
        staff.send_turn_mail(game_id, self.cleaned_data["seat"])


class GiveSeat(SeatIntervention):
    name, label = "give-seat", "Give a seat away"
    explanation = (
        "Another account takes over the hand, the score and any move already made, "
        "but none of the seat’s settings. A resigned seat is played by a person again. "
        "The present player loses the seat, and the links in their mail stop working. "
        "Both are told."
    )
    # Whoever gets the seat sees its hand.
    permissions = (*Intervention.permissions, SEE_SECRETS)

    account = forms.CharField(
        label="To", help_text="A name, or a verified address.", max_length=300
    )

    def suits(self, seat: Seat) -> bool:
        return seat.is_person or seat.resigned

    def warning(self) -> str:
        rated = "The present player is rated as if they had resigned, and the new one not at all."
        season = "In the season’s standings, this game will count for the new player."
        return f"{rated * self.target.rated} {season * is_of_a_season(self.target)}".strip()

    def clean_account(self) -> User:
        typed = self.cleaned_data["account"]
        for term in (typed, bare(typed)):
            accounts = User.objects
            found = accounts.verified(address_in(term)) if "@" in term else accounts.named(term)
            if user := found.first():
                return user
        raise forms.ValidationError("No account has this name, or has verified this address.")

    def summary(self) -> str:
        seat, user = self.chosen(), self.cleaned_data["account"]
        before = log.account(seat.user_id) if seat.user_id else "a deleted account"
        own = ", their own" if user == self.staff else ""
        return f"Gave seat {seat.number} from {before} to {log.account(user.pk)}{own}."

    def intervene(self, game_id: str) -> None:
        staff.give_seat(game_id, self.cleaned_data["seat"], self.cleaned_data["account"])


def games_taken_from(user_ids: list[str]) -> list[str]:
    """Read from the log, which is short. The events know it too, but have no index for it."""
    gifts = LogEntry.objects.filter(change_message__startswith="Gave seat ")
    return [
        game_id
        for game_id, message in gifts.values_list("object_id", "change_message")
        if game_id and (gift := GIFT.match(message)) and gift[1] in user_ids
    ]

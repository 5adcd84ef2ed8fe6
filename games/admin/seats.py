"""The confirmations of what staff do to one seat."""

from django import forms

from accounts.models import User
from games.actions import staff
from games.admin.interventions import NOT_RUNNING, Intervention
from games.admin.search import address_in
from games.admin.secrecy import SEE_SECRETS
from games.models import Seat


class SeatIntervention(Intervention):
    def suits(self, seat: Seat) -> bool:
        return seat.is_person

    def prepare(self) -> None:
        choices = [(seat.number, f"Seat {seat.number}: {seat.name}") for seat in self._seats()]
        field = forms.TypedChoiceField(choices=choices, coerce=int, widget=forms.RadioSelect)
        self.fields = {"seat": field, **self.fields}

    def objection(self) -> str:
        if not self.target.is_running:
            return NOT_RUNNING
        return "" if self._seats() else "This applies to no seat of this game."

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
        return f"Put seat {self.cleaned_data['seat']} on autopilot."

    def intervene(self, game_id: str) -> None:
        staff.start_autopilot(game_id, self.cleaned_data["seat"])


class GiveSeat(SeatIntervention):
    name, label = "give-seat", "Give a seat away"
    explanation = (
        "Another account takes over the hand, the score and any move already made. "
        "The present player loses the seat, and the links in their mail stop working."
    )
    # Whoever gets the seat sees its hand.
    permissions = (*Intervention.permissions, SEE_SECRETS)

    account = forms.CharField(
        label="To", help_text="A name, or a verified address.", max_length=300
    )

    def clean_account(self) -> User:
        typed = self.cleaned_data["account"]
        found = (
            User.objects.verified(address_in(typed)) if "@" in typed else User.objects.named(typed)
        )
        if user := found.first():
            return user
        raise forms.ValidationError("No account has this name, or has verified this address.")

    def summary(self) -> str:
        number, user = self.cleaned_data["seat"], self.cleaned_data["account"]
        before = self.target.seats.get(number=number).user_id
        own = ", their own" if user == self.staff else ""
        return f"Gave seat {number} from account {before} to account {user.pk}{own}."

    def intervene(self, game_id: str) -> None:
        staff.give_seat(game_id, self.cleaned_data["seat"], self.cleaned_data["account"])

"""Clubs in the admin. It shows no invite link, which would let staff in."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import AccountKind
from community.clubs import inputs
from community.clubs.actions import membership
from community.clubs.models import MAX_NAME_LENGTH, Club, Member
from core.problems import NOT_FOUND
from core.staff import log, measures, search
from core.staff.actions import Action
from core.staff.display import moment
from core.staff.pages import StaffAdmin


def stake_in(club: Club, staff: Any) -> str:
    return "a member of this club" if club.members().filter(user=staff).exists() else ""


class ClubAction(Action[Club]):
    permissions: ClassVar[tuple[str, ...]] = ("clubs.change_club",)

    def own_stake(self) -> str:
        return stake_in(self.target, self.staff)


class RenameClub(ClubAction):
    name, label = "rename", "Rename"
    explanation = (
        "For a name that offends. Whoever chose it is told. "
        "Games that have been dealt keep their names."
    )
    log_entry = "Renamed the club."

    def prepare(self) -> None:
        self.fields["new_name"] = forms.CharField(max_length=MAX_NAME_LENGTH)

    def state(self) -> str:
        return self.target.name

    def perform(self) -> None:
        name = inputs.NewClub.read({"name": self.cleaned_data["new_name"]})["name"]
        Club.objects.filter(pk=self.target.pk).update(name=name, named_by=None)
        measures.tell(self.target.named_by, "club_renamed", new_name=name)


class NameOrganiser(ClubAction):
    name, label = "organiser", "Name an organiser"
    explanation = (
        "For a club whose organisers have gone quiet. They stay organisers too, "
        "and the new one is told."
    )

    def prepare(self) -> None:
        choices = [(each.pk, each.user.username) for each in self._candidates()]
        self.fields["member"] = forms.ChoiceField(choices=choices)

    def objection(self) -> str:
        return "" if self._candidates().exists() else "No further member can organise this club."

    def state(self) -> str:
        return str([each.pk for each in self._candidates()])

    def summary(self) -> str:
        return f"Named {log.account(self._chosen().user_id)} an organiser."

    def perform(self) -> None:
        membership.make_organiser(self._chosen())

    def _candidates(self) -> QuerySet[Member]:
        return self.target.members().filter(organiser=False, user__kind=AccountKind.PERSON)

    def _chosen(self) -> Member:
        chosen = self._candidates().filter(pk=self.cleaned_data["member"]).first()
        if chosen is None:
            raise NOT_FOUND("That member can no longer organise this club.")
        return chosen


class ClubAdmin(StaffAdmin):
    title = "Clubs"
    page_template = "clubs/admin/club.html"
    offers = [RenameClub, NameOrganiser]
    list_display = ["name", "id", "founded"]
    ordering = ["-created_at"]
    search_help_text = "A club’s name or id, or a member’s name."

    def matching(self, term: str) -> Q:
        theirs = Member.objects.filter(user__in=search.players_matching(term)).values("club")
        return Q(name__icontains=term) | Q(pk=term.lower()) | Q(pk__in=theirs)

    def page_context(self, request: HttpRequest, target: Any) -> dict[str, Any]:
        return {
            "members": target.memberships.select_related("user").order_by("joined_at"),
            "invited": target.open_invitations().count(),
        }

    @admin.display(ordering="created_at")
    def founded(self, club: Club) -> str:
        return moment(club.created_at)

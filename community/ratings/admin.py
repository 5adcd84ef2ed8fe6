"""Ratings in the admin. Staff can keep one off the leaderboard, and can change no number."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import User
from community.ratings import actions
from community.ratings.models import Rating
from core.staff import measures, search
from core.staff.actions import Action
from core.staff.display import link
from core.staff.pages import StaffAdmin, one_of

MOST_GAMES = 100


class Bar(Action[Rating]):
    name, label, is_offered_in_lists = "bar", "Keep off the leaderboard", True
    log_entry = "Kept the rating off the leaderboard."
    explanation = "The player is told, and is still rated."
    permissions: ClassVar[tuple[str, ...]] = ("accounts.change_user",)

    def player(self) -> User | None:
        return self.target.user

    def particulars(self) -> str:
        return str(self.target.user)

    def objection(self) -> str:
        return "It is kept off already." if self.target.is_barred else ""

    def perform(self) -> None:
        actions.set_barred(self.target, True)
        measures.tell(self.target.user, "barred")


class Unbar(Bar):
    name, label = "unbar", "Allow on the leaderboard"
    log_entry = "Allowed the rating on the leaderboard."
    explanation = "The player is told, and is listed again unless they have chosen to stay off."

    def objection(self) -> str:
        return "" if self.target.is_barred else "Staff do not keep it off."

    def perform(self) -> None:
        actions.set_barred(self.target, False)
        measures.tell(self.target.user, "unbarred")


LISTINGS = {
    "listed": Q(is_listed=True, is_barred=False),
    "stays_off": Q(is_listed=False),
    "kept_off": Q(is_barred=True),
}


class RatingAdmin(StaffAdmin):
    title = "Ratings"
    page_template = "ratings/admin.html"
    offers = [Bar, Unbar]
    list_display = ["__str__", "account", "points", "games", "leaderboard"]
    list_filter = [one_of("leaderboard", lambda: LISTINGS)]
    list_select_related = ["user"]
    ordering = ["-mu", "pk"]
    search_help_text = "A player’s name."

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A rating is a part of an account, so it needs no permission of its own."""
        return request.user.has_perm("accounts.view_user")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rating]:
        return Rating.objects.filter(user__isnull=False).order_by(*self.ordering)

    def matching(self, term: str) -> Q:
        return Q(user__in=search.players_matching(term))

    def page_context(self, request: HttpRequest, target: Rating) -> dict[str, Any]:
        counted = target.stakes.filter(number__gt=0).order_by("-number").select_related("game")
        stakes = counted.prefetch_related("result__stakes__rating__user")[:MOST_GAMES]
        return {"stakes": stakes, "listing": self.leaderboard(target)}

    def account(self, rating: Rating) -> str:
        return link(rating.user)

    @admin.display(description="Value", ordering="mu")
    def points(self, rating: Rating) -> str:
        return f"{rating.value}{', provisional' * rating.is_provisional}"

    def leaderboard(self, rating: Rating) -> str:
        if rating.is_barred:
            return "Kept off by staff"
        return "Listed" if rating.is_listed else "Stays off"

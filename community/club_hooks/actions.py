"""Who may manage a club's hooks, and posting the club's news to them."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from community.clubs.actions.membership import locked
from community.clubs.models import Club
from community.clubs.reading import as_organiser
from community.seasons.models import Season
from community.seasons.reading import club_of_game
from core.links import absolute
from games.actions.turn_notices import mail_delay
from games.models import Status
from games.tables.table import Table
from outbox.webhooks import actions as hooks
from outbox.webhooks.models import Webhook
from outbox.webhooks.owners import Keepers, Owner

TURN, RESULT, STANDINGS = "club_turn", "club_result", "club_standings"

GROUP_PREFIX = "club:"


def owner_of(club: Club) -> Owner:
    return Owner(group=GROUP_PREFIX + club.pk)


def managed_by(user: User, club_id: str) -> Owner:
    return owner_of(as_organiser(user, club_id).club)


def add(user: User, owner: Owner, url: str, format: str) -> Webhook:
    with locked(owner.group.removeprefix(GROUP_PREFIX)) as club:
        return hooks.add(user, managed_by(user, club.pk), url, format)


def organisers_of(hook: Webhook) -> Keepers | None:
    if not hook.group.startswith(GROUP_PREFIX):
        return None
    club = Club.objects.filter(pk=hook.group.removeprefix(GROUP_PREFIX)).first()
    if club is None:
        return None
    user_ids = list(club.members().filter(organiser=True).values_list("user", flat=True))
    return Keepers(user_ids, absolute("club_webhooks", club.pk), club.name)


def on_club_deleted(instance: Club, **signal: Any) -> None:
    hooks.remove(owner_of(instance).hooks())


def on_matchday_dealt(season: Season, **signal: Any) -> None:
    """A game's first step opens before the game is known to be the club's."""
    if listening := list(_listening(season.club)):
        dealt = season.fixtures.filter(matchday=season.matchday).order_by("number")
        for game_id, step in dealt.values_list("game", "game__step"):
            hooks.post_to(listening, TURN, game_id, {"step": step})


def on_step_opened(table: Table, **signal: Any) -> None:
    game = table.game
    # A season's games have no host, which spares every other game the query.
    if not game.host_seat and (club := club_of_game(game.pk)):
        # As with turn mail, a step that is over within this time is never announced in a chat.
        hooks.post_to(_listening(club), TURN, game.pk, {"step": game.step}, mail_delay(game))


def on_game_ended(table: Table, **signal: Any) -> None:
    game = table.game
    if game.status == Status.FINISHED and not game.host_seat and (club := club_of_game(game.pk)):
        hooks.post_to(_listening(club), RESULT, game.pk)


def on_matchday_finished(season: Season, matchday: int, **signal: Any) -> None:
    params = {"season": season.pk, "matchday": matchday, "is_final": not season.is_running}
    hooks.post_to(_listening(season.club), STANDINGS, season.club.topic, params)


def _listening(club: Club) -> QuerySet[Webhook]:
    return owner_of(club).hooks().filter(off_reason="")

"""Moving a season on: closing its tables and matchdays, and dealing the next.

All of it is decided from the database under the club's lock, so it is safe to repeat, and to run
twice at once.
"""

import random
from datetime import timedelta

from django.utils import timezone

from accounts.actions.blocks import pairs_apart
from accounts.models import User
from community.clubs.actions import membership
from community.seasons import seating, standings
from community.seasons.models import Fixture, Season
from community.seasons.signals import matchday_dealt, matchday_finished
from games.actions import arranged
from games.actions.creation import Setup
from games.models import Play, Seat, Source
from games.models.game import MAX_NAME_LENGTH
from games.rules.options import MIN_SEATS
from outbox.notices import Post, post_many

STANDINGS = "standings"
WAIT_FOR_PLAYERS = timedelta(days=7)


def advance(season: Season) -> None:
    """The caller holds the club's lock, and has read the season under it."""
    if not season.is_running:
        return
    _close_ended_tables(season)
    if season.fixtures.filter(is_open=True).exists():
        return
    was_under_way = season.matchday > 0 and season.waiting_until is None
    if season.ending_as or season.matchday >= season.matchdays:
        _end(season, was_under_way)
        return
    if was_under_way:
        _tell(season, "matchday")
        matchday_finished.send(Season, season=season, matchday=season.matchday)
    _deal_or_wait(season)


def _close_ended_tables(season: Season) -> None:
    ended = season.fixtures.filter(is_open=True, game__ended_at__isnull=False)
    game_ids = list(ended.values_list("game", flat=True))
    if game_ids:
        season.fixtures.filter(game__in=game_ids).update(is_open=False)
        _sit_out_the_absent(season, game_ids)


def _sit_out_the_absent(season: Season, game_ids: list[str]) -> None:
    """Those who timed out into autopilot, and gave no sign of life since the deal."""
    plays = Play.objects.filter(seat__game__in=game_ids)
    absent = Seat.objects.filter(
        game__in=game_ids, autopilot=True, pk__in=plays.filter(source=Source.TIMEOUT).values("seat")
    ).exclude(pk__in=plays.filter(source__in=[Source.PLAYER, Source.QUEUE]).values("seat"))
    dealt_at = dict(absent.values_list("user", "game__created_at"))
    for member in season.club.members().filter(user__in=dealt_at, playing=True):
        since = dealt_at[member.user_id]
        away = member.user.vacations.filter(ends_at__gt=since, starts_at__lte=timezone.now())
        if member.chosen_at <= since and not away.exists():
            membership.sit_out_for_absence(member)


def _deal_or_wait(season: Season) -> None:
    now = timezone.now()
    has_time = season.waiting_until is None or now < season.waiting_until
    if season.waits_for_invited:
        if has_time and season.club.awaited_invitations().exists():
            return
        season.waits_for_invited = False
        season.waiting_until = None
    players = [member.user for member in season.club.members().filter(playing=True)]
    if len(players) >= MIN_SEATS:
        season.waiting_until = None
        season.matchday += 1
        _deal(season, players)
    elif season.waiting_until is None:
        season.waiting_until = now + WAIT_FOR_PLAYERS
        _tell(season, "waiting")
    elif has_time:
        return
    else:
        _end(season, was_under_way=False)
    season.save()


def _deal(season: Season, players: list[User]) -> None:
    by_id = {player.pk: player for player in players}
    earlier = [[place.key for place in match.places] for match in standings.matches_of(season)]
    apart = pairs_apart(players)
    tables = seating.seat(list(by_id), season.table_size, earlier, apart, random.Random())
    # A game's name is stored, so it has no word that some reader would need translated.
    suffix = f" #{season.matchday}"
    name = season.club.name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
    fixtures = []
    for number, user_ids in enumerate(tables, 1):
        setup = Setup(
            seats=len(user_ids),
            name=name,
            rules=season.rules,
            step_seconds=season.step_seconds,
            allow_vacation=False,  # one player's vacation would hold up the whole club
            ask_rows=season.ask_rows,
        )
        game = arranged.deal_table([by_id[each] for each in user_ids], setup)
        fixtures.append(Fixture(game=game, season=season, matchday=season.matchday, number=number))
    Fixture.objects.bulk_create(fixtures)
    matchday_dealt.send(Season, season=season)


def _end(season: Season, was_under_way: bool) -> None:
    is_void = season.ending_as == Season.Status.CANCELLED or season.matchday == 0
    season.status = Season.Status.CANCELLED if is_void else Season.Status.FINISHED
    season.ended_at = timezone.now()
    season.waiting_until = None
    season.waits_for_invited = False
    season.save()
    _tell(season, str(season.status), was_under_way=was_under_way)
    if was_under_way and not is_void:
        matchday_finished.send(Season, season=season, matchday=season.matchday)


def _tell(season: Season, news: str, **more: bool) -> None:
    params = {"season": season.pk, "matchday": season.matchday, "news": news, **more}
    user_ids = season.club.members().values_list("user", flat=True)
    post_many(Post(STANDINGS, each, topic=season.club.topic, params=params) for each in user_ids)

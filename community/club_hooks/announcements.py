"""What a club's hook is told: who is awaited, and what the season's page shows every member.

Nothing here reads a hand, a row or a move.
"""

from django.utils.translation import gettext as _

from accounts.names import labelled
from community.seasons import notices, shapes, standings
from community.seasons.models import Fixture, Season
from community.seasons.reading import fixture_of
from core.links import absolute
from core.times import rfc3339
from games.models import Seat
from games.presentation.words import listed, time_text
from outbox.kinds import Recipient
from outbox.models import Notice
from outbox.webhooks.formats import Announcement

ROWS_IN_A_CHAT = 10


def turn(notice: Notice, to: Recipient) -> Announcement | None:
    fixture = fixture_of(notice.topic)
    if fixture is None:
        return None
    game = fixture.game
    seats = Seat.objects.filter(game=game, game__step=notice.params["step"], awaited=True)
    awaited = [seat for seat in seats.order_by("number") if seat.is_present]
    if not awaited:
        return None
    deadline = rfc3339(game.deadline)
    names = listed(labelled(seat.name, seat.account_kind) for seat in awaited)
    lines = [_("To move: %(names)s") % {"names": names}]
    if deadline:
        lines.append(_("Deadline: %(deadline)s") % {"deadline": time_text(deadline)})
    return Announcement(
        subject=_title(fixture),
        text="\n".join(lines),
        link=absolute("game", game.pk),
        data=_ids(fixture),
        details={"user_ids": [seat.user_id for seat in awaited], "deadline": deadline},
    )


def result(notice: Notice, to: Recipient) -> Announcement | None:
    fixture = fixture_of(notice.topic)
    if fixture is None:
        return None
    season = fixture.season
    [match] = [each for each in standings.matches_of(season) if each.game_id == fixture.game_id]
    places = sorted(match.places, key=lambda place: place.rank)
    ranking = listed(f"{place.rank}. {place.label} ({place.heads})" for place in places)
    rows = [
        {"user_id": place.user_id, "name": place.name, "heads": place.heads, "rank": place.rank}
        for place in places
    ]
    return Announcement(
        subject=_title(fixture),
        text=_("Result, with heads taken: %(ranking)s") % {"ranking": ranking},
        link=absolute("season", season.club_id, season.pk),
        data=_ids(fixture),
        details={"results": rows},
    )


def table_of_standings(notice: Notice, to: Recipient) -> Announcement | None:
    season = Season.objects.filter(pk=notice.params["season"]).select_related("club").first()
    if season is None:
        return None
    matchday, is_final = notice.params["matchday"], notice.params["is_final"]
    headline = notices.standings_headline(season, matchday, is_final)
    rows = standings.after(season, matchday)
    top = [
        f"{row.ranked_label} ({notices.points_text(row.points)})" for row in rows[:ROWS_IN_A_CHAT]
    ]
    more = ["…"] if len(rows) > ROWS_IN_A_CHAT else []
    return Announcement(
        subject=season.club.name,
        text=f"{headline}\n{listed(top + more)}",
        link=absolute("season", season.club_id, season.pk),
        data={"club_id": season.club_id, "season_id": season.pk},
        details={
            "matchday": matchday,
            "final": is_final,
            "standings": [shapes.standing_dict(row) for row in rows],
        },
    )


def _title(fixture: Fixture) -> str:
    where = {"club": fixture.season.club.name, "day": fixture.matchday, "table": fixture.number}
    return _("%(club)s, matchday %(day)s, table %(table)s") % where


def _ids(fixture: Fixture) -> dict[str, str]:
    return {
        "club_id": fixture.season.club_id,
        "season_id": fixture.season_id,
        "game_id": fixture.game_id,
        "version": str(fixture.game.version),
    }

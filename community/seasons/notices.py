"""What members are told of a season, on any channel."""

from dataclasses import dataclass
from fractions import Fraction

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from community.clubs.models import Member
from community.seasons import standings
from community.seasons.models import Season
from community.seasons.standings import Standing
from core.times import rfc3339
from games.presentation.words import listed, time_text
from outbox.models import Notice

MOST_ROWS = 20


@dataclass(frozen=True)
class Report:
    member: Member
    season: Season
    headline: str
    lead: list[str]
    rows: list[Standing]


def report_of(notice: Notice) -> Report | None:
    season = Season.objects.filter(pk=notice.params["season"]).select_related("club").first()
    member = season and season.club.members().filter(user=notice.user_id).first()
    if not (season and member):
        return None
    matchday, news = notice.params["matchday"], notice.params["news"]
    names = {"season": season.title}
    if news == "cancelled":
        if not season.ending_as:
            said = _("Too few members were playing for it to start.")
        elif notice.params.get("was_under_way"):
            said = _("Its games under way were called off, and it has no winner.")
        else:
            said = _("It has no winner.")
        return Report(member, season, _("%(season)s was cancelled") % names, [said], [])
    if news == "waiting":
        headline = _("%(season)s needs more players") % names
        is_stale = season.waiting_until is None
        return None if is_stale else Report(member, season, headline, [progress(season)], [])
    rows = standings.after(season, matchday)
    lead = [own_place(row, len(rows)) for row in rows if row.rank and row.user_id == member.user_id]
    if news == "finished":
        lead = [*filter(None, [winners(rows)]), *lead]
    headline = standings_headline(season, matchday, is_final=news == "finished")
    return Report(member, season, headline, lead, shortened(rows, member.user_id))


def standings_headline(season: Season, matchday: int, is_final: bool) -> str:
    names = {"season": season.title, "number": matchday, "count": season.matchdays}
    if is_final:
        return _("%(season)s: the final standings") % names
    return _("%(season)s: the standings after matchday %(number)s of %(count)s") % names


def progress(season: Season) -> str:
    if season.status == Season.Status.CANCELLED:
        return _("Cancelled")
    if season.status == Season.Status.FINISHED:
        return _("Final standings")
    if season.waiting_until is None:
        said = _("Matchday %(number)s of %(count)s")
        return said % {"number": season.matchday, "count": season.matchdays}
    if season.waits_for_invited:
        said = _("It starts when every invitation is answered, and at the latest on %(time)s.")
    else:
        said = _("It goes on as soon as two members play. Otherwise it ends on %(time)s.")
    return said % {"time": time_text(rfc3339(season.waiting_until))}


def winners(rows: list[Standing]) -> str:
    names = listed(row.label for row in rows if row.rank == 1)
    return _("First place: %(names)s.") % {"names": names} if names else ""


def own_place(row: Standing, count: int) -> str:
    return _("You are in place %(rank)s of %(count)s.") % {"rank": row.rank, "count": count}


def points_text(points: Fraction) -> str:
    return floatformat(float(points), 2)


def shortened(rows: list[Standing], user_id: str, most: int = MOST_ROWS) -> list[Standing]:
    """The top, and the reader's own row wherever it is."""
    return rows[:most] + [row for row in rows[most:] if row.user_id == user_id]


def line_of(row: Standing) -> str:
    figures = {"points": points_text(row.points), "heads": row.heads, "games": row.games}
    said = _("points: %(points)s, heads: %(heads)s, games: %(games)s") % figures
    return f"{row.ranked_label} ({said})"

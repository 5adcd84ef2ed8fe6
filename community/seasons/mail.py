"""The standings by mail, and what a season adds to its games' mail and takes from replies."""

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import User
from community.clubs import absences
from community.clubs.mail import incoming, phrases
from community.clubs.mail.outgoing import member_letter
from community.clubs.mail.phrases import Wish
from community.clubs.models import Club, Member
from community.seasons import notices
from community.seasons.reading import club_of_game, fixture_of
from community.seasons.standings import matches_of, standings
from core.links import absolute
from games.mail.incoming.answering import Outcome
from games.mail.reading import Command, understand
from games.models import Seat
from games.seams import Mailing, MailSection, ReplyText, Report, TakenLines
from games.tables.table import Table
from outbox.kinds import Letter, Recipient
from outbox.models import Notice


def compose(notice: Notice, to: Recipient) -> Letter | None:
    report = notices.report_of(notice)
    if report is None:
        return None
    season = report.season
    rows = [(row, notices.points_text(row.points)) for row in report.rows]
    html = render_to_string("seasons/mail.html", {"rows": rows, "user_id": notice.user_id})
    text = "\n".join(map(notices.line_of, report.rows))
    sections = [MailSection(text, html)] if rows else []
    button = (_("See the season"), absolute("season", season.club_id, season.pk))
    return member_letter(report.member, to, report.headline, report.lead, sections, button)


def status_lines(member: Member) -> list[str]:
    season = member.club.seasons.first()
    if season is None:
        return [_("No season has started yet.")]
    rows = notices.shortened(standings(matches_of(season)), member.user_id)
    return [f"{season.title}: {notices.progress(season)}", *map(notices.line_of, rows)]


def game_section(mailing: Mailing, table: Table, seat: Seat) -> MailSection | None:
    """In a game's first mail and its last, since nobody asked its players to sit down."""
    game = table.game
    if mailing is not Mailing.TURN or game.host_seat or not (game.step == 1 or game.has_ended):
        return None
    fixture = fixture_of(game.pk)
    if fixture is None:
        return None
    said = _("This game belongs to matchday %(number)s of %(season)s.") % {
        "number": fixture.matchday,
        "season": fixture.season.title,
    }
    is_member = fixture.season.club.members().filter(user=seat.user_id).exists()
    if is_member and settings.TAKE6_REPLY_ADDRESS.strip():
        said += " " + _("You can also reply “standings”, “sit out” or “deal me in”.")
    style = "margin:12px 0 0;font-size:14px;color:#6b655a"
    return MailSection(said, format_html('<p style="{}">{}</p>', style, said))


def take_wishes(reply: ReplyText) -> TakenLines | None:
    """A member replies to the newest mail, which is more often a game's than the club's."""
    arranged = [table.game for table in reply.tables.values() if table.game.host_seat is None]
    if not arranged:
        return None
    wishes, rest = phrases.split(reply.text)
    # There is no seat to come back to in a game that has ended.
    if all(game.has_ended for game in arranged) and understand(rest) is Command.RESUME:
        wishes.add(Wish.DEAL_IN)
        rest = ""
    clubs = set(filter(None, (club_of_game(game.pk) for game in arranged))) if wishes else set()
    return TakenLines(rest, lambda user: [_grant(clubs, user, wishes)]) if clubs else None


def _grant(clubs: set[Club], user: User, wishes: set[Wish]) -> Report:
    if len(clubs) > 1:
        return Report(_("This mail is about several clubs. Reply to one club’s own mail."), False)
    (club,) = clubs
    member = club.members().filter(user=user).first()
    if member is None:
        why = absences.of_member(user, club.pk) or _("You are not in this club.")
        return Report(why, is_done=wishes == {Wish.LEAVE})
    verdict = incoming.grant(member, wishes)
    return Report(verdict.reason, verdict.outcome not in (Outcome.UNCLEAR, Outcome.REFUSED))

"""What a player may report, what staff read beside a report, and which measures still hold."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, User
from community.clubs.models import Club
from community.clubs.reading import club_known_to
from community.reports.models import Measure, Report, Subject
from community.talk.models import Message
from core.problems import INVALID, NOT_FOUND
from games.models import Event, Game
from games.problems import no_such_game
from games.tables import store
from outbox.models import Notice

MESSAGES_AROUND = 4
LATEST_MESSAGES = 8
MOST_REMATCHES = 20
# Within each of these, a measure replaces the earlier ones.
OPPOSITES = [
    (Measure.Kind.SILENCED, Measure.Kind.SILENCE_ENDED),
    (Measure.Kind.BANNED, Measure.Kind.UNBANNED),
    (Measure.Kind.BARRED, Measure.Kind.UNBARRED),
]


def draft(reporter: User, subject: str, subject_id: str) -> Report:
    """A report that is not saved yet. What the reporter may not see does not exist for them."""
    report = Report(reporter=reporter, subject=subject, subject_id=subject_id)
    if subject == Subject.GAME:
        table = store.read_table(subject_id)
        if table is None or not table.is_visible_to(reporter):
            raise no_such_game()
        report.game, report.said = table.game, table.game.name
        report.accused = _who_named(table.game)
        return report
    if subject == Subject.CLUB:
        club = club_known_to(reporter, subject_id)
        report.accused, report.said = club.named_by, club.name
        return report
    if subject == Subject.MESSAGE:
        message = _message_for(reporter, subject_id)
        report.accused, report.said, report.game_id = message.author, message.text, message.game_id
    else:
        report.accused = User.objects.filter(pk=subject_id, deleted_at=None).first()
        if report.accused is None:
            raise NOT_FOUND.at("/user_id", _("There is no such account."))
        report.said = report.accused.username
    if report.accused == reporter:
        raise INVALID.at(f"/{subject}_id", _("You cannot report yourself."))
    return report


def messages_shown_to(reporter: User) -> QuerySet[Message]:
    """A later block hides a message that was seen, and must not shield its author."""
    author = OuterRef("author")
    between = Q(blocker=reporter, blocked=author) | Q(blocker=author, blocked=reporter)
    never_shown = Exists(Block.objects.filter(between, created_at__lt=OuterRef("at")))
    return Message.objects.filter(~never_shown, game__seats__user=reporter)


def _message_for(reporter: User, message_id: str) -> Message:
    message = messages_shown_to(reporter).filter(pk=message_id, deleted_at=None).first()
    if message is None:
        raise NOT_FOUND.at("/message_id", _("There is no such message."))
    return message


def _who_named(game: Game) -> User | None:
    """Its founder, who may not be the host any more. A rematch only inherits its name."""
    for _step in range(MOST_REMATCHES):
        earlier = Game.objects.filter(rematch=game, name=game.name).first()
        if earlier is None:
            break
        game = earlier
    if game.started_at and game.host_seat is None:
        return None  # a season dealt it, and the player in its first seat had no say
    joined = Event.objects.filter(game=game, type="player_joined").order_by("seq").first()
    founder_id = joined.public.get("user_id") if joined else None
    return User.objects.filter(pk=founder_id or "", deleted_at=None).first()


def open_to(staff: User) -> QuerySet[Report]:
    """Not those about their own account or programs, which would tell them who reported it."""
    own = Q(accused=staff) | Q(accused__owner=staff)
    return Report.objects.exclude(own).select_related("reporter", "accused", "game")


def waiting_for(staff: User) -> QuerySet[Report]:
    return open_to(staff).filter(outcome="").order_by("at", "pk")


def talk_around(report: Report) -> list[Message]:
    """For an account, its last messages at the reporter's tables. Staff read no other talk."""
    messages = Message.objects.select_related("author")
    if report.subject == Subject.MESSAGE:
        number = messages.values_list("number", flat=True).get(pk=report.subject_id)
        near = (number - MESSAGES_AROUND, number + MESSAGES_AROUND)
        return list(messages.filter(game=report.game, number__range=near).order_by("number"))
    if report.subject == Subject.USER and report.reporter:
        theirs = messages.filter(author=report.accused, game__seats__user=report.reporter)
        return list(theirs.filter(deleted_at=None).order_by("-at")[:LATEST_MESSAGES])[::-1]
    return []


def still_holds(measure: Measure) -> bool:
    """Its words would be untrue once the name has changed again, or the measure is undone."""
    if measure.kind == Measure.Kind.RENAMED:
        return measure.user.username == measure.new_name
    if measure.kind == Measure.Kind.CLUB_RENAMED:
        return Club.objects.filter(memberships__user=measure.user, name=measure.new_name).exists()
    alike = next((kinds for kinds in OPPOSITES if measure.kind in kinds), ())
    return not Measure.objects.filter(user=measure.user, kind__in=alike, at__gt=measure.at).exists()


def measure_to_tell(notice: Notice) -> Measure | None:
    measure = Measure.objects.filter(pk=notice.params["measure"]).first()
    return measure if measure and still_holds(measure) else None

"""The answers that are too short to need the table. One that has become obsolete is None."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions.sign_up import HOW_TO_MERGE, claimants_of
from core.links import absolute
from games.links.tokens import Purpose
from games.mail.outgoing import proposals
from games.mail.outgoing.cards import Card
from games.mail.outgoing.layout import grouped
from games.models import InboundMail, Seat, Status
from games.models.record import last_own_step
from games.notices import prospects
from games.notices.departures import Farewell
from games.presentation import views
from games.presentation.names import name_of
from games.presentation.words import has_to_move, listed, time_text
from games.tables.table import Table
from outbox import preferences
from outbox.kinds import Recipient

Outcome = InboundMail.Outcome


@dataclass(frozen=True)
class Note:
    headline: str
    paragraphs: list[str]
    purpose: Purpose | None = Purpose.REPLY  # of its reply address, if it has one
    cards: list[list[Card]] = field(default_factory=list)
    button: tuple[str, str] | None = None  # its label and its link
    gives_reason: bool = True


def receipt(reply: InboundMail, table: Table, seat: Seat, to: Recipient) -> Note | None:
    move, game = reply.move or {}, table.game
    # A warning, or a setting that came with the move, has to be told in any case.
    if not reply.reason and _is_needless(reply, table, seat, to):
        return None
    view = views.seat_view(table, seat)
    awaited = filter(has_to_move, view["players"])
    others = [name_of(player) for player in awaited if player["seat"] != seat.number]
    said = [_("Waiting for %(names)s.") % {"names": listed(others)}] if others else []
    if others and view["deadline"]:
        said.append(_("Deadline: %(deadline)s") % {"deadline": time_text(view["deadline"])})
    if game.step == reply.step and game.step_is_open:
        said.append(_("To change your move, reply with another before everyone has moved."))
    else:
        said.append(_("Reply “status” to see the table."))
    cards = [Card(move["card"], chosen=True)] if "card" in move else []
    cards += map(Card, reply.plan)
    return Note(proposals.receipt(reply), said, cards=grouped(cards))


def _is_needless(reply: InboundMail, table: Table, seat: Seat, to: Recipient) -> bool:
    if not preferences.of(str(seat.user_id)).receipts:
        return True
    is_changed = reply.move and not seat.plays.filter(step=reply.step, move=reply.move).exists()
    return bool(
        is_changed or last_own_step(seat) > reply.step or _news_follow(reply, table, seat, to)
    )


def _news_follow(reply: InboundMail, table: Table, seat: Seat, to: Recipient) -> bool:
    """Whether a mail that tells of the move has just left, or is about to."""
    game = table.game
    is_asked_again = game.step > reply.step and seat.has_to_move
    if seat.muted or not (game.has_ended or is_asked_again):
        return False
    wanted = preferences.of(str(seat.user_id))
    if not game.has_ended and wanted.waits_for_digest(game.deadline):
        return False
    hours = wanted.quiet_hours
    is_held = hours and hours.hold_until(timezone.now(), to.time_zone, game.deadline)
    return wanted.kinds["mail"]["game_over" if game.has_ended else "your_turn"] and not is_held


def welcome(reply: InboundMail, table: Table, seat: Seat, to: Recipient) -> Note:
    if table.game.status == Status.OPEN:
        start = _("The game starts when its seats are filled.")
    else:
        start = _("The game has started.")
    said = [_("You play as %(name)s.") % {"name": seat.name}, start]
    if reply.user:
        said.append(prospects.of_the_next_turn(reply.user, seat))
    said.append(_("To move, reply to our mails. Reply “help” to see what you can write."))
    if reply.user and claimants_of(reply.user.email).exists():
        said.append(str(HOW_TO_MERGE))
    button = None
    if reply.user and not reply.user.has_usable_password():
        said.append(_("You need no password. Set one if you also want to play on the site."))
        game_page = reverse("game", args=[table.game.pk])
        button = (_("Set a password"), absolute("request_reset") + f"?next={game_page}")
    return Note(_("You have your seat"), said, button=button)


def question(reply: InboundMail, table: Table, seat: Seat, to: Recipient) -> Note | None:
    if seat.resigned or table.game.has_ended:
        return None
    said = [
        prospects.of_resigning(table, seat),
        _("Reply “yes” to this mail to resign, or “no” to stay. Until then you are in the game."),
    ]
    return Note(_("Do you want to resign?"), said, Purpose.CONFIRM_RESIGNATION)


def farewell(reply: InboundMail, table: Table, seat: Seat, to: Recipient) -> Note:
    said = [
        prospects.after_resigning(table),
        _("We will not write about this game again. Thank you for playing."),
    ]
    return Note(_("You have resigned"), said, purpose=None)


def departed(farewell: Farewell) -> Note:
    said = [farewell.reason, _("You can start a game of your own, or join an open one.")]
    button = (_("Find another game"), absolute("lobby"))
    return Note(farewell.headline, said, purpose=None, button=button, gives_reason=False)


def changed(*_about: object) -> Note:
    return Note(_("That is done"), [])


def rematch(*_about: object) -> Note:
    return Note(_("You are in the rematch"), [])


def afterword(*_about: object) -> Note:
    """For a "thank you all" to the last mail, which the other players will not see."""
    said = [
        _("A program reads these replies, and the other players do not see them."),
        _("Reply “rematch” to play again with the same people."),
    ]
    return Note(_("This game has ended."), said, gives_reason=False)


def unsubscribed(*_about: object) -> Note:
    said = [
        _("Your games go on, but we will no longer write when it is your turn."),
        _("Reply “subscribe” to any of our game mails to undo this."),
    ]
    return Note(_("You are unsubscribed"), said)


FOR_PLAYERS: dict[str, Callable[[InboundMail, Table, Seat, Recipient], Note | None]] = {
    Outcome.PLAYED: receipt,
    Outcome.PLANNED: receipt,
    Outcome.CHANGED: changed,
    Outcome.REMATCH: rematch,
    Outcome.JOINED: welcome,
    Outcome.ASKED_TO_CONFIRM: question,
    Outcome.RESIGNED: farewell,
    Outcome.UNSUBSCRIBED: unsubscribed,
}

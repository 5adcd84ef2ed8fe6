"""Only `games.actions` changes these, and only `games.views` shows them to a player."""

from games.models.game import Game, Status, Visibility
from games.models.heartbeat import Heartbeat
from games.models.inbound import InboundMail, MailboxPoll
from games.models.invitation import Invitation
from games.models.record import Event, Play, Source, Step
from games.models.row import Row
from games.models.seat import Hand, Seat

__all__ = [
    "Event",
    "Game",
    "Hand",
    "Heartbeat",
    "InboundMail",
    "Invitation",
    "MailboxPoll",
    "Play",
    "Row",
    "Seat",
    "Source",
    "Status",
    "Step",
    "Visibility",
]

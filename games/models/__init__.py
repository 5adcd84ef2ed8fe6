"""Only `games.actions` changes these, and only `games.presentation` shows them to a player."""

from games.models.game import Event, Game, Hand, Play, Row, Seat, Source, Status, Step, Visibility
from games.models.heartbeat import Heartbeat
from games.models.inbound import AnswerSheet, InboundMail, MailboxPoll
from games.models.invitation import Invitation

__all__ = [
    "AnswerSheet",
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

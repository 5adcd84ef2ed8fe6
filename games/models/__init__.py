"""Only `games.actions` changes these, and only `games.presentation` shows them to a player."""

from games.models.game import Game, Hand, Row, Seat, Status, Visibility
from games.models.heartbeat import Gap, Heartbeat, Postponement
from games.models.inbound import AnswerSheet, InboundMail, MailboxPoll
from games.models.invitation import Invitation
from games.models.record import Event, Play, Source, Step
from games.models.sync import RelayedEvent, SyncMark

__all__ = [
    "AnswerSheet",
    "Event",
    "Game",
    "Gap",
    "Hand",
    "Heartbeat",
    "InboundMail",
    "Invitation",
    "MailboxPoll",
    "Play",
    "Postponement",
    "RelayedEvent",
    "Row",
    "Seat",
    "Source",
    "Status",
    "Step",
    "SyncMark",
    "Visibility",
]

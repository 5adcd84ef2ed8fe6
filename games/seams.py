"""What an app above `games` adds to its pages and mail, and takes out of a reply.

The app fills these lists in its `wiring.py`. A table holds every hidden card, so whatever is shown
of it must come through `games.presentation`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from django.http import HttpRequest, HttpResponse

from accounts.models import User
from games.models import Seat
from games.tables.table import Table


@dataclass(frozen=True)
class PageSection:
    """Its templates are drawn within the game's page, and find this section as `section`."""

    template: str
    context: Mapping[str, Any] = field(default_factory=dict)
    # Anything that JSON can hold, and that changes whenever the section would look different.
    version: object = None
    head: str = ""  # a template with its styles and scripts
    link: str = ""  # a template with a short link to it, shown above a running game's cards
    is_lead: bool = False  # drawn at the top instead, and only before the start


# Called for every viewer, seated or not, at each showing and each live refresh of the page.
PAGE_SECTIONS: list[Callable[[HttpRequest, User, Table], PageSection | None]] = []
# By the value of their field `do`. Each is given the game's id, and may raise a Problem.
PAGE_FORMS: dict[str, Callable[[HttpRequest, User, str], HttpResponse | None]] = {}
# Each is given the ids of the games on Home, and returns a few words for some of them.
HOME_TAGS: list[Callable[[User, Sequence[str]], Mapping[str, str]]] = []
# Each returns sentences for the top of an account's Home.
HOME_NOTES: list[Callable[[User], Sequence[str]]] = []
# Each is drawn on Home, below the invitations to games.
HOME_SECTIONS: list[Callable[[User], PageSection | None]] = []
# Each is given the id of a game that the account cannot open, and may name a page that tells of it.
PAGES_INSTEAD: list[Callable[[User, str], str | None]] = []
# Templates that offer a game, each drawn near the top of Home and of the lobby.
WAYS_TO_PLAY: list[str] = []


class Mailing(Enum):
    TURN = auto()  # any mail that shows one game's table, or its result
    DIGEST = auto()  # one game's part of a digest, or of the answer to one
    RECEIPT = auto()  # a short answer to a reply


@dataclass(frozen=True)
class MailSection:
    text: str
    html: str  # safe: it goes into the mail as it is
    # Left out of the copy that operators can read.
    is_private: bool = False
    # A mail may be composed often and never sent, so what must happen once happens here.
    after_sending: Callable[[], object] | None = None


MAIL_SECTIONS: list[Callable[[Mailing, Table, Seat], MailSection | None]] = []


@dataclass(frozen=True)
class ReplyText:
    """What the rightful sender of a reply wrote, without the quotes."""

    text: str
    # The games of the mail that it answers, by their letters. A mail about one game has "".
    tables: Mapping[str, Table]
    # The lines as their writer broke them. Empty if the mail does not show that.
    typed_lines: Callable[[], frozenset[str]] = frozenset
    writer: str = ""  # the account's name
    is_subject: bool = False


@dataclass(frozen=True)
class Report:
    """One paragraph of the answer to a reply."""

    text: str
    is_done: bool


@dataclass(frozen=True)
class TakenLines:
    rest: str  # all that is then read for moves and commands
    # Runs once, in the reply's transaction.
    obey: Callable[[User], list[Report]]


# Each returns None for a reply that has no line for it.
LINE_TAKERS: list[Callable[[ReplyText], TakenLines | None]] = []
# Sentences for the answer to "help", each a lazy translation.
REPLY_HELP: list[object] = []

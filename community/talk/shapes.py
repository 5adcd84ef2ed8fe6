"""Talk as the API and an account's export give it."""

from typing import Annotated, TypedDict

from community.talk.models import Message
from core.times import Time, rfc3339
from games.tables.table import Table


class MessageDict(TypedDict):
    """Something said at a table."""

    id: str
    seat: Annotated[int | None, "Where its author sits now. Null once they have no seat."]
    user_id: str
    name: Annotated[str, "Its author's present name."]
    text: Annotated[str, "Plain text, never markup. It may have line breaks."]
    at: Time


class UnreadGameDict(TypedDict):
    game_id: str
    unread: int


class UnreadDict(TypedDict):
    """The messages of others that I have not read."""

    total: int
    games: Annotated[list[UnreadGameDict], "Only those with something unread."]


def message_dict(message: Message, table: Table) -> MessageDict:
    assert message.author
    seat = table.seat_of(message.author_id)
    return {
        "id": message.pk,
        "seat": seat.number if seat else None,
        "user_id": message.author.pk,
        "name": message.author.username,
        "text": message.text,
        "at": rfc3339(message.at),
    }

"""How answers write a time."""

from datetime import UTC, datetime
from typing import Annotated, overload

# A time in an answer: what `rfc3339` writes.
Time = Annotated[str, datetime]


@overload
def rfc3339(moment: datetime) -> Time: ...
@overload
def rfc3339(moment: datetime | None) -> Time | None: ...
def rfc3339(moment: datetime | None) -> Time | None:
    """In UTC, in whole seconds."""
    return moment.astimezone(UTC).isoformat()[:19] + "Z" if moment else None

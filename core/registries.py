"""What the apps add to the project as it starts, each in its module named `wiring`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings

Job = Callable[[], object]

# Run every TAKE6_SWEEP_SECONDS. Two sweeps may overlap, so each job leases its work.
SWEEP_JOBS: list[Job] = []
INTERVALS_PER_LEASE = 3
# Run every ten minutes.
PRUNING_JOBS: list[Job] = []


@dataclass(frozen=True)
class PersonalData:
    """What one app keeps about an account. Each function is given the account."""

    # Its return type, a TypedDict, is this app's part of the export's schema.
    export: Callable[[Any], Mapping[str, object]]
    # Runs in the transaction that deletes the account, which still has its name and address.
    erase: Callable[[Any], None]
    # Also given the account that absorbs it. Runs in the transaction that holds both, so it may
    # lock no game. Whatever it leaves is deleted with the absorbed account's row.
    merge: Callable[[Any, Any], None] | None = None


PERSONAL_DATA: list[PersonalData] = []

# Each is given an account, and counts what it has not read. Their sum is `unread` in its summary,
# which every push carries too, so each should take one indexed query.
UNREAD_COUNTS: list[Callable[[Any], int]] = []
# The same for invitations to anything but a game, which add to `invitations`.
INVITATION_COUNTS: list[Callable[[Any], int]] = []
# The same for all that waits for an account, the unread included. Their sum is an app's badge.
BADGE_COUNTS: list[Callable[[Any], int]] = []

# Each is given a member of staff, and returns HTML for the top of the admin's front page, or none.
OVERVIEW_PANELS: list[Callable[[Any], str]] = []


def sweep_lease() -> timedelta:
    """How long later sweeps leave alone what one has queued."""
    return timedelta(seconds=settings.TAKE6_SWEEP_SECONDS * INTERVALS_PER_LEASE)


def badge_of(user: object) -> int:
    return sum(count(user) for count in BADGE_COUNTS)

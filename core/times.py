from datetime import UTC, datetime


def rfc3339(moment: datetime | None) -> str | None:
    """A time as the API shows it: UTC, in whole seconds."""
    return moment.astimezone(UTC).isoformat()[:19] + "Z" if moment else None

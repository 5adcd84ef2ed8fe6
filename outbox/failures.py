"""The three ways in which sending fails. Each channel sorts its own errors into these."""

from datetime import timedelta


class Failure(Exception):
    def __init__(self, reason: str, wait: timedelta = timedelta(0)) -> None:
        # The other side wrote the reason, and PostgreSQL stores no NUL.
        super().__init__(" ".join(reason.replace("\x00", "").split())[:500])
        self.wait = wait


class ChannelDown(Failure):
    """Nothing can be sent, through the service's fault or ours. The whole channel waits."""


class TryLater(Failure):
    """This notice waits, and the others go on."""


class Rejected(Failure):
    """Trying again would not help."""

"""Refusals, each with a reason that a player can read."""


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogues. Whoever shows it translates it."""
    return message


class RuleError(ValueError):
    """Keeps the message and its values apart, so that it can still be translated."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message % values)
        self.message = message
        self.values = values


class IllegalMove(RuleError):
    pass


class UnplayableRules(RuleError):
    def __init__(self, option: str, message: str, **values: object) -> None:
        super().__init__(message, **values)
        self.option = option

"""The outcomes of a report. Each is one button on its page, and closes it."""

from datetime import timedelta
from typing import Any, ClassVar

from django.db.models import Model

from accounts.admin import moderation
from accounts.models import User
from community.reports import actions
from community.reports.models import Report, Subject
from community.talk import silencing
from core.staff.actions import Action
from core.staff.display import words, written


class Outcome(Action[Report]):
    permissions: ClassVar[tuple[str, ...]] = ("reports.change_report",)
    settles_the_account = False

    def player(self) -> User | None:
        return self.target.accused

    def particulars(self) -> str:
        report = self.target
        whose = f" of {report.accused}" if report.accused else ""
        closed = f" It is closed: {words(report.outcome).lower()}." if report.outcome else ""
        return f"About the {report.get_subject_display()}{whose}.{closed}"

    def state(self) -> str:
        """Other staff work the same queue, and may have decided it meanwhile."""
        return self.target.outcome

    def logged_on(self) -> Model:
        """On the account, whose page then shows its history. No entry names the reporter."""
        return self.target.accused or self.target

    def summary(self) -> str:
        return f"{self.log_entry}, on report {self.target.pk}."

    def carry_through(self) -> None:
        raise NotImplementedError

    def perform(self) -> None:
        self.carry_through()
        actions.close(self.target, self.name, self.settles_the_account)


class Dismiss(Outcome):
    name, label, log_entry = "dismissed", "Dismiss", "Dismissed it"
    explanation = "Closes the report, and the others of the same thing. Nobody is told."

    def objection(self) -> str:
        return "This report is closed already." if self.target.outcome else ""

    def logged_on(self) -> Model:
        return self.target

    def summary(self) -> str:
        return "Dismissed the report."

    def carry_through(self) -> None:
        """Closing it is all."""


class RemoveMessage(Outcome):
    name, label, log_entry = "removed", "Remove the message", "Removed a message"
    explanation = "It goes from the table, and stays in this report."

    def objection(self) -> str:
        return "" if actions.standing_message(self.target) else "There is no message to remove."

    def carry_through(self) -> None:
        actions.remove_message(self.target)


class RenameGame(Outcome):
    name, label, log_entry = "game_renamed", "Rename the game", "Removed a game’s name"
    explanation = "It loses its name, and goes by its id."

    def objection(self) -> str:
        game = self.target.game if self.target.subject == Subject.GAME else None
        return "" if game and game.name else "There is no name to remove."

    def carry_through(self) -> None:
        actions.rename_game(self.target)


class RenameClub(Outcome):
    name, label, log_entry = "club_renamed", "Rename the club", "Removed a club’s name"
    explanation = "It goes by its id. Games that have been dealt keep their names."

    def objection(self) -> str:
        return "" if actions.club_as_reported(self.target) else "There is no name to remove."

    def carry_through(self) -> None:
        actions.rename_club(self.target)


class AccountOutcome(Outcome):
    permissions = (*Outcome.permissions, "accounts.change_user")

    @property
    def accused(self) -> User:
        assert self.target.accused
        return self.target.accused

    def objection(self) -> str:
        if self.target.accused is None:
            return "This account has been deleted."
        # The same accounts are out of reach here as on their own page.
        return moderation.Ban(self.accused, self.staff).objection() or self.own_objection()

    def own_objection(self) -> str:
        return ""


class RenameAccount(AccountOutcome):
    name, label, log_entry = "renamed", "Rename the account", "Renamed the account"
    explanation = "It gets a name like “Player 48213”."

    def state(self) -> str:
        return f"{super().state()} {self.target.accused}"

    def carry_through(self) -> None:
        actions.rename_account(self.accused)


class SilenceOutcome(AccountOutcome):
    """A program shares its silence with its owner."""

    def own_objection(self) -> str:
        owner = self.accused.owner
        return moderation.Ban(owner, self.staff).objection() if owner else ""

    def warning(self) -> str:
        if not (accused := self.target.accused):
            return ""
        until, owner = silencing.silenced_until(accused), accused.owner
        replaces = f"This replaces a silence until {written(until)}." if until else ""
        covers = f"It covers the program’s owner, {owner}, too." if owner else ""
        return f"{replaces} {covers}".strip()


class Silence(SilenceOutcome):
    days: ClassVar[int]
    explanation = "No messages and no nudges in any game. A reported message is removed too."

    def carry_through(self) -> None:
        actions.silence(self.accused, timedelta(days=self.days), self.target)


class SilenceForADay(Silence):
    name, label, log_entry, days = "silenced_1_day", "Silence for a day", "Silenced for a day", 1


class SilenceForAWeek(Silence):
    name, label, days = "silenced_7_days", "Silence for a week", 7
    log_entry = "Silenced for a week"


class SilenceForAMonth(Silence):
    name, label, days = "silenced_30_days", "Silence for 30 days", 30
    log_entry = "Silenced for 30 days"


class EndSilence(SilenceOutcome):
    name, label, log_entry = "silence_ended", "End the silence", "Ended the silence"
    explanation = "The account can write again at once."

    def own_objection(self) -> str:
        is_silenced = silencing.silenced_until(self.accused)
        return super().own_objection() if is_silenced else "This account is not silenced."

    def carry_through(self) -> None:
        actions.end_silence(self.accused)


class Ban(AccountOutcome):
    name, label, log_entry, is_final = "banned", "Ban", "Banned the account", True
    explanation = (
        "Shuts the account out and removes its messages at the reported tables. "
        "It resigns its games, which lifting the ban does not undo."
    )
    settles_the_account = True

    def warning(self) -> str:
        accused = self.target.accused
        return moderation.Ban(accused, self.staff).warning() if accused else ""

    def carry_through(self) -> None:
        actions.ban(self.accused, self.target)


OUTCOMES: list[type[Action[Any]]] = [
    *(Dismiss, RemoveMessage, RenameGame, RenameClub, RenameAccount),
    *(SilenceForADay, SilenceForAWeek, SilenceForAMonth, EndSilence, Ban),
]

"""An action is a form that asks for confirmation. Its effect and its log entry commit together."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.contrib.admin.models import CHANGE
from django.db import transaction
from django.db.models import Model

from core.problems import FORBIDDEN, NOT_FOUND, Problem
from core.staff import log

Target = TypeVar("Target", bound=Model)

MAX_NOTE_LENGTH = 300

SEE_SECRETS = "games.see_secrets"


class Action(forms.Form, Generic[Target]):
    name: ClassVar[str]  # in the address
    label: ClassVar[str]
    explanation: ClassVar[str]
    log_entry: ClassVar[str]
    permissions: ClassVar[tuple[str, ...]]
    flag: ClassVar[int] = CHANGE
    is_final: ClassVar[bool] = False
    is_offered_in_lists: ClassVar[bool] = False

    def __init__(self, target: Target, staff: Any, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.target, self.staff, self.done = target, staff, ""
        self.prepare()
        self.fields["note"] = forms.CharField(
            label="Note for the log",
            help_text="Optional. Staff can read it, and players cannot.",
            required=False,
            max_length=MAX_NOTE_LENGTH,
        )
        # A list leaves it out: it acts on many at once, whatever state each is in.
        self.fields["seen"] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=self.state()
        )

    @classmethod
    def is_open_to(cls, staff: Any) -> bool:
        return bool(staff.has_perms(cls.permissions))

    def prepare(self) -> None:
        """Fit the fields to the target."""

    def objection(self) -> str:
        """Why this does not apply to the target as it is now, or nothing."""
        return ""

    def warning(self) -> str:
        return ""

    def state(self) -> str:
        """What must be as it was on the confirmation page, so that a second click does nothing."""
        return ""

    def summary(self) -> str:
        """For the log, which outlives accounts: it names them by id."""
        return self.log_entry

    def logged_on(self) -> Model:
        return self.target

    def perform(self) -> None:
        raise NotImplementedError

    def carry_out(self) -> bool:
        """If it is refused, the form's errors say why."""
        if not self.is_valid():
            return False
        try:
            with transaction.atomic():
                self._lock_and_check()
                self.done, note = self.summary(), self.cleaned_data["note"]
                message = f"{self.done} Note: {note}" if note else self.done
                log.write(self.staff.pk, self.logged_on(), self.flag, message)
                self.perform()
        except Problem as problem:
            self.add_error(None, problem.errors[0].detail if problem.errors else problem.detail)
            return False
        log.mention(self.staff.pk, self.logged_on(), self.name)
        return True

    def _lock_and_check(self) -> None:
        rows = type(self.target)._default_manager.select_for_update(no_key=True)
        locked = rows.filter(pk=self.target.pk).first()
        if locked is None:
            raise NOT_FOUND("It no longer exists.")
        self.target = locked
        if objection := self.objection():
            raise FORBIDDEN(objection)
        if self.cleaned_data["seen"] not in ("", self.state()):
            raise FORBIDDEN("It has changed since you opened this page. Go back and look again.")


class Look(Action[Target]):
    """Shows what is hidden, once, as the answer to its confirmation."""

    flag = log.LOOK
    template: ClassVar[str]

    def perform(self) -> None:
        """The log entry is all that changes."""

    def revealed(self) -> dict[str, Any]:
        raise NotImplementedError


class LookIntoGame(Look[Target]):
    """Logged on the game that it concerns, where its page shows it and no pruning removes it."""

    permissions = (SEE_SECRETS,)

    def game(self) -> Any:
        """None, or a model with `is_played_by`."""
        raise NotImplementedError

    def what(self) -> str:
        raise NotImplementedError

    def warning(self) -> str:
        return "You have a seat in this game, and the log will say so." if self._plays() else ""

    def summary(self) -> str:
        return f"Looked at {self.what()}{', while seated in this game' if self._plays() else ''}."

    def logged_on(self) -> Model:
        return self.game() or self.target

    def _plays(self) -> bool:
        game = self.game()
        return bool(game and game.is_played_by(self.staff.pk))

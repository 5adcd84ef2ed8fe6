"""An action is a form that asks for confirmation. Its effect and its log entry commit together."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.html import format_html

from core.ids import random_id
from core.problems import FORBIDDEN, NOT_FOUND, Problem
from core.staff import log
from core.staff.display import page_url
from core.staff.tickets import Ticket

Target = TypeVar("Target", bound=Model)

MAX_NOTE_LENGTH = 300

SEE_SECRETS = "games.see_secrets"

CHANGED = "Nothing was done: it has changed since you opened this page, which now shows how it is."
CHANGED_TEXT = (
    "Nothing was done: someone has changed the text since you opened this page. "
    "Yours is still below, and sending it again replaces theirs."
)
# A look that is sent again after this long is another look.
SECOND_TAP = timedelta(seconds=10)


class Action(forms.Form, Generic[Target]):
    name: ClassVar[str]  # in the address
    label: ClassVar[str]
    explanation: ClassVar[str]
    log_entry: ClassVar[str]
    permissions: ClassVar[tuple[str, ...]]
    flag: ClassVar[int] = CHANGE
    is_final: ClassVar[bool] = False
    is_offered_in_lists: ClassVar[bool] = False
    if_changed: ClassVar[str] = CHANGED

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
        self._ticket = Ticket(staff, self.name, target.pk, data or {})

    @classmethod
    def is_open_to(cls, staff: Any) -> bool:
        return bool(staff.has_perms(cls.permissions))

    @classmethod
    def about(cls, target: Any) -> str:
        return format_html('<a href="{}">{}</a>', page_url(target), cls.name_of(target))

    @classmethod
    def name_of(cls, target: Any) -> str:
        return str(target)

    def linked_target(self) -> str:
        return self.about(self.target)

    def particulars(self) -> str:
        """What a confirmation says of the target besides its name."""
        return ""

    def way_back(self) -> str:
        return page_url(self.target)

    def prepare(self) -> None:
        """Fit the fields to the target."""

    def objection(self) -> str:
        """Why this does not apply to the target as it is now, or nothing."""
        return ""

    def warning(self) -> str:
        return ""

    def state(self) -> str:
        """What must still be as it was on the confirmation page, besides the warning."""
        return ""

    def game(self) -> Any:
        """The game that this concerns: None, or a model with `is_played_by`."""
        return None

    def player(self) -> Any:
        """The account that this concerns, if it concerns no one game."""
        return None

    def own_stake(self) -> str:
        """Staff may be playing too, and the log says so."""
        if game := self.game():
            return "seated in this game" if game.is_played_by(self.staff.pk) else ""
        player = self.player()
        if player is None or player == self.staff:
            return ""
        shared = player.seats.filter(game__ended_at=None, game__seats__user=self.staff)
        return "seated in a game with this player" if shared.exists() else ""

    def summary(self) -> str:
        """For the log, which outlives accounts: it names each with `log.account`."""
        return self.log_entry

    def logged_on(self) -> Model:
        return self.target

    def logged_as(self) -> str:
        return str(self.logged_on())

    def perform(self) -> None:
        raise NotImplementedError

    def seen(self) -> str:
        """The confirmation sends this back for each of its rows, with spaces between them."""
        shown = f"{self.target.pk} {self.state()} {self.warning()} {self.objection()}"
        return hashlib.sha256(shown.encode()).hexdigest()[:16]

    def new_ticket(self) -> str:
        return random_id(26)

    def carry_out(self) -> bool:
        """If it is refused, the form's errors say why. A second tap succeeds, and does nothing."""
        # The first tap may commit at any moment, and be the very reason for a refusal.
        return self.is_bound and (self._attempt() or self._was_done())

    def _attempt(self) -> bool:
        if not self.is_valid():
            if self._is_stale():  # the choice that was made may be on offer no longer
                self.errors.clear()
                self.add_error(None, self.if_changed)
            return False
        try:
            with transaction.atomic():
                self._lock()
                if self._was_done():
                    return True
                self._check()
                entry = log.write(
                    self.staff.pk, self.logged_on(), self.flag, self._message(), self.logged_as()
                )
                self._ticket.use(entry)
                self.perform()
        except Problem as problem:
            self.add_error(None, problem.sentence)
            return False
        self.done = entry.change_message
        log.mention(self.staff.pk, self.logged_on(), self.name)
        return True

    def _was_done(self) -> bool:
        entry = self._ticket.used_for()
        if entry is None or not self._repeats(entry):
            return False
        self.done = entry.change_message
        return True

    def _repeats(self, entry: LogEntry) -> bool:
        return True

    def _message(self) -> str:
        message, note = self.summary(), self.cleaned_data.get("note")
        if stake := self.own_stake():
            message = f"{message.removesuffix('.')}, while {stake}."
        return f"{message} Note: {note}" if note else message

    def _lock(self) -> None:
        # Not type(), since the signed-in account comes wrapped in a lazy object.
        rows = self.target.__class__._default_manager.select_for_update(no_key=True)
        locked = rows.filter(pk=self.target.pk).first()
        if locked is None:
            raise NOT_FOUND("It no longer exists.")
        self.target = locked

    def _check(self) -> None:
        if objection := self.objection():
            raise FORBIDDEN(objection)
        if self._is_stale():
            raise FORBIDDEN(self.if_changed)

    def _is_stale(self) -> bool:
        return bool(self.data.get("seen")) and self.seen() not in self.data["seen"].split()


class Look(Action[Target]):
    """Shows what is hidden, once, as the answer to its confirmation."""

    flag = log.LOOK
    template: ClassVar[str]

    def perform(self) -> None:
        """The log entry is all that changes."""

    def revealed(self) -> dict[str, Any]:
        raise NotImplementedError

    def _repeats(self, entry: LogEntry) -> bool:
        """Or an old confirmation would be a way to look again and again, unlogged."""
        is_fresh = timezone.now() - entry.action_time < SECOND_TAP
        return bool(is_fresh and entry.change_message == self._message())


class LookIntoGame(Look[Target]):
    """Logged on the game that it concerns, where its page shows it and no pruning removes it."""

    permissions = (SEE_SECRETS,)

    def what(self) -> str:
        raise NotImplementedError

    def summary(self) -> str:
        return f"Looked at {self.what()}."

    def logged_on(self) -> Model:
        return self.game() or self.target

"""Programs: accounts that a person owns, and that only their token can reach.

Whoever locks both takes the owner first.
"""

from django.db import IntegrityError
from django.utils.translation import gettext as _

from accounts import limits
from accounts.actions import tokens
from accounts.actions.deletion import erase
from accounts.actions.locks import locked
from accounts.models import AccountKind, User
from accounts.problems import (
    ACCOUNT_DEACTIVATED,
    GUEST_NOT_ALLOWED,
    TOO_MANY_PROGRAMS,
    USERNAME_TAKEN,
)
from core.problems import FORBIDDEN, NOT_FOUND
from core.screening import screen

MAX_PROGRAMS = 5


def create(owner: User, username: str) -> User:
    """It starts with its owner's language and time zone, and with no token."""
    if owner.is_guest:
        raise GUEST_NOT_ALLOWED()
    if owner.is_program:
        raise FORBIDDEN(_("A program cannot own programs."))
    screen(username, "/username")
    with locked(owner):
        if not owner.is_active:  # banned since this request began
            raise ACCOUNT_DEACTIVATED()
        if owner.programs.count() >= MAX_PROGRAMS:
            detail = _("An account can have %(limit)s programs. Delete one first.")
            raise TOO_MANY_PROGRAMS(detail % {"limit": MAX_PROGRAMS})
        program = User(username=username, kind=AccountKind.PROGRAM.value, owner=owner)
        program.language, program.time_zone = owner.language, owner.time_zone
        program.terms_accepted_at = owner.terms_accepted_at
        program.set_unusable_password()
        try:
            program.save(force_insert=True)
        except IntegrityError:
            raise USERNAME_TAKEN.at("/username") from None
        limits.PROGRAMS_PER_ACCOUNT.spend(owner.pk)
    return program


def own(owner: User, program_id: str) -> User:
    """A banned one is refused: it keeps its place, or its owner would just make another."""
    program = owner.programs.filter(pk=program_id).first()
    if program is None:
        raise NOT_FOUND(_("You have no such program."))
    if not program.is_active:
        raise ACCOUNT_DEACTIVATED(_("The moderators have banned this program."))
    return program


def replace_token(owner: User, program_id: str) -> tuple[User, str]:
    """The program and its new token. Every earlier one ends."""
    with locked(owner):
        program = own(owner, program_id)
        tokens.sign_out_everywhere(program)
        return program, tokens.issue(program)


def delete(owner: User, program_id: str) -> None:
    """As after any deletion, a bot plays its seats on, and the others keep their games."""
    with locked(owner):
        erase(own(owner, program_id))

"""Invitations in words."""

import unicodedata
from itertools import groupby
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Invitation

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

OBSTACLES: "dict[str, StrOrPromise]" = {
    Invitation.Obstacle.BOUNCED: _("Our mail bounced. Check the address, or send the invite link."),
    Invitation.Obstacle.UNVERIFIED: _(
        "This account has no verified address, so it got no mail. Send it the invite link."
    ),
    Invitation.Obstacle.CANNOT_ACCEPT: _("This invitation cannot be accepted at present."),
}
LONGEST_FIRST_NAME = 14
# A character of Chinese or Japanese says about as much as this many letters.
WIDE_CHARACTER = 3


def warning_for(invitation: Invitation, viewer: User) -> "StrOrPromise | None":
    """Why a held seat may stay empty. Only a rematch lets an unverified account invite."""
    if not invitation.obstacle and invitation.inviter_id == viewer.pk and not viewer.is_verified:
        return _("Got no mail, since you have no verified address. Send them the invite link.")
    return OBSTACLES.get(invitation.obstacle)


def first_name(username: str) -> str:
    """One short word of letters, which has no room for a link, a phone number or a slogan.

    Empty if the name has no such word.
    """
    runs = ("".join(run) for is_word, run in groupby(username, _is_in_a_word) if is_word)
    word = next((run for run in runs if _size(run.strip("'")) > 1), "").strip("'")
    return word if _size(word) <= LONGEST_FIRST_NAME else ""


def _is_in_a_word(character: str) -> bool:
    return character == "'" or unicodedata.category(character)[0] in "LM"


def _size(word: str) -> int:
    return sum(WIDE_CHARACTER if unicodedata.east_asian_width(each) == "W" else 1 for each in word)

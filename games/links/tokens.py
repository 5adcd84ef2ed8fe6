"""Tokens that let whoever reads a mail act on one step of one seat, an invitation or a sheet.

No token is stored: it names its subject and signs it together with the account, its address and
its mail key, so it dies when one of them changes. It has at most 38 lower-case letters and digits,
which fits a local part and survives case folding.
"""

import base64
import re
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from games.models import AnswerSheet, Invitation, Seat
from games.rules.moves import Move
from games.tables import holders
from outbox.models import UID_LENGTH

SIGNATURE_LENGTH = 20  # 100 bits
_TOKEN = re.compile(
    rf"(?P<purpose>[a-z])(?P<id>[a-z0-9]{{12}})(?P<step>[0-9a-f]{{0,5}})"
    rf"[a-z2-7]{{{SIGNATURE_LENGTH}}}"
)

_CHOICE = re.compile(
    r"(?:special-([a-z_]{1,20})-)?(?:card-([0-9]{1,3})-)?(?:row-([0-9]{1,2})-)?(cheapest-)?"
)


class Purpose(StrEnum):
    """A token serves only the purpose it was made for: a link is no reply address."""

    REPLY = "r"
    LINK = "l"
    CONFIRM_RESIGNATION = "q"
    SHEET = "s"


@dataclass(frozen=True)
class SeatPass:
    """`step` is the one that the mail was about, which may be long over."""

    purpose: Purpose
    user: User
    game_id: str
    step: int


@dataclass(frozen=True)
class InvitationPass:
    """The invitation may have been closed. `user` is None if no account has verified `address`."""

    purpose: Purpose
    user: User | None
    invitation: Invitation
    address: str


def for_step(seat: Seat, user: User, step: int, purpose: Purpose, choice: str = "") -> str:
    """A link serves its own `choice` alone: trying others would tell which cards are held."""
    return _sign(f"{purpose}{seat.game_id}{step:x}", str(seat.pk), choice, *_account(user))


def for_invitation(invitation: Invitation, user: User | None, purpose: Purpose) -> str:
    return _sign(f"{purpose}{invitation.pk}", invitation.email, *(_account(user) if user else ()))


def for_no_seat(game_id: str) -> str:
    """Dead from the start. It names the game, so that a former player's reply gets an answer."""
    return _sign(f"{Purpose.REPLY}{game_id}0", "no seat")


def for_sheet(sheet: AnswerSheet, user: User) -> str:
    return _sign(f"{Purpose.SHEET}{sheet.pk}", *_account(user))


def for_subject(purpose: str, subject_id: str, user: User | None, *bound_to: str) -> str:
    """For an app above. Its `purpose` is a letter that no `Purpose` has."""
    return _sign(f"{purpose}{subject_id}", *bound_to, *(_account(user) if user else ()))


def subject_of(token: str) -> str:
    """The id that a token names. It proves nothing."""
    parts = _TOKEN.fullmatch(token)
    return parts["id"] if parts else ""


def sheet_named_by(token: str) -> AnswerSheet | None:
    """The sheet that a token claims to be for. `opens_sheet` says whether it is."""
    parts = _TOKEN.fullmatch(token)
    if parts is None or parts["purpose"] != Purpose.SHEET:
        return None
    return AnswerSheet.objects.select_related("user").filter(pk=parts["id"]).first()


def opens_sheet(token: str, sheet: AnswerSheet) -> bool:
    user = sheet.user
    return (
        user.is_active and user.is_verified and constant_time_compare(token, for_sheet(sheet, user))
    )


def read(token: str, *purposes: Purpose, choice: str = "") -> SeatPass | InvitationPass | None:
    """What a live token of one of these purposes stands for. It changes nothing."""
    token = token.strip().lower()
    parts = _TOKEN.fullmatch(token)
    if parts is None or parts["purpose"] not in purposes:
        return None
    purpose = Purpose(parts["purpose"])
    if parts["step"]:
        return _seat_pass(token, purpose, parts["id"], int(parts["step"], 16), choice)
    return _invitation_pass(token, purpose, parts["id"])


def former_holder(token: str, choice: str) -> User | None:
    """Whose link this is, if it would be live had their seat not been given away."""
    token = token.strip().lower()
    parts = _TOKEN.fullmatch(token)
    if parts is None or parts["purpose"] != Purpose.LINK or not parts["step"]:
        return None
    seats, step = list(Seat.objects.filter(game_id=parts["id"])), int(parts["step"], 16)
    for user, seat in product(holders.past_and_present(parts["id"]), seats):
        if constant_time_compare(token, for_step(seat, user, step, Purpose.LINK, choice)):
            # After a merge, they may sit in another seat, whose mail has the links that work.
            return None if any(each.user_id == user.pk for each in seats) else user
    return None


def game_of_link(token: str) -> str:
    """The game that a card's link names, even one that is cut short. It may not exist."""
    found = re.match(rf"{Purpose.LINK}([a-z0-9]{{12}})", token.strip().lower())
    return found[1] if found else ""


def reply_address(token: str) -> str:
    """Empty without a token, and on a server that takes no replies."""
    local, at, domain = settings.TAKE6_REPLY_ADDRESS.strip().partition("@")
    return f"{local}+{token}@{domain}" if token and at else ""


def in_address(address: str) -> str:
    """The token in a reply address, live or not. The rest may have been forwarded or renamed."""
    tag = address.lower().rpartition("@")[0].rpartition("+")[2]
    return tag if "+" in address and _TOKEN.fullmatch(tag) else ""


def in_message_id(message_id: str) -> str:
    """The token in the Message-ID of one of our mails, given without its brackets."""
    tag = message_id.lower().partition("@")[0][UID_LENGTH:]
    return tag if _TOKEN.fullmatch(tag) else ""


def game_of(token: str) -> str | None:
    """The game that a token claims to be about. It proves nothing."""
    parts = _TOKEN.fullmatch(token)
    if parts is None or parts["step"]:
        return parts["id"] if parts else None
    return Invitation.objects.filter(pk=parts["id"]).values_list("game", flat=True).first()


def blanked(text: str) -> str:
    """The text without whatever may be a token."""
    return re.sub(rf"\b{_TOKEN.pattern}\b", "[hidden]", text, flags=re.IGNORECASE)


def _seat_pass(
    token: str, purpose: Purpose, game_id: str, step: int, choice: str
) -> SeatPass | None:
    # Seat numbers change until the start, so the token names none.
    for seat in Seat.objects.filter(game_id=game_id).select_related("user"):
        user = seat.user
        if user is None or not (user.is_active and user.is_verified):
            continue
        if constant_time_compare(token, for_step(seat, user, step, purpose, choice)):
            return SeatPass(purpose, user, game_id, step)
    return None


def _invitation_pass(token: str, purpose: Purpose, invitation_id: str) -> InvitationPass | None:
    invitation = Invitation.objects.select_related("user").filter(pk=invitation_id).first()
    if invitation is None:
        return None
    user = invitation.recipient()
    if user and not user.is_active:
        return None
    holders = [user, None] if _bare_token_serves(invitation, user, purpose) else [user]
    if not any(
        constant_time_compare(token, for_invitation(invitation, h, purpose)) for h in holders
    ):
        return None
    return InvitationPass(purpose, user, invitation, user.email if user else invitation.email)


def _bare_token_serves(invitation: Invitation, user: User | None, purpose: Purpose) -> bool:
    """A token for an address without an account has no mail key to die with, so this ends it."""
    if user is None or user.email != invitation.email:
        return False
    # After joining, the reply address can make moves. That ends once the account has a password.
    acts_for_a_seat = purpose is Purpose.REPLY and invitation.status != Invitation.Status.PENDING
    return not (acts_for_a_seat and user.has_usable_password())


def _account(user: User) -> tuple[str, ...]:
    return user.pk, user.email, user.mail_key


def _sign(subject: str, *bound_to: str) -> str:
    mac = salted_hmac("mail token", "\n".join((subject, *bound_to)), algorithm="sha256")
    return subject + base64.b32encode(mac.digest()).decode().lower()[:SIGNATURE_LENGTH]


def encode_move(move: Move) -> str:
    """As the last part of a one-tap link: `card-42`, `row-2`, `special-stop-row-3`."""
    fields = move.as_dict().items()
    return "-".join(name if value is True else f"{name}-{value}" for name, value in fields)


def decode_move(choice: str) -> Move | None:
    """Whether the move is legal is not checked."""
    found = _CHOICE.fullmatch(f"{choice.lower()}-")
    if found is None:
        return None
    special, card, row, cheapest = found.groups()
    return Move(special, int(card) if card else None, int(row) if row else None, bool(cheapest))

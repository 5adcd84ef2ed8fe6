"""What each of our links means to an app. It tells no more than the link's page would."""

from collections.abc import Callable
from typing import Annotated, NotRequired, TypedDict, cast

from django.utils.translation import gettext as _

from accounts.actions import passwords
from accounts.keys import Key
from accounts.problems import INVALID_KEY
from core.problems import NOT_FOUND, Problem
from games.links import authority, tokens
from games.links.pasted import Place
from games.links.tokens import InvitationPass, SeatPass
from games.models import Game
from games.presentation import views
from games.presentation.shapes import GameDict, MoveDict
from games.rules.moves import Move
from games.tables import store
from games.tables.absences import Absence

KINDS = ("game", "move", "invitation", "invite", "verify_email", "reset_password", "page")
COMMUNITY_KINDS = ("club", "club_invite", "club_invitation", "season", "profile")


class LinkDict(TypedDict):
    """What a link means. Besides `kind`, it has the fields that apply."""

    kind: Annotated[str, KINDS + COMMUNITY_KINDS]
    game_id: NotRequired[str]
    step: NotRequired[Annotated[int, "The step of the `move`, which may be over."]]
    move: NotRequired[MoveDict]
    username: NotRequired[Annotated[str, "The account that the link acts for, if there is one."]]
    invitation_id: NotRequired[str]
    inviter_name: NotRequired[str]
    game: NotRequired[Annotated[GameDict, "While an invitation is open: a spectator's view."]]
    invite_code: NotRequired[str]
    club_id: NotRequired[str]
    club_name: NotRequired[str]
    season_id: NotRequired[str]
    user_id: NotRequired[Annotated[str, "Whose `profile` it is."]]
    key: NotRequired[Annotated[str, "For the route that verifies, or that sets the password."]]
    page: NotRequired[Annotated[str, "The page's name, such as `home`, `lobby` or `settings`."]]
    url: NotRequired[Annotated[str, "The page's address, to show in a browser."]]
    token: NotRequired[Annotated[str, "If confirming made an account. Shown only this once."]]


def meaning(place: Place) -> LinkDict:
    if reader := READERS.get(place.route):
        return reader(**place.arguments)
    link: LinkDict = {"kind": "page", "page": place.route, "url": place.url}
    if "game_id" in place.arguments:
        link["game_id"] = place.arguments["game_id"]
    return link


def live_card_link(token: str, choice: str = "") -> tuple[SeatPass, Move]:
    choice = authority.clean_choice(choice)
    if link := authority.card_link(token, choice):
        return link
    if tokens.former_holder(token, choice):
        raise NOT_FOUND(Absence.REPLACED.text)
    raise NOT_FOUND(_("This link is cut short or no longer works. Use the newest mail."))


def live_invitation_link(token: str) -> InvitationPass:
    if found := authority.invitation_link(token):
        return found
    raise NOT_FOUND(_("This link is cut short or no longer works. Use the newest mail."))


def of_move(found: SeatPass, move: Move) -> LinkDict:
    return {
        "kind": "move",
        "game_id": found.game_id,
        "step": found.step,
        "move": cast(MoveDict, move.as_dict()),
        "username": found.user.username,
    }


def of_invitation(found: InvitationPass) -> LinkDict:
    invitation = found.invitation
    link: LinkDict = {
        "kind": "invitation",
        "game_id": invitation.game_id,
        "invitation_id": invitation.pk,
    }
    if found.user:
        link["username"] = found.user.username
    table = store.read_table(invitation.game_id)
    if table and invitation in table.invitations:
        link["game"] = views.seat_view(table, None)
        if invitation.inviter:
            link["inviter_name"] = invitation.inviter.username
    return link


def _of_invite(code: str) -> LinkDict:
    game = Game.objects.filter(invite_code=code).only("pk").first()
    if game is None:
        raise NOT_FOUND(_("This link leads to no game."))
    return {"kind": "invite", "game_id": game.pk, "invite_code": code}


def _of_key(kind: str, key: str, check: Callable[[str], object] = str) -> LinkDict:
    try:
        key = str(Key.parse(key))
        check(key)
    except Problem:  # which blames a field that this request does not have
        raise INVALID_KEY() from None
    return {"kind": kind, "key": key}


# By the name of a page's route, and given its arguments. Any other is a `page`.
READERS: dict[str, Callable[..., LinkDict]] = {
    # Like its page, this tells nobody whether the game exists.
    "game": lambda game_id: {"kind": "game", "game_id": game_id},
    "move_link": lambda token, choice: of_move(*live_card_link(token, choice)),
    "dead_move_link": lambda token: of_move(*live_card_link(token)),
    "invitation": lambda token: of_invitation(live_invitation_link(token)),
    "invite": _of_invite,
    # Only the account itself may learn whether this key is good.
    "verify_email": lambda key: _of_key("verify_email", key),
    "reset_password": lambda key: _of_key("reset_password", key, passwords.account_to_reset),
}

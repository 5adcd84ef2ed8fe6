"""What autopilot, resigning and vacations do to a game, which depends on who else is there."""

from django.utils.translation import gettext as _

from games.actions.clock import ABSENCE_PAUSE_LIFE
from games.presentation.names import name_of
from games.presentation.shapes import PlayerDict, View
from games.presentation.words import has_to_move, time_text


def before_autopilot(view: View) -> str:
    if _is_anyone_else_present(view):
        return _("A bot can play for you until you come back.")
    said = _("Nobody else is here to play, so autopilot pauses the game until you come back.")
    return f"{said} {pause_limit()}"


def on_autopilot(view: View) -> str:
    if view["status"] == "paused" and view["pause_reason"] != "absent":
        return _("Autopilot will play for you when the game goes on.")
    if _is_anyone_else_present(view):
        return _("Autopilot is playing for you.")
    return _(
        "You are on autopilot and nobody else is here, so the game is paused until you return."
    )


def pause_limit() -> str:
    said = _("If nobody comes back within %(days)s days, it is cancelled.")
    return said % {"days": ABSENCE_PAUSE_LIFE.days}


def held_clock(view: View) -> str:
    """Why the deadline is so far off, and that it may not stay there. Empty if the clock runs."""
    own_seat = view["you"] and view["you"]["seat"]
    lines = []
    for player in view["players"]:
        if view["deadline"] and has_to_move(player) and (until := player["away_until"]):
            if player["seat"] == own_seat:
                said = _("The clock waits for you, since you are on vacation until %(time)s.")
            else:
                said = _("The clock waits for %(name)s, who is on vacation until %(time)s.")
            lines.append(said % {"name": name_of(player), "time": time_text(until)})
    if lines:
        lines.append(_("If that wait ends sooner, the deadline comes sooner too."))
    return " ".join(lines)


def before_resigning(view: View) -> str:
    if not _other_people(view):
        return _(
            "You are the only person in this game, so resigning cancels it and nobody is ranked. "
            "This cannot be undone."
        )
    said = _("A bot plays your cards to the end, and you rank last. This cannot be undone.")
    if _is_anyone_else_present(view):
        return said
    return f"{said} {_waiting_for_the_others()}"


def has_resigned(view: View) -> bool:
    you = view["you"]
    return you is not None and view["players"][you["seat"] - 1]["state"] == "resigned"


def after_resigning(view: View) -> str:
    resigned = _("You have resigned")
    return f"{resigned}. {since_resigning(view)}"


def since_resigning(view: View) -> str:
    """What has become of the game, under a heading that tells of the resignation."""
    if view["status"] == "cancelled":
        return _("The game is cancelled, so nobody is ranked.")
    if view["status"] == "finished":
        return _("This game has ended.")
    if _is_anyone_else_present(view):
        return _("A bot plays your cards to the end.")
    return _waiting_for_the_others()


def _waiting_for_the_others() -> str:
    paused = _("The others are on autopilot, so the game is paused until one of them comes back.")
    return f"{paused} {pause_limit()}"


def _other_people(view: View) -> list[PlayerDict]:
    own_seat = view["you"]["seat"] if view["you"] else None
    return [
        player
        for player in view["players"]
        if player["user_id"] and player["state"] != "resigned" and player["seat"] != own_seat
    ]


def _is_anyone_else_present(view: View) -> bool:
    return any(player["state"] != "autopilot" for player in _other_people(view))

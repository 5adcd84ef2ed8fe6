"""Events in words, in the active language and time zone. The text is not escaped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.phrases import SPECIAL_NAMES, heads_text, listed, time_text
from games.views import View

Seen = dict[str, Any]

# By type, or by type and reason. An event without a sentence is not worth telling.
SENTENCES = {
    "game_created": _("The game was created."),
    "player_joined": _("%(name)s joined."),
    "player_left": _("%(name)s left."),
    "invitation_sent": _("An invitation was sent."),
    "invitation_closed/declined": _("An invitation was declined."),
    "invitation_closed/revoked": _("An invitation was withdrawn."),
    "game_started": _("The game started."),
    "round_started": _("Round %(round)s began."),
    "card_drafted": _("%(name)s picked the %(card)s."),
    "draft_ended": _("The picking is over, and the last four cards start the rows."),
    "cards_revealed": _("Turn %(turn)s: %(revealed)s."),
    "card_placed": _("%(name)s put the %(card)s in row %(row)s."),
    "row_taken/full": _("%(name)s overfilled row %(row)s with the %(card)s and took %(heads)s."),
    "row_taken/no_fit": _("%(name)s could not place the %(card)s and took row %(row)s: %(heads)s."),
    "special_used": _("%(name)s used the special “%(special)s”."),
    "special_used/stop": _("%(name)s blocked row %(row)s with the special “%(special)s”."),
    "special_used/replace": _("%(name)s replaced the %(returned_card)s with the %(card)s."),
    "special_used/shift": _("%(name)s shifted the %(card)s from row %(from_row)s to row %(row)s."),
    "row_removed": _("Row %(row)s left the table."),
    "stop_lifted": _("Row %(row)s is open again."),
    "round_ended": _("Round %(round)s ended. Heads so far: %(scores)s."),
    "moved_for_player": _("A move was made for %(name)s."),
    "moved_for_player/timeout": _("%(name)s ran out of time, so a move was made for them."),
    "autopilot_started": _("Autopilot now plays for %(name)s."),
    "autopilot_ended": _("%(name)s is back."),
    "player_resigned": _("%(name)s resigned, and a bot plays the seat."),
    "deadline_extended": _("The deadline was moved to %(deadline)s."),
    "game_paused": _("The game was paused."),
    "game_paused/absent": _("The game was paused until a player comes back."),
    "game_resumed": _("The game goes on."),
    "game_cancelled": _("The game was cancelled."),
    "game_cancelled/abandoned": _("The game was cancelled, since nobody was playing it."),
    "game_cancelled/expired": _("The game was cancelled, since it never started."),
    "game_paused/staff": _("An administrator paused the game."),
    "game_resumed/staff": _("An administrator resumed the game."),
    "game_cancelled/staff": _("An administrator cancelled the game."),
    "moved_for_player/staff": _("An administrator had a move made for %(name)s."),
    "autopilot_started/staff": _("An administrator put %(name)s on autopilot."),
    "deadline_extended/staff": _("An administrator moved the deadline to %(deadline)s."),
    "seat_reassigned": _("An administrator gave seat %(seat)s to %(name)s."),
    "resolution_retried": _("An administrator had the server try again."),
    "game_finished": _("The game is over. %(result)s"),
}
# Seats move up until the start, so the seat in these may be someone else's by now.
BEFORE_THE_START = ("player_joined", "player_left")


@dataclass(frozen=True)
class Line:
    text: str
    event: Seen
    about_you: bool


def narrate(events: Sequence[Seen], view: View) -> Iterator[Line]:
    """The events, as `games.views` shows them, that are worth telling. Oldest first."""
    you = view["you"] and view["you"]["seat"]
    handed_over = {
        each["seat"]: each["seq"] for each in events if each["type"] == "seat_reassigned"
    }
    for before, event in zip([{}, *events], events, strict=False):
        # The sentence about a taken row has told of the card that starts it anew.
        if event["type"] == "card_placed" and before.get("type") == "row_taken":
            continue
        former = {seat for seat, seq in handed_over.items() if event["seq"] < seq}
        if text := sentence(event, _with_former_players(view, former)):
            seat = (_player(event, view) or {}).get("seat")
            yield Line(text, event, about_you=bool(you) and seat == you and seat not in former)


def _with_former_players(view: View, seats: set[int]) -> View:
    """Whoever was given a seat did not make its earlier moves."""
    former = {"name": gettext("Former player")}
    players = [each | former if each["seat"] in seats else each for each in view["players"]]
    return view | {"players": players}


def sentence(event: Seen, view: View) -> str:
    """Empty for an event that is only bookkeeping, or of an unknown type."""
    variant = f"{event['type']}/{event.get('special') or event.get('reason')}"
    template = SENTENCES.get(variant) or SENTENCES.get(event["type"])
    return str(template) % (event | _in_words(event, view)) if template else ""


def result(winners: Sequence[int], view: View) -> str:
    names = listed(_name(seat, view) for seat in winners)
    won = ngettext("%(names)s won.", "%(names)s share the win.", len(winners))
    return won % {"names": names} if winners else ""


def _in_words(event: Seen, view: View) -> dict[str, str]:
    player = _player(event, view)
    words = {"name": player["name"] if player else _stranger(event)}
    if "heads" in event:
        words["heads"] = heads_text(event["heads"])
    if "special" in event:
        words["special"] = str(SPECIAL_NAMES[event["special"]])
    if event.get("deadline"):
        words["deadline"] = time_text(event["deadline"])
    if "winners" in event:
        words["result"] = result(event["winners"], view)
    for field, number in (("revealed", "card"), ("scores", "score")):
        entries = event.get(field, [])
        words[field] = _with_numbers([(_name(x["seat"], view), x[number]) for x in entries])
    return words


def _with_numbers(pairs: list[tuple[str, int]]) -> str:
    """Brackets keep "Normal bot 2" apart from its 14."""
    pattern = "{} ({})" if any(name[-1:].isdigit() for name, _number in pairs) else "{} {}"
    return listed(pattern.format(*pair) for pair in pairs)


def _player(event: Seen, view: View) -> dict[str, Any] | None:
    field = "user_id" if event["type"] in BEFORE_THE_START else "seat"
    wanted = event.get(field)
    return next((player for player in view["players"] if wanted and player[field] == wanted), None)


def _stranger(event: Seen) -> str:
    return gettext("A bot") if event.get("bot") else gettext("A player")


def _name(seat: int, view: View) -> str:
    return str(view["players"][seat - 1]["name"])

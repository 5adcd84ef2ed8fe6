"""Events, and the export."""

from rest_framework import serializers as s

from core.api.shapes import Shape, known, number, numbers, page_of
from games.api.shapes.view import RevealedCard, Row, Rules
from games.bots import LEVELS
from games.models import Source, Status
from games.rules.moves import NO_SPECIAL
from games.rules.specials import SPECIALS
from games.rules.state import Phase

# The fields that each type can have.
EVENT_TYPES = {
    "game_created": "",
    "player_joined": "seat user_id bot",
    "player_left": "seat user_id bot reason",
    "invitation_sent": "",
    "invitation_closed": "reason",
    "game_started": "",
    "round_started": "round rows draft_pool hand specials",
    "step_opened": "step phase seats deadline",
    "card_drafted": "seat card",
    "draft_ended": "round rows",
    "cards_revealed": "round turn revealed",
    "special_used": "seat special row limit card returned_card from_row position",
    "card_placed": "seat card row position",
    "row_taken": "seat card row cards heads reason",
    "row_removed": "row",
    "stop_lifted": "row",
    "round_ended": "round scores",
    "game_finished": "scores winners losers",
    "game_cancelled": "reason",
    "moved_for_player": "seat step reason",
    "autopilot_started": "seat reason",
    "autopilot_ended": "seat",
    "player_resigned": "seat",
    "game_paused": "reason",
    "game_resumed": "reason",
    "deadline_extended": "deadline reason",
    "resolution_retried": "step reason",
    "seat_reassigned": "seat user_id reason",
}
REASONS = (
    *("left", "removed", "accepted", "declined", "revoked", "full", "no_fit", "abandoned"),
    *("expired", "timeout", "autopilot", "missed", "chosen", "absent", "returned", "staff"),
)
DECIDERS = (*Source.values, "forced", "in_advance", "auto_row", "ask_specials")


class Score(Shape):
    seat = number()
    score = number()
    round_score = number()
    rank = number("In `game_finished`.", required=False)


class Happening(Shape):
    """The fields that an event has both in the list and in an export."""

    type = known(EVENT_TYPES)
    seat = number("Whom it is about.", required=False)
    reason = known(REASONS, required=False)
    round = number(required=False)
    turn = number(required=False)
    rows = Row(many=True, required=False, help_text="The rows that the round starts with.")
    draft_pool = numbers("The cards to draft from.", required=False)
    revealed = RevealedCard(many=True, required=False, help_text="Lowest first.")
    card = number("Drafted, placed, taking the row, or moved by a special.", required=False)
    row = number(required=False)
    position = number("Where the card went, from 1 at the row's left end.", required=False)
    cards = numbers("The cards taken.", required=False)
    heads = number("What they cost, which `plus` can make negative.", required=False)
    special = known(SPECIALS, required=False)
    limit = number("What the row holds after the special.", required=False)
    returned_card = number("Taken back by `replace`.", required=False)
    from_row = number("Where `shift` took the card from.", required=False)
    scores = Score(many=True, required=False)
    winners = numbers("Seats.", required=False)
    losers = numbers("The seats that reached the target.", required=False)


class Event(Happening):
    __doc__ = "Besides `seq`, `type` and `at`, each type has some of these fields:\n\n" + "\n".join(
        f"- `{type_}`: {', '.join(fields.split()) or 'none'}"
        for type_, fields in EVENT_TYPES.items()
    )

    seq = number("Counts from 1, without gaps.")
    at = s.DateTimeField()
    user_id = s.CharField(required=False)
    bot = known(LEVELS, required=False)
    step = number(required=False)
    phase = known(Phase, required=False)
    seats = numbers("The seats that the step asks.", required=False)
    deadline = s.DateTimeField(required=False, allow_null=True)
    hand = numbers("My own new hand.", required=False)
    specials = s.ListField(child=known(SPECIALS), required=False, help_text="My own.")


class DealtHand(Shape):
    seat = number()
    hand = numbers()
    specials = s.ListField(child=known(SPECIALS))


class ExportedEvent(Happening):
    """An event that bears on the result, with nothing hidden."""

    dealt = DealtHand(many=True, required=False, help_text="In `round_started`.")


class ExportedPlayer(Shape):
    seat = number()
    name = s.CharField()
    bot = known(LEVELS, allow_null=True)
    salt = s.CharField()
    resigned = s.BooleanField()
    score = number()
    rank = number(allow_null=True)


class Decision(Shape):
    """A move as it was applied."""

    seat = number()
    by = known(DECIDERS, "Who or what decided.")
    card = number(required=False)
    row = number(required=False)
    special = known([NO_SPECIAL, *SPECIALS], required=False)


class ExportedStep(Shape):
    step = number()
    decisions = Decision(many=True)


class GameExport(Shape):
    """An ended game, whole. `take6 verify` deals and plays it again."""

    format = s.CharField(help_text="`take6-export`.")
    format_version = number()
    id = s.CharField()
    name = s.CharField()
    status = known([Status.FINISHED, Status.CANCELLED])
    rules = Rules()
    rules_version = number()
    secret = s.CharField()
    commitment = s.CharField()
    players = ExportedPlayer(many=True)
    steps = ExportedStep(many=True)
    events = ExportedEvent(many=True)


EventPage = page_of(Event)

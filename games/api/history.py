"""A game's events and its export. The schema gives each of them one flat object for all types."""

from typing import Annotated, NotRequired, TypedDict, get_args

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from core.api.endpoints import read_query
from core.api.schema import either_of, page_of, route, shape
from games import inputs
from games.models import Source, Status
from games.presentation import views
from games.presentation.events import GameEvent
from games.presentation.shapes import Level, RulesDict, Special, SpecialOrNone
from games.problems import GAME_NOT_ENDED
from games.tables import exports

DECIDERS = (*Source, "forced", "in_advance", "auto_row", "ask_specials")
NOT_EXPORTED = "seq at user_id bot step phase seats deadline hand specials"

EVENT_FIELDS = either_of(get_args(GameEvent))
FIELDS_BY_TYPE = {
    type_: [name for name in variant.__annotations__ if name not in ("seq", "type", "at")]
    for variant in get_args(GameEvent)
    for type_ in get_args(variant.__annotations__["type"])
}
_FIELD_LIST = "\n".join(
    f"- `{type_}`: {', '.join(fields) or 'none'}" for type_, fields in FIELDS_BY_TYPE.items()
)
EVENT = shape(
    "Event",
    EVENT_FIELDS,
    f"Besides `seq`, `type` and `at`, each type has some of these fields:\n\n{_FIELD_LIST}",
)


class DealtHandDict(TypedDict):
    seat: int
    hand: list[int]
    specials: list[Special]


EXPORTED_EVENT = shape(
    "ExportedEvent",
    {name: hint for name, hint in EVENT_FIELDS.items() if name not in NOT_EXPORTED.split()}
    | {"dealt": NotRequired[Annotated[list[DealtHandDict], "In `round_started`."]]},
    "An event that bears on the result, with nothing hidden.",
)


class ExportedPlayerDict(TypedDict):
    seat: int
    name: str
    bot: Level | None
    salt: str
    resigned: bool
    score: int
    rank: int | None


class DecisionDict(TypedDict):
    """A move as it was applied."""

    seat: int
    by: Annotated[str, "Who or what decided.", DECIDERS]
    card: NotRequired[int]
    row: NotRequired[int]
    special: NotRequired[SpecialOrNone]


class ExportedStepDict(TypedDict):
    step: int
    decisions: list[DecisionDict]


class GameExportDict(TypedDict):
    """An ended game, whole. `take6 verify` deals and plays it again."""

    format: Annotated[str, "`take6-export`."]
    format_version: int
    id: str
    name: str
    status: Annotated[str, (Status.FINISHED, Status.CANCELLED)]
    rules: RulesDict
    rules_version: int
    secret: str
    commitment: str
    players: list[ExportedPlayerDict]
    steps: list[ExportedStepDict]
    events: list[EXPORTED_EVENT]  # type: ignore[valid-type]


class Events(APIView):
    @route("list_events", page_of(EVENT), parameters=[inputs.EventsQuery])
    def get(self, request: Request, game_id: str) -> Response:
        """What has happened in a game, oldest first. An event never changes."""
        user, query = signed_in(request), read_query(request, inputs.EventsQuery)
        table = views.visible_table(game_id, user)
        after = query.get("cursor", query["after"])
        events = views.events_seen_by(table, table.seat_of(user.pk), after, query["limit"])
        has_more = events and events[-1]["seq"] < table.game.last_seq
        cursor = str(events[-1]["seq"]) if has_more else None
        return Response({"results": events, "next_cursor": cursor})


class Export(APIView):
    @route("export_game", GameExportDict, [GAME_NOT_ENDED])
    def get(self, request: Request, game_id: str) -> Response:
        """An ended game, whole, with its secret."""
        return Response(exports.export(views.visible_table(game_id, signed_in(request))))

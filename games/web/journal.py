"""What has happened, turn by turn."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.presentation.events import GameEvent
from games.presentation.narration import Line, narrate
from games.presentation.shapes import View

CHAPTER_OPENINGS = ("cards_revealed", "game_started")
PRELUDES = ("moved_for_player", "autopilot_started", "resolution_retried")
# A draft has no turns, and a hundred picks.
LONGEST_CHAPTER = 16


def journal(events: Sequence[GameEvent], view: View, missed_after: int | None) -> dict[str, Any]:
    """`news` is what the reader missed, or else the latest turn; `earlier` is the rest."""
    lines = list(narrate(events, view))
    missed = [line for line in lines if missed_after and line.event["seq"] > missed_after]
    chapters = _chapters(lines[: len(lines) - len(missed)])
    latest = len(chapters) - (0 if missed else _latest_count(chapters))
    news, earlier = chapters[latest:] + _chapters(missed), chapters[:latest]
    return {"was_away": bool(missed), "news": news, "earlier": earlier[::-1]}


def _latest_count(chapters: list[list[Line]]) -> int:
    """A round's last turn is played by itself, together with the one before."""
    ended_a_round = chapters and any(line.event["type"] == "round_ended" for line in chapters[-1])
    return min(2 if ended_a_round else 1, len(chapters))


def _chapters(lines: Iterable[Line]) -> list[list[Line]]:
    chapters: list[list[Line]] = []
    for line in lines:
        opens = not chapters or line.event["type"] in CHAPTER_OPENINGS
        if opens or (line.event["type"] == "card_drafted" and len(chapters[-1]) >= LONGEST_CHAPTER):
            chapters.append(_take_prelude(chapters[-1]) if chapters else [])
        chapters[-1].append(line)
    return chapters


def _take_prelude(chapter: list[Line]) -> list[Line]:
    """Remove and return the closing lines, such as a timeout, that belong with the next turn."""
    prelude: list[Line] = []
    while len(chapter) > 1 and chapter[-1].event["type"] in PRELUDES:
        prelude.insert(0, chapter.pop())
    return prelude

"""Who won: the fewest heads."""

from collections.abc import Collection
from dataclasses import dataclass

from games.rules.state import Event, Player, State, event


@dataclass(frozen=True, slots=True)
class Standings:
    ranks: dict[int, int]
    winners: list[int]
    losers: list[int]


def standings(state: State, resigned: Collection[int] = ()) -> Standings:
    """Equal totals share a rank, and all who resigned share the last."""

    def merit(player: Player) -> tuple[bool, int]:
        return (True, 0) if player.seat in resigned else (False, player.score)

    ranks = {
        player.seat: 1 + sum(merit(other) < merit(player) for other in state.players)
        for player in state.players
    }
    winners = [seat for seat, rank in ranks.items() if rank == 1 and seat not in resigned]
    losers = [
        player.seat
        for player in state.players
        if state.rules.rounds is None
        and player.score >= state.rules.target
        and player.seat not in winners
    ]
    return Standings(ranks, winners, losers)


def game_finished(state: State, result: Standings) -> Event:
    scores = [
        {
            "seat": player.seat,
            "score": player.score,
            "round_score": player.round_score,
            "rank": result.ranks[player.seat],
        }
        for player in state.players
    ]
    return event("game_finished", scores=scores, winners=result.winners, losers=result.losers)

"""A client that knows no rules can draw the whole table from the events alone."""

from collections import Counter

import pytest

from games.rules.sight import event_seen_by, position_seen_by
from tests.rules.mixes import SETUPS, player_counts
from tests.rules.play import play


class Screen:
    """One method per event. None of them compares two cards or counts a head."""

    def __init__(self, seat, row_limit):
        self.seat, self.row_limit, self.scores = seat, row_limit, Counter()
        self.revealed = []

    def show(self, type, **fields):
        getattr(self, type)(**fields)

    def round_started(self, round, rows, draft_pool, hand, specials):
        self.pool, self.hand, self.specials = set(draft_pool), set(hand), list(specials)
        self.draft_ended(round, rows, self.pool)

    def draft_ended(self, round, rows, pool=()):
        self.pool, self.stopped = set(pool), set()
        self.rows = {row["row"]: list(row["cards"]) for row in rows}
        self.limits = {row["row"]: row["limit"] for row in rows}

    def card_drafted(self, seat, card):
        self.pool.remove(card)
        if seat == self.seat:
            self.hand.add(card)

    def cards_revealed(self, round, turn, revealed):
        self.revealed = [dict(shown) for shown in revealed]
        self.hand -= {shown["card"] for shown in revealed}

    def card_placed(self, seat, card, row, position):
        assert self.revealed.pop(0) == {"seat": seat, "card": card}
        self.rows.setdefault(row, []).insert(position - 1, card)

    def row_taken(self, seat, card, row, cards, heads, reason):
        assert cards in (self.rows[row], [*self.rows[row], card])
        self.rows[row], self.limits[row] = [], self.row_limit
        self.scores[seat] += heads

    def row_removed(self, row):
        del self.rows[row], self.revealed[0]

    def stop_lifted(self, row):
        self.stopped.remove(row)

    def special_used(self, seat, special, row=None, card=None, **more):
        if seat == self.seat:
            self.specials.remove(special)
        if "limit" in more:
            self.limits[row] = more["limit"]
        if special == "stop":
            self.stopped.add(row)
        if special == "shift":
            self.rows[more["from_row"]].remove(card)
            self.rows[row].insert(more["position"] - 1, card)
        if special == "replace":
            self.revealed[0]["card"] = card
            if seat == self.seat:
                self.hand ^= {card, more["returned_card"]}

    def round_ended(self, round, scores):
        assert all(self.scores[each["seat"]] == each["score"] for each in scores)

    def check(self, view):
        rows = [(n, self.rows[n], self.limits[n], n in self.stopped) for n in sorted(self.rows)]
        assert rows == [(r["row"], r["cards"], r["limit"], r["stopped"]) for r in view["rows"]]
        assert (self.revealed, self.pool) == (view["revealed"], set(view["draft_pool"]))
        assert (self.hand, self.specials) == (set(view["you"]["hand"]), view["you"]["specials"])
        assert all(self.scores[each["seat"]] == each["score"] for each in view["players"])


@pytest.mark.parametrize("name", SETUPS)
def test_events_alone_rebuild_the_table_after_every_step(name):
    rules = SETUPS[name]
    counts = player_counts(rules) if rules.specials else (2, 5, 10)
    for players in counts:
        game = play(rules, players)
        screen = Screen(2, rules.row_limit)
        screen.show(**event_seen_by(game.events[0], 2))
        for resolution in game.resolutions:
            for event in resolution.events:
                screen.show(**event_seen_by(event, 2))
            screen.check(position_seen_by(resolution.state, 2))

"""Positions drawn as text.

Rows run from 1 upwards, between bars: `10 12 | [20] | 30 31 + | -`. Brackets mark a stopped row,
a plus sign a row that holds one card more, and a dash a number that no row has.
A hand lists cards and specials: `25 40 plus`.
"""

from games.rules import engine
from games.rules.cards import FULL_DECK
from games.rules.moves import Move
from games.rules.options import make_rules
from games.rules.shuffle import Seed
from games.rules.state import Phase, Player, Row, State
from games.rules.steps import Habits
from tests.rules.play import Game


class Table(Game):
    @property
    def rows(self):
        drawn = {row.number: _draw(row, self.state.rules) for row in self.state.rows}
        return " | ".join(drawn.get(number, "-") for number in range(1, max(drawn) + 1))

    @property
    def scores(self):
        return [player.score for player in self.state.players]

    @property
    def asks(self):
        return (self.state.phase, *engine.asked_seats(self.state))

    def offers(self, special=None):
        """The options of the one seat that is asked, or just its ways to use one special."""
        (seat,) = engine.asked_seats(self.state)
        moves = engine.options(self.state, seat)
        return [move.as_dict() for move in moves if special in (None, move.special)]

    def play(self, *cards):
        """One card, or one whole Move, per seat."""
        moves = (card if isinstance(card, Move) else Move(card=card) for card in cards)
        self.step(dict(enumerate(moves, 1)))
        return self

    def say(self, special=None, **move):
        (seat,) = engine.asked_seats(self.state)
        self.step({seat: Move(special, **move)})
        return self

    def told(self, event_type):
        return [event.public for event in self.events if event.type == event_type]

    @property
    def decisions(self):
        return [decision.as_dict() for decision in self.resolutions[-1].decisions]


def table(rows, *hands, spare=2, scores=None, habits=None, in_round=1, **options):
    """A table waiting for cards. Each hand gets `spare` high cards, so that the round goes on."""
    rules = make_rules(len(hands), **options)
    drawn = [(number, text) for number, text in enumerate(rows.split("|"), 1) if _cards(text)]
    laid = tuple(Row(n, _cards(t), rules.row_limit + ("+" in t), "[" in t) for n, t in drawn)
    used = _cards(" ".join((rows, *hands)))
    assert len(used) == len(set(used)), "a card is drawn twice"
    unused = [card for card in FULL_DECK if card not in used]
    players = tuple(
        Player(
            seat,
            hand=tuple(sorted([*_cards(hand), *(unused.pop() for _ in range(spare))])),
            specials=tuple(word for word in hand.split() if not word.isdigit()),
            score=scores[seat - 1] if scores else 0,
        )
        for seat, hand in enumerate(hands, 1)
    )
    state = State(rules, players, laid, round=in_round, turn=1, phase=Phase.CHOOSE_CARD)
    return Table(Seed("secret", ("",) * len(hands)), habits or {}, state, [])


def dealt(players, secret="secret", **options):
    seed = Seed(secret, ("",) * players)
    return Table(seed, {}, *engine.start(make_rules(players, **options), seed))


def anniversary(rows, *hands, **more):
    """A table with specials, at which everyone who holds one is asked before each placement."""
    habits = {seat: Habits(ask_specials="always") for seat in range(1, len(hands) + 1)}
    return table(rows, *hands, **{"preset": "anniversary", "habits": habits, **more})


def _cards(text):
    return tuple(int(word) for word in (w.strip("[]") for w in text.split()) if word.isdigit())


def _draw(row, rules):
    text = " ".join(map(str, row.cards)) + " +" * (row.limit - rules.row_limit)
    return f"[{text}]" if row.stopped else text

"""Two games that differ only in what a player may not see look the same to that player."""

import random
from dataclasses import replace

import pytest

from games.actions import moves
from games.actions.changing import changing
from games.actions.seat_settings import change_settings
from games.models import Event, Game
from games.rules.specials import SPECIALS
from tests.accounts.helpers import api_for
from tests.games.helpers import awaited, make_users, move, play_until, start_game, url, view

PRESETS = ["toma6", "advanced", "classic", "professional", "anniversary"]
CASES = [(players, PRESETS[players % 5] if players != 9 else "toma6") for players in range(2, 11)]


def all_that_is_shown(api, game):
    asked = [(url(game), "*/*"), (url(game), "text/plain"), (url(game, "events"), "*/*")]
    answers = [api.get(path, HTTP_ACCEPT=accept) for path, accept in asked]
    answers.append(api.get("/api/v1/games"))
    assert all(answer.status_code == 200 for answer in answers)
    return [(answer.content, answer.get("ETag")) for answer in answers]


def change_all_that_is_hidden_from_seat_one(game, rng):
    with changing(game) as table:
        state = table.state
        unseen = sorted(set(range(1, 105)) - set(state.player(1).hand))
        for player in state.players[1:]:
            hand = tuple(sorted(rng.sample(unseen, len(player.hand))))
            specials = tuple(rng.choice(list(SPECIALS)) for _ in player.specials)
            state = state.with_player(player.seat, hand=hand, specials=specials)
        revealed = [r if r.seat == 1 else replace(r, row=rng.randint(1, 4)) for r in state.revealed]
        table.set_state(replace(state, revealed=tuple(revealed)))
    Game.objects.filter(pk=game).update(secret=f"{rng.getrandbits(256):064x}")
    for event in Event.objects.filter(game=game, type="round_started"):
        event.private = {s: own if s == "1" else {"hand": [1]} for s, own in event.private.items()}
        event.save()


@pytest.mark.parametrize(("players", "preset"), CASES)
def test_nothing_hidden_shows_in_a_players_view_events_or_etag(db, players, preset):
    rng, users = random.Random(players), make_users(players)
    game, api = start_game(users, rules={"preset": preset}), api_for(users[0])
    play_until(game, lambda seen: seen["turn"] > 1 and seen["phase"] == "choose_card", rng)
    movers = awaited(game)[1:]
    for user in movers:
        move(game, user)
    before = all_that_is_shown(api, game)

    change_all_that_is_hidden_from_seat_one(game, rng)
    for user in movers:
        hand = view(game, user)["you"]["hand"]
        move(game, user, card=rng.choice(hand), row=rng.choice(view(game)["rows"])["row"])
        moves.set_queue(user, game, 1, rng.sample(hand, 3))
        change_settings(user, game, auto_row=True, ask_specials="never", muted=True)

    assert all_that_is_shown(api, game) == before
    assert view(game, users[1])["you"]["queue"]

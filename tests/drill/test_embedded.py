"""The drill kills the embedded server. Then what it left is damaged, and each check must notice."""

import shutil
from copy import deepcopy
from datetime import timedelta
from random import Random
from threading import Event

import pytest

from drill import checks
from drill.digest_reader import is_digest, wrong_digests
from drill.league import wrong_season
from drill.ledger import Ledger, Place
from drill.run import Plan, judge, run
from drill.site import running_site
from drill.table import Table
from tests.services.player import start_game
from tests.services.smtp import read_mail

pytestmark = [pytest.mark.slow, pytest.mark.rehearsal]

SHORT = Plan(games=3, seed=1, skip_waits=True)
A_GAME_OVER = "(SELECT min(id) FROM outbox_notice WHERE kind = 'game_over')"


@pytest.fixture(scope="module")
def drilled(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("drill"), embedded=True) as site:
        outcome = run(site, SHORT)
        site.web.stop()
        yield site, outcome


@pytest.fixture
def outcome(drilled):
    return deepcopy(drilled[1])


@pytest.fixture
def site(drilled, tmp_path):
    """Whatever a test does to its data is undone."""
    data = drilled[0].web.folder / "data"
    shutil.copytree(data, tmp_path / "data")
    yield drilled[0]
    shutil.rmtree(data)
    shutil.copytree(tmp_path / "data", data)


def the_only(findings):
    (finding,) = findings
    return finding


def test_nothing_is_lost_when_the_embedded_server_is_killed(site, outcome):
    assert not any(judge(site, SHORT, outcome).values()), judge(site, SHORT, outcome)
    assert len(outcome.ledger.acknowledged) >= SHORT.games * 2 * 9


def test_a_damaged_game_fails_its_promises_and_no_other(site, outcome):
    game = outcome.games[0]
    site.query(f"DELETE FROM games_step WHERE game_id = '{game}' AND number < 4")
    site.query(f"UPDATE games_game SET status = 'cancelled' WHERE id = '{game}'")
    broken = {promise: found for promise, found in judge(site, SHORT, outcome).items() if found}
    assert list(broken) == [
        "Every acknowledged move is in the record",
        "Every step was resolved once",
        "Every game has ended",
        "take6 audit passes",
    ]
    assert all(game in found[0] for found in broken.values())


def test_a_record_with_another_card_than_was_acknowledged_is_noticed(site, outcome):
    place, move = next(item for item in outcome.ledger.acknowledged.items() if "card" in item[1])
    move["card"] += 1
    assert the_only(checks.lost_moves(site, outcome.ledger)).startswith(str(place))


def test_a_step_that_was_resolved_twice_is_noticed(site):
    site.query(
        "INSERT INTO games_event (game_id, seq, type, at, public, private) "
        "SELECT game_id, 9999, type, at, public, private FROM games_event "
        "WHERE type = 'step_opened' AND public LIKE '%\"step\": 3,%' LIMIT 1"
    )
    assert "step 2: 1 records and 2 sequels" in the_only(checks.steps_not_resolved_once(site))


def test_a_mail_that_counts_as_sent_and_never_came_is_noticed(site):
    ((uid,),) = site.query(f"SELECT uid FROM outbox_notice WHERE id = {A_GAME_OVER}")
    for path in site.web.folder.glob("data/mail/*.eml"):
        if uid.encode() in path.read_bytes():
            path.unlink()
    assert f"The notice {uid} (game_over) is sent, and has not arrived" in checks.missing_notices(
        site
    )


@pytest.mark.parametrize(
    "damage",
    ["DELETE FROM outbox_notice", "UPDATE outbox_notice SET status = 'dropped', uid = 'x'"],
    ids=["never posted", "dropped"],
)
def test_a_notice_that_the_outbox_let_go_of_is_noticed(site, damage):
    site.query(f"{damage} WHERE id = {A_GAME_OVER}")
    assert "not told that it is over" in the_only(checks.missing_notices(site))


def test_an_awaited_player_who_was_not_told_is_noticed(site, outcome):
    site.query("DELETE FROM outbox_notice WHERE kind = 'your_turn'")
    site.query(
        f"UPDATE games_seat SET awaited = 1 WHERE number = 1 AND game_id = '{outcome.games[0]}'"
    )
    assert "not told that it is their turn" in the_only(checks.missing_notices(site))


def test_a_lost_move_is_noticed_though_the_player_makes_it_again(site, outcome):
    with site.web:
        players = [site.web.player(), site.web.player()]
        game, ledger = start_game(players), Ledger()
        view = players[0].view(game)
        table = Table(game, dict(enumerate(players, 1)), view, Random(1), ledger, Event())
        assert table.advance()
        table.view = players[0].call("DELETE", f"/games/{game}/moves/1")
        assert table.advance()
    assert ledger.forgotten == [Place(game, 1, 1)]
    outcome.ledger.forgotten = ledger.forgotten
    assert "missing from a later view" in the_only(checks.lost_moves(site, outcome.ledger))


def test_a_timeout_that_came_too_soon_or_never_is_noticed(site, outcome):
    safe_until = outcome.ledger.safe_until
    (game,) = safe_until
    safe_until[game] += timedelta(hours=1)
    assert "too soon" in the_only(checks.unfair_timeouts(site, outcome.ledger))
    safe_until[outcome.games[0]] = safe_until.pop(game)
    stray, missing = checks.unfair_timeouts(site, outcome.ledger)
    assert "had days left" in stray
    assert "fired 0 times" in missing


def test_a_slow_mail_that_came_twice_is_noticed(site, outcome):
    outcome.ledger.slow_mail = list(checks.received(site))
    for path in list(site.web.folder.glob("data/mail/*.eml")):
        shutil.copy(path, path.with_stem(f"{path.stem}-again"))
    assert len(list(checks.repeated_slow_mail(site, outcome.ledger))) == len(checks.received(site))


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda season: season.update(status="running"), "The season is running"),
        (lambda season: season["games"].append(season["games"][0]), "each member once"),
        (lambda season: season["games"].append({"id": "x"}), "nobody played it"),
        (lambda season: season["standings"][0].update(rank=2), "rank, points and heads"),
        (lambda season: season["standings"][0].update(points=0), "rank, points and heads"),
        (lambda season: season["standings"][0].update(heads=-1), "rank, points and heads"),
    ],
)
def test_a_season_that_went_wrong_is_noticed(outcome, damage, finding):
    damage(outcome.season)
    assert finding in next(wrong_season(outcome.season, outcome.ledger.endings, outcome.members))


def test_a_digest_that_came_twice_or_never_is_noticed(site, outcome):
    def finding():
        return the_only(wrong_digests(site, outcome.ledger, outcome.digest_reader))

    days = outcome.ledger.digest_days
    path = next(path for path in site.mail_files() if is_digest(*read_mail([path])))
    (again,) = read_mail([path])
    again.replace_header("X-Take6-Notice", "another")
    path.with_stem("again").write_bytes(again.as_bytes())
    assert finding() == f"{days + 1} digests came in {days} days"
    for path in list(site.mail_files()):
        path.unlink()
    assert finding() == f"0 digests came in {days} days"


def test_a_reply_that_was_not_played_and_a_turn_mail_beside_the_digest_are_noticed(site, outcome):
    mine = f"user_id = '{outcome.digest_reader}'"
    seats = f"SELECT id FROM games_seat WHERE {mine}"
    site.query(f"DELETE FROM games_play WHERE step = 1 AND seat_id IN ({seats})")
    site.query(f"UPDATE outbox_notice SET kind = 'your_turn' WHERE {mine} AND kind = 'digest'")
    mailed, unplayed = wrong_digests(site, outcome.ledger, outcome.digest_reader)
    assert "mailed by itself" in mailed
    assert "The replies made" in unplayed

import io
import json
import logging

import pytest
from django.test import Client

from take6_project.monitoring import logs
from tests.accounts.helpers import api_for, make_user
from tests.admin.helpers import staff_browser
from tests.games.helpers import open_game

logger = logging.getLogger(__name__)


@pytest.fixture
def log(caplog):
    """Starts the real handler in one of its formats, and returns what reads its output."""
    caplog.set_level(logging.INFO)
    stream, root, handlers = io.StringIO(), logging.getLogger(), []

    def start(format="json", level="info"):
        handlers.append(logs.make_handler({"format": format, "level": level}))
        handlers[-1].setStream(stream)
        root.addHandler(handlers[-1])
        return stream.getvalue

    yield start
    for handler in handlers:
        root.removeHandler(handler)


def test_a_request_is_logged_by_its_route_with_its_ids(db, log):
    api, written = api_for(make_user("ana")), log()
    response = api.get("/api/v1/games/k3v9x2m7q4tb/events?after=1")
    entry = json.loads(written())
    assert entry["request_id"] == response["X-Request-ID"]
    assert (entry["game_id"], entry["status"]) == ("k3v9x2m7q4tb", 404)
    assert entry["route"] == "/api/v1/games/<game_id>/events"
    assert api.token not in written()


def test_a_staff_action_is_logged_with_its_game_and_without_its_note(db, log):
    game, browser = open_game(make_user("ana")), staff_browser("sam", "Support")
    written = log()
    browser.post(f"/admin/games/game/{game}/cancel/", {"note": "s3cretn0te"})
    *_, action, request = map(json.loads, written().splitlines())
    assert (action["game_id"], action["user_id"]) == (game, browser.user.pk)
    assert (request["game_id"], request["request_id"]) == (game, action["request_id"])
    assert "s3cretn0te" not in written()


@pytest.mark.parametrize("path", ["/api/v1/invites/{}", "/unsubscribe/{}", "/{}", "/admin/{}/"])
@pytest.mark.parametrize("method", ["get", "post"])
def test_keys_in_paths_are_not_logged(db, log, path, method):
    written = log()
    getattr(Client(enforce_csrf_checks=True), method)(path.format("s3cretk3y") + "?key=s3cretk3y")
    assert len(written().splitlines()) == 1
    assert "s3cretk3y" not in written()


def test_a_crash_is_logged_without_its_path_or_its_data(settings, log):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "tests.project.test_refusals.failing_middleware"]
    written = log()
    Client(raise_request_exception=False).get("/s3cretk3y")
    crash, request = map(json.loads, written().splitlines())
    assert crash["request_id"] == request["request_id"]
    assert crash["traceback"].endswith("\nKeyError")
    assert "s3cretk3y" not in written()


@pytest.mark.parametrize(("level", "is_quoted"), [("info", False), ("debug", True)])
def test_an_errors_text_is_only_for_debugging(log, level, is_quoted):
    written, hand = log(level=level), [3, 40, 77]
    try:
        raise RuntimeError from ValueError(hand)
    except RuntimeError:
        logger.exception("Failed", extra={"hand": hand})
    assert (str(hand) in written()) is is_quoted


@pytest.mark.parametrize("format", ["json", "text"])
def test_users_text_stays_on_its_line(log, format):
    written = log(format)
    logger.info("Named %s", "ana\n12:00:00 ERROR \x1b[2J\u2028\ud800")
    assert written().removesuffix("\n").isprintable()


@pytest.mark.parametrize(("given", "is_kept"), [("from-the-proxy-1", True), ("a b c d e f", False)])
def test_a_proxys_request_id_is_kept_if_it_is_plain(client, given, is_kept):
    response = client.get("/healthz", headers={"X-Request-ID": given})
    assert (response["X-Request-ID"] == given) is is_kept

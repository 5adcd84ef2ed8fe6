import json

import pytest

from games.models import Game
from tests.games.helpers import refusal, start_game, url, view

JSON, FORM = "application/json", "application/x-www-form-urlencoded"


@pytest.fixture
def game(users):
    return start_game(users[:2])


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ('{"card": true}', "/card"),
        ('{"card": 4.5}', "/card"),
        ('{"card": [4]}', "/card"),
        ('{"card": "4_2"}', "/card"),
        ('{"card": NaN}', "/card"),
        ('{"card": 1e400}', "/card"),
        ('{"card": -1}', "/card"),
        ('{"card": 99999999999999999999999}', "/card"),
        ('{"card": "4\\u0000"}', "/card"),
        ('{"card": 1, "card": 2}', "/card"),
        ('{"crad": 4}', "/crad"),
        ('{"\\ud800": 4}', "/?"),
        ('{"special": "\\ud800"}', "/special"),
        ('{"card": 4, "option": 1}', "/card"),
        ('{"card": 4, "row": 1, "cheapest": true}', "/cheapest"),
        ('{"card": 4, "cheapest": 7}', "/cheapest"),
        ("{}", ""),
        ("[4]", ""),
        ("4", ""),
    ],
)
def test_a_malformed_move_names_its_field_and_changes_nothing(game, users, apis, body, pointer):
    before = view(game, users[0])
    response = apis[0].put(url(game, "moves", 1), body, content_type=JSON)
    assert refusal(response) == (400, "invalid")
    assert response.json()["errors"][0]["pointer"] == pointer
    assert view(game, users[0]) == before


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b'{"card": 4', 400, "not valid JSON"),
        (b"null", 400, "JSON object"),
        (b'```json\n{"card": 4}\n```', 400, "not valid JSON"),
        (b'{"card": "\xff"}', 400, "UTF-8"),
        (b"[" * 30_000, 400, "nested"),
        (b'{"card": ' + b"9" * 9000 + b"}", 400, "digits"),
        (b" " * 70_000, 413, "65536"),
    ],
    ids=range(7),
)
def test_an_unreadable_body_names_the_cause(game, apis, body, status, words):
    response = apis[0].put(url(game, "moves", 1), body, content_type=JSON)
    assert refusal(response)[0] == status
    assert words in response.json()["detail"]


@pytest.mark.parametrize("field", ["name", "salt"])
@pytest.mark.parametrize("text", ["a\0b", "\ud800", "two\nlines", "x" * 200, 7, None], ids=range(6))
def test_text_that_cannot_be_stored_or_shown_is_refused(apis, field, text):
    body = json.dumps({"seats": 2, field: text})
    response = apis[0].post("/api/v1/games", body, content_type=JSON)
    assert refusal(response) == (400, "invalid")
    assert response.json()["errors"][0]["pointer"] == f"/{field}"
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("template", "encoding", "label"),
    [
        ('{"card": %d}', "utf-8", FORM),
        ('{"card": %d}', "utf-8", "text/plain"),
        ('\r\n {"card": " %d "}\r\n', "utf-8-sig", JSON),
        ('{"card": %d.0}', "utf-16", JSON),
        ('{"card": %d, "row": null, "special": null, "cheapest": false}', "utf-8", JSON),
        ("card=%d\n", "utf-8", FORM),
    ],
)
def test_a_move_reads_the_same_however_it_is_sent(game, users, apis, template, encoding, label):
    card = view(game, users[0])["you"]["hand"][3]
    body = (template % card).encode(encoding)
    response = apis[0].put(url(game, "moves", 1) + "/", body, content_type=label)
    assert response.json()["you"]["move"] == {"card": card}


def test_a_multipart_form_is_read_too(apis):
    body = {"seats": "4", "bots": ["hard", "random"]}
    seen = apis[0].post("/api/v1/games", body, format="multipart").json()
    assert [player["bot"] for player in seen["players"]] == [None, "hard", "random"]


@pytest.mark.parametrize("path", ["games/%00", "games/a/moves/" + "9" * 30, "nowhere"])
def test_an_unknown_route_is_a_problem_document(apis, path):
    assert refusal(apis[0].get(f"/api/v1/{path}")) == (404, "not_found")


@pytest.mark.parametrize("query", ["after=x", "after=-1", "after=" + "9" * 30, "aftr=3", "limit=0"])
def test_a_bad_query_is_refused(game, apis, query):
    assert refusal(apis[0].get(f"{url(game, 'events')}?{query}")) == (400, "invalid")

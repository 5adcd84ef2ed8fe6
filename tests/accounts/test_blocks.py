from functools import partial

from accounts.actions import blocks
from tests.accounts.helpers import api_for, at_once, make_user, refusal

BLOCKS = "/api/v1/me/blocks"


def test_a_block_goes_one_way_and_is_seen_only_by_its_maker(ana, api):
    bo = make_user("bo")

    made = api.post(BLOCKS, {"username": " BO"})

    assert (made.status_code, made.json()["user_id"]) == (201, bo.pk)
    assert api.get(BLOCKS).json() == {"results": [made.json()], "next_cursor": None}
    assert api_for(bo).get(BLOCKS).json()["results"] == []
    assert (blocks.blocks(ana.pk, bo.pk), blocks.blocks(bo.pk, ana.pk)) == (True, False)


def test_blocking_and_unblocking_can_be_repeated(ana, api):
    bo = make_user("bo")
    answers = at_once(*(partial(api_for(ana).post, BLOCKS, {"user_id": bo.pk}) for _ in range(3)))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 201]

    assert [api.delete(f"{BLOCKS}/{bo.pk}").status_code for _ in range(2)] == [204, 204]
    assert not blocks.blocks(ana.pk, bo.pk)


def test_a_block_needs_one_other_account(ana, api):
    make_user("bo")

    assert refusal(api.post(BLOCKS, {})) == (400, "invalid", "/username")
    assert refusal(api.post(BLOCKS, {"user_id": ana.pk})) == (400, "invalid", "/user_id")
    assert api.post(BLOCKS, {"username": "bo", "user_id": ana.pk}).status_code == 400
    assert refusal(api.post(BLOCKS, {"username": "bo@example.org"})) == (
        404,
        "not_found",
        "/username",
    )


def test_blocks_are_capped(api, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    make_user("bo")
    make_user("cy")

    answers = [api.post(BLOCKS, {"username": name}).status_code for name in ("bo", "cy", "bo")]
    assert answers == [201, 409, 200]

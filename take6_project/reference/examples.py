"""Examples, by the name of their schema. A test checks each against it."""

from typing import Any

from games.rules.options import Rules

AT = "2027-01-01T18:00:00Z"


def _row(row: int, cards: list[int], heads: int) -> dict[str, Any]:
    return {"row": row, "cards": cards, "heads": heads, "limit": 5, "stopped": False}


def _player(seat: int, name: str, user_id: str, score: int, awaited: bool) -> dict[str, Any]:
    return {
        "seat": seat,
        "name": name,
        "user_id": user_id,
        "bot": None,
        "state": "playing",
        "away_until": None,
        "awaited": awaited,
        "score": score,
        "round_score": score,
        "hand_size": 3,
        "special_count": 0,
        "rank": None,
    }


GAME = {
    "id": "k3v9x2m7q4tb",
    "name": "Sunday",
    "status": "active",
    "pause_reason": None,
    "cancel_reason": None,
    "version": 31,
    "last_seq": 42,
    "visibility": "private",
    "seats": 2,
    "held_seats": 0,
    "host_seat": 1,
    "step_seconds": 172800,
    "allow_vacation": True,
    "rules": Rules().as_dict(),
    "invite_code": None,
    "commitment": "9f2c5b1e7a04d38c6f91b2e05d7a4c83e1f60b9d2a57c4e8130f6d9b7a2c5e41",
    "secret": None,
    "created_at": "2026-12-27T09:30:00Z",
    "changed_at": AT,
    "round": 1,
    "turn": 8,
    "step": 10,
    "phase": "choose_card",
    "deadline": "2027-01-03T18:00:00Z",
    "rows": [_row(1, [12, 14], 2), _row(2, [31, 33], 6), _row(3, [58], 1), _row(4, [90, 97], 4)],
    "revealed": [],
    "draft_pool": [],
    "players": [
        _player(1, "ana", "u8d2q6w4n7xe", 7, False),
        _player(2, "ben", "r5t9c3h8m2ka", 9, True),
    ],
    "you": {
        "seat": 1,
        "hand": [3, 40, 77],
        "specials": [],
        "queue": [],
        "move": {"card": 40},
        "options": [{"card": 3}, {"card": 40}, {"card": 77}],
        "auto_row": False,
        "ask_specials": "when_taking",
        "autopilot": False,
        "muted": False,
    },
    "winners": [],
    "losers": [],
    "rematch_id": None,
}

EXAMPLES: dict[str, list[Any]] = {
    "Game": [GAME],
    "Move": [
        {"card": 40},
        {"card": 3, "cheapest": True},
        {"row": 2},
        {"special": "shift", "card": 12, "row": 4},
        {"option": 1},
    ],
    "Event": [
        {"seq": 40, "type": "card_placed", "at": AT, "seat": 2, "card": 14, "row": 1}
        | {"position": 2},
        {"seq": 41, "type": "row_taken", "at": AT, "seat": 1, "card": 58, "row": 3}
        | {"cards": [41, 43, 45, 50, 52], "heads": 8, "reason": "full"},
    ],
    "NewGame": [
        {"seats": 3, "name": "Sunday", "bots": ["normal", "hard"]},
        {"seats": 4, "visibility": "public", "rules": {"preset": "classic", "target": 40}},
    ],
    "Joining": [{"invite_code": "h7c2m9x4q8t3vb"}],
    "NewInvitation": [{"username": "ben"}, {"email": "cat@example.org", "language": "es"}],
    "QueueInput": [{"round": 1, "cards": [77, 3]}],
    "SeatSettings": [{"auto_row": True}],
    "SignUp": [{"username": "ana", "email": "ana@example.org", "password": "six bulls in a row"}],
    "SignIn": [{"login": "ana", "password": "six bulls in a row", "device": "Ana's phone"}],
    "ProfileChange": [{"time_zone": "Europe/Madrid", "push_kinds": {"reminder": False}}],
    "Problem": [
        {
            "type": "/api/problems/invalid",
            "title": "The request is not valid.",
            "status": 400,
            "code": "invalid",
            "detail": "seats: This field is required.",
            "errors": [
                {"pointer": "/seats", "code": "required", "detail": "This field is required."}
            ],
        }
    ],
}

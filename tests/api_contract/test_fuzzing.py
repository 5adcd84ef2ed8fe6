"""Schemathesis sends good and bad requests to every route, as a player with games under way.

For a deeper run: FUZZ_EXAMPLES=300 FUZZ_SEED=7 uv run pytest tests/api_contract/test_fuzzing.py
"""

import os
import random

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.api_contract.contract import strict_schema
from tests.api_contract.scene import Scene

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 5))
SEED = int(os.environ.get("FUZZ_SEED", 6))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
CONFIG = {
    "seed": SEED,
    "suppress-health-check": ["all"],
    "generation": {"max-examples": EXAMPLES, "database": "none", "no-shrink": True},
    "phases": {"coverage": {"unexpected-methods": []}},
}

schema = schemathesis.openapi.from_dict(
    strict_schema(), config=schemathesis.Config.from_dict(CONFIG)
)
schema.app = WSGIHandler()


@pytest.fixture
def scene(db):
    return Scene(random.Random(SEED))


@pytest.fixture
def statuses():
    seen = set()
    yield seen
    assert seen - {401, 404}, "No request got as far as the route."


@schema.parametrize()
def test_no_request_gets_a_server_error_or_an_answer_outside_the_schema(case, scene, statuses):
    token = scene.token()
    case.path_parameters, case.body = scene.aim(case.path_parameters), scene.aim(case.body)
    case.headers.update(scene.aim(case.headers))
    response = case.call(headers={"Authorization": f"Bearer {token}"})
    case.validate_response(response, checks=CHECKS)
    statuses.add(response.status_code)

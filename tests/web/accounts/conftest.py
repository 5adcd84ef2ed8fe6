import pytest
from django.utils import translation

from tests.accounts.conftest import ana, clock, limited  # noqa: F401


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active in the thread that made it."""
    with translation.override("en"):
        yield

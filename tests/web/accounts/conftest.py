from tests.accounts.conftest import ana, clock, limited  # noqa: F401

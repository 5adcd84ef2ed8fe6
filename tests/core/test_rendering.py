from collections import namedtuple
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal

import numpy
import pytest
from django.utils.translation import gettext_lazy
from rest_framework import renderers
from rest_framework.exceptions import ErrorDetail

from accounts.models import AccountKind
from core.api.rendering import JSONRenderer

VALUES = [
    None,
    {"a": [1, -2.5, 0.1, True, None, (3, 4)], "b": {}, "most": 2**63 - 1},
    {1: "by seat", None: 0, AccountKind.GUEST: AccountKind.PERSON},
    'Íñigo 🐮 "\\ </script> \x00\x1f\x7f\n\u2028\u2029',
    [datetime(2027, 1, 31, 18, tzinfo=UTC), datetime(2027, 1, 31, 18, 0, 0, 120, UTC)],
    [datetime(2027, 1, 31, tzinfo=timezone(timedelta(hours=1))), date(2027, 1, 31), time(8, 30)],
    [timedelta(days=1), Decimal("1.5"), numpy.float64(0.25), numpy.int64(3), {7}],
    [gettext_lazy("This field is required."), ErrorDetail("No."), namedtuple("Pair", "a b")(1, 2)],
]


@pytest.mark.parametrize("value", VALUES)
def test_answers_are_written_as_drf_writes_them(value):
    assert JSONRenderer().render(value) == renderers.JSONRenderer().render(value)

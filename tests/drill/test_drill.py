"""The short form of the drill, on the whole stack."""

import pytest

from drill.run import Plan, judge, run
from drill.site import running_site

pytestmark = [pytest.mark.slow, pytest.mark.rehearsal]

# A shared machine cannot promise two seconds. What this guards against blocks for over a minute.
SHORT = Plan(games=6, seed=1, move_seconds=20, skip_waits=True)


def test_nothing_is_lost_while_every_part_of_the_stack_fails(tmp_path):
    struck = []
    with running_site(tmp_path, embedded=False) as site:
        verdicts = judge(site, SHORT, run(site, SHORT, struck.append))
    assert {promise: found for promise, found in verdicts.items() if found} == {}, struck
    assert (len(struck), len(verdicts)) == (15, 13)

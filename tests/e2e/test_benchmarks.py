import re
import subprocess
import sys

import pytest

from tests.services.postgres import postgres_program
from tests.services.processes import program
from tests.services.site import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.rehearsal]


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks read /proc")
def test_the_benchmarks_run_and_judge_their_targets():
    program("redis-server"), postgres_program("postgres")
    peer = f"{sys.executable} -c 'print(\"a peer, 10/s, to commit p99 9\")'"
    parts = ["moves", "reading"]  # each starts a whole stack, so the others are left out
    command = [sys.executable, "-m", "benchmarks", "--tiny", "--peer", peer, *parts]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "The peer: 10 moves/s" in done.stdout
    assert len(re.findall(r"\[(met|MISSED)\]", done.stdout)) == 3

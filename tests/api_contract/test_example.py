import sys

from tests.services.player import PASSWORD
from tests.services.site import ROOT


def run_example(server, name, password):
    # -S: with no installed package, as its reader may have none.
    command = [sys.executable, "-S", ROOT / "examples/play.py", server.url, name, "a@example.org"]
    return server.run(*command, input=password, check=False, timeout=120)


def test_the_example_signs_in_and_plays_a_game(server):
    ana = server.player()
    done = run_example(server, ana.name, PASSWORD)
    assert (done.returncode, done.stderr) == (0, "")
    (game,) = ana.call("GET", "/games?status=finished")["results"]
    assert f"{ana.name} took {game['players'][0]['score']} heads" in done.stdout


def test_the_example_says_why_it_was_refused(server):
    done = run_example(server, "newcomer", "short")
    assert done.returncode == 1
    assert done.stderr.startswith("password: ")

import re
import subprocess

import pytest

from tests.services.player import Player, wait_for_step_after
from tests.services.processes import program
from tests.services.site import ROOT, clean_environment

pytestmark = pytest.mark.slow

README = (ROOT / "README.md").read_text()
PAGES = sorted((ROOT / "docs").glob("*.md"))


def test_the_readmes_commands_make_a_first_move(start_server):
    program("curl")
    server = start_server()
    _start, first_move = re.findall(r"```sh\n(.*?)```", README, re.DOTALL)
    script = first_move.replace("http://127.0.0.1:8000", server.url)
    script += '\necho " $TOKEN $GAME"'
    env = clean_environment(no_proxy="127.0.0.1")
    done = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stderr

    hand = re.findall(r"\d+", re.search(r"Your hand: (.*)", done.stdout)[1])
    token, game = done.stdout.split()[-2:]
    ana = Player(server.http, "ana", token)
    wait_for_step_after(ana, game, 1)
    assert ana.view(game)["you"]["hand"] == [int(card) for card in hand[:4] + hand[5:]]


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *PAGES], ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES if page.name not in README] == []

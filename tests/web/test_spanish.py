import shutil
import subprocess
import sys

from django.utils.translation import trans_real

from accounts.models import User
from tests.games.helpers import start_game
from tests.services.processes import program
from tests.services.site import ROOT, clean_environment
from tests.web.accounts.test_spanish import compiled, read
from tests.web.tab import Tab

CATALOGUE = ROOT / "games/web/locale/es/LC_MESSAGES/django"


def test_the_catalogue_is_compiled_and_has_all_that_the_pages_say_and_no_more(tmp_path):
    ours = read(CATALOGUE.with_suffix(".mo"))
    assert compiled(CATALOGUE.with_suffix(".po"), tmp_path) == ours
    for app in ("games", "core"):
        shutil.copytree(ROOT / app / "web", tmp_path / app, ignore=shutil.ignore_patterns("locale"))
    (tmp_path / "locale").mkdir()
    program("xgettext")
    extract = [sys.executable, "-m", "django", "makemessages", "-l", "es"]
    subprocess.run(extract, cwd=tmp_path, env=clean_environment(), check=True)
    found, english = tmp_path / "locale/es/LC_MESSAGES/django.po", tmp_path / "english.po"
    subprocess.run([program("msgen"), "-o", english, found], check=True)
    said = set(compiled(english, tmp_path))
    assert said - set(trans_real.translation("es")._catalog.keys()) == set()
    assert set(ours) - said == set()


def test_pages_follow_the_account_and_else_the_browser(people):
    assert "La sexta carta se lleva" in Tab(**{"Accept-Language": "es"}).open("/how-to-play").text
    game_id = start_game(people[:2])
    User.objects.filter(pk=people[0].pk).update(language="es", time_zone="Europe/Madrid")
    tab = Tab(people[0]).open(f"/games/{game_id}")
    assert "Te toca: juega una carta" in tab.text
    assert "(Europe/Madrid)" in tab.text

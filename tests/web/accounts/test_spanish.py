import gettext
import shutil
import subprocess
import sys

from django.utils.translation import trans_real

from tests.services.processes import program
from tests.services.site import ROOT, clean_environment

CATALOGUE = ROOT / "accounts/web/locale/es/LC_MESSAGES/django"


def compiled(source, folder):
    target = folder / "compiled.mo"
    subprocess.run([program("msgfmt"), "--check-format", "-o", target, source], check=True)
    return read(target)


def read(path):
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)._catalog


def test_the_compiled_catalogue_is_up_to_date(tmp_path):
    assert compiled(CATALOGUE.with_suffix(".po"), tmp_path) == read(CATALOGUE.with_suffix(".mo"))


def test_all_that_accounts_say_has_a_translation(tmp_path):
    staff_only = shutil.ignore_patterns("admin*", "locale", "__pycache__")
    shutil.copytree(ROOT / "accounts", tmp_path / "accounts", ignore=staff_only)
    (tmp_path / "locale").mkdir()
    extract = [sys.executable, "-m", "django", "makemessages", "-l", "es"]
    program("xgettext")
    subprocess.run(extract, cwd=tmp_path, env=clean_environment(), check=True)
    english = tmp_path / "english.po"
    found = tmp_path / "locale/es/LC_MESSAGES/django.po"
    subprocess.run([program("msgen"), "-o", english, found], check=True)
    said = set(compiled(english, tmp_path))
    assert "Create an account" in said
    assert said - set(trans_real.translation("es")._catalog.keys()) == set()

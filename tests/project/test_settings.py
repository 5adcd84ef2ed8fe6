"""Settings as an operator gives them."""

import os
import re
import runpy
import subprocess
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured

from take6_project.config import data_dir, env_file
from tests.services.site import ROOT, clean_environment

pytestmark = pytest.mark.slow


@pytest.fixture
def read(tmp_path, monkeypatch):
    """The real settings module, run in an empty folder with only the given settings."""
    monkeypatch.chdir(tmp_path)

    def read_settings(**given):
        with mock.patch.dict(os.environ, clean_environment(**given), clear=True):
            return runpy.run_path(ROOT / "take6_project/settings.py")

    return read_settings


def run(tmp_path, *command, **given):
    env = clean_environment(**given)
    return subprocess.run(
        command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=90
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TAKE6_SWEEP_SECONDS", "soon"),
        ("TAKE6_SWEEP_SECONDS", "0"),
        ("TAKE6_SWEEP_SECONDS", "nan"),
        ("TAKE6_SWEEP_SECOND", "5"),
        ("TAKE6_MIN_STEP_SECONDS", "1.5"),
        ("TAKE6_MAIL_DELAY_SECONDS", "-1"),
        ("TAKE6_RATE_LIMITS", "of"),
        ("TAKE6_SITE_URL", "take6.example.org"),
        ("TAKE6_SITE_URL", "https://example.org/take6"),
        ("TAKE6_SITE_URL", "https://example.org:port"),
        ("TAKE6_DATA_DIR", "/dev/null/data"),
        ("TAKE6_ENV_FILE", "missing.env"),
        ("TAKE6_TRUSTED_PROXIES", "10.0.0.1, nginx"),
        ("TAKE6_CORS_ORIGINS", "app.example.org"),
        ("TAKE6_APPLE_APPS", "org.example.take6"),
        ("TAKE6_ANDROID_APPS", "org.example.take6:AB:CD"),
        ("TAKE6_LOG_LEVEL", "loud"),
        ("SECRET_KEY_FILE", "missing/key"),
        ("DATABASE_URL", "mysql://ana:hunter2@db/take6"),
        ("DATABASE_URL", "postgres://ana:hunter2@db"),
        ("DATABASE_URL", "postgres://ana:hunter2/x@db/take6"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@redis/take6"),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_is_repeated(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=rf"^{name}\b[^\n]*$") as refusal:
        read(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("missing", "given"),
    [
        ("SECRET_KEY", {"DATABASE_URL": "postgres://db/take6"}),
        ("TAKE6_SITE_URL", {"REDIS_URL": "redis://redis"}),
        ("TAKE6_SITE_URL", {"EMAIL_URL": "smtp://mail"}),
    ],
)
def test_a_missing_setting_is_named(read, missing, given):
    with pytest.raises(ImproperlyConfigured, match=f"^{missing} is required"):
        read(**given)


@pytest.mark.parametrize(
    ("command", "given", "named"),
    [
        ("take6 serve", {"TAKE6_SWEEP_SECONDS": "soon"}, "TAKE6_SWEEP_SECONDS"),
        ("celery -A take6_project worker", {"TAKE6_SWEEP_SECONDS": "soon"}, "TAKE6_SWEEP_SECONDS"),
        ("celery -A take6_project worker", {}, "REDIS_URL"),
        ("celery -A take6_project beat", {}, "REDIS_URL"),
        ("take6 migrate", {"DATABASE_URL": "sqlite:///no/db", "SECRET_KEY": "x"}, "DATABASE_URL"),
    ],
)
def test_a_start_stops_with_one_line(tmp_path, command, given, named):
    done = run(tmp_path, *command.split(), **given)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, named in line) == (1, True)


def test_values_are_read_as_people_type_them(read):
    settings = read(
        TAKE6_SITE_URL=" HTTPS://Take6.Example.org:443/ ",
        TAKE6_RATE_LIMITS="Off",
        TAKE6_SWEEP_SECONDS="",
        TAKE6_CORS_ORIGINS="https://app.example.org/, capacitor://localhost",
        TAKE6_SERVICE_PORT="added by a platform",
    )
    assert settings["TAKE6_SITE_URL"] == "https://take6.example.org"
    assert (settings["TAKE6_RATE_LIMITS"], settings["TAKE6_SWEEP_SECONDS"]) == (False, 10)
    assert settings["CORS_ALLOWED_ORIGINS"] == ["https://app.example.org", "capacitor://localhost"]


@pytest.mark.parametrize(
    "saved",
    [
        b"A=one $two\nB=\n",
        b"\xef\xbb\xbfA=one $two\r\nB=\r\n",
        b"A=one $two\rB=",
        "A=one $two\r\nB=\r\n".encode("utf-16"),
        b'# caf\xe9\n\nexport A="one $two"\nexport B=""\n',
        b"  A = 'one $two'  # a comment\nB= \n",
    ],
)
def test_the_env_file_is_read_as_people_save_it(saved):
    assert env_file.parse(saved, ".env") == {"A": "one $two", "B": ""}


@pytest.mark.parametrize("line", [b"B: 2", b"B", b'B="unclosed', b"B=\x00"])
def test_a_broken_line_of_the_env_file_is_named(line):
    with pytest.raises(ImproperlyConfigured, match=r"^\.env, line 3:"):
        env_file.parse(b"A=1\n\n" + line, ".env")


def test_the_environment_wins_over_the_env_file_unless_it_is_empty(read, tmp_path):
    (tmp_path / ".env").write_text("TAKE6_SWEEP_SECONDS=3\nTAKE6_MIN_STEP_SECONDS=4\n")
    settings = read(TAKE6_SWEEP_SECONDS="7", TAKE6_MIN_STEP_SECONDS="")
    assert (settings["TAKE6_SWEEP_SECONDS"], settings["TAKE6_MIN_STEP_SECONDS"]) == (7, 4)


def test_processes_that_start_together_generate_one_key(tmp_path):
    with ThreadPoolExecutor(16) as threads:
        keys = set(threads.map(data_dir.secret_key, [tmp_path / "key"] * 16, "-" * 16))
    assert [len(key) for key in keys] == [64]
    assert [path.name for path in tmp_path.iterdir()] == ["key"]


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    command = ["take6", "check", "--deploy", "--fail-level", "DEBUG"]
    done = run(tmp_path, *command, TAKE6_SITE_URL="https://take6.example.org")
    assert (done.returncode, done.stderr) == (0, "")


def test_every_setting_is_on_the_operators_page():
    source = (ROOT / "take6_project/settings.py").read_text()
    names = set(re.findall(r'env\.\w+\(\s*"(\w+)"', source))
    assert names - set(re.findall(r"`(\w+)`", (ROOT / "docs/operating.md").read_text())) == set()

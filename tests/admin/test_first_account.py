import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


def take6(folder, *arguments):
    env = {"PATH": os.environ["PATH"], "DJANGO_SUPERUSER_PASSWORD": "six-bulls-in-a-row"}
    command = [sys.executable, "-c", "from take6_project.cli import main; main()", *arguments]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)


def test_createsuperuser_can_be_the_first_command(tmp_path):
    account = ["--username", "root", "--email", "root@example.org"]
    done = take6(tmp_path, "createsuperuser", "--noinput", *account)
    assert (done.stdout, done.returncode) == ("Superuser created successfully.\n", 0)


def test_another_command_says_how_to_get_the_tables(tmp_path):
    assert take6(tmp_path, "audit").stderr.endswith("Run take6 migrate first.\n")

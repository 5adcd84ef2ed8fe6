"""The project as others get it: a wheel, a git URL, and a clone on a machine with only Python."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from tests.services.player import play, start_game
from tests.services.processes import is_listening, program, wait_until
from tests.services.site import ROOT, Server

pytestmark = [pytest.mark.slow, pytest.mark.rehearsal]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def uv():
    return program("uv", ROOT / ".tools/bin")


@pytest.fixture
def clone(tmp_path):
    """A repository of the files as they are now, committed or not."""
    git, folder = program("git"), tmp_path / "clone"
    # Only what .gitignore lets through, also where the source came without its history.
    run(git, "init", "-q", folder, cwd=tmp_path)
    run(git, "--git-dir", folder / ".git", "--work-tree", ROOT, "add", "-A", cwd=ROOT)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(git, *author, "commit", "-qm", "Test", "--no-gpg-sign", "--no-verify", cwd=folder)
    run(git, "checkout", "-q", ".", cwd=folder)
    return folder


def assert_serves_a_game(server):
    players = [server.player()]
    assert play(players, start_game(players, bots=["normal"]))["winners"]
    assert server.http.get("/static/admin/css/base.css").status_code == 200
    page = server.http.get("/nowhere", headers={"Accept": "text/html"})
    assert (page.status_code, page.headers["Content-Type"][:9]) == (404, "text/html")
    assert_is_whole(server)


def assert_is_whole(server):
    """Templates, static files and the Spanish are the files that a package can leave out."""
    for path in ("/", "/how-to-play", "/terms", "/admin/login/", "/api/docs"):
        page = server.http.get(path, headers={"Accept-Language": "es"}).raise_for_status()
        for file in re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text):
            server.http.get(file).raise_for_status()
    assert "Cómo se juega" in server.http.get("/", headers={"Accept-Language": "es"}).text
    reader = server.player(language="es")
    (mail,) = wait_until(lambda: server.mail(reader.email), "a mail")
    assert "dirección" in mail.get_body(("html",)).get_content()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_serves_a_game_from_another_folder(source, uv, clone, tmp_path, start_server):
    requirement = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(uv, "build", "--wheel", "--out-dir", tmp_path, cwd=clone)
        (requirement,) = tmp_path.glob("*.whl")
    # The locked versions, so that a release elsewhere cannot change this test's outcome.
    locked = run(uv, "export", "--frozen", "--no-emit-project", "--no-hashes", cwd=clone)
    (tmp_path / "locked.txt").write_text(locked)
    run(uv, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(uv, "pip", "install", "--python", "venv", "-c", "locked.txt", requirement, cwd=tmp_path)
    shutil.rmtree(clone)
    assert_serves_a_game(start_server(folder=tmp_path / "away", programs=tmp_path / "venv/bin"))


def test_make_run_needs_only_a_python_without_pip(clone, tmp_path):
    bare = tmp_path / "bare"
    run(sys.executable, "-m", "venv", "--without-pip", bare, cwd=tmp_path)
    for name in ("make", "sh"):
        (bare / "bin" / name).symlink_to(program(name))
    server = Server(clone)
    # uv passes over a virtual environment's Python, and takes the one behind it.
    (tmp_path / "python3").symlink_to(os.path.realpath(sys.executable))
    server.env.update(PATH=f"{bare / 'bin'}{os.pathsep}{tmp_path}", UV_PYTHON_DOWNLOADS="never")
    server.env.pop("VIRTUAL_ENV", None)
    server.command = ["make", "run", f"ARGS=--port {server.port}"]
    with server:
        assert (clone / ".tools/bin/uv").exists()
        assert_serves_a_game(server)
        os.killpg(server.child.pid, signal.SIGINT)  # as Ctrl-C does
        server.child.wait(60)
        assert not is_listening(server.port)
        assert '"Stopped"' in server.log
        assert "Traceback" not in server.log

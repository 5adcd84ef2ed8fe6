"""Take 6 as an operator runs it: with the real settings, from a folder of its own."""

import atexit
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from email.message import EmailMessage
from functools import cache
from pathlib import Path
from typing import Any, Self

import httpx

from tests.services.player import Player
from tests.services.postgres import Postgres
from tests.services.processes import Process, free_port, is_listening
from tests.services.redis import Redis
from tests.services.smtp import Smtp, read_mail

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(sys.executable).parent
OURS = ("TAKE6_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY")
QUICK = {
    "TAKE6_RATE_LIMITS": "off",
    "TAKE6_SWEEP_SECONDS": "0.5",
    "TAKE6_MIN_STEP_SECONDS": "1",
    "TAKE6_MAIL_DELAY_SECONDS": "0",
}


def clean_environment(programs: Path = PROGRAMS, **settings: str) -> dict[str, str]:
    """This process's environment without any of our settings, and then with the given ones."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}
    if kept.pop("PYTHONDONTWRITEBYTECODE", None):
        kept["PYTHONPYCACHEPREFIX"] = _bytecode_folder()
    return kept | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"} | settings


@cache
def _bytecode_folder() -> str:
    """Where none may be left beside the source, every start would compile Django anew."""
    folder = tempfile.mkdtemp(prefix="take6-bytecode-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def documented(heading: str) -> str:
    """The commands under this heading of the operators' manual."""
    page = (ROOT / "docs/operating.md").read_text()
    return str(re.findall(rf"# {heading}\n.*?```sh\n(.*?)```", page, re.DOTALL)[0])


class Server(Process):
    """`take6 serve`. Settings are keywords, and `env` may be changed between starts."""

    def __init__(
        self, folder: Path, *arguments: object, programs: Path = PROGRAMS, **settings: str
    ) -> None:
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = clean_environment(programs, **QUICK | settings)
        # No idle connections, which would be dead after a restart.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, limits=limits)
        command = ["take6", "serve", "--port", self.port, *arguments]
        ready = lambda: is_listening(self.port)  # noqa: E731
        super().__init__(command, folder / "serve.log", ready, cwd=folder, env=self.env)

    def run(
        self, *command: str, check: bool = True, **options: Any
    ) -> subprocess.CompletedProcess[str]:
        """A command such as `take6 audit`, in the server's folder and with its settings."""
        done = subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, text=True, **options
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def player(self, name: str | None = None, **profile: str) -> Player:
        return Player.sign_up(self.http, name, **profile)

    def mail(self, to: str | None = None) -> list[EmailMessage]:
        """The mail that was written to files, as it is without EMAIL_URL."""
        return read_mail(self.folder.glob("data/mail/*.eml"), to)


class Stack(ExitStack):
    """The production shape: `postgres`, `redis`, `smtp`, `web`, `worker` and `beat`."""

    def __init__(self, folder: Path, *serve_arguments: object, **settings: Any) -> None:
        super().__init__()
        self.redis, self.smtp, self.postgres = Redis(folder), Smtp(folder), Postgres()
        self.web = Server(folder, *serve_arguments, SECRET_KEY="only for tests", **settings)
        self.web.env.setdefault("TAKE6_SITE_URL", self.web.url)
        self.web.env.update(REDIS_URL=self.redis.url, EMAIL_URL=self.smtp.url)
        self.worker: Process = self._celery("worker", lambda: " ready." in self.worker.log)
        self.beat: Process = self._celery("beat", lambda: "Configuration" in self.beat.log)
        self.url, self.http, self.player = self.web.url, self.web.http, self.web.player
        self.mail, self.run = self.smtp.mail, self.web.run

    def _celery(self, role: str, ready: Callable[[], bool]) -> Process:
        command, folder = ["celery", "-A", "take6_project", role], self.web.folder
        return Process(command, folder / f"{role}.log", ready, cwd=folder, env=self.web.env)

    def __enter__(self) -> Self:
        with ExitStack() as started:
            for process in (self.postgres, self.redis, self.smtp, self.web, self.worker, self.beat):
                started.push(process)
            start_together(self.postgres, self.redis, self.smtp)
            self.web.env["DATABASE_URL"] = self.postgres.new_database()
            self.run("take6", "migrate")
            start_together(self.web, self.worker, self.beat)
            self.push(started.pop_all())
        return self


def start_together(*processes: Process) -> None:
    for process in processes:
        process.launch()
    for process in processes:
        process.wait_ready()

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

import psycopg

from tests.services.processes import Process, free_port, program


def postgres_program(name: str) -> str:
    """Debian keeps the server's programs off the PATH."""
    return program(name, *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


class Postgres(Process):
    stop_signal = signal.SIGINT

    def __init__(self) -> None:
        initdb, postgres = postgres_program("initdb"), postgres_program("postgres")
        self.port = free_port()
        # Not under pytest's folder, which only its owner can enter.
        self.folder = Path(tempfile.mkdtemp(prefix="take6-postgres-"))
        popen: dict[str, Any] = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            popen["user"] = "nobody"
        create = [initdb, "data", "-U", "take6", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **popen)
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", "", "-F"]
        super().__init__(command, self.folder / "log", self._answers, **popen)

    def __exit__(self, *error: object) -> None:
        self.kill()
        shutil.rmtree(self.folder)

    def kill(self) -> None:
        """PostgreSQL's own crash: no checkpoint is written, and the next start has to recover."""
        if self.child and self.child.poll() is None:
            self.stop(signal.SIGQUIT)

    def url(self, name: str = "postgres") -> str:
        return f"postgres://take6@127.0.0.1:{self.port}/{name}"

    def new_database(self) -> str:
        name = f"take6_{uuid.uuid4().hex[:8]}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True
        return False

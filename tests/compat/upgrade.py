"""`python -m tests.compat.upgrade COMMIT`: run that commit, upgrade it to this code, play on."""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.compat.players import REPLY_ADDRESS, Players
from tests.services.postgres import postgres_program
from tests.services.processes import program, wait_until
from tests.services.site import ROOT, Server, Stack, documented, start_together
from tests.services.smtp import Smtp

TROUBLE = re.compile(r'.*(?:"level": ?"(?:error|critical)"|Traceback).*', re.IGNORECASE)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.compat.upgrade", description=__doc__)
    parser.add_argument("commit", help="that of the release to upgrade from")
    parser.add_argument("--only", choices=SHAPES, help="default: both")
    chosen = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="take6-upgrade-"))
    print(f"The logs are in {folder}, and stay if it fails.", flush=True)
    old, venv = folder / "old", folder / "venv"
    subprocess.run(["git", "archive", "-o", f"{old}.tar", chosen.commit], cwd=ROOT, check=True)
    shutil.unpack_archive(f"{old}.tar", old)
    for name in [chosen.only] if chosen.only else SHAPES:
        _install(old, venv)
        (folder / name).mkdir()
        # With a PYTHONPATH, the release might import this code.
        settings = {"PYTHONPATH": "", "TAKE6_REPLY_ADDRESS": REPLY_ADDRESS}
        with SHAPES[name](folder / name, programs=venv / "bin", **settings) as site:
            print(f"ok  {name}: {_rehearse(*site, venv)}", flush=True)
    shutil.rmtree(folder)


@contextmanager
def _embedded(folder, **settings):
    with Smtp(folder) as smtp:
        web = Server(folder, EMAIL_URL=smtp.url, **settings)
        web.env["TAKE6_SITE_URL"] = web.url
        with web:
            yield web, smtp, None


@contextmanager
def _full(folder, **settings):
    with Stack(folder, **settings) as stack:
        stack.web.env["PATH"] += f"{os.pathsep}{Path(postgres_program('pg_dump')).parent}"
        yield stack.web, stack.smtp, stack


SHAPES = {"embedded": _embedded, "full": _full}


def _rehearse(web, smtp, stack, venv):
    parts = [web, stack.worker, stack.beat] if stack else [web]
    players = Players(web, smtp)
    smtp.stop()
    players.start_a_game_unannounced()
    if stack:
        stack.worker.stop()
        players.leave_work_for_the_worker()
    players.remember_views()

    backup = "Back up PostgreSQL" if stack else "Back up the embedded database"
    web.run("sh", "-ec", documented(backup))
    for part in parts:
        part.stop()
    queued = stack.redis.client.llen("celery") if stack else 0
    assert queued or not stack, "No task was left in Redis."
    _install(ROOT, venv)
    if stack:
        web.run("take6", "migrate")
    start_together(smtp)
    start_together(*parts)

    wait_until(lambda: web.http.get("/readyz").is_success, "/readyz")
    players.check_views()
    players.check_sign_ins()
    players.answer_the_invitations()
    links, replies = players.finish_by_mail()
    audit = web.run("take6", "audit").stdout.strip()
    assert f"{len(players.games)} of {len(players.games)}" in audit, audit
    trouble = [line for part in parts for line in TROUBLE.findall(part.log)]
    # It answers 503 until the first sweep.
    trouble = [line for line in trouble if "GET /readyz 503" not in line]
    assert not trouble, trouble
    return f"{links} old links, {replies} old reply addresses, {queued} old tasks. {audit}"


def _install(source, venv):
    """With the versions of its own lock file, in the place of what was there."""
    command = [program("uv", ROOT / ".tools/bin"), "sync", "--quiet", "--frozen", "--no-dev"]
    command += ["--no-editable", "--reinstall-package", "take6-by-mail", "--python", sys.executable]
    env = os.environ | {"UV_PROJECT_ENVIRONMENT": str(venv), "VIRTUAL_ENV": str(venv)}
    subprocess.run(command, cwd=source, env=env, check=True)


if __name__ == "__main__":
    # The services have sessions of their own, so they end only if this process unwinds.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    main()

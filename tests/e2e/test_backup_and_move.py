"""The commands of docs/operating.md, run as they stand there, on a running game."""

import re
import shutil
import stat
from pathlib import Path

import pytest

from tests.services.player import play, start_game
from tests.services.postgres import postgres_program
from tests.services.processes import wait_until
from tests.services.site import documented

pytestmark = [pytest.mark.slow, pytest.mark.rehearsal]

# Every row as Django reads it, so that the two databases can be compared.
DUMP = """
from django.apps import apps
import json
for model in apps.get_models(include_auto_created=True):
    rows = model._base_manager.values()
    print(model._meta.label, sorted(json.dumps(r, sort_keys=True, default=str) for r in rows))
"""


def follow(server, heading, **options):
    return server.run("sh", "-ec", documented(heading), **options)


class GameInProgress:
    """In turn 3, with one of its two cards picked."""

    def __init__(self, server):
        self.players = [server.player(), server.player()]
        self.id = start_game(self.players)
        play(self.players, self.id, lambda v: (v["turn"], v["phase"]) == (3, "choose_card"))
        self.players[0].move(self.id)
        self.position = self._position()

    def _position(self):
        view = self.players[0].view(self.id)
        return {name: view[name] for name in ("step", "rows", "players", "you", "commitment")}

    def finish(self):
        assert self._position() == self.position
        assert play(self.players, self.id)["winners"]


def verify_by_old_mail(server, player):
    text = wait_until(lambda: server.mail(player.email))[0].get_body("plain").get_content()
    key = re.search(r"/verify-email/(\S+)", text)[1]
    return lambda: player.call("POST", "/email-verifications", {"key": key})


def test_an_embedded_backup_is_restored_and_its_game_finished(start_server):
    server = start_server()
    game = GameInProgress(server)
    verify = verify_by_old_mail(server, game.players[0])
    follow(server, "Back up the embedded database")
    assert "File exists" in follow(server, "Back up the embedded database", check=False).stderr
    server.kill()
    shutil.rmtree(server.folder / "data")
    follow(server, "Restore the embedded database")
    assert stat.S_IMODE((server.folder / "data/secret_key").stat().st_mode) == 0o600
    server.start()
    verify()
    game.finish()


def test_a_postgres_backup_is_restored_and_its_game_finished(start_server, postgres):
    server = start_server(DATABASE_URL=postgres.new_database(), SECRET_KEY="only for tests")
    server.env["PATH"] += f":{Path(postgres_program('pg_dump')).parent}"
    game = GameInProgress(server)
    follow(server, "Back up PostgreSQL")
    server.kill()
    server.env["DATABASE_URL"] = postgres.new_database()
    follow(server, "Restore PostgreSQL")
    server.start()
    game.finish()


def test_an_embedded_game_moves_to_postgres_and_is_finished_there(start_server, postgres):
    def refusal():
        return server.run("take6", "import_sqlite", "data/take6.sqlite3", check=False).stderr

    def dump():
        return server.run("take6", "shell", "--no-imports", "-c", DUMP).stdout

    server = start_server()
    game = GameInProgress(server)
    verify = verify_by_old_mail(server, game.players[0])
    key, url = (server.folder / "data/secret_key").read_text().strip(), postgres.new_database()
    server.env.update(DATABASE_URL=url, SECRET_KEY="another")
    assert "Set SECRET_KEY" in refusal()
    server.env["SECRET_KEY"] = key
    assert "stop the server first" in refusal()
    server.kill()
    del server.env["DATABASE_URL"], server.env["SECRET_KEY"]
    before = dump()
    assert re.search(r":\d\d\.\d{6}\+00:00", before)

    server.env["DATABASE_URL"] = url
    follow(server, "From SQLite to PostgreSQL")
    server.env["SECRET_KEY"] = key
    assert dump() == before
    assert "already has accounts" in refusal()
    shutil.rmtree(server.folder / "data")
    server.start()
    verify()
    assert server.player().token, "new rows get new ids"
    game.finish()

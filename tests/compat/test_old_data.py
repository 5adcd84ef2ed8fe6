"""A site that ran a release is upgraded to this code, and its players go on where they were."""

import json
from datetime import datetime
from io import StringIO

import pytest
from django.conf import global_settings
from django.contrib.contenttypes.models import ContentType
from django.core import mail
from django.core.management import call_command
from django.db import connections
from django.db.migrations.executor import MigrationExecutor

from games import verify
from games.links import tokens as mail_tokens
from games.models import Game
from outbox import delivery, preferences
from outbox.models import Notice
from take6_project.config.stores import database_at
from tests.accounts.helpers import JsonClient
from tests.compat import company, dump
from tests.compat.calls import call, finish
from tests.compat.releases import as_far_as, for_each_release
from tests.games.helpers import pass_time
from tests.services.push_service import PushService

pytestmark = pytest.mark.slow

RUNNING = ("active", "paused")


@pytest.fixture
def empty_database(db, request, tmp_path):
    """In the place of the usual test database, and of the same kind."""
    usual = connections["default"]
    if usual.vendor == "postgresql":
        name = database_at(request.getfixturevalue("postgres").new_database())["NAME"]
    else:
        name = str(tmp_path / "old.sqlite3")
    connections["default"] = type(usual)(usual.settings_dict | {"NAME": name}, "default")
    yield
    connections["default"].close()
    connections["default"] = usual
    ContentType.objects.clear_cache()


@pytest.fixture
def listener():
    with PushService() as running:
        yield running


@for_each_release
def test_an_upgrade_loses_nothing(release, empty_database, listener, settings, time_machine):
    outside, rows = release.read("outside"), release.read("rows")
    if held := outside.get("company"):  # 0.1.0 has none
        # Its webhooks and its push service have moved to another port.
        rows = json.loads(json.dumps(rows).replace(held["listener"], listener.url))
        for name, value in company.SETTINGS.items():
            setattr(settings, name, value)
    # Back to the day of the dump, before its deadlines passed and its tokens expired.
    time_machine.move_to(datetime.fromisoformat(outside["at"]))
    settings.SECRET_KEY = outside["secret_key"]
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    dump.load(release.read("migrations")["latest"], rows)
    call_command("migrate", verbosity=0)

    apps = {name: JsonClient(token) for name, token in outside["tokens"].items()}
    _check_views(apps, outside["views"])
    if held:
        company.check_answers(held)
    _check_credentials(apps, outside)
    _check_pending_notices(time_machine)
    if held:
        company.check(held, listener, time_machine)
    export = release.read("export")
    assert as_far_as(export, call(apps["ana"], "get", f"games/{export['id']}/export")) == export
    joined = call(apps["ben"], "post", f"invitations/{outside['invitation']}/acceptance")
    for game in [*outside["running"].values(), joined["id"]]:
        finish(game, apps)
    call_command("audit", stdout=(report := StringIO()))
    games = Game.objects.count()
    assert games == sum(label == "games.Game" for label, _row in rows)
    assert f"{games} of {games}" in report.getvalue()


@for_each_release
def test_the_dump_has_a_running_game_of_each_preset_and_every_phase(release):
    schemas = release.read("openapi")["components"]["schemas"]
    running = [v for v in release.read("outside")["views"]["ana"] if v["status"] in RUNNING]
    presets = schemas["Rules"]["properties"]["preset"]["x-extensible-enum"]
    phases = schemas["Game"]["properties"]["phase"]["x-extensible-enum"]
    assert {view["rules"]["preset"] for view in running} == set(presets)
    assert {view["phase"] for view in running} == {*phases, None}


@for_each_release
def test_an_old_export_still_verifies(release):
    assert verify.main([str(release.folder / "export.json")]) == verify.MATCHES


def _check_views(apps, views):
    for name, seen in views.items():
        for old in seen:
            assert as_far_as(old, call(apps[name], "get", f"games/{old['id']}")) == old


def _check_credentials(apps, outside):
    assert call(JsonClient(), "post", "tokens", outside["sign_in"])["token"]
    key = {"key": outside["verification_key"]}
    assert call(apps["cat"], "post", "email-verifications", key)["email_verified"]
    reply = outside["reply"]
    read = mail_tokens.read(reply["token"], mail_tokens.Purpose.REPLY)
    assert [read.user.username, read.game_id, read.step] == [
        reply[name] for name in ("user", "game", "step")
    ]


def _check_pending_notices(time_machine):
    """The sweep also resolves the step whose task was lost."""
    pending = list(Notice.objects.filter(status=Notice.Status.PENDING).values_list("pk", flat=True))
    pass_time(time_machine, minutes=2)
    delivery.queue_due()
    notices = Notice.objects.filter(pk__in=pending)
    assert not notices.filter(status=Notice.Status.PENDING).exists()
    sent = notices.filter(status=Notice.Status.SENT, channel="mail")
    assert {notice.kind for notice in sent} >= {"your_turn", "invitation"}
    assert {notice.sent_to for notice in sent} <= {message.to[0] for message in mail.outbox}


def test_switched_off_kinds_survive_the_move_to_one_column(empty_database):
    executor = MigrationExecutor(connections["default"])
    old = executor.migrate([("outbox", "0001_initial")]).apps
    user = old.get_model("accounts", "User").objects.create(username="ana")
    old.get_model("outbox", "Preference").objects.create(
        user=user, mail_off=["reminder"], push_off=["your_turn"]
    )
    call_command("migrate", verbosity=0)
    kinds = preferences.of(user.pk).kinds
    off = {channel: [name for name in on if not on[name]] for channel, on in kinds.items()}
    assert {channel: names for channel, names in off.items() if names} == {
        "mail": ["reminder"],
        "push": ["your_turn"],
    }

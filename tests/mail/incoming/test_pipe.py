import io
import subprocess

import pytest
from django.core.management import CommandError, call_command

from games.mail.reading import MAX_BYTES
from tests.mail.incoming.replies import move_of, reply_to, written
from tests.mail.letters import last_to
from tests.services.processes import free_port
from tests.services.site import clean_environment


def test_files_are_handled_in_order_and_a_missing_one_is_named(announced, tmp_path, capsys):
    game_id, ana, _ben = announced
    first, second = tmp_path / "first.eml", tmp_path / "second.eml"
    first.write_bytes(reply_to(last_to(ana), "40"))
    second.write_bytes(reply_to(last_to(ana), "77"))
    with pytest.raises(CommandError, match=r"gone\.eml: No such file") as failure:
        call_command("receive_mail", first, tmp_path / "gone.eml", second, first)
    assert failure.value.returncode == 66
    said = [line.partition(": ")[2] for line in capsys.readouterr().out.splitlines()]
    assert said == ["played", "played", "repeat of one that was played"]
    assert move_of(game_id, ana) == {"card": 77}


@pytest.mark.parametrize(("padding", "outcome"), [(0, "played"), (3 * MAX_BYTES, "too_large")])
def test_standard_input_is_read_to_its_end(announced, monkeypatch, capsys, padding, outcome):
    envelope = b"From ana@example.org  Fri Mar 26 18:00:00 2027\n"
    piped = io.BytesIO(envelope + reply_to(last_to(announced[1]), "40") + b">" * padding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(piped))
    call_command("receive_mail")
    assert capsys.readouterr().out == f"-: {outcome}\n"
    assert piped.read() == b""


@pytest.mark.parametrize(
    "trouble",
    [
        {"DATABASE_URL": "postgres://take6@127.0.0.1:{port}/take6", "SECRET_KEY": "for tests"},
        {"TAKE6_SWEEP_SECONDS": "often"},
    ],
    ids=["database down", "wrong setting"],
)
def test_trouble_on_our_side_tells_the_mail_server_to_try_again(tmp_path, trouble):
    env = clean_environment(**{n: value.format(port=free_port()) for n, value in trouble.items()})
    raw = written("40", "ana@example.org", "play@take6.test")
    command = ["take6", "receive_mail"]
    done = subprocess.run(command, input=raw, cwd=tmp_path, env=env, capture_output=True)
    assert (done.returncode, done.stdout) == (75, b"")

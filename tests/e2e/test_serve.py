"""`take6 serve` as a process: how it starts, reads requests and stops."""

import json
import signal
import socket
import stat

import pytest

from tests.services.processes import is_listening, wait_until
from tests.services.redis import Redis

pytestmark = [pytest.mark.slow, pytest.mark.rehearsal]

POST = "POST /api/v1/accounts HTTP/1.1\r\nHost: x\r\n{}\r\n\r\n"


def connect(server, header):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(POST.format(header).encode())
    return connection


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly_after_the_request_in_flight(start_server, how):
    server = start_server()
    body = json.dumps({"username": "ana", "email": "ana@example.org", "password": "six bulls ok"})
    with connect(server, f"Content-Length: {len(body)}\r\nExpect: 100-continue") as slow:
        assert slow.recv(1000).startswith(b"HTTP/1.1 100")
        server.child.send_signal(how)
        wait_until(lambda: not is_listening(server.port))
        slow.sendall(body.encode())
        assert slow.recv(1000).startswith(b"HTTP/1.1 201")
    assert server.child.wait(30) == 0
    assert {json.loads(line)["level"] for line in server.log.splitlines()} == {"info"}


def test_workers_share_the_port_and_none_outlives_a_killed_server(start_server, tmp_path):
    with Redis(tmp_path) as redis:
        server = start_server("--workers", "2", REDIS_URL=redis.url, TAKE6_SITE_URL="http://x.test")
        assert server.http.get("/healthz").json() == {"status": "ok"}
        assert server.stop() == 0
        assert not is_listening(server.port)
        server.start().stop(signal.SIGKILL)
        wait_until(lambda: not is_listening(server.port), "the workers to end")


def test_a_busy_port_gives_one_line(server):
    done = server.run("take6", "serve", "--port", str(server.port), check=False, timeout=60)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert f"127.0.0.1:{server.port}: Address already in use" in line


def test_the_data_folder_and_the_generated_key_are_private(server):
    assert stat.S_IMODE((server.folder / "data").stat().st_mode) == 0o700
    assert stat.S_IMODE((server.folder / "data/secret_key").stat().st_mode) == 0o600


def test_static_files_need_no_collecting(server):
    response = server.http.get("/static/admin/css/base.css")
    assert (response.status_code, response.headers["Content-Type"][:8]) == (200, "text/css")


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize("size", [64 * 1024 + 1, 20_000_000])
def test_a_large_body_is_refused(server, size, is_chunked):
    body = b"x" * size
    response = server.http.post("/api/v1/accounts", content=iter([body]) if is_chunked else body)
    assert (response.status_code, response.json()["code"]) == (413, "body_too_large")


def test_an_announced_large_body_is_refused_before_it_is_sent(server):
    with connect(server, "Content-Length: 9000000000") as connection:
        assert connection.recv(1000).startswith(b"HTTP/1.1 413")


def test_inbound_mail_may_be_larger(server):
    assert server.http.post("/anymail/none/", content=b"x" * 1_000_000).status_code == 404


def test_a_chunked_body_is_read(server):
    chunks = [b'{"username": "chunky", "email": "c@example.org",', b'"password": "six bulls ok"}']
    assert server.http.post("/api/v1/accounts", content=iter(chunks)).status_code == 201


def test_slow_clients_hold_no_thread(server):
    slow = [connect(server, "Content-Length: 100") for _ in range(40)]
    assert server.http.get("/healthz", timeout=20).status_code == 200
    for connection in slow:
        connection.close()


def test_half_a_body_does_nothing(server):
    form = "username=halfway&email=h@example.org&password=six+bulls+ok"
    with connect(server, f"Content-Length: {len(form) + 5}") as connection:
        connection.sendall(form.encode())
        connection.shutdown(socket.SHUT_WR)
        connection.recv(1000)
    assert server.player("halfway").token

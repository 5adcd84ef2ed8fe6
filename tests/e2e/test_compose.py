"""docker-compose.yml without a Docker engine: its own commands, as plain processes."""

import shlex
import socket
import subprocess
from contextlib import ExitStack

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.services.player import play, start_game
from tests.services.postgres import postgres_program
from tests.services.processes import Process, program, wait_until
from tests.services.redis import Redis
from tests.services.site import ROOT, Server, clean_environment, start_together
from tests.services.smtp import Smtp

pytestmark = [pytest.mark.slow, pytest.mark.rehearsal]

OPERATORS_SETTINGS = {"TAKE6_SWEEP_SECONDS": "1", "TAKE6_METRICS_TOKEN": "for-prometheus"}


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    no_settings = tmp_path_factory.mktemp("compose") / "empty.env"
    no_settings.touch()
    command = [program("docker-compose"), "--env-file", no_settings, "config"]
    env = clean_environment(**OPERATORS_SETTINGS)
    config = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, check=True).stdout
    return yaml.safe_load(config)["services"]


def test_only_the_web_and_mailpits_page_are_published(services):
    assert {name for name, service in services.items() if "ports" in service} == {"web", "mailpit"}
    assert {name for name, s in services.items() if "healthcheck" not in s} == {"migrate"}
    assert not services["web"]["environment"]["SECRET_KEY"]


class Composed(ExitStack):
    """The services, with loopback addresses in the place of the containers' own."""

    def __init__(self, services, folder, postgres):
        super().__init__()
        self.services = services
        self.redis, self.smtp, self.web = Redis(folder), Smtp(folder), Server(folder)
        self.addresses = {
            "postgres://take6:take6@postgres:5432/take6": postgres.new_database(),
            "redis://redis:6379/0": self.redis.url,
            "smtp://mailpit:1025": self.smtp.url,
            "/data/": f"{folder}/",
            "0.0.0.0": "127.0.0.1",
            "//web:": "//127.0.0.1:",
            "$$(hostname)": socket.gethostname(),
        }
        self.ports = {"8000": self.web.port, "6379": self.redis.port, "5432": postgres.port}
        settings = {name: self.local(v) for name, v in services["web"]["environment"].items()}
        self.web.env.update(settings)
        self.web.command = self.command("web")
        self.redis.command += self.command("redis")[1:]
        self.worker, self.beat = (
            Process(self.command(name), folder / name, lambda: True, cwd=folder, env=self.web.env)
            for name in ("worker", "beat")
        )
        for process in (self.redis, self.smtp, self.web, self.worker, self.beat):
            self.push(process)

    def local(self, text):
        for theirs, ours in self.ports.items():
            if text == theirs or (f":{theirs}" in text and text.startswith(("http", "import"))):
                text = text.replace(theirs, str(ours))
        for theirs, ours in self.addresses.items():
            text = text.replace(theirs, ours)
        return text

    def command(self, name):
        words = self.services[name]["command"]
        return [self.local(w) for w in (shlex.split(words) if isinstance(words, str) else words)]

    def is_healthy(self, name):
        kind, *words = map(self.local, self.services[name]["healthcheck"]["test"])
        if name == "postgres":
            words[0] = postgres_program(words[0])
        command = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
        return self.web.run(*command, check=False).returncode == 0


def profile_reads(web):
    text = web.http.get("/metrics", headers={"Authorization": "Bearer for-prometheus"}).text
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    return sum(
        sample.value
        for sample in samples
        if sample.name == "take6_request_duration_seconds_count"
        and sample.labels["route"] == "/api/v1/me"
    )


def test_its_commands_serve_a_game_and_pass_its_health_checks(services, tmp_path, postgres):
    with Composed(services, tmp_path, postgres) as site:
        start_together(site.redis, site.smtp)
        site.web.run(*site.command("migrate"))
        start_together(site.web, site.worker, site.beat)
        players = [site.web.player(), site.web.player()]
        assert play(players, start_game(players))["winners"]
        wait_until(lambda: site.smtp.mail(players[0].email), "mail")
        for name in ("postgres", "redis", "web", "worker", "beat"):
            wait_until(lambda name=name: site.is_healthy(name), f"{name} to be healthy")
        assert site.redis.client.config_get("appendonly") == {"appendonly": "yes"}

        # Two processes serve these, and whichever is asked has counted them all.
        for _ in range(20):
            players[0].call("GET", "/me")
        wait_until(lambda: {profile_reads(site.web) for _ in range(10)} == {20})
        assert [part.stop() for part in (site.web, site.worker, site.beat)] == [0, 0, 0]

"""What can be checked of deploy/ without a Docker engine: Caddy runs its real Caddyfile in front of two nodes."""

import re
import subprocess
import tomllib
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from services import limits
from services.settings import Settings
from tests.backends import eventually, free_port, program
from tests.harness import ROOT, YOKOHAMA, Client, environment, refusal
from tests.system.crowd import playing
from tests.system.observe import metric

pytestmark = pytest.mark.long


@contextmanager
def caddy(folder, ports):
    port, nodes = free_port(), " ".join(f"127.0.0.1:{each}" for each in ports)
    places = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    variables = environment(PROXY_SITE=f":{port}", PROXY_BIND="127.0.0.1", PROXY_NODES=nodes, **places)
    command, log = [program("caddy"), "run", "--config", ROOT / "deploy/Caddyfile"], folder / "caddy.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(command, env=variables, stderr=errors) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as http,
    ):
        try:
            eventually(lambda: "serving initial configuration" in log.read_text() or process.poll())
            assert process.poll() is None, log.read_text()
            yield SimpleNamespace(port=port, http=http, log=log)
        finally:
            process.kill()


class Behind:
    """A server that is reached through the proxy."""

    def __init__(self, proxy, node):
        self.port, self.http, self.database = proxy.port, proxy.http, node.database
        self.anonymous, self.admin, self._node = Client(self), node.admin.on(self), node

    def match(self, *arguments):
        id, players = self._node.match(*arguments)
        return id, [player.on(self) for player in players]


def test_the_proxy_passes_moves_sockets_and_streams_to_the_nodes_that_are_up(own_nodes, tmp_path):
    nodes = own_nodes
    before = [metric(node, "kifu_operation_seconds_count") for node in nodes]
    with caddy(tmp_path, [free_port(), *(node.port for node in nodes)]) as proxy:
        site = Behind(proxy, nodes[0])
        with playing([site, site]) as crowd:
            crowd.wait_for_moves()

        assert not crowd.failures and not any(watcher.endings for watcher in crowd.watchers)
        assert all(metric(n, "kifu_operation_seconds_count") > was for n, was in zip(nodes, before, strict=True))
        assert proxy.http.get("/metrics").status_code == 404
        assert refusal(site.anonymous.post, "/v1/players", name=" " * limits.BODY_BYTES).code == "TOO_LARGE"


def test_the_proxy_compresses_nothing_and_passes_on_gzip_and_304(nodes, tmp_path):
    with caddy(tmp_path, [node.port for node in nodes]) as proxy:
        id, (aki, _) = Behind(proxy, nodes[0]).match(YOKOHAMA)
        path = f"/v1/matches/{id}"
        public = proxy.http.get(path)

        assert "content-encoding" not in aki.send("GET", path).headers
        assert public.headers["content-encoding"] == "gzip"
        for _ in nodes:
            assert proxy.http.get(path, headers={"If-None-Match": public.headers["etag"]}).status_code == 304


def test_a_client_cannot_choose_its_address(strict, tmp_path, visitor):
    with caddy(tmp_path, [node.port for node in strict]) as proxy:
        site = Behind(proxy, strict[0])
        for _ in range(3):
            visitor(site, registered=True)

        assert refusal(visitor, site, registered=True).code == "RATE_LIMITED"


def test_with_no_node_up_the_refusal_is_coded(tmp_path):
    with caddy(tmp_path, [free_port()]) as proxy:
        refused = refusal(Client(proxy).get, "/v1/games")

    assert (refused.status, refused.code) == (503, "UNAVAILABLE")


def test_the_proxy_logs_a_dropped_stream_without_its_secrets(nodes, tmp_path):
    with caddy(tmp_path, [nodes[0].port]) as proxy:
        id, (aki, _) = Behind(proxy, nodes[0]).match()
        ticket = aki.post("/v1/tickets")["ticket"]
        with aki.stream(f"/v1/matches/{id}/watch", ticket=ticket) as messages:
            next(messages)

        eventually(lambda: '"method":"GET"' in proxy.log.read_text())
        assert aki.token not in proxy.log.read_text() and ticket not in proxy.log.read_text()


def test_the_image_and_the_compose_file_set_only_real_settings():
    text = (ROOT / "deploy/Dockerfile").read_text() + (ROOT / "deploy/compose.yaml").read_text()
    named = {name.lower() for name in re.findall(r"KIFU_([A-Z_]+)", text)}

    assert {"database", "redis", "host"} <= named <= set(Settings.__struct_fields__)


def test_the_image_gets_every_package_of_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    copied = re.findall(r"^COPY (\S+) \1$", (ROOT / "deploy/Dockerfile").read_text(), re.MULTILINE)
    allowed = re.findall(r"^!(\S+)$", (ROOT / "deploy/Dockerfile.dockerignore").read_text(), re.MULTILINE)

    assert set(project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]) <= set(copied) & set(allowed)

"""A cluster of two nodes that loses a worker gives the local results."""

import json
import secrets
import subprocess
import sys
import tempfile
import time

import psutil
import pytest

pytestmark = pytest.mark.slow

# Ray's dashboard process asks cloud metadata hosts where it runs, even when usage statistics are
# off. This cluster starts without it.
CLUSTER = """
import sys
from ray._private.node import Node
from ray.cluster_utils import Cluster

Node.start_api_server = lambda *_, **__: None
cluster = Cluster()
cluster.add_node(node_ip_address="127.0.0.1", include_dashboard=False)
cluster.add_node(node_ip_address="127.0.0.1")
print(cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
"""


@pytest.fixture
def cluster(monkeypatch):
    """The address of two Ray nodes on loopback, and the process that they hang from."""
    pytest.importorskip("ray")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # loopback only, on any system
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())  # or Ray writes one under ~/.ray
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with tempfile.TemporaryDirectory() as folder:  # short, since sockets are named after it
        monkeypatch.setenv("RAY_TMPDIR", folder)
        with subprocess.Popen([sys.executable, "-P", "-c", CLUSTER], **pipes) as process:
            yield process.stdout.readline().strip(), psutil.Process(process.pid)


def test_extract_load_and_rank(cluster, wipe, spawn, write, snapshot):
    address, root = cluster
    texts = (f"Marie Curie bought {n} books. She left Warsaw. " * 20 for n in range(2, 200))
    path = write("a.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in texts))

    def kill_a_worker(command):
        busy = []
        while not busy and command.poll() is None:
            time.sleep(0.02)
            titles = ((p, p.as_dict(["cmdline"])["cmdline"]) for p in root.children(recursive=True))
            busy = [p for p, title in titles if title and title[0].startswith("ray::attempt")]
        assert busy, command.communicate()
        busy[0].kill()

    def results(*options):
        graph, outputs = wipe(), []
        for words in (["extract"], ["load", "text"], ["rank"]):
            command = spawn(*words, path, "--json", *options)
            if options:
                kill_a_worker(command)
            output, errors = command.communicate()
            assert command.returncode == 0, errors
            outputs.append(output)
        return outputs, snapshot(graph)

    spread = results("--ray", address)
    assert [output.count("\n") for output in spread[0]] == [198 * 40, 1, 198]
    assert spread == results()

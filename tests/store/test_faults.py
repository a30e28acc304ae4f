"""After any fault, running the command again gives the graph of an undisturbed run."""

import json
import signal
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import product

import psutil
import pytest

import kg
from kg import Document, loaders, rank
from kg.store import runtime
from kg.store.server import Server

WORDS = "otter beaver clam crab river dam eel bark heron reed trout stone".split()  # noqa: SIM905
PHRASES = [" ".join(words) for words in product(WORDS, repeat=4)]
# What shows that each job is under way.
UNDER_WAY = {
    "load": "RETURN COUNT { ()-[:FACT {source: 'big'}]->() } > 0",
    "remove": "RETURN COUNT { ()-[:FACT]->() } < 20000",
    "embed": "RETURN EXISTS { (t:Term WHERE t.vector IS NOT NULL) }",
    "rank": "RETURN EXISTS { (:Document) }",
}
HALF_RANKINGS = """
MATCH (d:Document) WHERE NOT (d)-[:STATES]->() OR NOT (d)-[:BACKGROUND]->() RETURN d.id
UNION MATCH (n:Statement|Background) WHERE NOT (:Document)-->(n) RETURN 'loose' AS `d.id`
"""


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    """Each job's commands: those that prepare for it, and last the one that is disturbed."""
    folder = tmp_path_factory.mktemp("jobs")
    big, small, stories = folder / "big.tsv", folder / "small.tsv", folder / "stories.jsonl"
    rows = [f"{phrase}\tis near\t{WORDS[i % 12]}\n" for i, phrase in enumerate(PHRASES)]
    big.write_text("".join(rows))
    small.write_text("".join(rows[::37]))
    texts = (f"The {phrase} was seen at dawn." for phrase in PHRASES[::400])
    stories.write_text("\n".join(json.dumps({"id": text, "text": text}) for text in texts))
    load = ["load", "reverb", big]
    return {
        "load": [load],
        "remove": [load, ["remove", "big", "--yes"]],
        "embed": [load, ["embed", "--dim", "8"]],
        "rank": [["load", "reverb", small], ["rank", stories]],
    }


@pytest.fixture(scope="module")
def disturb(own_server, jobs, cli, spawn, snapshot, column):
    undisturbed = {}

    def prepare(job):
        with kg.connect() as graph:
            graph.query("MATCH (n:!Graph) CALL (n) { DETACH DELETE n } IN TRANSACTIONS", write=True)
        for command in jobs[job][:-1]:
            cli(*command)

    def finish(job):
        cli(*jobs[job][-1])
        with kg.connect() as graph:
            return snapshot(graph)

    def run(job, fault, env=None):
        if job not in undisturbed:
            prepare(job)
            undisturbed[job] = finish(job)
        prepare(job)
        process = spawn(*jobs[job][-1], env=env)
        with kg.connect() as graph:
            while process.poll() is None and column(graph, UNDER_WAY[job]) == [False]:
                time.sleep(0.02)
        assert process.poll() is None, process.communicate()
        fault(process)
        errors = process.communicate()[1]
        assert "Traceback" not in errors
        with kg.connect() as graph:
            assert column(graph, HALF_RANKINGS) == []
            gone = job == "remove" and not loaders.sources(graph)
        if not gone:
            assert finish(job) == undisturbed[job]
        return process.returncode, errors

    return run


def slow(*values):
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]


@pytest.mark.parametrize("job", ["load", "remove", *slow("embed", "rank")])
def test_kg_is_killed(disturb, job):
    assert disturb(job, subprocess.Popen.kill)[0] == -signal.SIGKILL


@pytest.mark.parametrize("job", ["load", *slow("remove", "embed", "rank")])
def test_neo4j_is_killed(disturb, own_server, job):
    code, errors = disturb(job, lambda _: psutil.Process(own_server.running().pid).kill())
    assert code == 1 and "Cannot reach Neo4j" in errors


@pytest.mark.parametrize("job", ["load", *slow("remove", "embed", "rank")])
def test_ctrl_c_ends_quietly(disturb, job):
    assert disturb(job, lambda process: process.send_signal(signal.SIGINT)) == (1, "")


def test_ctrl_c_in_the_middle_of_an_answer_stays_an_interrupt(own_server, monkeypatch):
    def interrupt(*_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    with kg.connect() as graph:
        monkeypatch.setattr(socket.socket, "recv_into", interrupt)
        with pytest.raises(KeyboardInterrupt):
            graph.query("RETURN range(1, 100000)")
        assert graph.query("RETURN 1 AS one") == [{"one": 1}]


@contextmanager
def relay(port):
    """A loopback port that passes bytes on to `port`, and a function that cuts it for good."""
    sockets = [listener := socket.create_server(("127.0.0.1", 0))]

    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def serve():
        with suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                sockets.extend(ends)
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=pump, args=pair, daemon=True).start()

    def cut(_=None):
        for each in sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)

    threading.Thread(target=serve, daemon=True).start()
    yield listener.getsockname()[1], cut
    cut()


@pytest.mark.parametrize("job", slow("load", "remove", "embed", "rank"))
def test_the_connection_is_cut(disturb, own_server, job):
    with relay(own_server.start().bolt) as (port, cut):
        env = own_server.environment() | {"NEO4J_URI": f"bolt://127.0.0.1:{port}"}
        code, errors = disturb(job, cut, env)
    assert code == 1 and "Cannot reach Neo4j" in errors


def test_a_closed_pipe_ends_quietly(own_server, spawn):
    process = spawn("query", "UNWIND range(1, 100000) AS n RETURN n", "--json")
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == ""
    process.wait()


def test_a_second_writer_waits_and_says_why(own_server, spawn, write):
    with kg.connect() as graph, graph.writing():
        process = spawn("load", "reverb", write("second.tsv", "a\tnear\tb"))
        assert "Waiting" in process.stderr.readline()
        assert "second" not in [source.name for source in loaders.sources(graph)]
    assert "1 added" in process.communicate()[0]


def test_eight_readers_rank_and_query_during_a_load(own_server, jobs, spawn, cli, column):
    cli(*jobs["rank"][0])
    loading = spawn(*jobs["load"][0], "--name", "meanwhile")

    def read(number):
        rounds = 0
        while loading.poll() is None or not rounds:
            assert rank.rank(graph, Document(f"d{number % 4}", "An otter ate a clam.")).facts
            assert graph.query("facts", {"term": "otter"})
            assert column(graph, HALF_RANKINGS) == []
            rounds += 1

    with kg.connect() as graph, ThreadPoolExecutor(8) as pool:
        list(pool.map(read, range(8)))
    assert loading.communicate()[1] == "" and loading.returncode == 0


@pytest.mark.slow
def test_a_log_that_ends_in_a_broken_write(own_server, cli, write):
    cli("load", "reverb", write("kept.tsv", "otter\teats\teel"))
    server = psutil.Process(own_server.running().pid)
    server.kill()
    server.wait()
    logs = own_server.folder.glob("data/transactions/neo4j/neostore.transaction.db.*")
    with max(logs, key=lambda path: int(path.suffix[1:])).open("ab") as log:
        log.write(bytes(100) + b"half a transaction")
    result = cli("query", "MATCH ()-[f:FACT {source: 'kept'}]->() RETURN f.object")
    assert "eel" in result.stdout and "unfinished write" in result.stderr
    assert not runtime.has_torn_log(own_server.folder)  # so the next start is strict again


@pytest.mark.slow
def test_the_disk_fills_up(tmp_path, jobs, cli, monkeypatch, column):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=500m", "kg", disk]).returncode:
        pytest.skip("needs the right to mount a small disk")
    monkeypatch.setenv("KG_HOME", str(disk))
    try:
        cli("status")
        (disk / "ballast").write_bytes(bytes(psutil.disk_usage(str(disk)).free - 4_000_000))
        assert "disk" in cli(*jobs["load"][0], code=1).stderr
        (disk / "ballast").unlink()
        cli("server", "stop")
        cli(*jobs["load"][0])
        with kg.connect() as graph:
            assert column(graph, "MATCH ()-[f:FACT]->() RETURN count(f)") == [len(PHRASES)]
    finally:
        Server(disk).stop()
        subprocess.run(["umount", "--lazy", disk], check=True)

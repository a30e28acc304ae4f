import gzip
import tracemalloc
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg import KGError, loaders, progress
from kg.store import writer
from kg.store.keys import KeySet

FACTS = "MATCH ()-[f:FACT]->() RETURN f.object ORDER BY f.object"


def table(*objects):
    return "".join(f"otter\teats\t{each}\n" for each in objects)


def test_loading_twice_changes_nothing(graph, write, snapshot):
    path = write("a.tsv", table("clam", "crab", "clam"))
    first = loaders.load_reverb(graph, path)
    before = snapshot(graph), graph.revision
    for options in ({}, {"replace": True}):
        again = loaders.load_reverb(graph, path, **options)
        assert (first.added, first.duplicate, again.added, again.duplicate) == (2, 1, 0, 3)
        assert (snapshot(graph), graph.revision) == before


def test_a_changed_file_replaces_its_source_and_says_what_went(graph, write, cli, column):
    cli("load", "reverb", write("a.tsv", table("clam", "crab")))
    revision = graph.revision
    assert "1 fact" in cli("load", "reverb", write("a.tsv", table("clam", "eel"))).stdout
    assert column(graph, FACTS) == ["clam", "eel"]
    assert graph.revision != revision


def test_a_replacement_that_fails_leaves_the_old_source(graph, write, snapshot):
    loaders.load_reverb(graph, write("a.tsv", table("clam")))
    before = snapshot(graph)
    for content in (table(*(f"n{i}" for i in range(20_500))) + "bad\n", ""):
        with pytest.raises(KGError):
            loaders.load_reverb(graph, write("a.tsv", content), strict=True)
        assert snapshot(graph) == before


def test_a_failure_also_leaves_an_incomplete_source_as_it_was(graph, write, snapshot):
    def cut_short(*_):
        raise KeyboardInterrupt

    loaders.load_reverb(graph, write("a.tsv", table("clam")))
    with pytest.raises(KeyboardInterrupt), progress.reporting(cut_short):
        loaders.remove(graph, "a")
    assert [(each.state, each.size) for each in loaders.sources(graph)] == [("incomplete", None)]
    before, path = snapshot(graph), write("a.tsv", table(*range(12_000)) + "bad\n")
    with pytest.raises(KGError, match="line 12001"):
        loaders.load_reverb(graph, path, strict=True)
    assert snapshot(graph) == before


def test_a_namesake_from_another_path_is_refused(graph, write, cli, column):
    cli("load", "reverb", write("a/facts.tsv", table("clam")))
    other = write("b/facts.tsv", table("crab"))
    assert "--replace" in cli("load", "reverb", other, code=1).stderr
    assert column(graph, FACTS) == ["clam"]
    cli("load", "reverb", other, "--append")
    assert column(graph, FACTS) == ["clam", "crab"]
    cli("load", "reverb", other, "--replace")
    assert column(graph, FACTS) == ["crab"]
    cli("load", "reverb", "-", input=table("eel"), code=2)


def test_an_interrupted_load_shows_as_incomplete_and_resumes(graph, write, cli, monkeypatch):
    path = write("a.tsv", "".join(f"a{i}\tnear\tb{i}\n" for i in range(1, 6)))

    def interrupted(items, *_):
        yield list(islice(items, 2))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(writer, "batched", interrupted)
        assert cli("load", "reverb", path, code=1).output == ""
    assert "incomplete" in cli("status").stdout
    for added in (3, 0):
        assert cli("load", "reverb", path, "--json").rows[0]["added"] == added
        [status] = cli("status", "--json").rows
        assert (status["counts"]["terms"], status["counts"]["relationships"]) == (10, 5)
        assert status["sources"][0]["state"] == "complete"


def test_removal_asks_first_and_spares_what_others_touch(graph, write, cli, column):
    cli("load", "reverb", write("a.tsv", table("clam", "crab")), write("b.tsv", table("eel")))
    graph.query(
        "MATCH (t:Term {text: 'clam'}) CREATE (:Mine)-[:MENTIONS {source: 'a'}]->(t)", write=True
    )
    assert "--yes" in cli("remove", "a", code=1).stderr
    assert "Loaded: a, b" in cli("remove", "c", "--yes", code=1).stderr
    assert "2 facts" in cli("remove", "a", "--yes").stdout
    assert sorted(column(graph, "MATCH (t:Term) RETURN t.text")) == ["clam", "eel", "otter"]
    assert column(graph, "MATCH (:Mine)-->(t) RETURN t.text") == ["clam"]


@pytest.mark.parametrize(
    ("load", "piece", "message"),
    [
        (loaders.load_reverb, b"a" * 2**20, "limit of 64,000,000"),
        (loaders.load_reverb, b" " * 2**20 + b"\n", "expands"),
        (loaders.load_text, b"An otter swam.\n" * 2**16, "limit of 20,000,000"),
    ],
    ids=["line", "expansion", "document"],
)
def test_input_past_a_limit_is_refused_in_bounded_memory(graph, write, load, piece, message):
    path = write("bomb.gz", gzip.compress(piece) * 5000)
    tracemalloc.start()
    try:
        with pytest.raises(KGError, match=message):
            load(graph, path)
        assert tracemalloc.get_traced_memory()[1] < 400e6
    finally:
        tracemalloc.stop()


@given(st.lists(st.lists(st.integers(-20, 20) | st.integers(-(2**63), 2**63 - 1))))
def test_a_key_set_behaves_as_a_set(batches):
    keys, plain = KeySet(), set()
    for batch in batches:
        expected = [key not in plain and not plain.add(key) for key in batch]
        assert keys.add(batch).tolist() == expected
    assert len(keys) == len(plain)

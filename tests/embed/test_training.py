from itertools import combinations

import numpy as np
import pytest

from kg import KGError, embed, loaders, progress
from kg.embed import training
from kg.embed.options import METHODS
from kg.store import sources, vector_indexes

EX = "@prefix ex: <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"


def same(left, right):
    return left.keys() == right.keys() and all(np.array_equal(left[k], right[k]) for k in left)


def test_the_seed_alone_decides_the_vectors(wipe, spawn, ring, vectors_of):
    found = []
    for facts, setting in (ring, "1"), (ring[::-1], "2"):
        graph = wipe()
        loaders.load_reverb(graph, facts, name="ring")
        env = dict.fromkeys(["PYTHONHASHSEED", "KG_WORKERS", "OPENBLAS_NUM_THREADS"], setting)
        process = spawn("embed", "--seed", 7, "--no-wait", env=env)
        assert process.communicate()[0] == "Embedded 6 nodes in 384 dimensions (fusion).\n"
        found.append(vectors_of(graph))
    assert same(*found)
    embed.train(graph, seed=8, wait=False)
    assert not np.allclose(vectors_of(graph)["a"], found[0]["a"], atol=1e-4)


def test_the_papers_methods_repeat_on_one_thread(wordnet):
    options = embed.Options("jtgr", start="random", threads=1, epochs=5)
    first, second = (embed.learn(wordnet, options).matrix for _ in range(2))
    assert first.any() and np.array_equal(first, second)
    assert embed.model(wordnet) is None


@pytest.mark.parametrize("method", ["fusion", "gr", "transe"])
def test_members_of_a_clique_are_related(graph, method):
    cliques = [[f"zzx{side}{letter}" for letter in "bcdfg"] for side in "qk"]
    facts = [(a, "near", b) for clique in cliques for a, b in combinations(clique, 2)]
    loaders.load_reverb(graph, facts, name="cliques")
    start = "pretrained" if method == "fusion" else "random"
    embed.train(graph, method=method, start=start, dim=32, threads=1, wait=False)
    assert {each.id for each in embed.similar(graph, cliques[0][0], 4)} == set(cliques[0][1:])


def test_every_method_tells_instruments_from_fish(wordnet):
    lines = ["the violin and the cello play music", "anglers catch trout and bass in a river"]
    corpus = [{"id": str(i), "text": (lines[i % 2] + " ") * 40} for i in range(60)]
    loaders.load_text(wordnet, corpus, name="corpus", extract=False)
    for method in METHODS:
        learnt = embed.learn(wordnet, method=method, dim=24, threads=1)
        violin, cello, trout = (
            learnt.matrix[learnt.network.terms.index(word)] for word in ("violin", "cello", "trout")
        )
        assert violin @ cello > violin @ trout + 0.1, method


@pytest.mark.parametrize("finish", ["remove", "load"])
def test_a_large_removal_sets_the_indexes_aside(graph, ring, monkeypatch, finish):
    def cut_short(*_):
        raise KeyboardInterrupt

    loaders.load_reverb(graph, ring, name="ring")
    loaders.load_reverb(graph, [("otter", "eats", "eel")], name="small")
    embed.train(graph, dim=8)
    monkeypatch.setattr(sources, "_LARGE", 0)
    with pytest.raises(KeyboardInterrupt), progress.reporting(cut_short):
        loaders.remove(graph, "ring")
    assert graph.read("store/vector_indexes") == []
    assert embed.similar(graph, "otter")
    if finish == "remove":
        loaders.remove(graph, "ring")
    else:
        loaders.load_reverb(graph, ring, name="ring")
    assert vector_indexes.are_online(graph)
    assert "eel" in [each.id for each in embed.similar(graph, "otter")]


def test_a_node_that_nothing_was_learnt_about_has_no_vector(graph, write, cli, vectors_of):
    turtle = EX + 'ex:a ex:near ex:b . ex:b ex:near ex:c . ex:lone rdfs:label "zzxq"@en .'
    loaders.load_yago(graph, write("facts.ttl", turtle))
    cli("embed", "--method", "gr", "--start", "random", "--no-wait")
    vectors = vectors_of(graph)
    assert all(np.linalg.norm(vector) == pytest.approx(1) for vector in vectors.values())
    assert "id:http://example.org/lone" not in vectors
    assert "no vector for 'zzxq'" in cli("similar", "zzxq", code=1).stderr
    assert {row["name"] for row in cli("similar", "a", "--json").rows} == {"b", "c"}


def test_a_new_dimension_just_works(graph, ring, vectors_of):
    loaders.load_reverb(graph, ring, name="ring")
    embed.train(graph, dim=4, link=1)
    revision = graph.revision
    embed.train(graph, dim=3)
    indexes = graph.query("SHOW VECTOR INDEXES YIELD state, options")
    found = [(i["state"], i["options"]["indexConfig"]["vector.dimensions"]) for i in indexes]
    assert found == [("ONLINE", 3)] * 2
    assert {len(vector) for vector in vectors_of(graph).values()} == {3}
    assert len(embed.similar(graph, "a", 3)) == 3
    assert graph.revision != revision
    assert not graph.query("MATCH ()-[r:RELATED]->() RETURN r")


def test_a_run_that_fails_leaves_the_old_model(graph, ring, cli, vectors_of, monkeypatch):
    loaders.load_reverb(graph, ring, name="ring")
    loaders.load_text(graph, [{"id": "d", "text": "Otters eat clams."}], name="c", extract=False)
    model = embed.train(graph, dim=4)
    before = vectors_of(graph)
    for arguments, message in [
        (["--method", "word2vec"], "No word of the corpus reached count 5. Lower --min-count"),
        (["--method", "jt"], "nothing to learn from"),
        (["--method", "gr", "--start", "missing.vec"], "There is no file missing.vec"),
        (["--source", "yago"], "There is no source named 'yago'. Loaded: c, ring."),
        (["--under", "a"], "No class is called 'a'"),
        (["--dim", "600"], "Give a smaller --dim"),
    ]:
        assert message in cli("embed", *arguments, code=1).stderr
    monkeypatch.setattr(training, "_free_memory", lambda: 10_000)
    assert "Give --dim 95 or less, or train on a part" in cli("embed", code=1).stderr
    assert same(before, vectors_of(graph))
    assert embed.model(graph) == model
    assert [row["state"] for row in graph.query("SHOW VECTOR INDEXES")] == ["ONLINE"] * 2


def cut_short(work, stage):
    """Run `work`, and end it like Ctrl-C when it reports a stage."""

    def report(name, *_):
        if name == stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), progress.reporting(report):
        work()


@pytest.mark.parametrize("stage", ["Clearing the old vectors", "Writing vectors"])
def test_a_run_cut_short_mixes_no_models(graph, ring, vectors_of, stage):
    loaders.load_reverb(graph, ring, name="ring")
    model = embed.train(graph, dim=3, wait=False)
    undisturbed = vectors_of(graph)
    embed.train(graph, dim=4, wait=False)
    cut_short(lambda: embed.train(graph, dim=3), stage)
    assert len({len(vector) for vector in vectors_of(graph).values()}) == 1
    with pytest.raises(KGError, match="cut short, run it again"):
        embed.related(graph, "a", "b")
    assert embed.train(graph, dim=3, wait=False) == model
    assert same(undisturbed, vectors_of(graph))


def test_update_folds_new_nodes_in(wordnet, cli, vectors_of):
    embed.train(wordnet, dim=64, wait=False)
    before = vectors_of(wordnet)
    facts = [("zzxq", "is a", "trout"), ("viola", "is like", "vvkj"), ("vvkj", "is", "qqzt")]
    loaders.load_reverb(wordnet, facts, name="more")
    cut_short(lambda: embed.update(wordnet), "Writing vectors")

    assert cli("embed", "--update", "--no-wait", "--json").rows[0]["nodes"] == 4
    after = vectors_of(wordnet)
    assert same(before, {key: after[key] for key in before})
    assert after["zzxq"] @ after["trout"] > 0.9
    assert after["viola"] @ after["cello"] > after["viola"] @ after["trout"]
    assert embed.model(wordnet).nodes == len(after)
    assert not wordnet.query("MATCH (n) WHERE n.pending RETURN n")
    assert embed.update(wordnet, wait=False) == 0
    cli("embed", "--update", "--dim", 8, code=2)


def test_links_are_the_nearest_and_leave_other_peoples_alone(graph, ring):
    loaders.load_reverb(graph, ring, name="ring")
    graph.query("MATCH (a {text: 'a'}), (b {text: 'b'}) CREATE (a)-[:RELATED]->(b)", write=True)
    embed.train(graph, dim=8, link=3)
    embed.update(graph, link=2)
    query = "MATCH ({text: 'a'})-[r:RELATED]->(n) RETURN n.text AS id, r.score AS score"
    *links, foreign = graph.query(query + " ORDER BY -score")
    assert links == [
        {"id": n.id, "score": pytest.approx(n.score)} for n in embed.similar(graph, "a", 2)
    ]
    assert foreign == {"id": "b", "score": None}
    assert embed.model(graph).options.link == 2


def test_training_on_a_part_records_every_option(wordnet, ring, vectors_of):
    loaders.load_reverb(wordnet, [*ring, ("trout", "near", "a")], name="ring")
    options = embed.Options("jtgr", dim=8, epochs=2, beta=0.5, under="fish", sources=("small",))
    embed.train(wordnet, options, wait=False)
    assert embed.model(wordnet).options == options
    fish = {"fish", "bass", "trout", "id:t-fish-n", "id:t-perch-n", "id:t-trout-n"}
    assert vectors_of(wordnet).keys() == fish
    assert embed.learn(wordnet, dim=8, sources=["ring"]).network.terms == [*"abcdef", "trout"]


def test_whole_pages_can_be_the_descriptions(wordnet):
    text = "The trout is a speckled fish of cold streams.\n\n" + "It spawns on gravel. " * 200
    loaders.load_text(
        wordnet, [{"id": "p", "title": "Trout", "text": text}], name="c", extract=False
    )
    for descriptions in "glosses", "pages":
        learnt = embed.learn(wordnet, method="lt-mean", dim=8, descriptions=descriptions)
        assert ("gravel" in " ".join(learnt.network.descriptions.values())) == (
            descriptions == "pages"
        )


def test_a_file_can_be_the_start_and_take_the_result(wordnet, write, cli, tmp_path):
    start = write("glove.txt", "violin 1 0 0\ncello 1 1 0\nunused 0 0 1\n")
    out = tmp_path / "out.txt"
    cli("embed", "--method", "gr", "--start", start, "--epochs", 0, "--no-save", "--out", out)
    assert "\nfiddle 1.000000 0.000000 0.000000\n" in out.read_text()
    assert embed.model(wordnet) is None
    assert (
        "has 3 dimensions"
        in cli("embed", "--method=gr", "--start", start, "--dim=4", code=1).stderr
    )


@pytest.mark.parametrize(
    "wrong", ["--no-save", "--beta=nan", "--rate=0", "--start=random", "--dim=0"]
)
def test_wrong_options_are_usage_errors(cli, wrong):
    cli("embed", wrong, code=2)


def test_an_empty_graph_says_what_to_do(graph, cli):
    assert "kg load" in cli("embed", code=1).stderr
    for command in ["related", "a", "b"], ["similar", "a"], ["embed", "--update"]:
        assert "Run `kg embed` first" in cli(*command, code=1).stderr


def test_only_the_nearest_of_a_kind_are_returned(graph, ring):
    loaders.load_reverb(graph, ring, name="ring")
    embed.train(graph, dim=2)
    graph.query(
        """MATCH (q:Term {text: 'a'}) SET q.vector = [1.0, 0.0]
        FOREACH (i IN range(1, 500) | CREATE (:Entity:Synset {id: 's' + i, vector: [1.0, i / 1e4]}))
        FOREACH (i IN [1, 2, 3] |
          CREATE (:Entity {id: ['A', 'B', 'C'][i - 1], vector: [1.0, 1.0 * i]}))""",
        write=True,
    )
    found = embed.similar(graph, "a", 2, kind="entity")
    assert [(each.id, round(each.score, 4)) for each in found] == [("A", 0.7071), ("B", 0.4472)]

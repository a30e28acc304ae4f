"""How fast embedding and relatedness are, on WordNet. `--store` must already hold WordNet."""

import random
import time
from dataclasses import replace
from unittest.mock import patch

import harness
import numpy as np

import kg
from kg import embed, parallel
from kg.embed import hinge, paper
from kg.lexicon.vectors import words
from kg.store import vector_indexes

EPOCHS = 5
# From a file, which is gensim's fastest way: it then holds no lock of Python's.
DBOW = """
import sys, time
from gensim.models.doc2vec import Doc2Vec
corpus, (dim, workers, epochs) = sys.argv[1], map(int, sys.argv[2:])
peer = Doc2Vec(dm=0, vector_size=dim, min_count=1, workers=workers)
peer.build_vocab(corpus_file=corpus)
began = time.perf_counter()
sizes = {"total_examples": peer.corpus_count, "total_words": peer.corpus_total_words}
peer.train(corpus_file=corpus, epochs=epochs, **sizes)
print(time.perf_counter() - began)
"""


def epoch_seconds(graph, under, corpus, python):
    """One epoch of jtgr from a random start, and one of DBOW on the same glosses."""
    options = embed.Options("jtgr", start="random", epochs=1, under=under).settled()
    network = embed.learn(graph, options).network  # also compiles the kernels
    bags = hinge.Bags.of(network.descriptions)
    nodes, word_vectors = (
        np.random.default_rng(0).normal(0, 0.01, (rows, options.dim)).astype(np.float32)
        for rows in (len(network), len(bags.vocabulary))
    )
    losses = paper.losses(nodes, word_vectors, network, bags, options)
    began = time.perf_counter()
    hinge.descend(losses, replace(options, epochs=EPOCHS))
    ours = time.perf_counter() - began

    lines = (" ".join(words(text.lower())) + "\n" for text in network.descriptions.values())
    corpus.write_text("".join(lines), encoding="utf-8")
    peer = harness.run(python, "-c", DBOW, corpus, options.dim, parallel.cores(), EPOCHS)
    return ours / EPOCHS, float(peer.output) / EPOCHS


def recall(graph, terms):
    """The share of the true ten nearest that `similar` finds."""
    found = [set(embed.similar(graph, term)) for term in terms]
    with patch.object(vector_indexes, "are_online", return_value=False):
        true = [set(embed.similar(graph, term)) for term in terms]
    return sum(len(a & b) for a, b in zip(found, true, strict=True)) / sum(map(len, true))


def main():
    options = harness.parser(__doc__)
    options.add_argument("--under", help="use only this class, for a quick check")
    options.add_argument("--gensim", required=True, help="a Python with gensim, so 3.13 at most")
    arguments = options.parse_args()
    part = ["--under", arguments.under] if arguments.under else []
    draw = random.Random(0)
    with harness.store(arguments.store) as home, kg.connect() as graph:
        if not arguments.store:
            harness.kg("load", "wordnet")
        began = time.perf_counter()
        written = harness.kg("embed", "--no-wait", *part)
        vector_indexes.build(graph, embed.model(graph).dim, wait=True)
        indexed = time.perf_counter() - began

        query = "MATCH (t:Term) WHERE t.vector IS NOT NULL RETURN t.text AS text ORDER BY text"
        terms = [row["text"] for row in graph.query(query)]
        pairs = home / "pairs.tsv"
        pairs.write_text("".join("\t".join(draw.sample(terms, 2)) + "\n" for _ in range(200_000)))
        rate = 200_000 / harness.kg("related", "--pairs", pairs).seconds
        known, lacking = (
            min(harness.kg("related", "tiger", word).seconds for _ in range(3))
            for word in ("jaguar", "Facebook")
        )
        similar = min(harness.kg("similar", "tiger").seconds for _ in range(3))
        share = recall(graph, draw.sample(terms, 40))
        ours, peer = epoch_seconds(graph, arguments.under, home / "glosses.txt", arguments.gensim)
    harness.table(
        ["what", "figure", "target"],
        [
            ["`kg embed`: vectors written", f"{written.seconds:.0f} s", "90 s"],
            ["`kg embed`: indexes online", f"{indexed:.0f} s", "180 s"],
            ["`kg embed`: peak memory", f"{written.peak_mb} MB", ""],
            ["`jtgr` epoch", f"{ours:.3f} s, {peer / ours:.1f} times as fast as DBOW", "3 times"],
            ["`kg related A B`", f"{known:.2f} s", "0.7 s"],
            ["the same, for a word that the graph lacks", f"{lacking:.2f} s", "0.7 s"],
            ["`kg related --pairs`, random terms", f"{rate:,.0f} a second", "20,000"],
            ["`kg similar`", f"{similar:.2f} s", ""],
            ["true ten nearest found", f"{share:.1%}", "95%"],
        ],
    )


if __name__ == "__main__":
    main()

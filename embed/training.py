"""From the graph to vectors and back: choose the nodes, learn, store."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from threadpoolctl import threadpool_limits
from xxhash import xxh3_64_hexdigest

from kg import progress
from kg.embed import fusion, hinge, meanings, network, paper, skipgram, stored, wordvectors
from kg.embed.network import Ids, Network
from kg.embed.options import Options
from kg.embed.pretrained import Projection
from kg.embed.stored import Model
from kg.errors import KGError
from kg.lexicon.vectors import Matrix
from kg.store import Graph, vector_indexes
from kg.store.sources import require

_BYTES_A_NODE = 900  # for its key, name, description and senses


@dataclass(frozen=True)
class Vectors:
    """What was learnt: a unit row for each term and then each entity, or zeros."""

    network: Network
    matrix: Matrix
    options: Options
    projection: Projection | None = None


def train(graph: Graph, options: Options | None = None, *, wait: bool = True, **more: Any) -> Model:
    """Learn vectors and store them in place of any earlier ones.

    Keywords change `options`: `train(graph, method="jtgr", dim=50)`. Without `wait`, this returns
    while the server is still building the indexes; every query works meanwhile.
    """
    with graph.writing():
        learnt = _learn(graph, replace(options or Options(), **more))
        count = int(learnt.matrix.any(1).sum())
        model = Model(xxh3_64_hexdigest(learnt.matrix.data), count, learnt.options)
        projection = bytes(learnt.projection or b"")
        stored.replace(graph, model, learnt.network.ids, learnt.matrix, projection)
        del learnt
        if wait:
            progress.notice(f"Stored {count:,} vectors. They can be used while they are indexed.")
        _finish(graph, model, wait=wait)
    return model


def learn(graph: Graph, options: Options | None = None, **more: Any) -> Vectors:
    """Learn vectors as `train` does, and leave the graph as it is."""
    with graph.writing():
        return _learn(graph, replace(options or Options(), **more))


def update(graph: Graph, *, link: int | None = None, wait: bool = True) -> int:
    """Give the nodes without a vector one, and leave the others. Returns how many got one."""
    with graph.writing(), stored.using(graph) as model:
        options = model.options if link is None else replace(model.options, link=link)
        stored.settle(graph)
        scope = _scope(graph, options)
        [row] = graph.read("embed/fresh", ids=scope.tolist())
        ids = np.array(row["fresh"] + row["known"], np.int64)
        _require_memory(len(ids), options)
        vectors = np.zeros((0, model.dim), np.float32)
        if len(ids):
            part = network.read(graph, ids, options)
            ids, vectors = part.ids, stored.read(graph, part.ids.tolist(), model.dim)
            known = vectors.any(1)
            with threadpool_limits(1):
                fusion.fold_in(part, vectors, meanings.projection(graph))
            vectors[known] = 0
        stored.extend(graph, ids, vectors)
        _finish(graph, replace(model, options=options), wait=wait, unlink=link == 0)
    return int(vectors.any(1).sum())


def _finish(graph: Graph, model: Model, *, wait: bool, unlink: bool = False) -> None:
    vector_indexes.build(graph, model.dim, wait=wait or bool(model.options.link))
    if model.options.link or unlink:
        stored.link(graph, model.id, model.options.link)


def _learn(graph: Graph, options: Options) -> Vectors:
    options = options.settled()
    if options.start_file and not Path(options.start).exists():
        raise KGError(
            f"There is no file {options.start}. "
            "--start takes pretrained, random, corpus, or a file of word vectors."
        )
    for name in options.sources:
        require(graph, name)
    ids = _scope(graph, options)
    if not len(ids):
        raise KGError("There is nothing to embed. Load something first: `kg load wordnet`, say.")
    _require_memory(len(ids), options)
    nodes = network.read(graph, ids, options)
    with threadpool_limits(1):  # BLAS adds in another order on each number of threads
        if options.method == "fusion":
            projection = fusion.fit_projection(nodes, options.dim)
            learnt = Vectors(nodes, fusion.fuse(nodes, projection, options), options, projection)
        else:
            learnt = _by_the_paper(graph, nodes, options)
    if not np.isfinite(learnt.matrix.sum()):
        raise KGError("Training diverged, and nothing was changed. Give a lower --rate or --beta.")
    if not learnt.matrix.any():
        raise KGError(
            f"{options.method} found nothing to learn from, and nothing was changed. "
            "jt and lt-mean need descriptions, gr and transe facts, and the others known words."
        )
    return learnt


def _by_the_paper(graph: Graph, nodes: Network, options: Options) -> Vectors:
    reads = options.method.startswith(("jt", "lt"))
    bags = hinge.Bags.of(nodes.descriptions if reads else {})
    start: Projection | wordvectors.WordVectors | None = None
    if options.start == "pretrained":
        start = fusion.fit_projection(nodes, options.dim)
    elif options.method == "word2vec":
        start = skipgram.learn(graph, options, options.epochs or 0)
    elif options.start == "corpus":
        start = skipgram.learn(graph, options)
    elif options.start_file:
        start = wordvectors.read(options.start, wordvectors.keys_for(nodes.terms + bags.vocabulary))
        dim = start.vectors.shape[1]
        if options.dim not in (0, dim):
            raise KGError(f"{options.start} has {dim} dimensions. Leave out --dim {options.dim}.")
        options = replace(options, dim=dim)
        _require_memory(len(nodes), options)
    matrix = paper.learn(nodes, bags, start.encode if start else None, options)
    return Vectors(nodes, matrix, options, start if isinstance(start, Projection) else None)


def _scope(graph: Graph, options: Options) -> Ids:
    ids = np.array(graph.read("embed/all", sources=list(options.sources))[0]["ids"], np.int64)
    if options.under is None:
        return ids
    [row] = graph.read("embed/under", **{"class": meanings.find_class(graph, options.under)})
    return np.intersect1d(ids, np.array(row["ids"], np.int64))


def _require_memory(nodes: int, options: Options) -> None:
    needed, free = nodes * (2 * 4 * options.dim + _BYTES_A_NODE), _free_memory()
    if needed > free:
        fitting = (free // nodes - _BYTES_A_NODE) // 8
        smaller = f"Give --dim {fitting} or less, or train" if fitting >= 16 else "Train"
        raise KGError(
            f"{nodes:,} nodes at {options.dim} dimensions need about {needed / 1e9:.1f} GB of "
            f"memory, and {free / 1e9:.1f} GB is free. {smaller} on a part of the graph with "
            "--source or --under."
        )


def _free_memory() -> int:
    """What the machine has left, within any limit on this container or process."""
    free, process = psutil.virtual_memory().available, psutil.Process()
    with suppress(OSError, ValueError):
        limit = int(Path("/sys/fs/cgroup/memory.max").read_text())
        free = min(free, limit - process.memory_info().rss)
    with suppress(AttributeError):  # only Linux and FreeBSD tell
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
            free = min(free, limit - process.memory_info().vms)
    return max(free, 0)

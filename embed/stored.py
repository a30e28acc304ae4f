"""The model in the graph: its record and its vectors."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np

from kg import progress
from kg.embed.options import Options
from kg.errors import KGError
from kg.lexicon.vectors import Matrix
from kg.parallel import overlapped
from kg.store import Graph, vector_indexes

_NUMBERS_AT_ONCE = 600_000
_NODES_TO_LINK_AT_ONCE = 500


@dataclass(frozen=True)
class Model:
    id: str  # a hash of the vectors as they were trained
    nodes: int  # how many have a vector
    options: Options
    state: str = "ready"  # "writing" while one model replaces another

    @property
    def method(self) -> str:
        return self.options.method

    @property
    def dim(self) -> int:
        return self.options.dim


def model(graph: Graph) -> Model | None:
    """The model whose vectors the graph holds, or None."""
    for row in graph.read("embed/model"):
        found = row["model"]
        options = {
            field.name: found[field.name] for field in fields(Options) if field.name in found
        }
        return Model(found["id"], found["nodes"], Options(**options), found["state"])
    return None


@contextmanager
def using(graph: Graph) -> Iterator[Model]:
    """The model, for queries that must all see the same one."""
    before = model(graph)
    if before is None:
        raise KGError("This graph has no vectors yet. Run `kg embed` first.")
    if before.state == "ready":
        yield before
        if (after := model(graph)) and (after.id, after.state) == (before.id, "ready"):
            return
    raise KGError(
        "The vectors are being replaced. Wait for `kg embed` or, if it was cut short, run it again."
    )


def replace(graph: Graph, new: Model, ids: np.ndarray, vectors: Matrix, projection: bytes) -> None:
    """Clear every old vector before the first new one is written, so that the two never meet."""
    record = asdict(new.options) | {"sources": list(new.options.sources), "state": "writing"}
    record |= {"id": new.id, "nodes": new.nodes, "projection": projection or None}
    _revise(graph, "embed/replace_model", model=record)
    progress.report("Clearing the old vectors", 0)
    vector_indexes.drop(graph)
    graph.execute("embed/unlink")
    graph.execute("embed/clear")
    _write(graph, ids, vectors, pending=False)
    change(graph, state="ready")


def extend(graph: Graph, ids: np.ndarray, vectors: Matrix) -> None:
    """Add vectors to the model. They count only once all are in: see `settle`."""
    change(graph, updating=True)
    _write(graph, ids, vectors, pending=True)
    change(graph, updating=None, nodes=graph.read("embed/count")[0]["nodes"])
    settle(graph)


def settle(graph: Graph) -> None:
    """Keep the vectors of the last update if it finished, and else remove them."""
    graph.execute(
        "embed/settle", complete=not graph.read("embed/model")[0]["model"].get("updating")
    )


def change(graph: Graph, **changes: Any) -> None:
    _revise(graph, "embed/change_model", changes=changes)


def read(graph: Graph, ids: Sequence[int], dim: int) -> Matrix:
    """The vectors of the nodes with these of Neo4j's ids, and zeros for those without."""
    vectors = np.zeros((len(ids), dim), np.float32)
    size = _NUMBERS_AT_ONCE // dim
    for start in range(0, len(ids), size):
        some = ids[start : start + size]
        [row] = graph.read("embed/vectors", ids=some)
        found = dict(zip(row["id"], row["vector"], strict=True))
        for place, node in enumerate(some, start):
            if len(found.get(node, ())) == dim:
                vectors[place] = found[node]
    return vectors


def link(graph: Graph, model_id: str, top: int) -> None:
    """Store each node's nearest as `RELATED` edges, in place of any earlier ones."""
    change(graph, link=0)
    graph.execute("embed/unlink")
    ids = graph.read("embed/all", sources=[])[0]["ids"]

    def link_some(block: slice) -> None:
        graph.write("embed/link", ids=ids[block], top=top, model=model_id)

    # One at a time: two transactions would lock each other's neighbours.
    _in_blocks("Linking neighbours", link_some, len(ids), _NODES_TO_LINK_AT_ONCE, threads=1)
    change(graph, link=top)


def _write(graph: Graph, ids: np.ndarray, vectors: Matrix, *, pending: bool) -> None:
    order = np.flatnonzero(vectors.any(1))
    order = order[np.argsort(ids[order])]  # as the nodes lie on disk

    def write_some(block: slice) -> None:
        rows = order[block]
        graph.write("embed/write", ids=ids[rows].tolist(), vectors=vectors[rows], pending=pending)

    size = min(_NUMBERS_AT_ONCE // vectors.shape[1], 10_000)
    _in_blocks("Writing vectors", write_some, len(order), size, threads=2)


def _in_blocks(
    stage: str, work: Callable[[slice], None], total: int, size: int, *, threads: int
) -> None:
    starts = range(0, total, size)
    for done, _ in enumerate(overlapped(work, (slice(i, i + size) for i in starts), threads), 1):
        progress.report(stage, min(done * size, total), total)


def _revise(graph: Graph, query: str, **parameters: Any) -> None:
    graph.transaction(lambda tx: (tx.run(query, **parameters), tx.run("store/revise")))

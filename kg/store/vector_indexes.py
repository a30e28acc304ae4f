"""The two indexes of the stored vectors: one of terms, one of entities."""

import time

from kg import progress
from kg.errors import KGError
from kg.store.graph import Graph

_EFFORT = 48  # half of the default: it is cheaper to ask the index for more


def build(graph: Graph, dim: int, *, wait: bool) -> None:
    """Have the server build them, if they are missing."""
    config = {"vector.dimensions": dim, "vector.similarity_function": "cosine"}
    config["vector.hnsw.ef_construction"] = _EFFORT
    graph.execute("store/create_vector_indexes", options={"indexConfig": config})
    while wait and not are_online(graph):
        found = graph.read("store/vector_indexes")
        if failures := [row["failure"] for row in found if row["state"] == "FAILED"]:
            raise KGError(
                f"Neo4j could not index the vectors: {failures[0][:300]}. Run `kg embed`."
            )
        progress.report("Indexing", int(sum(row["percent"] for row in found)), 200)
        time.sleep(0.2)


def drop(graph: Graph) -> None:
    graph.execute("store/drop_vector_indexes")


def restore(graph: Graph) -> None:
    """Build them again if there is a model and they were dropped."""
    for row in graph.read("store/vector_dim"):
        if len(graph.read("store/vector_indexes")) < 2:
            build(graph, row["dim"], wait=True)


def are_online(graph: Graph) -> bool:
    return [row["state"] for row in graph.read("store/vector_indexes")] == ["ONLINE", "ONLINE"]

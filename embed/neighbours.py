"""The nodes nearest to a word or an entity."""

from collections.abc import Sequence
from dataclasses import dataclass

from kg.embed import meanings, stored
from kg.embed.options import KINDS
from kg.errors import KGError, require_choice
from kg.store import Graph, vector_indexes
from kg.store.sources import require

_MOST_TO_ASK = 10_000  # beyond this, comparing with every node is as quick as the index


@dataclass(frozen=True)
class Neighbour:
    id: str  # a term's is its text
    name: str
    score: float  # the cosine
    kind: str
    description: str | None


def similar(
    graph: Graph,
    text: str,
    top: int = 10,
    *,
    kind: str | None = None,
    under: str | None = None,
    sources: Sequence[str] = (),
) -> list[Neighbour]:
    """The `top` nearest: terms for a word; synsets and entities for an id, or `under` a class.

    `kind` asks for `term`, `synset`, `entity` (those that are not synsets) or `any` instead.
    """
    require_choice("kind", kind or "any", KINDS)
    if top < 1:
        raise KGError(f"Ask for at least 1 neighbour, not {top}.")
    for name in sources:
        require(graph, name)
    with stored.using(graph) as model:
        found = meanings.nodes(graph, [text])
        [vector] = meanings.vectors(graph, [text], found, model.dim)
        if not vector.any():
            raise KGError(no_vector(text))
        node = found.get(text)
        if kind:
            kinds = list(KINDS) if kind == "any" else [kind]
        else:
            kinds = ["synset", "entity"] if under or (node and node.is_entity) else ["term"]
        parameters = {
            "vector": vector.tolist(),
            "itself": node.id if node else -1,
            "kinds": kinds,
            "indexes": list(
                {"kg_term_vectors" if k == "term" else "kg_entity_vectors" for k in kinds}
            ),
            "class": meanings.find_class(graph, under) if under else None,
            "sources": list(sources),
            "top": min(top, 2**31 - 1),
        }
        # The index is approximate and cannot filter, so it is asked for more than is wanted.
        indexed = not under and vector_indexes.are_online(graph)
        asks = [200 + 10 * top, 2000 + 100 * top] if indexed else []
        for ask in [*(ask for ask in asks if ask <= _MOST_TO_ASK), 0]:
            rows = graph.read("embed/nearest", ask=ask, **parameters)
            if len(rows) == top:
                break
    return [Neighbour(*row) for row in rows]


def no_vector(text: str) -> str:
    return (
        f"There is no vector for {text!r}: it is unknown, or nothing could be learnt about it. "
        "If it was loaded after `kg embed`, run `kg embed --update`."
    )

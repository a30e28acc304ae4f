"""How related two words or entities are, and why."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from kg.embed import meanings, stored
from kg.embed.meanings import Meaning, Sense
from kg.embed.options import MEASURES
from kg.embed.taxonomy import Taxonomy
from kg.errors import require_choice
from kg.parallel import batched, overlapped
from kg.store import Graph

Pair = tuple[str, str]
Best = tuple[float, Sense, Sense]

_PAIRS_AT_ONCE = 25_000


@dataclass(frozen=True)
class Relatedness:
    a: str
    b: str
    score: float | None  # None where there is no answer


class Step(NamedTuple):
    subject: str
    predicate: str
    object: str
    source: str


@dataclass(frozen=True)
class Explanation:
    senses: tuple[Sense | None, Sense | None]  # the closest two
    chain: list[Step]  # a shortest one between them; empty if they are the same or far apart


def related(graph: Graph, a: str, b: str, measure: str = "cosine") -> Relatedness:
    """Compare two words, phrases or ids by `cosine`, `best-sense`, `path` or `wup`."""
    [result] = related_pairs(graph, [(a, b)], measure)
    return result


def related_pairs(
    graph: Graph, pairs: Iterable[Pair], measure: str = "cosine"
) -> Iterator[Relatedness]:
    """`related` for many pairs, in their order."""
    require_choice("measure", measure, MEASURES)

    def score(some: list[Pair]) -> list[Relatedness]:
        if measure in ("path", "wup"):
            found = meanings.senses(graph, _texts(some))
            scores = [best and best[0] for best in _best_senses(graph, some, found, measure)]
        else:
            scores = _cosines(graph, some, by_sense=measure == "best-sense")
        return [Relatedness(*pair, each) for pair, each in zip(some, scores, strict=True)]

    for results in overlapped(score, batched(pairs, _PAIRS_AT_ONCE), threads=3):
        yield from results


def explain(graph: Graph, a: str, b: str, measure: str = "cosine") -> Explanation:
    """The closest senses of two words, and the shortest chain of facts between them."""
    require_choice("measure", measure, MEASURES)
    found = meanings.senses(graph, [a, b])
    [best] = _best_senses(graph, [(a, b)], found, measure)
    left, right = best[1:] if best else (next(iter(_of(found, text)), None) for text in (a, b))
    if a not in found or b not in found:
        return Explanation((left, right), [])
    ends = {"a": (left or found[a]).node, "b": (right or found[b]).node}
    # A name that two things share is a weak tie, so it is used only when facts alone fail.
    rows = graph.read("embed/chain", names=False, **ends)
    rows = rows or graph.read("embed/chain", names=True, **ends)
    return Explanation((left, right), [Step(*row) for row in rows])


def _cosines(graph: Graph, pairs: list[Pair], *, by_sense: bool) -> list[float | None]:
    with stored.using(graph) as model:
        scores: list[float | None] = [None] * len(pairs)
        if by_sense:  # a word with no senses falls through to its own vector
            bests = _best_senses(graph, pairs, meanings.senses(graph, _texts(pairs)), "cosine")
            scores = [best and best[0] for best in bests]
        open_ = {i: pair for i, pair in enumerate(pairs) if scores[i] is None}
        nodes = meanings.nodes(graph, _texts(open_.values()))
        ends = {
            i: (nodes[a].id, nodes[b].id)
            for i, (a, b) in open_.items()
            if a in nodes and b in nodes
        }
        for i, score in zip(ends, _node_cosines(graph, list(ends.values())), strict=True):
            scores[i] = score
        open_ = {i: pair for i, pair in open_.items() if i not in ends}
        if texts := _texts(open_.values()):
            vectors = dict(
                zip(texts, meanings.vectors(graph, texts, nodes, model.dim), strict=True)
            )
            for i, (a, b) in open_.items():
                if vectors[a].any() and vectors[b].any():
                    scores[i] = min(max(float(vectors[a] @ vectors[b]), -1.0), 1.0)
    return scores


def _node_cosines(graph: Graph, pairs: Sequence[tuple[int, int]]) -> list[float | None]:
    scores = []
    for some in batched(pairs, _PAIRS_AT_ONCE):
        a, b = zip(*some, strict=True)
        [row] = graph.read("embed/cosines", a=a, b=b)
        scores += [score for [score] in row["scores"]]
    return scores


def _best_senses(
    graph: Graph, pairs: list[Pair], found: dict[str, Meaning], measure: str
) -> list[Best | None]:
    """For each pair of texts, the pair of senses that scores highest."""
    choices = [list(product(_of(found, a), _of(found, b))) for a, b in pairs]
    ends = list({(a.node, b.node) for some in choices for a, b in some})
    if measure in ("path", "wup"):
        taxonomy = Taxonomy.above(graph, {node for pair in ends for node in pair})
        compare: Callable[[int, int], float | None] = getattr(taxonomy, measure)
        scores = {pair: compare(*pair) for pair in ends}
    else:
        scores = dict(zip(ends, _node_cosines(graph, ends), strict=True))
    scored = (
        [(score, a, b) for a, b in some if (score := scores[a.node, b.node]) is not None]
        for some in choices
    )
    return [max(some, key=lambda best: best[0], default=None) for some in scored]


def _of(found: dict[str, Meaning], text: str) -> list[Sense]:
    return found[text].senses if text in found else []


def _texts(pairs: Iterable[Pair]) -> list[str]:
    return list(dict.fromkeys(text for pair in pairs for text in pair))

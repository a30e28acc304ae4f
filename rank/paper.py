"""The method of Zhang et al. (2014), "Triple based Background Knowledge Ranking for Document
Enrichment": triples as nodes, WebJaccard as weights, and relevance that spreads without a reset.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from kg import extract
from kg.errors import KGError
from kg.rank import open_facts, words
from kg.rank.candidates import Candidate
from kg.rank.options import Options
from kg.rank.reading import Reading
from kg.rank.subgraph import Subgraph, Vector
from kg.store import Graph
from kg.text import lucene_phrase

Arguments = tuple[str, str]

STATEMENTS = 1000  # every pair is weighed, so a longer document is cut here
_PASSAGES = 20  # retrieved for a document
_HITS = 5000  # passages counted for an argument
_STEPS = 10
_WATCHED = 20


def require_corpus(graph: Graph, method: str) -> None:
    if not graph.read("rank/has_corpus")[0]["found"]:
        raise KGError(
            f"The method `{method}` counts pages, and none are loaded. "
            "Load a corpus with `kg load text FILE`, or use the default method."
        )


def from_passages(graph: Graph, reading: Reading, options: Options) -> list[Candidate]:
    """The confident triples of the passages that best match the document's words."""
    spelt = [reading.spellings[stem][0] for stem in list(reading.keywords)[:60]]
    passages = graph.read(
        "rank/passage_facts",
        search=" ".join(lucene_phrase(word[:100]) for word in spelt),
        sources=list(options.sources),
        document=reading.document.id,
        limit=_PASSAGES,
    )
    found = open_facts.OpenFacts(graph, reading, options.sources)
    for passage in passages:
        found.add(passage["facts"] or _extracted(passage))
    return [each for each in found.candidates() if each.confidence >= options.min_confidence]


def _extracted(passage: Any) -> Iterator[list[Any]]:
    """The triples of a passage that was loaded without them, as the store would give them."""
    analysis = extract.analyse(passage["text"])
    for t, terms in analysis.knowledge():
        origin = passage["document"], analysis.text(analysis.sentences[t.sentence])
        said = t.subject, t.predicate, t.object
        yield [(origin, said), *said, *terms, 1, 1, passage["source"], t.confidence, 1, *origin]


def build(graph: Graph, reading: Reading, facts: Sequence[Candidate], threshold: int) -> Subgraph:
    """Join statements to each other and to facts, by the pages that have all their arguments."""
    stated = reading.arguments[:STATEMENTS]
    known = [
        (c.subject_node.key, c.nodes[-1].key) if c.nodes[-1].label == "Term" else c.wording[::2]
        for c in facts
    ]
    pages = _pages(graph, [*stated, *((pair[0], pair[1]) for pair in known)])
    statements = pages[: len(stated)]
    within = web_jaccard(statements, statements, threshold)
    within = sparse.csr_array(within - sparse.diags_array(within.diagonal()))
    return Subgraph(within, web_jaccard(statements, pages[len(stated) :], threshold))


def web_jaccard(a: sparse.csr_array, b: sparse.csr_array, threshold: int) -> sparse.csr_array:
    """H(p ∩ q) / (H(p) + H(q) − H(p ∩ q)) for rows of pages, or 0 if H(p ∩ q) ≤ threshold.

    >>> pages = sparse.csr_array([[1, 1, 1, 0], [0, 1, 1, 1], [1, 0, 0, 0]])
    >>> web_jaccard(pages[:1], pages[1:], threshold=1).toarray().tolist()
    [[0.5, 0.0]]
    """
    both = (a @ b.T).tocoo()
    kept = both.data > threshold
    rows, columns, shared = both.row[kept], both.col[kept], both.data[kept]
    either = a.sum(axis=1)[rows] + b.sum(axis=1)[columns] - shared
    return sparse.csr_array((shared / either, (rows, columns)), shape=both.shape)


def importance(reading: Reading, within: sparse.csr_array, initial: bool) -> Vector:
    """Text frequency, spread among the statements alone. Without `initial`, equal shares."""
    count = within.shape[0]
    if not initial:
        return np.full(count, 1 / count)
    texts = (words.stems(each.text) for each in reading.triples[:count])
    start = np.array([1 + sum(reading.counts[s] for s in t) / max(len(t), 1) for t in texts])
    return spread(within, start / start.sum(), slice(None))


def spread(adjacency: sparse.csr_array, start: Vector, watched: slice) -> Vector:
    """Each step, a node keeps half of its score and shares out the rest by its edges' weights.

    Run to the end, that would forget where it started. So it stops at the first step that leaves
    the order of the best 20 watched nodes as it was, or after 10 steps.
    """
    totals = adjacency.sum(axis=0)
    scores, order = start, None
    for _ in range(_STEPS):
        handed = np.where(totals > 0, scores / 2, 0)
        scores = scores - handed + adjacency @ (handed / np.maximum(totals, 1e-12))
        previous, order = order, np.argsort(-scores[watched], kind="stable")[:_WATCHED].tolist()
        if order == previous:
            break
    return scores


def _pages(graph: Graph, triples: Sequence[Arguments]) -> sparse.csr_array:
    """A row for each triple, marking the pages that have both arguments. Each is fetched once."""
    searches = {
        text: lucene_phrase(" ".join(words.tokens(text)[:12])[:300])
        for pair in triples
        for text in pair
        if words.content(text)
    }
    columns: dict[str, int] = {}
    hits = {
        row["search"]: {columns.setdefault(page, len(columns)) for page in row["pages"]}
        for row in graph.read("rank/pages", searches=sorted(set(searches.values())), limit=_HITS)
    }
    found = sparse.lil_array((len(triples), max(len(columns), 1)))
    for row, pair in enumerate(triples):
        if sets := [hits[searches[text]] for text in pair if text in searches]:
            found[row, sorted(set.intersection(*sets))] = 1
    return found.tocsr()

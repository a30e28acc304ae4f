"""Documents with the facts that people chose as their background."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from kg import documents, extract, progress
from kg.errors import InputError
from kg.files import Location
from kg.rank.candidates import Candidate
from kg.rank.gather import Gathering
from kg.records import Document
from kg.store import Graph
from kg.text import normalise

Triple = tuple[str, ...]


class Labelled(NamedTuple):
    document: Document
    relevant: frozenset[Triple]

    def find(self, fact: Candidate) -> Triple | None:
        """The label that a fact answers to: by its wording, or by its entities' ids."""
        said = _key((fact.subject, fact.predicate, fact.object))
        if said in self.relevant:
            return said
        if fact.object_node and fact.subject_node.label == "Entity":
            ids = _key((fact.subject_node.key, fact.object_node.key))
            return next((each for each in sorted(self.relevant) if each[::2] == ids), None)
        return None

    def hits(self, facts: Sequence[Candidate]) -> list[bool]:
        """Whether each fact is relevant. A label is met only once."""
        met = [self.find(fact) for fact in facts]
        return [label is not None and label not in met[:i] for i, label in enumerate(met)]


def read(paths: Iterable[Location]) -> list[Labelled]:
    """Lines of `{"id", "text", "relevant": [[subject, predicate, object], …]}`."""
    return [Labelled(*each) for path in paths for each in documents.labelled(path, _relevant)]


def _relevant(fields: dict[str, Any]) -> frozenset[Triple]:
    relevant = fields.get("relevant")
    if not isinstance(relevant, list) or not all(map(documents.is_triple, relevant)):
        raise InputError('"relevant" must be a list of [subject, predicate, object]')
    return frozenset(map(_key, relevant))


def gathered(
    graph: Graph, items: Sequence[Labelled], sources: tuple[str, ...]
) -> Iterator[tuple[Labelled, Gathering]]:
    analyses = extract.analyse_all(item.document for item in items)
    for done, (item, analysis) in enumerate(zip(items, analyses, strict=True), 1):
        yield item, Gathering(graph, analysis, sources)
        progress.report("Ranking", done, len(items))


def average_precision(hits: Sequence[bool], relevant: int) -> float:
    """The mean, over all the relevant facts, of the precision at each; 0 for one not listed.

    >>> average_precision([True, False, False, True], relevant=3)
    0.5
    """
    ranks = np.flatnonzero(hits) + 1
    return float((np.arange(1, len(ranks) + 1) / ranks).sum() / max(relevant, 1))


def _key(parts: Sequence[str]) -> Triple:
    return tuple(map(normalise, parts))

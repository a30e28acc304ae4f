"""Score entity links against the Wikipedia pages that people chose for each document."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from kg import documents, extract, progress
from kg.errors import InputError, KGError
from kg.evaluate.relatedness import spearman
from kg.extract import Analysis
from kg.files import Location
from kg.rank.link import NAMED, link
from kg.records import Document
from kg.store.graph import Graph

Half = Literal["all", "odd", "even"]
Labels = dict[str, float | None]  # each page's title, and its salience if it has one


@dataclass
class LinkingScore:
    """One method's links, counted over all documents. An entity counts once in a document."""

    method: str
    documents: int = 0
    labelled: int = 0  # of the entities that the graph has
    linked: int = 0
    right: int = 0
    saliences: list[tuple[float, float]] = field(default_factory=list, repr=False)

    @property
    def precision(self) -> float:
        return self.right / max(self.linked, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.labelled, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.linked + self.labelled, 1)

    @property
    def salience(self) -> float | None:
        """Spearman's correlation with the labelled salience, over the right links."""
        return spearman(*zip(*self.saliences, strict=True)) if self.saliences else None

    def add(self, found: dict[str, float], labels: Labels) -> None:
        self.documents += 1
        self.labelled += len(labels)
        self.linked += len(found)
        self.right += len(found.keys() & labels.keys())
        self.saliences += [
            (s, gold) for t, s in found.items() if (gold := labels.get(t)) is not None
        ]


def score_linking(graph: Graph, *paths: Location, half: Half = "all") -> list[LinkingScore]:
    """The linker's score, then the baseline's. `half` goes by the number that ends an id.

    Labelled pages that the graph lacks are not counted, nor are links to WordNet alone.
    """
    stories = [story for path in paths for story in read(path, half)]
    title_of = _titles(graph, {title for _, labels in stories for title in labels})
    if not title_of:
        raise KGError(
            "The graph has none of the labelled entities. Load YAGO or DBpedia with `kg load yago`."
        )
    held = set(title_of.values())
    ours, baseline = LinkingScore("kg"), LinkingScore("exact title")
    analyses = extract.analyse_all(document for document, _ in stories)
    for analysis, (_, labels) in zip(analyses, stories, strict=True):
        counted = {title: salience for title, salience in labels.items() if title in held}
        ours.add(_linked(graph, analysis, title_of), counted)
        baseline.add(_exact_titles(graph, analysis), counted)
        progress.report("Linking", ours.documents, len(stories))
    return [ours, baseline]


def read(path: Location, half: Half = "all") -> Iterator[tuple[Document, Labels]]:
    """The documents of JSON lines with `"entities": [{"title", "salience"}, …]`."""
    for document, labels in documents.labelled(path, _labels):
        digit = re.search(r"\d$", document.id)
        if half in ("all", "odd" if int(digit[0] if digit else document.line) % 2 else "even"):
            yield document, labels


def _labels(fields: dict[str, Any]) -> Labels:
    if not isinstance(entities := fields.get("entities"), list):
        raise InputError('there is no "entities". Give each document a list of them')
    return dict(map(_label, entities))


def _label(entity: Any) -> tuple[str, float | None]:
    match entity:
        case {"title": str(title), "salience": int(salience) | float(salience)}:
            return title.replace(" ", "_"), salience
        case {"title": str(title)} | str(title):
            return title.replace(" ", "_"), None
    raise InputError('an entity has no "title". Write it as {"title": "Colin_Powell"}')


def _titles(graph: Graph, titles: Iterable[str]) -> dict[str, str]:
    return {row["id"]: row["title"] for row in graph.read("link/titles", titles=list(titles))}


def _linked(graph: Graph, analysis: Analysis, title_of: dict[str, str]) -> dict[str, float]:
    return {
        next((title_of[i] for i in (each.id, *each.same) if i in title_of), each.id): each.salience
        for each in link(graph, analysis)
        if not each.synset
    }


def _exact_titles(graph: Graph, analysis: Analysis) -> dict[str, float]:
    """The baseline: a whole mention that is a page's title. Its salience is how often it occurs."""
    names = [m.name.replace(" ", "_") for m in analysis.mentions if m.kind in NAMED]
    return {title: names.count(title) for title in _titles(graph, set(names)).values()}

"""Sources: list them, take one out, or bring one to the state of its input.

A load is a difference. Records whose keys are stored are left alone, the others are added, and only
then do stored records that the input lacks go. So repeating, resuming and replacing are one job.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Any

from kg import progress
from kg.errors import InputError, KGError
from kg.parallel import batched
from kg.records import Implied, Page, Record
from kg.store import vector_indexes
from kg.store.graph import Graph, Row
from kg.store.keys import KeySet, key
from kg.store.writer import Keyed, Writer

Enrich = Callable[[Iterator[Keyed]], Iterator[Keyed]]

_LARGE = 1_000_000  # relationships


@dataclass(frozen=True)
class Source:
    name: str
    kind: str  # wordnet, yago, reverb or text
    path: str
    state: str  # complete or incomplete
    size: int | None  # passages of a text source; relationships of any other, if complete

    @property
    def amount(self) -> str | None:
        unit = "passage" if self.kind == "text" else "relationship"
        return None if self.size is None else f"{self.size:,} {unit}{'s' * (self.size != 1)}"


@dataclass(frozen=True)
class Status:
    sources: list[Source]
    counts: dict[str, int]  # of terms, entities and so on
    model: dict[str, Any] | None  # how the vectors were trained
    rankings: int
    stale: int


def status(graph: Graph) -> Status:
    [row] = graph.read("store/status")
    nouns = ("terms", "entities", "synsets", "passages", "relationships")
    counts = {noun: row[noun] for noun in nouns}
    return Status(sources(graph), counts, row["model"], row["rankings"], row["stale"])


def sources(graph: Graph) -> list[Source]:
    return [Source(**row) for row in graph.read("store/sources")]


def properties(graph: Graph, name: str) -> dict[str, Any] | None:
    rows = graph.read("store/source", name=name)
    return rows[0]["source"] if rows else None


def require(graph: Graph, name: str) -> dict[str, Any]:
    if found := properties(graph, name):
        return found
    loaded = ", ".join(source.name for source in sources(graph)) or "none"
    raise KGError(f"There is no source named {name!r}. Loaded: {loaded}.")


def remove(graph: Graph, name: str) -> dict[str, int]:
    """Take out what this source alone brought. Counts the facts, senses and so on that went."""
    with graph.writing():
        source = require(graph, name)
        change = Change(graph, name, source)
        change.begin({})
        # As a large index loses its nodes, the server builds what is left of it again and again.
        if (source.get("size") or 0) > max(_LARGE, status(graph).counts["relationships"] / 2):
            vector_indexes.drop(graph)
        went = change.sweep()
        graph.write("store/delete_source", name=name)
    return went


class Change:
    """One load of a source. The caller holds `graph.writing()`."""

    def __init__(
        self, graph: Graph, name: str, before: dict[str, Any] | None, append: bool = False
    ) -> None:
        self._graph, self._name, self._before, self._append = graph, name, before, append
        self._writer = Writer(graph, name)
        self._kind = before["kind"] if before else ""
        self._stored, self._seen = KeySet(), KeySet()
        # Appending to a corpus looks at the given documents only, however large the archive is.
        self._documents: list[str] | None = [] if append and self._kind == "text" else None
        self._written = 0
        self.added = self.duplicate = 0

    def begin(self, fields: dict[str, Any]) -> None:
        self._now: dict[str, Any] = (
            (self._before or {}) | fields | {"state": "incomplete", "digest": None}
        )
        self._save(self._now)

    def add(self, records: Iterable[Record | Implied], enrich: Enrich | None = None) -> None:
        """Write what is new. After bad input, a source that existed is left as it was."""
        if self._before and self._documents is None:
            self._note_stored(self._relationships())
        fresh = self._fresh(records)
        try:
            self._writer.add(enrich(fresh) if enrich else fresh)
        except InputError:
            if self._before:
                self._keep_only(self._stored)
                self._save(self._before)
            elif not self._writer.has_written:
                self._graph.write("store/delete_source", name=self._name)
            raise

    def sweep(self) -> dict[str, int]:
        """Delete what the input no longer has."""
        went: Counter[str] = Counter()
        if self._before and (not self._append or self._documents):
            went = self._keep_only(self._seen)
        if {self._kind, self._now["kind"]} & {"wordnet", "yago"}:
            self._writer.attach_pages()
        vector_indexes.restore(self._graph)  # also after a removal that was cut short
        return dict(went)

    def finish(self, fields: dict[str, Any]) -> None:
        size = len(self._stored) + self._written if self._append else len(self._seen)
        size_field = {} if self._now["kind"] == "text" else {"size": size}
        self._save(self._now | fields | size_field | {"state": "complete"})

    def _fresh(self, records: Iterable[Record | Implied]) -> Iterator[Keyed]:
        for chunk in batched(records, 200 if self._now["kind"] == "text" else 10_000):
            plain = [item.record if isinstance(item, Implied) else item for item in chunk]
            if self._documents is not None:
                ids = [page.document.id for page in plain if isinstance(page, Page)]
                self._documents += ids
                self._note_stored(self._of_documents(ids))
            keys = list(map(key, plain))
            new = (self._seen.add(keys) & ~self._stored.has(keys)).tolist()
            counted = list(compress(new, [type(item) is not Implied for item in chunk]))
            self.added += sum(counted)
            self.duplicate += len(counted) - sum(counted)
            self._written += sum(new)
            yield from compress(zip(keys, plain, strict=True), new)

    def _note_stored(self, relationships: Iterable[Row]) -> None:
        for rows in batched(relationships, 50_000):
            self._stored.add([row[1] for row in rows])

    def _keep_only(self, keys: KeySet) -> Counter[str]:
        def others() -> Iterator[str]:
            for rows in batched(self._relationships(), 10_000):
                unwanted = ~keys.has([row[1] for row in rows])
                yield from compress((row[0] for row in rows), unwanted)

        return self._writer.delete(others())

    def _relationships(self) -> Iterator[Row]:
        """The element ids and keys of what is stored."""
        if self._documents is not None:
            for ids in batched(dict.fromkeys(self._documents), 200):
                yield from self._of_documents(ids)
            return
        for done, row in enumerate(self._graph.stream("store/relationships", name=self._name)):
            if done % 10_000 == 0:
                progress.report(f"Going through {self._name}", done, self._now.get("size"))
            yield row

    def _of_documents(self, ids: list[str]) -> list[Row]:
        return self._graph.read("store/document_relationships", name=self._name, documents=ids)

    def _save(self, fields: dict[str, Any]) -> None:
        self._graph.write("store/save_source", name=self._name, fields=fields)

"""Load a corpus: its passages, what its pages describe, and the triples in it."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from kg import extract as extraction
from kg.files import File
from kg.loaders import corpus, job
from kg.loaders.inputs import Input, Locations
from kg.loaders.job import Options, Report
from kg.records import Document, Item, Page, Rejected, Skipped, Triple
from kg.store import Graph
from kg.store.writer import Keyed


def load_text(
    graph: Graph,
    documents: Locations | Iterable[Document | dict[str, Any]],
    *,
    extract: bool = True,
    ray: str | None = None,
    **options: Unpack[Options],
) -> Report:
    """Load files of text, or an iterable of documents. `append` adds or updates them by id."""
    given = Input.of(documents, options.get("name"), _fields)
    hashes: dict[str, int] = {}

    def pages(file: File) -> Iterator[Item]:
        # A file's id is its whole path, so that it is the same from any working folder.
        path = os.path.abspath(file.name) if given.is_path else given.name  # noqa: PTH100
        for item in corpus.read(file, path):
            if not isinstance(item, Document):
                yield item
            elif not (body := _body(item)):
                yield Skipped("empty document")
            elif hashes.setdefault(item.id, hash(body)) != hash(body):
                reason = f"another document also has the id {item.id!r}. Give each its own"
                yield Rejected(file.name, item.line, reason, item.text)
            else:
                yield Page(replace(item, text=body), extract)

    items = partial(job.each_file, given.files, corpus.suits, pages)
    enrich = partial(_with_triples, ray=ray) if extract else None
    return job.run(graph, given, job.Reader("text", items, extract, enrich), options)


def _fields(document: Document | dict[str, Any]) -> dict[str, Any]:
    return vars(document) if isinstance(document, Document) else document


def _body(document: Document) -> str:
    """The text, without the line on which WikiExtractor repeats the title."""
    first, _, rest = document.text.strip().partition("\n")
    if document.title and first.strip() == document.title:
        return rest.strip()
    return document.text if first else ""


def _with_triples(pages: Iterator[Keyed], ray: str | None) -> Iterator[Keyed]:
    waiting: deque[int] = deque()

    def documents() -> Iterator[Document]:
        for key, page in pages:
            assert isinstance(page, Page)
            waiting.append(key)
            yield page.document

    for analysis in extraction.analyse_all(documents(), ray=ray):
        yield waiting.popleft(), Page(analysis.document, True, tuple(_knowledge(analysis)))


def _knowledge(analysis: extraction.Analysis) -> Iterator[Triple]:
    for found, terms in analysis.knowledge():
        sentence = analysis.sentences[found.sentence]
        yield Triple(
            terms,
            found.subject,
            found.predicate,
            found.object,
            found.confidence,
            document=analysis.document.id,
            sentence=analysis.text(sentence),
            start=sentence[0],
        )

"""The graph's facts as RDF that `kg load yago` reads back.

What came from RDF keeps its IRIs. Synsets, WordNet's pointers and open triples get `urn:kg:` ones.
A fact's dates hang on a reification of it, which every RDF library can hold.
"""

import gzip
import logging
import os
import re
from collections.abc import Collection, Iterator
from contextlib import nullcontext, suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from kg import loaders, progress
from kg.errors import KGError
from kg.loaders.statements import PREFIXES, RDF, RDFS, SKOS, XSD, YAGO
from kg.store import Graph
from kg.store.sources import require
from kg.text import digest, normalise
from kg.writing import replacing

if TYPE_CHECKING:
    import rdflib

Resource = NamedNode | BlankNode

_KG = "urn:kg:"
_PREFIXES = {name: PREFIXES[name] for name in ("rdf", "rdfs", "schema", "skos", "xsd", "yago")}
_PREFIXES |= {kind: f"{_KG}{kind}:" for kind in ("fact", "id", "phrase", "synset", "term")}
_LABEL, _COMMENT = NamedNode(f"{RDFS}label"), NamedNode(f"{RDFS}comment")
_ALIAS = NamedNode(f"{SKOS}altLabel")
_DATE_TYPES = ("gYear", "gYearMonth", "date")


def write_rdf(graph: Graph, path: str | os.PathLike[str], *, sources: Collection[str] = ()) -> int:
    """Write Turtle, or N-Triples to a `.nt` file; `.gz` compresses. Gives the number of triples."""
    name = os.fspath(path).lower()
    plain = name.removesuffix(".gz")
    if plain.endswith((".rdf", ".xml", ".owl", ".json", ".jsonld", ".bz2", ".xz", ".zip")):
        raise KGError(f"Cannot write {os.fspath(path)}. Name it .ttl, .nt, .ttl.gz or .nt.gz.")
    syntax = RdfFormat.N_TRIPLES if plain.endswith(".nt") else RdfFormat.TURTLE
    export = _Export(graph, sources)
    with (
        replacing(path) as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) if plain != name else nullcontext(file) as out,
    ):
        serialize(export, out, syntax, prefixes=_PREFIXES)  # type: ignore[arg-type]
    return export.count


def to_rdflib(graph: Graph, *, sources: Collection[str] = ()) -> rdflib.Graph:
    """The same triples as `write_rdf` writes, in memory."""
    import rdflib

    def convert(term: Any) -> rdflib.term.Identifier:
        if isinstance(term, Literal):
            typed = not term.language and term.datatype.value != f"{XSD}string"
            datatype = term.datatype.value if typed else None
            return rdflib.Literal(term.value, term.language, datatype, normalize=False)
        return (rdflib.BNode if isinstance(term, BlankNode) else rdflib.URIRef)(term.value)

    def hush(_: logging.LogRecord) -> bool:
        return False

    result = rdflib.Graph()
    for prefix, iri in _PREFIXES.items():
        result.bind(prefix, iri, replace=True)
    logger = logging.getLogger("rdflib.term")  # it logs a traceback for each date like 1914-##-##
    logger.addFilter(hush)
    try:
        for subject, predicate, end in _Export(graph, sources):
            result.add((convert(subject), convert(predicate), convert(end)))
    finally:
        logger.removeFilter(hush)
    return result


class _Export:
    """Triples, a subject at a time, in an order that depends only on the facts."""

    def __init__(self, graph: Graph, sources: Collection[str]) -> None:
        self._graph = graph
        self._kinds = {source.name: source.kind for source in loaders.sources(graph)}
        wanted = [sources] if isinstance(sources, str) else list(sources)
        for name in wanted:
            require(graph, name)
        self._choice = {"sources": wanted or list(self._kinds), "all": not wanted}
        self._iris = {row["id"]: row["iri"] for row in graph.stream("export/iris")}
        self.count = 0

    def __iter__(self) -> Iterator[Triple]:
        for triples in self._subjects():
            self.count += len(triples)
            progress.report("Exporting triples", self.count)
            yield from triples

    def _subjects(self) -> Iterator[list[Triple]]:
        for row in self._graph.stream("export/entities", **self._choice):
            yield self._entity(*row)
        for [triples] in self._graph.stream("export/triples", **self._choice):
            yield [
                Triple(_own("term", subject), _own("phrase", predicate), _own("term", end))
                for subject, predicate, end in sorted({*map(tuple, triples)})
            ]

    def _entity(
        self,
        id: str,
        synset: bool,
        name: str | None,
        description: str | None,
        words: list[str],
        facts: list[list[Any]],
    ) -> list[Triple]:
        subject = self._resource(id, synset)
        aliases = {normalise(word): word for word in sorted(words, reverse=True)}
        aliases.pop(normalise(name or ""), None)
        wording = [(_LABEL, name), (_COMMENT, description)]
        wording += [(_ALIAS, word) for word in sorted(aliases.values())]
        stated, dated = set[Triple](), set[Triple]()
        for source, predicate, since, until, to_synset, key, text, datatype, language in facts:
            verb = _own("id", predicate) if self._kinds[source] == "wordnet" else _named(predicate)
            end = _literal(text, datatype, language) if datatype else self._resource(key, to_synset)
            stated.add(fact := Triple(subject, verb, end))
            dated.update(_dates(fact, since, until))
        named = [Triple(subject, verb, Literal(text)) for verb, text in wording if text]
        return named + sorted(stated, key=str) + sorted(dated, key=str)

    def _resource(self, id: str, synset: bool) -> Resource:
        if id.startswith("_:") and id[2:].isalnum():
            return BlankNode(f"b{id[2:]}")
        if id in self._iris:
            with suppress(ValueError):
                return NamedNode(self._iris[id])
        return _own("synset", id) if synset else _named(id)


def _own(kind: str, text: str) -> NamedNode:
    return NamedNode(f"{_KG}{kind}:{quote(text, safe='')}")


@lru_cache(maxsize=1 << 16)
def _named(id: str) -> NamedNode:
    """A valid IRI that loads as this id.

    >>> for id in ("AC/DC", '"Heroes"', "http://schema.org/spouse", "http://example.org/a b"):
    ...     print(_named(id))
    <http://yago-knowledge.org/resource/AC/DC>
    <http://yago-knowledge.org/resource/%22Heroes%22>
    <http://schema.org/spouse>
    <urn:kg:id:http%3A%2F%2Fexample.org%2Fa%20b>
    """
    if re.match(r"[a-z]+:(?!_)|.*://", id):
        with suppress(ValueError):
            return NamedNode(id)
        return _own("id", id)
    local = re.sub(r"_(?=u[0-9a-fA-F]{4}_)", "_u005F_", id)
    if "%" not in local:
        with suppress(ValueError):
            return NamedNode(YAGO + local)
    return NamedNode(YAGO + quote(local, safe="/(),'!"))


def _literal(text: str, datatype: str, language: str | None) -> Literal:
    if language:
        with suppress(ValueError):
            return Literal(text, language=language)
        return Literal(text)
    with suppress(ValueError):
        return Literal(text, datatype=NamedNode(datatype))
    start, _, unit = datatype.rpartition("/")  # YAGO's units, such as <m^2>
    return Literal(text, datatype=NamedNode(quote(start, safe="/:") + "/" + quote(unit)))


def _dates(fact: Triple, since: str | None, until: str | None) -> Iterator[Triple]:
    if not (since or until):
        return
    node = _own("fact", digest(str(fact)))
    yield Triple(node, NamedNode(f"{RDF}type"), NamedNode(f"{RDF}Statement"))
    for role, term in zip(("subject", "predicate", "object"), fact, strict=True):
        yield Triple(node, NamedNode(RDF + role), term)
    for role, date in (("startDate", since), ("endDate", until)):
        if date:
            regular = re.fullmatch(r"-?\d{4,}(-\d\d){0,2}", date)
            kind = _DATE_TYPES[date[1:].count("-")] if regular else "string"
            verb = NamedNode(PREFIXES["schema"] + role)
            yield Triple(node, verb, Literal(date, datatype=NamedNode(XSD + kind)))

"""Load YAGO, or any other RDF: what each statement means for the graph."""

import io
import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Unpack

from kg import files, progress
from kg.errors import KGError
from kg.files import File, Location
from kg.loaders import job, names, periods, rdf, reverb
from kg.loaders.inputs import Input, Locations
from kg.loaders.job import Options, Report
from kg.loaders.statements import KG, PREFIXES, RDFS, SKOS, YAGO, Statement
from kg.records import Description, Entity, Fact, Implied, Item, Rejected, Sense, Skipped, Value
from kg.store import Graph
from kg.text import digest, normalise

if TYPE_CHECKING:
    import rdflib

_SCHEMA, _DBPEDIA = PREFIXES["schema"], PREFIXES["dbp"]
_ROLES = {
    f"{SKOS}prefLabel": "preferred label",
    f"{RDFS}label": "label",
    f"{_SCHEMA}name": "label",
    "http://xmlns.com/foaf/0.1/name": "alias",
    f"{SKOS}altLabel": "alias",
    f"{_SCHEMA}alternateName": "alias",
    f"{YAGO}redirectedFrom": "alias",
    f"{YAGO}isPreferredMeaningOf": "alias",
    f"{_DBPEDIA}wikiPageRedirects": "redirect",
    f"{YAGO}hasGloss": "description",
    f"{YAGO}hasShortDescription": "description",
    f"{RDFS}comment": "description",
    f"{SKOS}definition": "description",
    f"{_SCHEMA}description": "description",
    f"{YAGO}hasLongDescription": "long description",
    f"{_DBPEDIA}abstract": "long description",
}
_WIKIDATA = {
    "http://www.wikidata.org/prop/direct/P31": "type",
    "http://www.wikidata.org/prop/direct/P279": "subClassOf",
}
_ENTITIES_REMEMBERED = 1_500_000


@dataclass(frozen=True)
class Selection:
    """Which statements to load."""

    language: str
    predicates: tuple[str, ...]
    skip_predicates: tuple[str, ...]


def load_yago(
    graph: Graph,
    data: Locations | rdflib.Graph,
    *,
    language: str = "en",
    predicates: Collection[str] = (),
    skip_predicates: Collection[str] = (),
    beside: Sequence[Location] = (),
    **options: Unpack[Options],
) -> Report:
    """Load RDF files or an `rdflib.Graph` as one source.

    `beside` are further files of the same dump, in which the facts that `data` dates may stand.
    """
    if not isinstance(data, str | os.PathLike) and hasattr(data, "serialize"):
        lines = sorted(io.BytesIO(data.serialize(format="nt", encoding="utf-8")))
        given = Input.streamed(files.spool("graph.nt", lines), options.get("name"))
    else:
        given = Input.at(data, options.get("name"))
    if not (code := _language(language)):
        raise KGError(f"{language!r} is not a language code. Give one such as en, de or fra.")
    selection = Selection(code, tuple(sorted(predicates)), tuple(sorted(skip_predicates)))

    def items() -> Iterator[Item]:
        own = [file for file in given.files if len(given.files) == 1 or _is_rdf(file)]
        others = [file for place in beside for file in files.gather(place) if _is_rdf(file)]
        reader = _Reader(given.name, selection, periods.Periods(own, others), own)
        yield from job.each_file(given.files, _is_rdf, reader.read)
        for name in sorted({*predicates, *skip_predicates} - reader.matched):
            progress.warning(f"No predicate in {given.name} is called {name}.")

    return job.run(graph, given, job.Reader("yago", items, selection), options)


def _is_rdf(file: File) -> bool:
    return file.suffix in rdf.SUFFIXES


@cache
def _language(tag: str) -> str | None:
    """`en` for `en-GB` and for YAGO's `eng`."""
    if re.fullmatch(r"[a-z]{2}", tag):
        return tag
    import langcodes

    return langcodes.get(tag).language if langcodes.tag_is_valid(tag) else None


class _Reader:
    def __init__(
        self, source: str, selection: Selection, dates: periods.Periods, found: list[File]
    ) -> None:
        self._source, self._selection, self._dates = source, selection, dates
        self._files = found
        self._entities: dict[str, Entity] = {}
        self._implied: list[Implied] = []
        self._predicate: Callable[[str], tuple[str, str, str]] = cache(self._classify)
        self.matched: set[str] = set()

    def read(self, file: File) -> Iterator[Item]:
        self._scope = str(self._files.index(file))  # of its blank nodes
        for item in rdf.read(file):
            yield item if isinstance(item, Rejected) else self._record(item)
            if self._implied:
                yield from self._implied
                self._implied.clear()

    def _record(self, statement: Statement) -> Item:
        if periods.is_annotation(statement):
            fact = self._dates.dated_by(statement)
            if fact and not periods.is_annotation(fact):
                return self._record(fact)
            unmatched = periods.is_date(statement)
            return Skipped(
                "date of a fact that is not in these files" if unmatched else "annotation"
            )
        subject, predicate, end, _ = statement
        if not isinstance(subject, str) or isinstance(end, Statement) or "/yagoTheme_" in subject:
            return Skipped("annotation")
        role, relation, identifier = self._predicate(predicate)
        if role == "skipped":
            return Skipped("predicate left out")
        if predicate.startswith(f"{KG}phrase:") and isinstance(end, str):
            with suppress(ValueError):
                return reverb.triple(*map(names.identify, (subject, predicate, end)))
        if isinstance(end, Value):
            if end.language and _language(end.language) != self._selection.language:
                return Skipped("other language")
            if role not in ("fact", "redirect"):
                return self._wording(subject, role, end.text.strip(), tagged=bool(end.language))
        elif role == "redirect":
            return self._wording(end, "alias", names.entity(subject).name or "")
        elif role in ("label", "alias") and not end.startswith("_:"):
            return self._wording(subject, "alias", names.entity(end).name or "")
        period = self._dates.of.get(statement[:3], ()) if self._dates.of else ()
        target = end if isinstance(end, Value) else self._entity(end)
        return Fact(self._entity(subject), relation, identifier, target, *period)

    def _wording(self, iri: str, role: str, text: str, *, tagged: bool = False) -> Item:
        if not (term := normalise(text)):
            return Skipped("empty label")
        entity = self._entity(iri)
        own = term == normalise(entity.name or "")
        if role == "alias":
            return Sense(term, entity, names.ALIAS)
        if role in ("description", "long description"):
            return Description(entity, 1 + 2 * (role != "description") + (not tagged), None, text)
        if not own:
            self._implied.append(Implied(Sense(term, entity, names.NAME)))
        # YAGO lists every redirect as a label, so one that agrees with the id comes first.
        precedence = 1 if role == "preferred label" else 2 if own else 3 if tagged else 4
        return Description(entity, precedence, text)

    def _entity(self, iri: str) -> Entity:
        if entity := self._entities.get(iri):
            return entity
        if iri.startswith("_:"):
            return Entity(f"_:{digest(self._source, self._scope, iri)}")
        if len(self._entities) > _ENTITIES_REMEMBERED:
            self._entities.clear()
        entity = self._entities[iri] = names.entity(iri)
        self._implied += map(Implied, names.senses(entity, iri))
        return entity

    def _classify(self, iri: str) -> tuple[str, str, str]:
        """A predicate's role, short name and id."""
        local = names.local_name(iri)
        prefixed = (f"{name}:{local}" for name, start in PREFIXES.items() if iri == start + local)
        spellings = {re.sub("_", "", each.lower()) for each in (iri, local, *prefixed)}

        def named_in(given: tuple[str, ...]) -> bool:
            hits = {name for name in given if re.sub("[<>_]", "", name.lower()) in spellings}
            self.matched |= hits
            return bool(hits)

        _, only, never = vars(self._selection).values()
        wanted, unwanted = named_in(only), named_in(never)
        role = _ROLES.get(iri.replace("https:", "http:", 1), "fact")
        skipped = unwanted or (only and not wanted)
        return "skipped" if skipped else role, _WIKIDATA.get(iri, local), names.identify(iri)

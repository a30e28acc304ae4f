"""Open triples: ReVerb's two layouts, CESI's JSON lines, and any table of three columns."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Unpack

from kg import documents, files, settings
from kg.errors import InputError
from kg.files import File
from kg.loaders import job
from kg.loaders.inputs import Input, Locations
from kg.loaders.job import Options, Report
from kg.records import Item, Rejected, Skipped, Triple
from kg.store import Graph
from kg.tables import Row, Table
from kg.text import bare, normalise

_SUFFIXES = ("", ".tsv", ".csv", ".tab", ".txt", *documents.JSON_SUFFIXES)
_HEADINGS = {  # the surest names first: beside "subject", "source" is something else
    "subject": "subject subj s head h arg1 argument1 entity1 node1 source from start",
    "predicate": "predicate pred p relation relationship rel r verb property edge type label",
    "object": "object obj o tail t arg2 argument2 entity2 node2 target to end value",
    "confidence": "confidence conf probability",
    "document": "document",
    "sentence": "sentence",
}
Columns = dict[str, int]
_PLAIN = {"subject": 0, "predicate": 1, "object": 2}
_PROGRAM = {"document": 0, "subject": 2, "predicate": 3, "object": 4, "confidence": 11}
_RELEASE = {"subject": 1, "predicate": 2, "object": 3, "seen": 7, "confidence": 8, "document": 9}


def load_reverb(
    graph: Graph,
    triples: Locations | Iterable[Sequence[str]],
    *,
    min_confidence: float = 0.0,
    **options: Unpack[Options],
) -> Report:
    """Load files of open triples, or an iterable of (subject, predicate, object)."""
    given = Input.of(triples, options.get("name"), lambda triple: {"triple": list(triple)})

    def items() -> Iterator[Item]:
        for item in job.each_file(given.files, lambda file: file.suffix in _SUFFIXES, read):
            confidence = item.confidence if isinstance(item, Triple) else None
            low = confidence is not None and confidence < min_confidence
            yield Skipped(f"confidence below {min_confidence}") if low else item

    return job.run(graph, given, job.Reader("reverb", items, min_confidence), options)


def read(file: File) -> Iterator[Item]:
    return _json_lines(file) if documents.is_json_lines(file) else _table(Table(file))


def triple(subject: str, predicate: str, object: str, **more: Any) -> Triple:
    terms = bare(normalise(subject)), bare(normalise(object))
    if not (all(terms) and predicate.strip()):
        raise ValueError("the subject, predicate or object is empty. Fill it in")
    if not files.is_text(whole := subject + predicate + object):
        raise ValueError(files.NOT_UTF8)
    if len(whole) > settings.MAX_LITERAL:
        raise ValueError(f"this is over the limit of {settings.MAX_LITERAL:,} characters. Cut it")
    return Triple(terms, subject, predicate, object, **more)


def _json_lines(file: File) -> Iterator[Item]:
    for item in documents.json_objects(file):
        if isinstance(item, Rejected):
            yield item
            continue
        number, fields = item
        try:
            parts = fields.get("triple") or [fields.get(name) for name in _PLAIN]
            if not isinstance(parts, list) or [type(part) for part in parts] != [str] * 3:
                raise ValueError('there is no triple. Give "subject", "predicate" and "object"')
            if isinstance(sentences := fields.get("src_sentences"), list) and sentences:
                fields["sentence"] = sentences[0]
            more = {name: str(fields[name]) for name in _HEADINGS if fields.get(name) is not None}
            yield _from_fields(more | dict(zip(_PLAIN, parts, strict=True)))
        except ValueError as error:
            yield Rejected(file.name, number, str(error), json.dumps(fields))


def _table(table: Table) -> Iterator[Item]:
    columns, header, width = None, None, table.width
    for row in table:
        if not isinstance(row, Row):
            yield row
            continue
        if columns is None and (named := _header(row.cells)):
            columns, header, width = named, row.cells, len(row.cells)
        if row.cells == header:
            yield Skipped("header")
            continue
        try:
            columns = columns or _layout(table, row)
            if not max(columns[name] for name in _PLAIN) < len(row.cells) <= max(width, 3):
                raise ValueError(
                    f"the row ends at column {len(row.cells)}, and the table has {width}. Mend it"
                )
            cells = row.cells + [""] * (width - len(row.cells))
            yield _from_fields({name: cells[i] for name, i in columns.items() if cells[i]})
        except ValueError as error:
            yield table.reject(row, str(error))


def _header(cells: list[str]) -> Columns | None:
    names = [re.sub(r"[\s_:]", "", cell.lower()) for cell in cells]
    columns: Columns = {}
    for role, choices in _HEADINGS.items():
        if found := [names.index(choice) for choice in choices.split() if choice in names]:
            columns[role] = found[0]
    return columns if columns.keys() >= _PLAIN.keys() else None


def _layout(table: Table, row: Row) -> Columns:
    """The columns of a table with no header."""
    cells, where = row.cells, f"{table.file.name}, line {row.line}"
    if len(cells) != table.width and table.width in (3, 10, 18):
        raise ValueError(f"found {len(cells)} columns and expected {table.width}. Mend the row")
    if all(re.fullmatch(r"<.*>\s*\.?|\w+:\w+", cell) for cell in cells[-3:-1] or cells):
        raise InputError(f"{where}: this looks like RDF. Use `kg load yago`.")
    if table.width == 18 and all(cell.isdigit() for cell in cells[5:11]):
        return _PROGRAM | {"sentence": 12}
    if table.width == 10 and cells[0].isdigit() and cells[7].isdigit():
        return _RELEASE
    if table.width == 3 and not _is_other_table(table):
        return _PLAIN
    raise InputError(
        f"{where}: this table of {table.width} column(s) does not look like triples. Give three "
        "columns, or a header row that names the subject, predicate and object columns."
    )


def _is_other_table(table: Table) -> bool:
    """Three columns with numbers for predicates, or word pairs with scores, are something else."""
    rows = [row.cells for row, _ in zip(table, range(200), strict=False) if isinstance(row, Row)]
    rows = [cells for cells in rows if len(cells) == 3]

    def mostly(pattern: str, column: int) -> bool:
        return 2 * sum(bool(re.fullmatch(pattern, cells[column])) for cells in rows) > len(rows)

    varied = len({cells[1] for cells in rows}) > max(len(rows) / 2, 1)
    scores = r"-?\d+[.,]\d+" if len(rows) < 10 else r"-?[\d.,]+"
    return mostly(r"[-+]?[\d.,/:-]+", 1) or (varied and mostly(scores, 2))


def _from_fields(fields: dict[str, str]) -> Triple:
    more: dict[str, Any] = {name: fields.get(name) for name in ("document", "sentence")}
    if "seen" in fields:  # the release lists every page, as one|two|three
        more |= {"seen": int(fields["seen"]), "document": fields.get("document", "").split("|")[0]}
    if spelt := fields.get("confidence"):
        number = re.fullmatch(r"(\d*[.,]?\d+(?:[eE]-?\d+)?) ?(%?)", spelt)
        confidence = (
            float(number[1].replace(",", ".")) / (100 if number[2] else 1) if number else -1
        )
        if not 0 <= confidence <= 1:
            raise ValueError(f"the confidence {spelt!r} is not a number from 0 to 1. Mend it")
        more["confidence"] = confidence
    return triple(*(fields.get(name, "") for name in _PLAIN), **more)

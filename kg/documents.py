"""Documents as users bring them: text files, standard input and JSON lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import takewhile
from typing import Any

from kg import files, settings
from kg.errors import InputError
from kg.files import File, Location
from kg.records import Document, Rejected

TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".markdown", ".rst")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")


def read(locations: Iterable[Location]) -> Iterator[Document | Rejected]:
    """Every document in the given files and folders, and whatever could not be read."""
    for location in locations:
        found = files.gather(location)
        for file in found:
            if is_json_lines(file):
                yield from json_lines(file)
            elif len(found) == 1 or file.suffix in TEXT_SUFFIXES:
                yield text_file(file)


def is_json_lines(file: File) -> bool:
    return file.suffix in JSON_SUFFIXES or bool(re.match(r'\s*\{\s*"', file.head(200)))


def text_file(file: File) -> Document | Rejected:
    """A whole file as one document, with its path as the id."""
    text = file.head(settings.MAX_DOCUMENT + 1)
    if not files.is_text(text):
        line = next(n for n, each in enumerate(text.split("\n"), 1) if not files.is_text(each))
        return Rejected(file.name, line, files.NOT_UTF8)
    return checked(Document(file.name, text), file, 1)


def json_lines(file: File) -> Iterator[Document | Rejected]:
    for item in json_objects(file):
        if isinstance(item, Rejected):
            yield item
            continue
        number, fields = item
        try:
            yield checked(from_fields(fields, f"{file.name}:{number}"), file, number)
        except InputError as error:
            yield Rejected(file.name, number, str(error), json.dumps(fields))


def json_objects(file: File) -> Iterator[tuple[int, dict[str, Any]] | Rejected]:
    """Each line's number and the object on it, with its keys in lower case."""
    for item in file.lines():
        if isinstance(item, Rejected):
            yield item
        elif (line := item[1]).strip():
            try:
                yield item[0], {key.lower(): value for key, value in json.loads(line).items()}
            except ValueError, AttributeError, RecursionError:
                reason = "this is not a JSON object. Put one whole object on each line"
                yield Rejected(file.name, item[0], reason, line)


def labelled[T](
    location: Location, labels: Callable[[dict[str, Any]], T]
) -> Iterator[tuple[Document, T]]:
    """Each document of JSON lines, with what `labels` makes of its line. A bad line is an error."""
    for file in files.gather(location):
        for item in json_objects(file):
            if isinstance(item, Rejected):
                raise InputError(f"{item}.")
            line, fields = item
            try:
                document, found = from_fields(fields, f"{file.name}:{line}"), labels(fields)
            except InputError as error:
                raise InputError(f"{file.name}, line {line}: {error}.") from None
            yield replace(document, line=line), found


def from_fields(fields: dict[str, Any], default_id: str) -> Document:
    """The document in `{"id", "text", "title", "date", "statements"}`; only the text is needed."""
    text, title, identifier = fields.get("text"), str(fields.get("title") or ""), fields.get("id")
    if not isinstance(text, str):
        raise InputError('there is no "text". Give each document its text as a string')
    statements = fields.get("statements") or []
    if not isinstance(statements, list) or not all(map(is_triple, statements)):
        raise InputError('"statements" must be a list of [subject, predicate, object]')
    identifier = (title or default_id) if identifier in (None, "") else str(identifier)
    if not files.is_text(f"{identifier}{title}{text}"):
        raise InputError("the text holds a null or half a surrogate pair. Remove it")
    date = _date(str(fields.get("date") or "").strip())
    return Document(identifier, text, title, date, tuple(map(tuple, statements)))


def checked(document: Document, file: File, line: int) -> Document | Rejected:
    if len(document.text) > settings.MAX_DOCUMENT:
        limit = f"the document is over the limit of {settings.MAX_DOCUMENT:,} characters. Split it"
        return Rejected(file.name, line, limit)
    if len(document.id) > 1000:
        return Rejected(file.name, line, "the id is over 1,000 characters long. Shorten it")
    return replace(document, line=line)


def is_triple(value: Any) -> bool:
    return isinstance(value, list) and [type(part) for part in value] == [str] * 3


def _date(spelt: str) -> str:
    """As much of a date as is certain, in ISO 8601.

    >>> [_date(each) for each in ("25.03.2021", "March 2021", "03/04/2021", "2021-03-04T10:00Z")]
    ['2021-03-25', '2021-03', '2021', '2021-03-04']
    """
    if not spelt:
        return ""
    from dateutil import parser

    try:  # read it in two ways, and keep the parts on which they agree
        readings = [
            parser.parse(spelt, default=default, ignoretz=True, dayfirst=dayfirst)
            .date()
            .isoformat()
            for default, dayfirst in [
                (datetime(2000, 1, 1), False),
                (datetime(2004, 12, 28), not re.match(r"\d{4}", spelt)),
            ]
        ]
    except ValueError, OverflowError:
        readings = ["", "?"]
    parts = zip(*(each.split("-") for each in readings), strict=True)
    if not (certain := [a for a, _ in takewhile(lambda pair: pair[0] == pair[1], parts)]):
        raise InputError(f'the "date" {spelt!r} is not a date. Write it as 2024-03-31')
    return "-".join(certain)

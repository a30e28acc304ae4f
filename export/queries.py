"""Cypher in and plain rows out, for the terminal, spreadsheets and notebooks."""

import csv
import difflib
import io
import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kg import cypher
from kg.cypher import catalog
from kg.errors import KGError
from kg.text import no_formula

if TYPE_CHECKING:
    from kg.store import Graph

_NAME = re.compile(r"[\w-]+")
_LONGEST_NUMBER_LIST = 16


@dataclass(frozen=True)
class Rows:
    """A query's result, in values that JSON can hold."""

    columns: list[str]
    values: list[list[Any]]

    def csv(self) -> str:
        """CSV in which no text can run as a spreadsheet formula."""
        out = io.StringIO()
        lines = [self.columns, *self.values]
        csv.writer(out).writerows([_csv_cell(value) for value in line] for line in lines)
        return out.getvalue()


def run(graph: Graph, query: str, parameters: Mapping[str, Any], *, write: bool = False) -> Rows:
    """Run Cypher or a named query. Nodes and relationships keep their labels and properties."""
    records, _, columns = graph.result(query, dict(parameters), write=write)
    return Rows(list(columns), [[_plain(value) for value in row] for row in records])


def named(query: str) -> catalog.Query | None:
    """The query of this name, or None if this is Cypher."""
    if query in cypher.names():
        return catalog.describe(query)
    if _NAME.fullmatch(query):
        near = difflib.get_close_matches(query, cypher.names(), 1)
        hint = f"Did you mean {near[0]}? " if near else ""
        raise KGError(f"No query is named {query}. {hint}`kg query` lists them.")
    return None


def for_pasting(name: str, given: Mapping[str, str | int]) -> str:
    """A named query as one statement, with the given values and the defaults written in."""
    query = catalog.describe(name)
    values = query.defaults | dict(given)
    code = "\n".join(line for line in query.text.splitlines() if not line.startswith("// $"))
    return re.sub(r"\$(\w+)", lambda m: literal(values[m[1]]) if m[1] in values else m[0], code)


def literal(value: str | int) -> str:
    r"""A value as Cypher source.

    >>> print(literal('say "when"'))
    "say \"when\""
    """
    return json.dumps(value, ensure_ascii=False)


def brief(value: Any) -> Any:
    """A value for a table cell: maps on one line, and vectors by their length alone.

    >>> brief({"text": "otter", "vector": [0.5] * 256})
    '{text: otter, vector: <256 numbers>}'
    """
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_inner(each)}" for key, each in value.items()) + "}"
    if not isinstance(value, list):
        return value
    if len(value) > _LONGEST_NUMBER_LIST and all(isinstance(each, float) for each in value):
        return f"<{len(value)} numbers>"
    return [brief(each) for each in value]


def _inner(value: Any) -> str:
    value = brief(value)
    return f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value)


def _plain(value: Any) -> Any:
    from neo4j.graph import Node, Path, Relationship

    match value:
        case None | bool() | int() | str():
            return value
        case float():
            return value if math.isfinite(value) else None
        case Node():
            return {"labels": sorted(value.labels), **_plain(dict(value))}
        case Relationship():
            return {"type": value.type, **_plain(dict(value))}
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(part for step in steps for part in step)])
        case dict():
            return {key: _plain(each) for key, each in value.items()}
        case list() | bytes() | bytearray():
            return [_plain(each) for each in value]
    return str(value)  # dates, times, durations and points


def _csv_cell(value: Any) -> Any:
    """
    >>> [_csv_cell(value) for value in ("=1+1", "-0412", -3, ["a", "b"])]
    ["'=1+1", '-0412', -3, '["a", "b"]']
    """
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    return no_formula(value) if isinstance(value, str) else value

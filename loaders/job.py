"""What every load shares: counting, the rejects file and progress."""

import gc
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypedDict
from urllib.parse import quote

from kg import progress, settings
from kg.errors import InputError, KGError
from kg.files import File
from kg.loaders.inputs import Input
from kg.records import Implied, Item, Record, Rejected, Skipped
from kg.store import Graph, sources

_HOPELESS = 1000  # rejected lines before any good one


class Options(TypedDict, total=False):
    name: str | None  # of the source; by default, after its path
    replace: bool  # take over the name of a source from another path
    append: bool  # add to the source, and take nothing out
    strict: bool  # stop at the first bad line


@dataclass(frozen=True)
class Report:
    """`read` is the sum of the next four counts. `removed` is what a changed file no longer has."""

    source: str
    read: int
    added: int
    duplicate: int
    skipped: int
    rejected: int
    skips: dict[str, int] = field(default_factory=dict)  # by reason
    removed: dict[str, int] = field(default_factory=dict)
    rejects: str | None = None  # the file that lists the rejected lines


@dataclass(frozen=True)
class Reader:
    kind: str
    items: Callable[[], Iterable[Item]]
    settings: object = None  # whatever makes the same files give other records
    enrich: sources.Enrich | None = None


def run(graph: Graph, given: Input, reader: Reader, options: Options) -> Report:
    append = options.get("append", False)
    if append and options.get("replace"):
        raise KGError("Give either --replace or --append, not both.")
    if not 0 < len(given.name.strip()) <= 200 or not given.name.isprintable():
        raise KGError("A source's name is 1 to 200 printable characters. Give another --name.")
    digest = given.digest((reader.kind, reader.settings))
    with graph.writing(), _rare_collections():
        before = sources.properties(graph, given.name)
        if before and not options.get("replace"):
            if before.get("digest") == digest and before["path"] == given.path:
                good, skipped = before["records"], before["skipped"]
                return Report(given.name, good + skipped, 0, good, skipped, 0)
            _require_same_origin(before, given, reader.kind, append)
        change = sources.Change(graph, given.name, before, append)
        origin = {"kind": reader.kind, "path": given.path, "appended": None}
        change.begin({"appended": True} if append and before else origin)
        tally = _Tally(given, options.get("strict", False))
        change.add(tally.records(reader.items()), reader.enrich)
        removed = change.sweep()
        good, skipped = change.added + change.duplicate, tally.skips.total()
        repeatable = not tally.rejected and not (append and before)
        change.finish({"digest": digest, "records": good, "skipped": skipped} if repeatable else {})
    return Report(
        given.name,
        good + skipped + tally.rejected,
        change.added,
        change.duplicate,
        skipped,
        tally.rejected,
        dict(tally.skips),
        removed,
        str(tally.rejects) if tally.rejected else None,
    )


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Records hold no cycles, and looking for some among millions would take half of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(500_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _require_same_origin(before: dict[str, Any], given: Input, kind: str, append: bool) -> None:
    if before["kind"] != kind:
        cause, remedy = f"is a {before['kind']} source", "--replace"
    elif append:
        return
    elif before.get("appended"):
        cause, remedy = "holds appended data, which this would drop", "--append, or --replace"
    elif before["path"] != given.path:
        cause, remedy = f"came from {before['path']}", "--append, or --replace"
    elif not given.is_path and before["state"] == "complete":
        cause, remedy = "holds other input", "--append, or --replace"
    else:
        return
    raise KGError(f"The source {given.name!r} {cause}. Give another --name, or {remedy}.")


class _Tally:
    """Lets the records through, and accounts for everything else."""

    def __init__(self, given: Input, strict: bool) -> None:
        self._given, self._strict = given, strict
        self.skips: Counter[str] = Counter()
        self.rejected = 0
        self.rejects = settings.home() / "rejects" / f"{quote(given.name, safe='')[:200]}.jsonl"
        self.rejects.unlink(missing_ok=True)

    def records(self, items: Iterable[Item]) -> Iterator[Record | Implied]:
        found = self._given.files
        total, good, first = sum(file.size for file in found), 0, None
        for item in items:
            if isinstance(item, Skipped):
                self.skips[item.reason] += 1
            elif isinstance(item, Rejected):
                first = first or item
                self._reject(item)
                if self.rejected >= _HOPELESS and not good and not self.skips:
                    break
            else:
                if good % (100 + len(found) // 10) == 0:
                    done = sum(file.position for file in found)
                    progress.report(f"Loading {self._given.name}", min(done, total), total)
                good += 1
                yield item
        if not good and first:
            raise InputError(f"Nothing could be read. {first}.")
        if not good and all(reason.startswith(OTHER_KIND) for reason in self.skips):
            names = ", ".join(file.name for file in found[:3]) or self._given.name
            raise InputError(
                f"There is nothing to read in {names}. Check the file and the command."
            )

    def _reject(self, item: Rejected) -> None:
        if self._strict:
            raise InputError(f"{item}.")
        if self.rejected < 3:
            progress.warning(f"Rejected {item}.")
        self.rejected += 1
        self.rejects.parent.mkdir(exist_ok=True)
        with self.rejects.open("a", encoding="utf-8") as listing:
            print(json.dumps(item._asdict()), file=listing)


OTHER_KIND = "file of another kind"


def each_file(
    found: list[File], suits: Callable[[File], bool], read: Callable[[File], Iterable[Item]]
) -> Iterator[Item]:
    """Read a lone file whatever its name; of several, skip those that do not suit."""
    for file in found:
        if len(found) == 1 or suits(file):
            yield from read(file)
        else:
            yield Skipped(f"{OTHER_KIND}: {file.name}")

"""The files of one source, and its name: from paths, standard input or an iterable."""

import json
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from xxhash import xxh3_128

from kg import files
from kg.errors import InputError, KGError
from kg.files import File, Location

Locations = Location | Sequence[Location]
_STREAM = "-"  # the path of a source that has none


@dataclass(frozen=True)
class Input:
    name: str
    path: str
    files: list[File]

    @classmethod
    def at(cls, locations: Locations, name: str | None) -> Input:
        places = [locations] if isinstance(locations, str | os.PathLike) else list(locations)
        found = [file for place in places for file in files.gather(place)]
        paths = [Path(place).resolve() for place in places if os.fspath(place) != _STREAM]
        if len(paths) < len(places) or not all(p.is_file() or p.is_dir() for p in paths):
            return cls.streamed(found, name)
        if not found:
            raise InputError(f"There are no files in {', '.join(map(str, places))}.")
        stem = re.sub(r"(\.[a-z]\w{0,6})?(\.gz|\.bz2|\.xz|\.zip)?$", "", paths[0].name, flags=re.I)
        return cls(name or stem or paths[0].name, ", ".join(map(str, paths)), found)

    @classmethod
    def of(cls, things: Any, name: str | None, fields: Callable[[Any], object]) -> Input:
        """The files at paths, or any other iterable saved as JSON lines of `fields(thing)`."""
        rest = iter([things] if isinstance(things, str | os.PathLike) else things)
        first = list(islice(rest, 1))
        if first and isinstance(first[0], str | os.PathLike):
            return cls.at([*first, *rest], name)
        lines = (json.dumps(fields(thing)).encode() + b"\n" for thing in chain(first, rest))
        return cls.streamed(files.spool("input.jsonl", lines), name)

    @classmethod
    def streamed(cls, found: list[File], name: str | None) -> Input:
        if not name:
            raise KGError("Input that is not a file needs a name for its source. Give --name.")
        return cls(name, _STREAM, found)

    @property
    def is_path(self) -> bool:
        return self.path != _STREAM

    def digest(self, reading: object) -> str:
        hashed = xxh3_128(ascii((reading, [file.name for file in self.files])).encode())
        for path in dict.fromkeys(file.path for file in self.files):
            with path.open("rb") as stream:
                while block := stream.read(1 << 20):
                    hashed.update(block)
        return hashed.hexdigest()

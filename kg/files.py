"""Input files: plain or compressed, from a path, a folder, a zip or standard input."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

from kg import settings
from kg.errors import InputError
from kg.records import Rejected

Location = str | os.PathLike[str]

NOT_UTF8 = "this is not UTF-8 text. Save the file as UTF-8"
_BAD_BYTE = re.compile("[\ud800-\udfff]")
_DECOMPRESSORS: list[tuple[bytes, Callable[[Any], Any]]] = [
    (rb"\x1f\x8b", gzip.open),
    (rb"BZh\d(1AY&SY|\x17rE8P)", bz2.open),
    (rb"\xfd7zXZ", lzma.open),
]


@dataclass
class File:
    """One file, which can be read any number of times."""

    name: str  # as messages show it
    path: Path
    member: str | None = None  # within a zip
    size: int = 0  # bytes as stored
    position: int = 0  # how many of them the latest reading has passed

    @property
    def suffix(self) -> str:
        """The ending that tells the format: `.ttl` for `Facts.TTL.gz`."""
        return PurePath(re.sub(r"\.(gz|bz2|xz)$", "", self.name.lower())).suffix

    @contextmanager
    def open(self) -> Iterator[io.BufferedReader]:
        """The decompressed bytes."""
        with ExitStack() as stack, _explained(self.name):
            stored = stack.enter_context(self.path.open("rb"))
            stream: Any = stored
            start = 0
            if self.member is not None:
                stream = stack.enter_context(zipfile.ZipFile(stored)).open(self.member)
                start = stored.tell()
            for magic, decompressor in _DECOMPRESSORS:
                if re.match(magic, stream.peek(10)):
                    stream = stack.enter_context(decompressor(stream))
                    break
            yield io.BufferedReader(_Metered(self, stream, lambda: stored.tell() - start), 1 << 16)

    @contextmanager
    def open_text(self, newline: str | None = None) -> Iterator[IO[str]]:
        """The text. Bytes that are not UTF-8 become surrogates, which `is_text` finds."""
        with self.open() as stream:
            yield io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape", newline)

    def head(self, size: int = 65_536) -> str:
        with self.open_text() as text:
            return text.read(size)

    def lines(self) -> Iterator[tuple[int, str] | Rejected]:
        """Each line's number and its text, without the line end."""
        with self.open_text() as text:
            for number, line in enumerate(iter(partial(text.readline, settings.MAX_LINE), ""), 1):
                if len(line) == settings.MAX_LINE:
                    raise InputError(
                        f"{self.name}, line {number}: longer than the limit of "
                        f"{settings.MAX_LINE:,} characters. Put one record on each line."
                    )
                if is_text(line):
                    yield number, line.rstrip("\n")
                else:
                    yield Rejected(self.name, number, NOT_UTF8, line.rstrip("\n"))


def is_text(text: str) -> bool:
    return "\0" not in text and (text.isascii() or not _BAD_BYTE.search(text))


def gather(location: Location) -> list[File]:
    """The files at a location, in a fixed order. Hidden files in a folder or zip are left out."""
    name, path = os.fspath(location), Path(location)
    with _explained(name):
        if name == "-":
            return spool("standard input", sys.stdin.buffer)
        if path.is_dir():
            inside = (each for each in sorted(path.rglob("*")) if each.is_file())
            shown = (each for each in inside if not _hidden(each.relative_to(path)))
            return [file for each in shown for file in _unzipped(str(each), each)]
        if path.is_file():
            return _unzipped(name, path)
        with path.open("rb") as pipe:
            return spool(name, pipe)


def spool(name: str, stream: Iterable[bytes]) -> list[File]:
    """Keep a stream that can be read only once in a temporary file, while its files are in use."""
    with tempfile.NamedTemporaryFile(prefix="kg-", delete=False) as copy:
        path = _Temporary(copy.name)
        weakref.finalize(path, os.unlink, copy.name)
        copy.writelines(stream)
    return _unzipped(name, path)


class _Temporary(Path):
    """A path that a weak reference can follow."""


def _unzipped(name: str, path: Path) -> list[File]:
    with path.open("rb") as stream:
        zipped = stream.read(4) == b"PK\x03\x04"
    if not zipped or re.fullmatch(r"\.(docx|xlsx|pptx|od[tsp]|epub)", path.suffix.lower()):
        return [File(name, path, size=path.stat().st_size)]
    with zipfile.ZipFile(path) as archive:
        return [
            File(f"{name}/{member.filename}", path, member.filename, member.compress_size)
            for member in sorted(archive.infolist(), key=lambda member: member.filename)
            if not member.is_dir() and not _hidden(PurePath(member.filename))
        ]


def _hidden(path: PurePath) -> bool:
    return any(part.startswith(".") for part in path.parts)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise InputError(f"{name} is damaged or cut short ({error}). Fetch it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}.") from error


class _Metered(io.RawIOBase):
    """Follows how far a file has been read, and stops one that expands without end."""

    def __init__(self, file: File, stream: io.BufferedIOBase, tell: Callable[[], int]) -> None:
        self._file, self._stream, self._tell = file, stream, tell
        self._given = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._stream.readinto(buffer)
        self._given += size
        self._file.position = self._tell()
        if self._given > max(settings.FREE_EXPANSION, settings.MAX_EXPANSION * self._tell()):
            raise InputError(
                f"{self._file.name} expands to over {settings.MAX_EXPANSION} times its size. "
                "If that is right, decompress it first."
            )
        return size

"""Vectors as files: word2vec's text and binary formats, and the TensorBoard projector's tables."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

import numpy as np

from kg import progress
from kg.embed import stored
from kg.embed.options import KINDS
from kg.errors import KGError, require_choice
from kg.lexicon.vectors import Matrix
from kg.store import Graph
from kg.text import no_formula
from kg.writing import replacing

if TYPE_CHECKING:
    from kg.embed.training import Vectors

FORMATS = ("text", "binary", "tensorboard")
_AT_ONCE = 10_000


class _Label(NamedTuple):
    kind: str
    id: str
    name: str

    @property
    def key(self) -> str:
        """One word, which `kg related` takes too."""
        if self.kind == "term":
            return self.id.replace(" ", "_")
        return "id:" + re.sub(r"\s", lambda space: f"%{ord(space[0]):02X}", self.id)


def write_vectors(
    source: Graph | Vectors,
    out: str | os.PathLike[str],
    form: str | None = None,
    kind: str = "any",
) -> int:
    """Write a graph's vectors, or those that `embed.learn` gave. Returns how many.

    Without `form`, `.bin` is binary and `.tsv` is TensorBoard's, with labels in `.metadata.tsv`.
    """
    form = form or {".bin": "binary", ".tsv": "tensorboard"}.get(Path(out).suffix.lower(), "text")
    require_choice("format", form, FORMATS)
    require_choice("kind", kind, KINDS)
    if form == "tensorboard" and out == "-":
        raise KGError("TensorBoard needs two files. Give a name such as vectors.tsv.")
    with ExitStack() as stack:
        stream = stack.enter_context(replacing(out))
        if form == "tensorboard":
            metadata = stack.enter_context(replacing(Path(out).with_suffix(".metadata.tsv")))
        if isinstance(source, Graph):
            dim = stack.enter_context(stored.using(source)).dim
            rows = sorted(source.stream("embed/labels", kind=kind), key=lambda row: row[:2])
            labels = [_Label(*row[:3]) for row in rows]
            vectors = _fetch(source, [row["node"] for row in rows], dim)
        else:
            dim = source.options.dim
            chosen = [(i, label) for i, label in _learnt(source) if kind in ("any", label.kind)]
            labels, vectors = [label for _, label in chosen], (source.matrix[i] for i, _ in chosen)
        if form == "tensorboard":
            _write_labels(metadata, labels)
        else:
            stream.write(f"{len(labels)} {dim}\n".encode())
        _write_rows(stream, labels, vectors, form, dim)
    return len(labels)


def _fetch(graph: Graph, ids: list[int], dim: int) -> Iterator[Matrix]:
    for start in range(0, len(ids), _AT_ONCE):
        yield from stored.read(graph, ids[start : start + _AT_ONCE], dim)


def _learnt(learnt: Vectors) -> Iterator[tuple[int, _Label]]:
    network = learnt.network
    keys = network.terms + network.entities
    for node in np.flatnonzero(learnt.matrix.any(1)).tolist():
        if node < len(network.terms):
            yield node, _Label("term", keys[node], keys[node])
        else:
            kind = "synset" if network.synsets[node] else "entity"
            yield node, _Label(kind, keys[node], network.wordings[node])


def _write_labels(stream: IO[bytes], labels: list[_Label]) -> None:
    stream.write(b"name\tkind\tid\n")
    for label in labels:
        cells = (" ".join(cell.split()) for cell in (label.name, label.kind, label.id))
        stream.write(("\t".join(no_formula(cell) or "-" for cell in cells) + "\n").encode())


def _write_rows(
    stream: IO[bytes], labels: list[_Label], vectors: Iterable[Matrix], form: str, dim: int
) -> None:
    numbers = ("\t" if form == "tensorboard" else " ").join(["%.6f"] * dim).encode()
    for done, (label, vector) in enumerate(zip(labels, vectors, strict=True)):
        if done % _AT_ONCE == 0:
            progress.report("Writing vectors", done, len(labels))
        key = b"" if form == "tensorboard" else label.key.encode() + b" "
        row = vector.astype("<f4").tobytes() if form == "binary" else numbers % (*vector.tolist(),)
        stream.write(key + row + b"\n")

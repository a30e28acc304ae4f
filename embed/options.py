"""What to train, and how."""

import math
from dataclasses import dataclass, replace
from typing import Self

from kg.errors import KGError, require_choice

METHODS = ("fusion", "word2vec", "lt-mean", "jt", "gr", "jtgr", "transe", "jtgr-transe")
DESCRIPTIONS = ("glosses", "pages")
MEASURES = ("cosine", "best-sense", "path", "wup")
KINDS = ("term", "synset", "entity", "any")
MAX_DIM = 4096  # the most that Neo4j indexes

_POSITIVE = ("rate", "samples", "min_count")
_NOT_NEGATIVE = ("dim", "epochs", "seed", "beta", "text_margin", "graph_margin", "threads", "link")


@dataclass(frozen=True)
class Options:
    """The defaults of the losses are those of Zhang, Yuan, Wang and Liu (2015)."""

    method: str = "fusion"
    dim: int = 0  # 0: 384 for fusion, a start file's own, else 100
    epochs: int | None = None  # None: 1 for fusion, 5 for word2vec, else 200
    seed: int = 0
    start: str = "pretrained"  # or "random", "corpus", or the path of a file of word vectors
    beta: float = 1.0  # the weight of the graph loss
    text_margin: float = 0.5
    graph_margin: float = 1.0
    rate: float = 0.01
    samples: int = 30  # words drawn from each description in an epoch
    descriptions: str = "glosses"
    min_count: int = 5  # how often skip-gram must see a word
    sources: tuple[str, ...] = ()  # train on these alone
    under: str | None = None  # train on what lies under this class
    threads: int = 0  # 0: every core
    link: int = 0  # how many neighbours of each node to store

    def __post_init__(self) -> None:
        object.__setattr__(self, "sources", tuple(sorted(self.sources)))
        object.__setattr__(self, "start", str(self.start))
        require_choice("method", self.method, METHODS)
        require_choice("descriptions", self.descriptions, DESCRIPTIONS)
        for name in _POSITIVE + _NOT_NEGATIVE:
            value = getattr(self, name) or 0
            if not 0 <= value < math.inf or value >= 2**63 or (name in _POSITIVE and not value):
                least = "above 0" if name in _POSITIVE else "of 0 or more"
                raise KGError(f"--{name.replace('_', '-')} must be a number {least}, not {value}.")
        if self.dim > MAX_DIM:
            raise KGError(f"--dim can be at most {MAX_DIM}.")
        if self.method in ("fusion", "word2vec") and self.start not in self._own_starts():
            raise KGError(f"{self.method} has its own start. Give --start with --method jtgr, say.")

    def _own_starts(self) -> tuple[str, ...]:
        return ("pretrained", "corpus") if self.method == "word2vec" else ("pretrained",)

    @property
    def start_file(self) -> str | None:
        return None if self.start in ("pretrained", "random", "corpus") else self.start

    def settled(self) -> Self:
        """With the defaults that depend on the method filled in.

        >>> Options().settled().dim, Options("jtgr").settled().epochs
        (384, 200)
        """
        dim, epochs = {"fusion": (384, 1), "word2vec": (100, 5)}.get(self.method, (100, 200))
        return replace(
            self,
            dim=self.dim or (0 if self.start_file else dim),
            epochs=epochs if self.epochs is None else self.epochs,
            start="corpus" if self.method == "word2vec" else self.start,
        )

"""How to rank."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from kg.errors import KGError, require_choice

METHODS = ("default", "paper", "sum", "tfidf", "bm25")
BACKGROUNDS = ("both", "graph", "passages")


@dataclass(frozen=True)
class Options:
    """The last four matter to the methods `paper` and `sum` alone."""

    top: int = 10
    method: str = "default"
    sources: tuple[str, ...] = ()  # all of them, if empty
    background: str = "both"  # where facts come from
    min_confidence: float = 0.5  # of a triple from a passage
    threshold: int = 0  # WebJaccard is 0 unless more pages than this are shared
    initial: bool = True  # weigh statements by importance, rather than equally

    def __post_init__(self) -> None:
        sources = [self.sources] if isinstance(self.sources, str) else self.sources or ()
        object.__setattr__(self, "sources", tuple(sorted(set(sources))))
        require_choice("method", self.method, METHODS)
        require_choice("background", self.background, BACKGROUNDS)
        if self.top < 1:
            raise KGError(f"Cannot list the top {self.top} facts. Ask for 1 or more.")

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))

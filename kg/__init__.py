"""Load knowledge into Neo4j, learn relatedness, and rank the background facts of a document."""

from typing import TYPE_CHECKING

from kg import lazy
from kg.errors import KGError
from kg.records import Document

if TYPE_CHECKING:
    from kg.store import Graph, connect

__all__ = ["Document", "Graph", "KGError", "connect"]
# The driver is slow to import, and `kg --help` and `kg extract` do without it.
__getattr__ = lazy.exports(__name__, {"Graph": "store", "connect": "store"})

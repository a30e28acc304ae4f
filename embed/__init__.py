"""Learn vectors for terms and entities, and ask how related they are.

Each name imports its libraries on first use, so that a query does not wait for the trainer's.
"""

from typing import TYPE_CHECKING

from kg import lazy

if TYPE_CHECKING:
    from kg.embed.neighbours import similar as similar
    from kg.embed.options import Options as Options
    from kg.embed.pairs import read_pairs as read_pairs
    from kg.embed.relatedness import explain as explain
    from kg.embed.relatedness import related as related
    from kg.embed.relatedness import related_pairs as related_pairs
    from kg.embed.stored import model as model
    from kg.embed.training import learn as learn
    from kg.embed.training import train as train
    from kg.embed.training import update as update

_MODULES = {
    "Options": "options",
    "explain": "relatedness",
    "learn": "training",
    "model": "stored",
    "read_pairs": "pairs",
    "related": "relatedness",
    "related_pairs": "relatedness",
    "similar": "neighbours",
    "train": "training",
    "update": "training",
}
__all__ = list(_MODULES)
__getattr__ = lazy.exports(__name__, _MODULES)

"""Results for people and for other programs. Each name imports its libraries on first use."""

from typing import TYPE_CHECKING

from kg import lazy

if TYPE_CHECKING:
    from kg.export.block import markdown as markdown
    from kg.export.browser import browser_address as browser_address
    from kg.export.page import html as html
    from kg.export.rdf import to_rdflib as to_rdflib
    from kg.export.rdf import write_rdf as write_rdf
    from kg.export.vectors import write_vectors as write_vectors

_MODULES = {
    "browser_address": "browser",
    "html": "page",
    "markdown": "block",
    "to_rdflib": "rdf",
    "write_rdf": "rdf",
    "write_vectors": "vectors",
}
__all__ = list(_MODULES)
__getattr__ = lazy.exports(__name__, _MODULES)

"""The keys under which text is stored and found, and how it stays text elsewhere."""

import re
import unicodedata

from xxhash import xxh3_128_hexdigest

_LONGEST_KEY = 500  # characters; a Neo4j index key stops near 8 kB
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_LUCENE_SYNTAX = re.compile(r'(["\\])')


def normalise(text: str) -> str:
    """The `Term.text` of a word or phrase.

    >>> normalise("  Writer’s_Block ")
    "writer's block"
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.casefold()).replace("’", "'")
    return keyed(" ".join(text.lower().replace("_", " ").split()))


def bare(term: str) -> str:
    """A normalised term without its article, which is where open triples meet names.

    >>> bare("the army of the potomac")
    'army of the potomac'
    """
    article, _, rest = term.partition(" ")
    return rest if rest and article in ("the", "a", "an") else term


def keyed(text: str) -> str:
    """The text itself or, if an index could not hold it, its start and a hash."""
    return text if len(text) <= _LONGEST_KEY else f"{text[:400]}#{digest(text)}"


def digest(*parts: str) -> str:
    return xxh3_128_hexdigest("\x1f".join(parts).encode(errors="surrogatepass"))


def lucene_phrase(text: str) -> str:
    r"""Text as one phrase of a full-text query, with no syntax left in it.

    >>> print(lucene_phrase('AC/DC OR "live"'))
    "AC/DC OR \"live\""
    """
    return '"' + _LUCENE_SYNTAX.sub(r"\\\1", text) + '"'


def no_formula(cell: str) -> str:
    """Text that a spreadsheet shows, and does not run."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unqualified(title: str) -> str:
    """A title without the qualifier that tells it from its namesakes.

    >>> unqualified("Georgia (country)")
    'Georgia'
    """
    return title.rpartition(" (")[0] or title if title.endswith(")") else title


def unaccented(text: str) -> str:
    """Latin letters without their accents, as English news prints them.

    >>> unaccented("são paulo")
    'sao paulo'
    """
    if text.isascii():
        return text
    letters = re.sub("(?<=[a-zA-Z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", letters)

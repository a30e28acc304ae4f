"""From documents to analyses, in this process or on many."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from kg import parallel, progress
from kg.errors import require_choice
from kg.extract import layout, marks, names, parser, phrases, triples
from kg.extract.analysis import Analysis, Mention, Span, Triple, Word
from kg.extract.language import is_english
from kg.extract.pronouns import Referents
from kg.extract.tokens import Sentence, wording
from kg.records import Document

_BATCH = 50_000  # characters; about a second's work
_FEW = 4  # batches, which one process finishes before others could start


class _Piece(NamedTuple):
    """A part of a document that is read by itself. Most documents are one piece."""

    text: str
    offset: int


class _Reading(NamedTuple):
    sentences: list[Span]
    words: list[Word]
    mentions: list[Mention]
    triples: list[Triple]
    balance: int  # characters of English, less those of other languages


_Read = Callable[[list[_Piece]], list[_Reading]]
_Map = Callable[[_Read, Iterable[list[_Piece]]], Iterator[list[_Reading]]]


def analyse(document: Document | str, method: str = "parse") -> Analysis:
    """Read one document in this process.

    >>> analyse("Otters live in rivers.").triples[0][:3]
    ('Otters', 'live in', 'rivers')
    """
    return analyse_many([document], method)[0]


def analyse_many(documents: Iterable[Document | str], method: str = "parse") -> list[Analysis]:
    """Read several documents in this process, which is faster than one at a time."""
    return list(_analyses(documents, method, map))


def analyse_all(
    documents: Iterable[Document | str], method: str = "parse", *, ray: str | None = None
) -> Iterator[Analysis]:
    """Read a stream of documents, in order, on all cores or on the Ray cluster at `ray`."""
    return _analyses(documents, method, partial(parallel.ordered_map, ray=ray, few=_FEW))


def _analyses(documents: Iterable[Document | str], method: str, run: _Map) -> Iterator[Analysis]:
    require_choice("method", method, triples.METHODS)
    waiting: deque[tuple[Document, int]] = deque()  # each with its number of pieces

    def pieces() -> Iterator[_Piece]:
        for given in documents:
            document = Document("text", given) if isinstance(given, str) else given
            text = layout.without_code(document.text)
            spans = list(layout.pieces(text))
            waiting.append((document, len(spans)))
            yield from (_Piece(text[start:end], start) for start, end in spans)

    batches = parallel.batched(pieces(), _BATCH, lambda piece: len(piece.text) + 50)
    readings = chain.from_iterable(run(partial(_read, method), batches))
    for first in readings:
        document, count = waiting.popleft()
        yield _assembled(document, chain([first], islice(readings, count - 1)))


@contextmanager
def _no_collection() -> Iterator[None]:
    """Importing spaCy and reading a batch make many objects, and nearly all stay until the end."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@_no_collection()
def _read(method: str, pieces: list[_Piece]) -> list[_Reading]:
    sorted_out = [_english(piece) for piece in pieces]
    parsed = iter(parser.parse([each for paragraphs, _ in sorted_out for each in paragraphs]))
    return [
        _reading(islice(parsed, len(paragraphs)), method, balance)
        for paragraphs, balance in sorted_out
    ]


def _english(piece: _Piece) -> tuple[list[layout.Paragraph], int]:
    """A piece's English paragraphs, and by how many characters they outweigh the others."""
    paragraphs = list(layout.paragraphs(piece.text, piece.offset))
    english = [each for each in paragraphs if is_english(each.text)]
    kept, total = (sum(len(each.text) for each in group) for group in (english, paragraphs))
    if len(english) > 1 and not is_english(" ".join(each.text for each in english)[:3000]):
        return [], -total  # lines that were too short to tell one by one
    return english, 2 * kept - total


def _reading(paragraphs: Iterable[list[Sentence]], method: str, balance: int) -> _Reading:
    reading, referents = _Reading([], [], [], [], balance), Referents()
    for paragraph in paragraphs:
        in_quotes = marks.quoted(paragraph)
        for sentence in paragraph:
            context = sentence, len(reading.sentences), referents.read(sentence, in_quotes)
            found = {}
            for candidate in triples.candidates(sentence, method):
                triple = triples.finish(candidate, *context, in_quotes)
                found[triple[:3]] = triple
            reading.triples.extend(sorted(found.values(), key=lambda each: each.predicate_span[0]))
            reading.sentences.append((sentence[0].start, sentence[-1].end))
            reading.words.extend(Word(t.start, t.end, t.lemma, t.pos, t.tag) for t in sentence)
            for name in phrases.names(sentence):
                text = wording(name)
                reading.mentions.append(
                    Mention(name[0].start, name[-1].end, text, name[0].kind, text)
                )
    return reading


def _assembled(document: Document, readings: Iterable[_Reading]) -> Analysis:
    analysis, balance = Analysis(document), 0
    for reading in readings:
        before = len(analysis.sentences)
        analysis.triples.extend(t._replace(sentence=t.sentence + before) for t in reading.triples)
        analysis.sentences.extend(reading.sentences)
        analysis.words.extend(reading.words)
        analysis.mentions.extend(reading.mentions)
        balance += reading.balance
        if len(document.text) > 10 * _BATCH and reading.sentences:
            progress.report(f"Reading {document.id}", reading.sentences[-1][1], len(document.text))
    if balance < 0:
        progress.warning(f"{document.id} is not in English, so nothing was read from it.")
        return Analysis(document, english=False)
    names.complete(analysis)
    return analysis

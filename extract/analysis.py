"""What is found in a document, as plain data. Offsets count characters of `Document.text`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kg.records import Document
from kg.text import bare, normalise

Span = tuple[int, int]
Mark = Literal["", "reported", "asked", "conditional"]


class Word(NamedTuple):
    """A word or a punctuation mark."""

    start: int
    end: int
    lemma: str
    pos: str  # Universal Dependencies: NOUN, PROPN, VERB, ADJ, …
    tag: str  # Penn Treebank: NNS, VBD, …


class Mention(NamedTuple):
    """A name, a date or a quantity, without its article or possessive ending."""

    start: int
    end: int
    text: str
    kind: str  # OntoNotes: PERSON, ORG, GPE, NORP, DATE, …
    name: str  # the full name behind a surname or an acronym; otherwise the same as `text`


class Triple(NamedTuple):
    """A statement, in the document's words.

    A pronoun or a surname is replaced by the name that it stands for, and keeps its own span.
    A predicate that the text only implies, as in "Mesa, the president", has an empty span.
    """

    subject: str
    predicate: str
    object: str  # empty for "Otters swim"
    subject_span: Span
    predicate_span: Span
    object_span: Span
    subject_core: str  # the name or the head noun phrase, without article and trailing modifiers
    object_core: str
    sentence: int  # an index into `Analysis.sentences`
    confidence: float
    mark: Mark = ""  # set when the document does not itself assert the triple
    resolved: bool = True  # false when an argument is a pronoun or a surname of no clear referent

    @property
    def is_knowledge(self) -> bool:
        """Whether the triple still holds when it is read apart from its document."""
        return self.resolved and not self.mark and bool(self.object)


@dataclass(frozen=True)
class Analysis:
    """One document's sentences, words, mentions and triples, each in the order of the text."""

    document: Document
    sentences: list[Span] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)
    english: bool = True  # if not, the lists are empty

    def knowledge(self) -> Iterator[tuple[Triple, tuple[str, str]]]:
        """The triples that hold apart from the document, each with the two terms that it joins."""
        for triple in self.triples:
            terms = bare(normalise(triple.subject_core)), bare(normalise(triple.object_core))
            if triple.is_knowledge and all(terms):
                yield triple, terms

    def text(self, span: Span) -> str:
        """A stretch of the document, on one line."""
        return " ".join(self.document.text[span[0] : span[1]].split())

"""`kg extract` and `kg eval extraction`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from kg import progress
from kg.cli.app import evaluate, json_option, main, ray_option
from kg.cli.output import echo, echo_json, echo_rows
from kg.errors import KGError
from kg.records import Document, Rejected

if TYPE_CHECKING:
    from kg.extract import Analysis


@main.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--method",
    type=click.Choice(["parse", "reverb"]),
    default="parse",
    show_default=True,
    help="Read the dependency parse, or match ReVerb's pattern of tags.",
)
@click.option(
    "--format",
    "layout",
    type=click.Choice(["text", "reverb"]),
    default="text",
    help="`reverb` writes the 18 columns of the ReVerb program.",
)
@json_option
@ray_option
def extract(
    files: tuple[str, ...], method: str, layout: str, as_json: bool, ray: str | None
) -> None:
    """Print the triples that documents state. Needs no database.

    FILE is a text or Markdown file, a .jsonl file, a folder of them, or - for standard input.

    Example: echo 'Otters live in rivers.' | kg extract -
    """
    if as_json and layout == "reverb":
        raise click.UsageError("Give --json or --format reverb, not both.")
    from kg import documents
    from kg.extract import analyse_all

    show = _as_json if as_json else _as_reverb if layout == "reverb" else _as_text
    rejected = found = 0

    def readable() -> Iterator[Document]:
        nonlocal rejected
        for item in documents.read(files):
            if isinstance(item, Rejected):
                rejected += 1
                progress.warning(f"{item}.")
            else:
                yield item

    for done, analysis in enumerate(analyse_all(readable(), method, ray=ray), 1):
        show(analysis)
        found += len(analysis.triples)
        if done > 1:
            progress.report("Reading documents", done)
    if rejected:
        raise KGError(f"Could not read {rejected:,} of the documents.")
    if not found:
        progress.notice("No triples were found.")


def _as_text(analysis: Analysis) -> None:
    if analysis.triples:
        echo(" ".join(analysis.document.id.split()))
    for triple in analysis.triples:
        note = triple.mark or ("" if triple.resolved else "unresolved")
        parts = " | ".join(filter(None, triple[:3]))
        echo(f"  {triple.confidence:.2f}  {parts}" + (f"  [{note}]" if note else ""))


def _as_reverb(analysis: Analysis) -> None:
    from kg.extract import reverb_rows

    for row in reverb_rows(analysis):
        echo("\t".join(row))


def _as_json(analysis: Analysis) -> None:
    for triple in analysis.triples:
        sentence = analysis.sentences[triple.sentence]
        fields: dict[str, Any] = {"document": analysis.document.id, **triple._asdict()}
        fields |= {"sentence": analysis.text(sentence), "sentence_span": sentence}
        echo_json(fields | {"mark": triple.mark or None, "knowledge": triple.is_knowledge})


@evaluate.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
def extraction(files: tuple[str, ...], as_json: bool) -> None:
    """Score both methods of `kg extract` with the CaRB metric.

    A line of FILE is a sentence, a relation and its arguments, with tabs between.

    Example: kg eval extraction carb-dev.tsv
    """
    from kg.evaluate.extraction import score_file

    rows = [{"file": file, **score._asdict()} for file in files for score in score_file(file)]
    echo_rows(rows, as_json)

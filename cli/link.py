"""`kg eval linking`."""

from typing import TYPE_CHECKING

import click

import kg
from kg.cli.app import evaluate, json_option
from kg.cli.output import echo_rows

if TYPE_CHECKING:
    from kg.evaluate.linking import Half

_COLUMNS = ("method", "documents", "labelled", "linked", "precision", "recall", "f1", "salience")


@evaluate.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--half",
    type=click.Choice(["all", "odd", "even"]),
    default="all",
    show_default=True,
    help="Score only the documents whose id ends in an odd, or an even, number.",
)
@json_option
def linking(paths: tuple[str, ...], half: Half, as_json: bool) -> None:
    """Score entity links, beside a baseline that links exact titles.

    Each line of FILE is {"id", "text", "entities": [{"title", "salience"}, …]}, with the titles
    of Wikipedia pages. Only those that the graph has are counted.

    Example: kg eval linking wikinews.jsonl --half even
    """
    from kg.evaluate.linking import score_linking

    with kg.connect() as graph:
        scores = score_linking(graph, *paths, half=half)
    echo_rows([{name: getattr(score, name) for name in _COLUMNS} for score in scores], as_json)

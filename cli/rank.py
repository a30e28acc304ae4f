"""`kg rank`, `kg fit` and `kg eval ranking`."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from textwrap import shorten
from typing import TYPE_CHECKING, Any

import click

from kg import progress
from kg.cli.app import evaluate, json_option, main, ray_option, source_option
from kg.cli.output import echo, echo_json, echo_rows
from kg.errors import KGError
from kg.records import Rejected
from kg.writing import replacing

if TYPE_CHECKING:
    from kg.rank import Ranking

_METHODS = click.Choice(["default", "paper", "sum", "tfidf", "bm25"])


@main.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--top", type=click.IntRange(min=1), help="List at most this many facts.  [10]")
@click.option("--method", type=_METHODS, help="`sum`, `tfidf` and `bm25` are baselines.")
@source_option
@click.option("--no-save", is_flag=True, help="Do not store the ranking in the graph.")
@click.option("--stale", is_flag=True, help="Rank again what the graph has changed under.")
@click.option("--format", "layout", type=click.Choice(["text", "markdown"]), default="text")
@click.option("--html", metavar="OUT", help="Also write the rankings as one web page.")
@click.option(
    "--background",
    type=click.Choice(["both", "graph", "passages"]),
    help="For `paper`: where facts come from.  [both]",
)
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    help="For `paper`: leave out less confident triples.  [0.5]",
)
@click.option(
    "--threshold",
    type=click.IntRange(min=0),
    help="For `paper`: an edge needs more shared pages than this.  [0]",
)
@click.option(
    "--initial/--no-initial",
    default=None,
    help="For `paper`: weigh statements by importance, or equally.  [initial]",
)
@json_option
@ray_option
def rank(
    files: tuple[str, ...],
    no_save: bool,
    stale: bool,
    layout: str,
    html: str | None,
    as_json: bool,
    ray: str | None,
    **options: Any,
) -> None:
    """List the facts that help to understand each document, and store them in the graph.

    FILE is a text or Markdown file, a .jsonl file, a folder of them, or - for standard input.

    Example: kg rank story.txt --top 5
    """
    given = {name: value for name, value in options.items() if value not in (None, ())}
    if stale and (files or given or no_save):
        raise click.UsageError(
            "--stale ranks stored documents as before. Give it no FILE or option."
        )
    if not (stale or files):
        raise click.UsageError("Give a FILE, - for standard input, or --stale.")
    if as_json and layout != "text":
        raise click.UsageError("Give --json or --format, not both.")
    if given.keys() - {"top", "method", "sources"} and given.get("method") not in ("paper", "sum"):
        raise click.UsageError("An option marked `For paper` needs --method paper or sum.")
    import kg
    from kg import rank

    with kg.connect() as graph:
        if stale:
            results = rank.refresh(graph, ray=ray)
        else:
            results = rank.rank_all(graph, files, save=not no_save, ray=ray, **given)
        _report(
            results, "json" if as_json else layout, html, "stale rankings" if stale else "documents"
        )


def _report(
    results: Iterable[Ranking | Rejected], layout: str, html: str | None, wanted: str
) -> None:
    from kg import export

    kept, ranked, rejected = [], 0, 0
    for result in results:
        if isinstance(result, Rejected):
            rejected += 1
            progress.warning(f"{result if result.line else result.reason}".rstrip(".") + ".")
            continue
        ranked += 1
        if html:
            kept.append(result)
        if layout == "json":
            echo_json(result.to_dict())
        elif html != "-":
            text = export.markdown(result) if layout == "markdown" else "\n".join(_lines(result))
            echo("\n" * (ranked > 1) + text.rstrip())
        if not result.facts:
            by_pages = result.method in ("paper", "sum")
            hint = " This method needs pages that have both ends of a statement." * by_pages
            progress.notice(f"Nothing in the graph matched {result.id}.{hint}")
    if html and kept:
        with replacing(html) as out:
            out.write(export.html(*kept).encode())
    if rejected:
        raise KGError(f"Could not rank {rejected:,} of {rejected + ranked:,}.")
    if not ranked:
        progress.notice(f"There are no {wanted}.")


def show(ranking: Ranking) -> None:
    """Print a ranking as `kg rank` does."""
    echo("\n".join(_lines(ranking)))


def _lines(ranking: Ranking) -> Iterator[str]:
    yield " ".join((ranking.document.title or ranking.id).split())
    for fact in ranking.facts:
        yield f"{fact.rank:3}. {' '.join(fact.text.split())}  [{', '.join(fact.sources)}]"
        for sentence in fact.because.sentences[:1]:
            yield f"     {fact.score:.2f}  “{_excerpt(sentence.text, fact.because.path[0])}”"


def _excerpt(sentence: str, words: str, width: int = 84) -> str:
    """A stretch of a sentence that has the words in it."""
    start = sentence.lower().find(words.lower().split(", ")[0])
    if len(sentence) > width and start + len(words) > width - 12:
        sentence = "…" + sentence[sentence.rfind(" ", 0, max(start - 25, 0)) + 1 :]
    return shorten(sentence, width, placeholder="…")


@main.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@source_option
@click.option("--reset", is_flag=True, help="Go back to the shipped weights.")
@json_option
def fit(files: tuple[str, ...], sources: tuple[str, ...], reset: bool, as_json: bool) -> None:
    """Adapt the ranking to your own labels, and store the result in the graph.

    A line of FILE is {"text": …, "relevant": [[subject, predicate, object], …]}.

    Example: kg fit labelled.jsonl
    """
    if reset == bool(files):
        raise click.UsageError("Give either FILE or --reset.")
    import kg
    from kg.rank import fitting

    with kg.connect() as graph:
        if reset:
            fitting.reset(graph)
            return echo("Ranking uses the shipped weights.")
        fitted = fitting.fit(graph, *files, sources=sources)
    if as_json:
        return echo_json(asdict(fitted))
    held_out = f"MAP on held-out parts of {fitted.documents:,} documents"
    if fitted.trees:
        return echo(f"{held_out} went from {fitted.before:.3f} to {fitted.after:.3f}. Stored.")
    return echo(f"{held_out} is {fitted.before:.3f}, and fitting did not raise it.")


@evaluate.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--top", type=click.IntRange(min=1), default=100, show_default=True)
@click.option(
    "--method",
    "methods",
    type=_METHODS,
    multiple=True,
    default=("default", "tfidf", "bm25"),
    help="Score this method. Repeatable.  [default, tfidf, bm25]",
)
@source_option
@json_option
def ranking(
    files: tuple[str, ...],
    top: int,
    methods: tuple[str, ...],
    sources: tuple[str, ...],
    as_json: bool,
) -> None:
    """Print MAP and P@20 of the ranking beside its baselines. Load the facts first.

    A line of FILE is {"text": …, "relevant": [[subject, predicate, object], …]}.

    Example: kg load reverb facts.tsv && kg eval ranking dev.jsonl
    """
    import kg
    from kg.evaluate.ranking import score_file

    with kg.connect() as graph:
        rows = [
            {"file": file, **score._asdict()}
            for file in files
            for score in score_file(graph, file, methods, top=top, sources=sources)
        ]
    echo_rows(rows, as_json, ("file", "method", "documents", "MAP", "P@20"))

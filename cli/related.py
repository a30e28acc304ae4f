"""`kg related`, `kg similar` and `kg eval relatedness`."""

from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING

import click

from kg import embed, progress
from kg.cli.app import evaluate, json_option, main, source_option
from kg.cli.output import echo, echo_json, echo_table
from kg.embed.options import KINDS, MEASURES

if TYPE_CHECKING:
    from kg.embed.relatedness import Explanation, Relatedness


@main.command()
@click.argument("words", nargs=-1, metavar="[A B]")
@click.option("--pairs", metavar="FILE", help="Score each pair of a table; - is standard input.")
@click.option("--measure", type=click.Choice(MEASURES), default="cosine", show_default=True)
@click.option("--explain", is_flag=True, help="Show the senses, and the facts that join them.")
@json_option
def related(
    words: tuple[str, ...], pairs: str | None, measure: str, explain: bool, as_json: bool
) -> None:
    """Say how related two things are. Each is a word first, then an id; id:X forces an id.

    Example: kg related tiger jaguar --explain
    """
    if len(words) != (0 if pairs else 2) or (pairs and explain):
        raise click.UsageError(
            "Give two words (quote a phrase), or --pairs FILE without --explain."
        )
    import kg

    with kg.connect() as graph:
        if pairs:
            rows = ((pair.a, pair.b) for pair in embed.read_pairs(pairs))
            results = embed.related_pairs(graph, rows, measure)
            while some := list(islice(results, 1000)):
                _print_pairs(some, as_json)
            return
        a, b = words
        result = embed.related(graph, a, b, measure)
        why = embed.explain(graph, a, b, measure) if explain else None
        if result.score is None:
            lost = [w for w in words if embed.related(graph, w, w, measure).score is None]
            progress.warning(_no_answer(lost, measure))
    if as_json:
        senses = (
            [
                sense and {"id": sense.id, "name": sense.name, "description": sense.description}
                for sense in why.senses
            ]
            if why
            else []
        )
        more = {"senses": senses, "chain": [step._asdict() for step in why.chain]} if why else {}
        echo_json(asdict(result) | more)
    else:
        echo(_score(result))
        if why:
            _print_explanation(result, why)


def _no_answer(lost: list[str], measure: str) -> str:
    from kg.embed.neighbours import no_vector

    if not lost:
        return "No class lies above both."
    return f"{lost[0]!r} names no entity." if measure in ("path", "wup") else no_vector(lost[0])


def _score(result: Relatedness) -> str:
    return "-" if result.score is None else f"{result.score:.4f}"


def _print_pairs(results: list[Relatedness], as_json: bool) -> None:
    if as_json:
        for result in results:
            echo_json(vars(result))
    else:
        echo("\n".join(f"{result.a}\t{result.b}\t{_score(result)}" for result in results))


def _print_explanation(result: Relatedness, why: Explanation) -> None:
    echo()
    for word, sense in zip((result.a, result.b), why.senses, strict=True):
        described = f", {_short(sense.description, 200)}" if sense and sense.description else ""
        echo(
            f"{word}: {sense.name} ({sense.id}){described}" if sense else f"{word}: names no entity"
        )
    echo()
    if why.chain:
        echo_table(["subject", "predicate", "object", "source"], why.chain)
    elif why.senses[0] and why.senses[0] == why.senses[1]:
        echo("Both name the same thing.")
    else:
        echo("No short chain of facts joins them.")


def _short(text: str | None, width: int) -> str:
    return text[: width - 1] + "…" if text and len(text) > width else text or ""


@main.command()
@click.argument("term")
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", help="How many (10).")
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    help="Otherwise terms for a word; synsets and entities for an id or a class.",
)
@click.option("--under", "--class", metavar="CLASS", help="Only what is under this class.")
@source_option
@json_option
def similar(
    term: str,
    top: int,
    kind: str | None,
    under: str | None,
    sources: tuple[str, ...],
    as_json: bool,
) -> None:
    """List the nearest neighbours of a word or an id.

    Example: kg similar tiger --under bird
    """
    import kg

    with kg.connect() as graph:
        found = embed.similar(graph, term, top, kind=kind, under=under, sources=sources)
    if as_json:
        for neighbour in found:
            echo_json(asdict(neighbour))
    elif not found:
        progress.warning("Nothing of that kind has a vector. Try --kind any.")
    elif all(neighbour.kind == "term" for neighbour in found):
        echo_table(["score", "term"], [(each.score, each.name) for each in found])
    else:
        rows = [
            (n.score, n.name, n.id if n.kind != "term" else "", _short(n.description, 60))
            for n in found
        ]
        echo_table(["score", "name", "id", "description"], rows)


@evaluate.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE…")
@click.option(
    "--measure",
    "measures",
    type=click.Choice(MEASURES),
    multiple=True,
    default=["cosine"],
    help="Give several to see them side by side; path and wup are the baselines.",
)
@click.option("--vectors", metavar="FILE", help="Score these word vectors, with no database.")
@json_option
def relatedness(
    files: tuple[str, ...], measures: tuple[str, ...], vectors: str | None, as_json: bool
) -> None:
    """Compare with people's scores of word pairs. A pair with no answer ranks lowest.

    Example: kg eval relatedness wordsim353.csv --measure cosine --measure wup
    """
    import kg
    from kg.evaluate.relatedness import score_relatedness, score_vectors

    if vectors and measures != ("cosine",):
        raise click.UsageError("--vectors can be scored by cosine only.")
    if vectors:
        results = score_vectors(vectors, files)
    else:
        with kg.connect() as graph:
            results = [score_relatedness(graph, file, each) for file in files for each in measures]
    if as_json:
        for result in results:
            echo_json(asdict(result))
        return
    rows = [
        (
            r.spearman,
            r.low and f"{r.low:.3f} to {r.high:.3f}",
            r.coverage,
            r.pairs,
            r.measure,
            r.file,
        )
        for r in results
    ]
    echo_table(["spearman", "95% interval", "coverage", "pairs", "measure", "file"], rows)

"""`kg export rdf`."""

import click

from kg import progress
from kg.cli.app import export, source_option


@export.command()
@click.argument("out", type=click.Path(dir_okay=False, allow_dash=True))
@source_option
def rdf(out: str, sources: tuple[str, ...]) -> None:
    """Write the facts as Turtle that `kg load yago` reads back.

    OUT may end in .nt for N-Triples and in .gz to compress. `-` is standard output.

    Example: kg export rdf facts.ttl --source yago3
    """
    import kg
    from kg.export import write_rdf

    with kg.connect() as graph:
        count = write_rdf(graph, out, sources=sources)
    progress.notice(f"Wrote {count:,} triples.")

"""`kg server` and `kg init`."""

from pathlib import Path

import click

from kg.cli.app import confirm, main, yes_option
from kg.cli.output import echo


@main.group()
def server() -> None:
    """Manage the embedded Neo4j."""


@server.command()
def start() -> None:
    """Start the embedded Neo4j, and print its addresses. Other commands start it themselves.

    Example: kg server start
    """
    import kg

    with kg.connect(embedded=True) as graph:
        assert graph.server
        instance = graph.server.start()
    echo(f"Bolt     {instance.uri}\nBrowser  {instance.browser}\nProcess  {instance.pid}")


@server.command()
def stop() -> None:
    """Stop the embedded Neo4j. Its data stays.

    Example: kg server stop
    """
    from kg.store.server import Server

    echo("Stopped Neo4j." if Server().stop() else "Neo4j is not running.")


@server.command()
def env() -> None:
    """Print the NEO4J_… lines with which other programs reach the embedded Neo4j.

    Example: export $(kg server env)
    """
    import kg

    with kg.connect(embedded=True) as graph:
        assert graph.server
        for name, value in graph.server.environment().items():
            echo(f"{name}={value}")


@server.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@yes_option
def backup(file: Path, yes: bool) -> None:
    """Save the whole embedded store in one file. The server pauses meanwhile.

    Example: kg server backup graph.dump
    """
    from kg.store import backups

    if file.exists():
        confirm(f"Overwrite {file}?", yes)
    backups.backup(file)
    echo(f"Saved the store in {file}.")


@server.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@yes_option
def restore(file: Path, yes: bool) -> None:
    """Replace the embedded store with a backup.

    Example: kg server restore graph.dump
    """
    from kg.store import backups

    backups.restore(file, lambda: confirm("The store holds data. Replace all of it?", yes))
    echo(f"Restored the store from {file}.")


@main.command()
def init() -> None:
    """Let kg add its nodes to a database that already holds others.

    Example: NEO4J_URI=bolt://localhost:7687 NEO4J_PASSWORD=… kg init
    """
    import kg

    kg.connect(init=True).close()
    echo("The database is ready for kg.")

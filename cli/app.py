"""The command groups, and the options and error handling that all commands share."""

import errno
import io
import logging
import os
import sys
from typing import Any

import click

from kg import progress
from kg.cli.output import Display
from kg.errors import KGError


def _be_quiet(context: click.Context, _: click.Parameter, quiet: bool) -> None:
    if quiet:
        logging.getLogger("kg").setLevel(logging.WARNING)


_QUIET = click.Option(
    ["--quiet", "-q"],
    is_flag=True,
    expose_value=False,
    callback=_be_quiet,
    help="Show no progress and no notices.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
source_option = click.option(
    "--source", "sources", metavar="NAME", multiple=True, help="Use only this source. Repeatable."
)
ray_option = click.option(
    "--ray", metavar="ADDRESS", help="Spread the work over the Ray cluster at this address."
)


class Command(click.Command):
    """Shows progress and notices on standard error, and errors as one message."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params.append(_QUIET)

    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            with Display() as display, progress.reporting(display.advance):
                return super().invoke(context)
        except KGError as error:
            raise click.ClickException(str(error)) from error
        except KeyboardInterrupt:
            sys.exit(1)
        except MemoryError as error:
            raise click.ClickException("Out of memory. Close other programs and retry.") from error
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly
            place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}.") from error


class Group(click.Group):
    command_class = Command
    group_class = type


@click.group(cls=Group, params=[_QUIET], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kg-enrich")
def main() -> None:
    """Load knowledge into Neo4j, and rank the facts that help to understand a document.

    Start with `kg demo`. Set NEO4J_URI to use your own server instead of the embedded one.
    """


@main.group("eval")
def evaluate() -> None:
    """Score kg beside baselines, on labelled files."""


@main.group()
def export() -> None:
    """Hand the data to other programs."""


def confirm(question: str, yes: bool) -> None:
    """Ask before destroying data."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise KGError(f"{question} Give --yes to go ahead.")
    Display.pause()
    click.confirm(question, abort=True, err=True)

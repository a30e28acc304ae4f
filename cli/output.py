"""Results on standard output; progress and notices on standard error."""

import json
import logging
import re
import sys
import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

import click

if TYPE_CHECKING:
    from rich.progress import Progress

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def echo(text: str = "") -> None:
    """Print a result. Control characters in users' text never reach the terminal."""
    Display.pause()
    click.echo(_CONTROL.sub(" ", text))


def echo_json(value: Any) -> None:
    Display.pause()
    click.echo(json.dumps(value, ensure_ascii=False, default=str))


def echo_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Print aligned columns, with numbers to the right."""
    rows = list(rows)
    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    columns = range(len(header))
    widths = [min(max(len(row[i]) for row in cells), 60) for i in columns]
    numeric = [any(type(row[i]) in (int, float) for row in rows) for i in columns]
    for row in cells:
        padded = (
            row[i].rjust(widths[i]) if numeric[i] else row[i].ljust(widths[i]) for i in columns
        )
        echo("  ".join(padded).rstrip())


def echo_rows(rows: Sequence[dict[str, Any]], as_json: bool, header: Sequence[str] = ()) -> None:
    """Print JSON lines, or a table under `header` or else the keys."""
    if as_json:
        for row in rows:
            echo_json(row)
    else:
        echo_table(header or list(rows[0]), (list(row.values()) for row in rows))


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    return "-" if value is None else " ".join(str(value).split())


class Display(logging.Handler):
    """A bar for the current stage on a terminal; elsewhere a line every quarter of a minute."""

    _bar: ClassVar[Progress | None] = None  # there is one terminal

    def __enter__(self) -> Self:
        self._logger = logging.getLogger("kg")
        self._logger.addHandler(self)
        self._logger.propagate = False
        self._logger.setLevel(self._logger.level or logging.INFO)
        self._stage, self._done, self._began, self._shown = "", 0, 0.0, time.monotonic()
        return self

    def __exit__(self, *_: object) -> None:
        self.pause()
        self._logger.removeHandler(self)
        self._logger.propagate = True
        self._logger.setLevel(logging.NOTSET)

    def emit(self, record: logging.LogRecord) -> None:
        self.pause()
        click.echo(_CONTROL.sub(" ", record.getMessage()), err=True)

    def advance(self, stage: str, done: int, total: int | None) -> None:
        now = time.monotonic()
        if stage != self._stage or done < self._done:
            self._stage, self._began = stage, now
            self.pause()
        self._done = done
        if not self._logger.isEnabledFor(logging.INFO):
            return
        if sys.stderr.isatty():
            bar = Display._bar = Display._bar or _start_bar(stage)
            bar.update(bar.task_ids[0], completed=done, total=total)
        elif now - self._shown > 15 and done:
            self._shown = now
            left = (now - self._began) * ((total or 0) - done) / done
            state = f"{done / total:.0%}, about {left:.0f} s left" if total else f"{done:,}"
            click.echo(f"{stage}: {state}", err=True)

    @classmethod
    def pause(cls) -> None:
        """Clear the bar, so that something can be printed."""
        if cls._bar:
            cls._bar.stop()
            cls._bar = None


def _start_bar(stage: str) -> Progress:
    from rich import console, progress

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        *progress.Progress.get_default_columns()[1:],
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task(stage, total=None)
    bar.start()
    return bar


def counted(counts: dict[str, int]) -> str:
    """Counts by their plural nouns, in words.

    >>> counted({"facts": 1, "senses": 2000})
    '1 fact, 2,000 senses'
    """
    one = {noun: re.sub("ies$", "y", noun).removesuffix("s") for noun in counts}
    return ", ".join(f"{n:,} {one[noun] if n == 1 else noun}" for noun, n in counts.items())

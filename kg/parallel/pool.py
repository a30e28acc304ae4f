"""What local workers and a cluster share: how one batch is run, and what comes back."""

import logging
import logging.handlers
import sys
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

ATTEMPTS = 3
_LIBRARIES = ("OMP", "OPENBLAS", "MKL", "NUMBA")
ONE_THREAD = {"KG_WORKERS": "1", "VECLIB_MAXIMUM_THREADS": "1"} | {
    f"{library}_NUM_THREADS": "1" for library in _LIBRARIES
}


class Outcome(NamedTuple):
    result: Any
    error: Exception | None
    messages: list[tuple[int, str]]


class Pool(NamedTuple):
    size: int
    submit: Callable[[Any], Callable[[], Outcome]]  # starts a batch; the answer waits for it


def attempt(function: Callable[[Any], Any], batch: Any) -> Outcome:
    """In a worker: run one batch, and keep its error and notices for the caller."""
    logger, kept = logging.getLogger("kg"), logging.handlers.BufferingHandler(sys.maxsize)
    logger.handlers, logger.propagate = [kept], False
    logger.setLevel(logging.INFO)
    result = failure = None
    try:
        result = function(batch)
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        failure = error
    return Outcome(result, failure, [(each.levelno, each.getMessage()) for each in kept.buffer])

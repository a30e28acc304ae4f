"""Workers on a Ray cluster. Needs the `ray` extra."""

import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from kg.errors import KGError, needs_extra
from kg.parallel.pool import ATTEMPTS, ONE_THREAD, Pool, attempt


@contextmanager
def join(function: Callable[[Any], Any], address: str) -> Iterator[Pool]:
    with needs_extra("ray", " That needs Python 3.14."):
        import ray

    ours = not ray.is_initialized()
    if ours:
        try:
            if address != "auto":  # Ray itself would keep trying for minutes
                place = urlsplit(address if "://" in address else f"//{address}")
                if not place.hostname or not place.port:
                    raise ValueError("this is not a host and a port")
                socket.create_connection((place.hostname, place.port), timeout=10).close()
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (OSError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
            reason = str(error).partition("\n")[0].rstrip(".")
            raise KGError(
                f"Could not join a Ray cluster at {address}: {reason}. "
                "Give the HOST:PORT that `ray start` printed."
            ) from error
        # Ray has no public switch to keep its news of a lost worker out of standard output.
        ray._private.worker._worker_logs_enabled = False
    task = ray.remote(max_retries=ATTEMPTS - 1, runtime_env={"env_vars": ONE_THREAD})(attempt)
    try:
        size = max(int(ray.cluster_resources().get("CPU", 1)), 1)
        fetch: Callable[[Any], Any] = ray.get
        yield Pool(size, lambda batch: partial(fetch, task.remote(function, batch)))
    except ray.exceptions.RayError as error:
        reason = str(error).strip().splitlines()[-1]
        raise KGError(
            f"The Ray cluster failed: {reason} Check that each node is up and has kg-enrich."
        ) from error
    finally:
        if ours:
            ray.shutdown()
            ray._private.worker._worker_logs_enabled = True

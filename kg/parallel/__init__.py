"""One ordered, streaming map over batches: on this machine's cores, or on a Ray cluster."""

import logging
import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from kg.errors import KGError
from kg.parallel import cluster, processes


def ordered_map[T, R](
    function: Callable[[T], R], batches: Iterable[T], *, ray: str | None = None, few: int = 1
) -> Iterator[R]:
    """`map(function, batches)` on all cores, or on the Ray cluster at the address `ray`.

    Only a few batches for each core are read ahead, and an input of `few` batches or less stays
    in this process. `function` is a module's function, or a `partial` of one; what it caches lasts
    as long as its worker. Its errors and notices reach the caller. A batch whose worker is killed
    is run again, so it should have no effect but its result.
    """
    batches = iter(batches)
    first = list(islice(batches, few + 1))
    batches = chain(first, batches)
    if not ray and (len(first) <= few or cores() == 1):
        yield from map(function, batches)
        return
    with cluster.join(function, ray) if ray else processes.start(function, cores()) as pool:
        running = deque(map(pool.submit, islice(batches, 3 * pool.size)))
        while running:
            result, error, messages = running.popleft()()
            for level, message in messages:
                logging.getLogger("kg").log(level, message)
            if error:
                raise error
            yield result
            running.extend(map(pool.submit, islice(batches, 1)))


def overlapped[T, R](
    function: Callable[[T], R], items: Iterable[T], threads: int = 2
) -> Iterator[R]:
    """`map(function, items)` on a few threads, for work that mostly waits for the server.

    >>> list(overlapped(abs, [-1, 2, -3]))
    [1, 2, 3]
    """
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(function, items, buffersize=threads)


def batched[T](
    items: Iterable[T], size: int, weight: Callable[[T], int] = lambda _: 1
) -> Iterator[list[T]]:
    """Lists of items, each closed as soon as its weight reaches `size`.

    >>> list(batched(["otter", "eel", "crab", "clam"], 6, len))
    [['otter', 'eel'], ['crab', 'clam']]
    """
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def cores() -> int:
    """How many workers to run: KG_WORKERS, or else the cores that this process may use."""
    if setting := os.environ.get("KG_WORKERS"):
        if not setting.isdecimal() or not int(setting):
            raise KGError(f"KG_WORKERS is {setting!r}. Set it to 1 or more, or unset it.")
        return int(setting)
    count = os.process_cpu_count()
    with suppress(OSError, ValueError):  # a container's quota
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        count = min(count or 1, math.ceil(quota / period))
    return count or 1

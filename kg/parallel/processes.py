"""Workers on this machine: fresh interpreters that talk over pipes.

Unlike `multiprocessing`, that neither forks a parent that holds threads and sockets, nor runs the
caller's main script again.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import IO, Any

from kg.errors import KGError
from kg.parallel.pool import ATTEMPTS, ONE_THREAD, Outcome, Pool, attempt

_KILLED = (
    f"A worker was killed {ATTEMPTS} times on the same input, perhaps for lack of memory. "
    "Free some memory, or set KG_WORKERS to a smaller number."
)
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; import kg.parallel.processes as p; p.serve()"


@contextmanager
def start(function: Callable[[Any], Any], size: int) -> Iterator[Pool]:
    workers = [_Worker(function) for _ in range(size)]
    idle = list(workers)

    def run(batch: Any) -> Outcome:
        worker = idle.pop()  # the latest to finish, so that no more start than are needed
        try:
            return worker.run(batch)
        finally:
            idle.append(worker)

    threads = ThreadPoolExecutor(len(workers))
    try:
        yield Pool(len(workers), lambda batch: threads.submit(run, batch).result)
    finally:
        for worker in workers:
            worker.retire()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.stop()


class _Worker:
    """A process that starts with its first batch, and again whenever it is found dead."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = pickle.dumps(function)
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False

    def run(self, batch: Any) -> Outcome:
        request = pickle.dumps(batch)
        for _ in range(ATTEMPTS):
            if self._retired:
                break
            try:
                process = self._process or self._start()
                assert process.stdin and process.stdout
                _send(process.stdin, request)
                return pickle.loads(_receive(process.stdout))
            except EOFError, BrokenPipeError:
                self.stop()
        raise KGError(_KILLED)

    def _start(self) -> subprocess.Popen[bytes]:
        self._process = process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD,
            start_new_session=True,  # Ctrl-C is for the parent alone
        )
        assert process.stdin
        _send(process.stdin, self._function)
        return process

    def retire(self) -> None:
        """Break off the batch in hand. Unlike `stop`, this is safe from another thread."""
        self._retired = True
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(BrokenPipeError), process:
                process.kill()
            process.wait()


def serve() -> None:
    """A worker's life. It ends the moment that the parent's end of the pipe closes."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not get among the answers
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        with suppress(EOFError), os.fdopen(os.dup(0), "rb") as stream:
            while True:
                requests.put(_receive(stream))
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    function = pickle.loads(requests.get())
    with suppress(BrokenPipeError):
        while True:
            _send(answers, pickle.dumps(attempt(function, pickle.loads(requests.get()))))
    os._exit(0)


def _send(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(8) + message)
    stream.flush()


def _receive(stream: IO[bytes]) -> bytes:
    size = int.from_bytes(stream.read(8))
    message = stream.read(size)
    if not size or len(message) < size:
        raise EOFError
    return message

"""Spreading work over the cores.

Each worker has a pipe of its own and shares no lock, so one that dies cannot block the others. ProcessPoolExecutor
will not do: a worker cannot ask its parent, Windows allows it 61 workers, and it wakes itself with empty messages,
one of which polling a Windows pipe can swallow (seen under Wine), so that it waits for ever. Ours are never empty.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import wait
from queue import SimpleQueue
from typing import Any, TypeVar

from .errors import CageError

Item = TypeVar("Item")
Result = TypeVar("Result")

_READY, _RESULT, _QUESTION, _ERROR, _GONE = "ready", "result", "question", "error", "gone"
_SECONDS_TO_TIDY_UP = 5
_to_parent: Any = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def ask_parent(question: Any) -> Any:
    """In a worker: wait for what the `answer` given to `spread` makes of a question."""
    _to_parent.send((_QUESTION, question))
    return _to_parent.recv()


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _work(pipe: Any) -> None:
    """A worker's life: one thread for arithmetic, and never longer than its parent's."""
    global _to_parent
    _to_parent = pipe
    for name in ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ[name] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too, and ends us
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # unwinds, which removes half-written files
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError, SystemExit):
        pipe.send((_READY, None))
        while True:
            pipe.send(_outcome(*pipe.recv()))
    os._exit(0)  # unloading torch would take longer than many a job


def _outcome(function: Callable[[Any], Any], item: Any) -> tuple[str, Any]:
    try:
        return _RESULT, function(item)
    except Exception as error:
        error.add_note(traceback.format_exc())
        return _ERROR, error


class _Worker:
    """A process, and a thread that puts its messages in `inbox` as (worker, kind, value)."""

    def __init__(self, inbox: SimpleQueue) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self.listener = threading.Thread(target=self._listen, args=(inbox,), daemon=True)
        self.listener.start()

    def _listen(self, inbox: SimpleQueue) -> None:
        try:
            while self.pipe in wait([self.pipe, self.process.sentinel]):
                inbox.put((self, *self.pipe.recv()))
        except (EOFError, OSError):
            pass
        finally:
            inbox.put((self, _GONE, None))

    def send(self, message: Any) -> None:
        with suppress(ConnectionError):  # the listener reports its end
            self.pipe.send(message)

    def close(self) -> None:
        self.process.join(_SECONDS_TO_TIDY_UP)
        self.process.kill()
        self.listener.join()
        self.pipe.close()


def spread(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    processes: int,
    answer: Callable[[list[Any]], list[Any]] = list,
) -> Iterator[Result]:
    """`map` over several processes, in the order in which results come. Each holds one item, so memory stays flat.

    `answer` gets together all the questions of `ask_parent` that are waiting.
    """
    if processes <= 1:
        yield from map(function, items)
        return
    inbox: SimpleQueue[tuple[_Worker, str, Any]] = SimpleQueue()
    tasks, workers = ((function, item) for item in items), dict[_Worker, Any]()
    try:
        for _, task in zip(range(processes), tasks, strict=False):
            workers[_Worker(inbox)] = task
        busy = set(workers)
        while busy:
            questions, messages = {}, [inbox.get(), *(inbox.get() for _ in range(inbox.qsize()))]
            for worker, kind, value in messages:
                if kind == _READY:
                    worker.send(workers[worker])
                elif kind == _QUESTION:
                    questions[worker] = value
                elif kind == _RESULT:
                    worker.send(following) if (following := next(tasks, None)) else busy.remove(worker)
                    yield value
                elif kind == _ERROR:
                    raise value
                elif worker in busy:
                    raise CageError("a worker process was killed, perhaps for lack of memory; run again to resume")
            for worker, reply in zip(questions, answer(list(questions.values())) if questions else (), strict=True):
                worker.send(reply)
    finally:
        for worker in workers:
            worker.process.terminate()
        for worker in workers:
            worker.close()

"""The one pool of worker processes. Its workers never outlive their parent."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pnpgen.core.diagnostics import Problem

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing.synchronize import Event

Job = TypeVar("Job")
JobResult = TypeVar("JobResult")

_cancelled: "Event | None" = None  # set only in a worker
_environment_lock = threading.RLock()


def cores() -> int:
    """Count the cores that this process may use. Windows cannot wait on more than about 60 workers."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 60)


def can_fork() -> bool:
    """Tell whether a worker can start as a copy of this process, which is instant and shares its memory."""
    return sys.platform == "linux" and threading.active_count() == 1


def is_cancelled() -> bool:
    """Tell a worker whether its pool is closing, so that a long job can return early."""
    return _cancelled is not None and _cancelled.is_set()


class WorkerPool:
    """Runs jobs in up to `size` processes, which start when they are first needed.

    `task` and `hint` word the error for a worker that is killed. `initializer` runs once in each process.
    """

    def __init__(
        self, size: int, task: str, hint: str | None = None, initializer: Callable[[], None] | None = None
    ) -> None:
        self._size = size
        self._killed = Problem("system", f"a process that was {task} was stopped from outside", hint)
        self._initializer = initializer
        self._executor: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._executor:
            from concurrent.futures import BrokenExecutor

            with _interrupt_blocked():
                self._cancel.set()
                self._executor.shutdown(cancel_futures=True)
            if isinstance(error, BrokenExecutor):
                raise self._killed from error

    @property
    def started(self) -> bool:
        return self._executor is not None

    def start(self) -> bool:
        """Start the processes, and tell whether there are any.

        There are none for a size of 1, or where the system allows none.
        """
        if self._executor is None and self._size > 1:
            self._start(self._size, fork=False)
        return self.started

    def _start(self, processes: int, fork: bool) -> None:
        # A sandbox may allow no shared locks.
        with suppress(ImportError, OSError, NotImplementedError), _starting_processes():
            import pickle
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            context: Any = get_context("fork" if fork else "spawn")
            self._cancel: Event = context.Event()
            # A spawned process gets the initializer as bytes. Otherwise this process would have to wait
            # while that one imports what it needs to unpickle it.
            initializer = self._initializer if fork else pickle.dumps(self._initializer)
            arguments: Any = self._cancel, gc.get_threshold(), initializer
            self._executor = ProcessPoolExecutor(processes, context, _start_worker, arguments)

    def ahead(self, function: Callable[[Job], JobResult], jobs: Sequence[Job]) -> Iterator[JobResult | None]:
        """Yield each job's result in order, or None for a job that the caller is to do itself.

        The caller counts as one of `size`. The workers begin with the last job, and work back until they meet
        it.
        """
        if self._size > 1:
            self._start(self._size - 1, can_fork())
        given: list[Future[JobResult]] = []  # for the last job, the one before it, and so on
        for left in reversed(range(len(jobs))):
            while self._executor and len(given) < left and _unfinished(given) < 2 * (self._size - 1):
                with _starting_processes():
                    given.append(self._executor.submit(function, jobs[-1 - len(given)]))
            yield given.pop().result() if len(given) > left else None

    def map(self, function: Callable[[Job], JobResult], jobs: Iterable[Job]) -> Iterator[JobResult]:
        """Run the jobs and yield their results in order, with only a few queued at a time.

        With no processes, they run in this one.
        """
        if not self.start():
            yield from map(function, jobs)
            return
        assert self._executor is not None
        queued: deque[Future[JobResult]] = deque()
        for job in jobs:
            with _starting_processes():
                queued.append(self._executor.submit(function, job))
            if len(queued) > 2 * self._size:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()


def _unfinished(futures: "Iterable[Future[Any]]") -> int:
    return sum(not future.done() for future in futures)


def _start_worker(
    cancelled: "Event", gc_threshold: tuple[int, ...], initializer: Callable[[], None] | bytes | None
) -> None:
    import pickle
    from multiprocessing import parent_process

    global _cancelled
    _cancelled = cancelled
    gc.set_threshold(*gc_threshold)

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork has its parent's handler
    threading.Thread(target=exit_with_parent, daemon=True).start()
    start = pickle.loads(initializer) if isinstance(initializer, bytes) else initializer
    if start:
        start()


@contextmanager
def _starting_processes() -> Iterator[None]:
    """Keep the working folder off the import path of any Python that starts meanwhile.

    multiprocessing runs `python -c`, which would import a `pickle.py` that came with a game.
    """
    with _interrupt_blocked(), _environment_lock:
        before = os.environ.get("PYTHONSAFEPATH")
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            yield
        finally:
            if before is None:
                del os.environ["PYTHONSAFEPATH"]
            else:
                os.environ["PYTHONSAFEPATH"] = before


@contextmanager
def _interrupt_blocked() -> Iterator[None]:
    """Defer Ctrl-C and SIGHUP. A process that starts meanwhile inherits the mask, so it sees neither."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)

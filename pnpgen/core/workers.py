"""The one pool of worker processes. Its workers never outlive their parent."""

import gc
import io
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pnpgen.core.diagnostics import Problem

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing.connection import Connection
    from multiprocessing.synchronize import Event

Job = TypeVar("Job")
JobResult = TypeVar("JobResult")

_NOBODY, _CALLER = 0, 255  # who has taken a job, if no worker has; workers count from 1
_NO_PROCESSES = ImportError, OSError, NotImplementedError  # a sandbox may allow no shared locks or memory

_cancelled: "Event | None" = None  # set only in a worker
_cores_taken = 0  # by other processes, while jobs are shared with them
_environment_lock = threading.RLock()


def cores() -> int:
    """Count the cores that this process may use. Windows cannot wait on more than about 60 workers."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 60)
    return max(1, count - _cores_taken)


def can_fork() -> bool:
    """Tell whether a worker can start as a copy of this process, which is instant and shares its memory."""
    return sys.platform == "linux" and threading.active_count() == 1


def is_cancelled() -> bool:
    """Tell a worker whether its pool is closing, so that a long job can return early."""
    return _cancelled is not None and _cancelled.is_set()


class WorkerPool:
    """Runs jobs in up to `size` processes, which start when they are first needed.

    `task` and `hint` word the error for a worker that is killed. `initializer` runs once in each process
    of `map`.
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
            with suppress(*_NO_PROCESSES), _starting_processes():
                import pickle
                from concurrent.futures import ProcessPoolExecutor
                from multiprocessing import get_context

                context = get_context("spawn")
                self._cancel: Event = context.Event()
                arguments = self._cancel, gc.get_threshold(), pickle.dumps(self._initializer)
                self._executor = ProcessPoolExecutor(self._size, context, _start_worker, arguments)
        return self.started

    def share(
        self,
        jobs: Sequence[Job],
        here: Callable[[Job], None],
        in_worker: Callable[[Job], JobResult],
        advance: Callable[[int], None],
    ) -> list[JobResult | None]:
        """Do the jobs `here` from the first on, while workers do them from the last back, until they meet.

        Returns the workers' results, which are those of the last jobs, in order. A worker that raised gives
        None for each of its jobs, which the caller is to do in turn. The caller counts as one of `size`.
        `advance` is told how many jobs have been begun in all.
        """
        with ExitStack() as workers:
            takers, pipes = self._start_sharing(jobs, in_worker, workers)
            workers.enter_context(_leaving_cores(len(pipes)))
            done = 0
            while done < len(jobs) and takers[done] == _NOBODY:
                takers[done] = _CALLER
                here(jobs[done])
                done += 1
                advance(len(jobs) - bytes(takers).count(_NOBODY))
            results: dict[int, JobResult] = {}
            for worker in set(takers[done:]):
                results |= self._receive(pipes[worker])
        return [results.get(index) for index in range(done, len(jobs))]

    def _start_sharing(
        self, jobs: Sequence[Job], function: Callable[[Job], object], workers: ExitStack
    ) -> tuple[Any, dict[int, "Connection"]]:
        """Start workers, which end with `workers`. Returns who has taken each job, and each worker's pipe.

        Unlike an executor, this starts no thread to contend with the caller, and awaits no idle worker.
        """
        takers: Any = bytearray([_NOBODY] * len(jobs))
        pipes: dict[int, Connection] = {}
        if self._size < 2:
            return takers, pipes
        with suppress(*_NO_PROCESSES), _starting_processes():
            import pickle
            from multiprocessing import get_context

            fork = can_fork()
            context: Any = get_context("fork" if fork else "spawn")
            takers = context.RawArray("B", takers)
            work = (function, jobs) if fork else pickle.dumps((function, jobs))
            for worker in range(1, self._size):
                pipes[worker], sending = context.Pipe(duplex=False)
                workers.enter_context(pipes[worker])
                arguments = worker, takers, sending, gc.get_threshold(), work
                process = context.Process(target=_take_jobs, args=arguments)
                with sending:  # the worker has the only copy, so its death closes the pipe
                    process.start()
                workers.callback(process.join)
                workers.callback(process.kill)
        return takers, pipes

    def _receive(self, pipe: "Connection") -> dict[int, Any]:
        import pickle

        try:
            results = io.BytesIO(pipe.recv_bytes())
        except (EOFError, OSError) as error:
            raise self._killed from error
        return dict(iter(pickle.Unpickler(results).load, None))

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


@contextmanager
def _leaving_cores(count: int) -> Iterator[None]:
    """Leave some cores to other processes, so that this one starts no threads for them."""
    global _cores_taken
    _cores_taken += count
    try:
        yield
    finally:
        _cores_taken -= count


def _take_jobs(
    worker: int, takers: Any, pipe: "Connection", gc_threshold: tuple[int, ...], work: Any
) -> None:
    """Do jobs from the last back, until one is the caller's, and then send all their results.

    `takers` needs no lock: two processes that take a job at the same moment merely both do it.
    """
    import pickle

    global _cores_taken
    _cores_taken = cores() - 1
    _become_worker(gc_threshold)
    function, jobs = pickle.loads(work) if isinstance(work, bytes) else work
    pickler = pickle.Pickler(results := io.BytesIO())  # just one, so that what results share is sent once
    try:
        for index in reversed(range(len(jobs))):
            if takers[index] == _CALLER:
                break
            if takers[index] == _NOBODY:
                takers[index] = worker
                pickler.dump((index, function(jobs[index])))
        pickler.dump(None)
    except Exception:  # the caller meets it too, or it was only a result too deeply nested to send
        results = io.BytesIO(pickle.dumps(None))
    pipe.send_bytes(results.getbuffer())


def _start_worker(cancelled: "Event", gc_threshold: tuple[int, ...], initializer: bytes) -> None:
    """Prepare a process of the executor.

    It gets the initializer as bytes, or its parent would have to wait while it imports what that needs.
    """
    import pickle

    global _cancelled
    _cancelled = cancelled
    _become_worker(gc_threshold)
    if start := pickle.loads(initializer):
        start()


def _become_worker(gc_threshold: tuple[int, ...]) -> None:
    from multiprocessing import parent_process

    gc.set_threshold(*gc_threshold)

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork has its parent's handler
    threading.Thread(target=exit_with_parent, daemon=True).start()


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

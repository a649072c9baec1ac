"""The one pool of worker processes. Its workers never outlive their parent.

Each worker has a pipe of its own, and no lock is shared, so any of them may be killed at any moment.
The standard library's pools can wait for ever on a lock that a killed worker held.
"""

import gc
import io
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from pnpgen.core.diagnostics import Problem

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.connection import Connection

Job = TypeVar("Job")
JobResult = TypeVar("JobResult")

_NOBODY, _CALLER = 0, 255  # who has taken a job, if no worker has; workers count from 1
_NO_PROCESSES = ImportError, OSError, NotImplementedError  # a sandbox may allow no processes or shared memory

_cores_taken = 0  # by other processes, while jobs are shared with them
_environment_lock = threading.RLock()


def cores() -> int:
    """Count the cores that this process may use. Windows cannot wait on more than about 60 workers."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 60)
    return max(1, count - _cores_taken)


def can_fork() -> bool:
    """Tell whether a worker can start as a copy of this process, which is instant and shares its memory."""
    return sys.platform == "linux" and threading.active_count() == 1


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
        self._workers = ExitStack()
        self._idle: list[Connection] = []
        self._busy: dict[Connection, Future[Any]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._workers.close()

    @property
    def started(self) -> bool:
        return bool(self._idle or self._busy)

    def start(self) -> bool:
        """Start the first process, and tell whether there is one.

        There is none for a size of 1, or where the system allows none.
        """
        if not self.started and self._size > 1:
            self._add_worker()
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
                results |= self._results_of(pipes[worker])
        return [results.get(index) for index in range(done, len(jobs))]

    def _start_sharing(
        self, jobs: Sequence[Job], function: Callable[[Job], object], workers: ExitStack
    ) -> tuple[Any, dict[int, "Connection"]]:
        """Start workers, which end with `workers`. Returns who has taken each job, and each worker's pipe."""
        takers: Any = bytearray([_NOBODY] * len(jobs))
        pipes: dict[int, Connection] = {}
        if self._size < 2:
            return takers, pipes
        with suppress(*_NO_PROCESSES):
            import pickle
            from multiprocessing.sharedctypes import RawArray

            takers = RawArray("B", takers)
            fork = can_fork()
            for worker in range(1, self._size):
                work = (function, jobs) if fork else None
                pipes[worker] = _start_worker(workers, fork, _take_jobs, worker, takers, work)
            if not fork:
                pickled = pickle.dumps((function, jobs))
                for pipe in pipes.values():
                    pipe.send_bytes(pickled)
        return takers, pipes

    def _results_of(self, pipe: "Connection") -> dict[int, Any]:
        import pickle

        with self._reporting_broken_pipe():
            results = io.BytesIO(pipe.recv_bytes())
        return dict(iter(pickle.Unpickler(results).load, None))

    def map(self, function: Callable[[Job], JobResult], jobs: Iterable[Job]) -> Iterator[JobResult]:
        """Run the jobs and yield their results in order, with only a few begun at a time.

        With no processes, they run in this one.
        """
        if not self.start():
            yield from map(function, jobs)
            return
        begun: deque[Future[JobResult]] = deque()
        for job in jobs:
            begun.append(self._submit(function, job))
            while begun and (begun[0].done() or len(begun) > 2 * self._size):
                yield self._result(begun.popleft())
        while begun:
            yield self._result(begun.popleft())

    def _add_worker(self) -> None:
        with suppress(*_NO_PROCESSES):
            pipe = _start_worker(self._workers, False, _answer_jobs)
            with self._reporting_broken_pipe():
                pipe.send(self._initializer)
            self._idle.append(pipe)

    def _submit(self, function: Callable[[Job], JobResult], job: Job) -> "Future[JobResult]":
        """Give a job to a worker that has none. One that is busy might be writing, and so never read it."""
        from concurrent.futures import Future

        if not self._idle and len(self._busy) < self._size:
            self._add_worker()
        if not self._idle:
            self._collect()
        pipe = self._idle.pop()
        self._busy[pipe] = Future()
        with self._reporting_broken_pipe():
            pipe.send((function, job))
        return self._busy[pipe]

    def _result(self, future: "Future[JobResult]") -> JobResult:
        while not future.done():
            self._collect()
        return future.result()

    def _collect(self) -> None:
        """Wait until at least one worker has finished its job."""
        from multiprocessing.connection import wait

        answered = wait(self._busy)
        for pipe in [pipe for pipe in self._busy if pipe in answered]:
            with self._reporting_broken_pipe():
                result, error = pipe.recv()
            future = self._busy.pop(pipe)
            self._idle.append(pipe)
            if error is None:
                future.set_result(result)
            else:
                future.set_exception(error)

    @contextmanager
    def _reporting_broken_pipe(self) -> Iterator[None]:
        """Report a pipe that breaks as the death of its worker."""
        try:
            yield
        except (EOFError, OSError) as error:
            raise self._killed from error


@contextmanager
def _leaving_cores(count: int) -> Iterator[None]:
    """Leave some cores to other processes, so that this one starts no threads for them."""
    global _cores_taken
    _cores_taken += count
    try:
        yield
    finally:
        _cores_taken -= count


def _take_jobs(pipe: "Connection", worker: int, takers: Any, work: Any) -> None:
    """Do jobs from the last back, until one is the caller's, and then send all their results.

    `takers` needs no lock: two processes that take a job at the same moment merely both do it.
    """
    import pickle

    global _cores_taken
    _cores_taken = cores() - 1
    function, jobs = work or pipe.recv()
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


def _answer_jobs(pipe: "Connection") -> None:
    """Run the initializer that comes first, and then answer each job with its result or its exception."""
    import pickle
    import traceback

    if initializer := pipe.recv():
        initializer()
    while True:
        request = pipe.recv_bytes()
        try:
            function, job = pickle.loads(request)
            answer = pickle.dumps((function(job), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = pickle.dumps((None, error))
        pipe.send_bytes(answer)


def _start_worker(
    workers: ExitStack, fork: bool, task: Callable[..., None], *arguments: object
) -> "Connection":
    """Start `task(pipe, *arguments)` in a process that ends with `workers`. Returns our end of the pipe.

    Unless it is a fork, whatever is large must follow through the pipe: multiprocessing waits for ever if
    a process dies before it has read all of its arguments.
    """
    from multiprocessing import get_context

    if not fork and os.name == "posix":
        from multiprocessing import resource_tracker

        with _starting_processes():  # on its own, since starting it unblocks the signals
            resource_tracker.ensure_running()
    context: Any = get_context("fork" if fork else "spawn")
    pipe, theirs = context.Pipe()
    workers.enter_context(pipe)
    given = gc.get_threshold(), task, theirs, *arguments
    process = context.Process(target=_run_worker, args=given, daemon=True)
    with theirs, _starting_processes():  # the worker has the only copy, so its death closes the pipe
        process.start()
        workers.callback(process.join)
        workers.callback(process.kill)
    return cast("Connection", pipe)


def _run_worker(gc_threshold: tuple[int, ...], task: Callable[..., None], *arguments: object) -> None:
    from multiprocessing import parent_process

    gc.set_threshold(*gc_threshold)

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork has its parent's handler
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
    threading.Thread(target=exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):  # the parent has gone
        task(*arguments)


@contextmanager
def _starting_processes() -> Iterator[None]:
    """Keep the working folder off the import path of any Python that starts meanwhile.

    multiprocessing runs `python -c`, which would import a `pickle.py` that came with a game.
    """
    with _stop_signals_blocked(), _environment_lock:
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
def _stop_signals_blocked() -> Iterator[None]:
    """Defer the signals that stop pnpgen. A process that starts meanwhile inherits the mask."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)

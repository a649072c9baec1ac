"""The pool gives results in order, and comes to an end whatever happens to its processes."""

import multiprocessing
import os
import random
import signal
import subprocess
import sys
import threading
import time
from itertools import count, repeat

import pytest

from pnpgen.core import workers
from pnpgen.core.diagnostics import Problem
from pnpgen.core.workers import WorkerPool

posix = pytest.mark.skipif(os.name != "posix", reason="needs signal masks")
LARGE = 3_000_000  # bytes, more than any pipe holds


@pytest.fixture(autouse=True)
def no_worker_is_left():
    yield
    assert not multiprocessing.active_children()


def test_results_come_in_order_however_large():
    jobs = [bytes([number]) * (1 if number % 3 else LARGE) for number in range(20)]
    with WorkerPool(3, "testing") as pool:
        assert list(pool.map(bytes, jobs)) == jobs
        assert len(multiprocessing.active_children()) == 3


def test_no_more_workers_start_than_there_are_jobs():
    with WorkerPool(8, "testing") as pool:
        assert list(pool.map(abs, [-1, -2])) == [1, 2]
        assert len(multiprocessing.active_children()) == 2


def test_results_that_were_not_awaited_are_not_given_to_the_next_caller():
    with WorkerPool(2, "testing") as pool:
        assert next(pool.map(abs, count(100))) == 100
        assert list(pool.map(abs, range(5))) == [0, 1, 2, 3, 4]


def test_an_exception_is_raised_in_its_turn():
    with WorkerPool(2, "testing") as pool:
        results = pool.map(int, ["1", "2", "three", "4"])
        assert [next(results), next(results)] == [1, 2]
        with pytest.raises(ValueError, match="three"):
            next(results)


def test_jobs_are_done_here_where_no_process_may_start(monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(workers, "_start_worker", refuse)
    done = []
    with WorkerPool(2, "testing") as pool:
        assert list(pool.map(abs, [-1, -2])) == [1, 2]
        assert pool.share("ab", done.append, str.upper, lambda _: None) == []
    assert done == ["a", "b"]


def test_an_interrupt_waits_for_no_job():
    def jobs():
        yield from [3600, 3600]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), WorkerPool(2, "testing") as pool:
        list(pool.map(time.sleep, jobs()))


@pytest.mark.parametrize("seed", range(6))
def test_a_worker_that_is_killed_at_any_moment_is_reported(seed):
    chance = random.Random(seed)
    with pytest.raises(Problem, match="testing was stopped from outside"), WorkerPool(2, "testing") as pool:
        results = pool.map(bytes, repeat(LARGE))  # so the workers are nearly always sending
        for _ in range(6):
            next(results)
        worker = chance.choice(multiprocessing.active_children())
        (killing := threading.Timer(chance.random() / 20, worker.kill)).start()
        for _ in results:
            pass
    killing.join()


def run_script(folder, text):
    (script := folder / "script.py").write_text(f"from pnpgen.core import workers\n{text}", encoding="utf-8")
    return subprocess.run([sys.executable, script], capture_output=True, encoding="utf-8", timeout=120)


USES = {
    "map": "list(pool.map(len, [large]))",
    "share": "pool.share([large, large], len, len, int)",
}


def use(how):
    return f"""
if __name__ == '__main__':
    import functools
    workers.can_fork, large = lambda: False, bytes({LARGE})
    with workers.WorkerPool(2, 'testing', initializer=functools.partial(len, large)) as pool:
        print({USES[how]})
"""


def test_a_worker_that_dies_as_it_starts_holds_nothing_up(tmp_path):
    dying = "if __name__ != '__main__': raise SystemExit"
    assert "stopped from outside" in run_script(tmp_path, dying + use("map")).stderr
    assert run_script(tmp_path, dying + use("share")).stdout == "[]\n"  # the caller did both jobs


@posix
@pytest.mark.parametrize("how", USES)
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_worker_leaves_signals_to_its_parent_from_the_start(tmp_path, how, name):
    signalling = f"""
import os, signal
if __name__ != '__main__':
    signal.signal(signal.{name}, lambda *_: print('signalled', flush=True))
    os.kill(os.getpid(), signal.{name})
    print('started', flush=True)
"""
    done = run_script(tmp_path, signalling + use(how))
    assert (done.stdout.split()[0], done.stderr, done.returncode) == ("started", "", 0)


@posix
def test_a_worker_ends_on_sigterm():
    with pytest.raises(Problem, match="stopped from outside"), WorkerPool(2, "testing") as pool:
        list(pool.map(signal.raise_signal, [signal.SIGTERM]))

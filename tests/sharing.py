"""Making workers take part in small builds, however quick this process is."""

from pnpgen.core import workers
from pnpgen.pipeline import fresh


def share_with_workers(monkeypatch, last_here=0):
    """Leave the workers all the jobs after `last_here`. Returns the list of those that this process does."""
    monkeypatch.setattr(fresh, "_CARDS_TO_A_WORKER", 1)
    start, do, done = workers.WorkerPool._start_sharing, fresh.FreshWork._do_here, []

    def start_ahead(pool, jobs, function, stack):
        takers, pipes = start(pool, jobs, function, stack)
        if pipes:
            takers[last_here] = workers._CALLER  # the workers stop here
            assert all(pipe.poll(120) for pipe in pipes.values())
            takers[: last_here + 1] = [workers._NOBODY] * (last_here + 1)
        return takers, pipes

    monkeypatch.setattr(workers.WorkerPool, "_start_sharing", start_ahead)
    monkeypatch.setattr(fresh.FreshWork, "_do_here", lambda work, job: done.append(job) or do(work, job))
    return done

"""Drawing in parallel processes, with one progress bar."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from tqdm import tqdm

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 8


def parallel_map(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int, unit: str
) -> Iterator[Result]:
    """`map(work, jobs)`, in up to `workers` processes. `unit` names a job in the progress bar.

    >>> list(parallel_map(abs, [-1, -2], workers=1, unit="sign"))
    [1, 2]
    """
    results = _in_workers(work, jobs, workers) if workers > 1 else map(work, jobs)
    # disable=None shows the bar only in a terminal.
    yield from tqdm(results, total=len(jobs), unit=unit, leave=False, disable=None)


def _in_workers(work: Callable[[Job], Result], jobs: Sequence[Job], workers: int) -> Iterator[Result]:
    # joblib's own pool, which neither forks a process that has threads nor runs the caller's script again.
    from joblib.externals.loky import ProcessPoolExecutor, cpu_count

    with ProcessPoolExecutor(min(workers, MAX_WORKERS, cpu_count()), initializer=_start_worker) as pool:
        futures = [pool.submit(work, job) for job in jobs]
        try:
            yield from (future.result() for future in futures)
        finally:
            # After an error or Ctrl-C, only the jobs under way are waited for.
            for future in futures:
                future.cancel()


def _start_worker() -> None:
    # Ctrl-C reaches every process. Only the main one should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from joblib import parallel_config

    # A figure that searches a grid would start workers and a progress bar of its own.
    parallel_config(backend="sequential")
    os.environ["TQDM_DISABLE"] = "1"

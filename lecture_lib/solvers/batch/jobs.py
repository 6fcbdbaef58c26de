"""All the problems of one or more models: which go into a batch, and which are solved one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from lecture_lib.solvers.batch.solver import solve_batch
from lecture_lib.solvers.batch.stack import Solutions, Stack
from lecture_lib.solvers.solution import check_gap
from lecture_lib.solvers.solve import EXACT_ROWS, solve
from lecture_lib.solvers.threads import for_each
from lecture_lib.solvers.training_set import TrainingSet
from lecture_lib.validation import Matrix

MIN_IN_BATCH = 8  # problems
BATCH_ROWS = 6000  # the most training rows for which a batch holds K
COSTLY_CELLS = 500_000  # of X. Beyond this, K is costly enough that only tiny problems gain from a batch.
TINY = 300  # variables


@dataclass(frozen=True)
class Job:
    """A stack of dual problems on a training set, with a model's settings and any warm start for c."""

    data: TrainingSet
    stack: Stack
    tol: float
    solver: str
    start: Matrix | None = None


def solve_jobs(jobs: Sequence[Job]) -> list[list[Solutions]]:
    """For each job, solutions that cover its stack. It raises as `check_gap` does if one cannot be proved."""
    found: dict[int, list[Solutions]] = {}
    for batch in _batches(jobs):
        found.update(zip(batch, _solve_together([jobs[k] for k in batch])))
    for k, job in enumerate(jobs):
        if k not in found:
            if k > 0 and jobs[k - 1].data is job.data and job.start is None:
                job = replace(job, start=_warm_start(found[k - 1][0], job.stack))
            found[k] = _solve_each(job)
    return [found[k] for k in range(len(jobs))]


def _batches(jobs: Sequence[Job]) -> list[list[int]]:
    """Groups of jobs to solve together: small problems of about one size, where there are enough of them."""
    groups: dict[tuple[int, int], list[int]] = {}
    for k, job in enumerate(jobs):
        # A batch stores the kernel matrix of all its rows, so each stack of a large set is its own batch.
        is_large = job.data.size > BATCH_ROWS
        widest = TINY if is_large or job.data.X.size > COSTLY_CELLS else EXACT_ROWS
        is_soft = np.isfinite(job.stack.hi).all()
        if job.solver == "auto" and job.start is None and is_soft and job.stack.width <= widest:
            size_class = job.stack.width.bit_length()  # the same for sizes within a factor of 2
            groups.setdefault((size_class, k if is_large else -1), []).append(k)
    return [group for group in groups.values() if sum(len(jobs[k].stack) for k in group) >= MIN_IN_BATCH]


def _solve_together(jobs: Sequence[Job]) -> Iterator[list[Solutions]]:
    """Keep what the batch solves exactly, and solve each other problem from where the batch stopped."""
    batch, is_exact = solve_batch([(job.data, job.stack) for job in jobs])
    ends = accumulate(len(job.stack) for job in jobs)
    for job, end in zip(jobs, ends):
        own = slice(end - len(job.stack), end)
        solutions = batch.part(job.stack, own)
        solved = is_exact[own] & (solutions.gap <= job.tol)
        if solved.all():
            yield [solutions]
        else:
            kept = [solutions.part(job.stack.part(solved), solved)] if solved.any() else []
            yield kept + _solve_each(replace(job, stack=job.stack.part(~solved), start=solutions.c[~solved]))


def _solve_each(job: Job) -> list[Solutions]:
    """The problems of a stack, one by one and in no fixed order."""
    found = []

    def solve_problem(k: int) -> None:
        problem, is_real = job.stack.problem(k)
        solution = solve(
            job.data, problem, job.tol, job.solver, None if job.start is None else job.start[k, is_real]
        )
        check_gap(solution)
        found.append(Solutions.of(solution, job.stack.numbers[k]))

    # Threads help only where wide rows keep NumPy, and not Python, busy. A large problem has its own threads.
    rows, columns = job.stack.width, job.data.X.shape[-1]
    threaded = job.data.known_valid and columns > 60 and rows * columns > 50_000 and rows <= 4000
    for_each(solve_problem, range(len(job.stack)), threaded)
    return found


def _warm_start(last: Solutions, stack: Stack) -> Matrix | None:
    """A start from the solution for a smaller C, if `last` is one for the same rows."""
    old, new = last.stack.hi - last.stack.lo, stack.hi - stack.lo
    if not (np.array_equal(last.stack.rows, stack.rows) and len(stack) == 1 and np.isfinite(new).all()):
        return None
    # Where most support vectors were at the old bound, they will be at the new one.
    mostly_at_bound = np.count_nonzero(np.abs(last.c) == old) > 0.8 * np.count_nonzero(last.c)
    return last.c * (new / old) if mostly_at_bound else last.c

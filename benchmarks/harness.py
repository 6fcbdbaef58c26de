"""What every benchmark shares: registering a job, timing two sides in turn, and finding peers and data.

A job is a generator of rows in any module of this package:

    @job("auc")
    def auc(folder: Path | None) -> Iterator[Row]:
        peer = optional("sklearn.metrics")
        yield compare("1,000 rows", lambda: ll.roc_auc(y, s), peer and (lambda: peer.roc_auc_score(y, s)))
"""

import importlib
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import lecture_lib as ll

MOST_REPEATS = 25
LONG_ROUND = 3.0  # seconds


@dataclass(frozen=True)
class Row:
    """One line of the table. Times are in seconds; `peer` is None where there is none to time."""

    case: str
    ours: float
    peer: float | None = None
    notes: str = ""

    @property
    def ratio(self) -> float | None:
        """How many times faster we are."""
        return None if self.peer is None else self.peer / self.ours


Job = Callable[[Path | None], Iterator[Row]]
JOBS: dict[str, Job] = {}


def job(name: str) -> Callable[[Job], Job]:
    """Register a job. It is given the `--data` folder or None, and its ratios get one geometric mean."""

    def register(function: Job) -> Job:
        JOBS[name] = function
        return function

    return register


def optional(module: str) -> Any:
    """A peer's module, or None if it is not installed."""
    try:
        return importlib.import_module(module)
    except ImportError:
        return None


def compare(
    case: str,
    ours: Callable[[], Any],
    peer: Callable[[], Any] | None = None,
    notes: str | Callable[[Any, Any], str] = "",
    seconds: float = 0.5,
) -> Row:
    """Run both sides in turn until `seconds` have passed, and keep each one's best time.

    If `notes` is a function, it is given the two results, and is skipped when there is no peer.
    """
    sides = [ours] if peer is None else [ours, peer]
    best, results = [np.inf] * len(sides), [None] * len(sides)
    began = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        for repeat in range(MOST_REPEATS):
            for at, side in enumerate(sides):
                start = time.perf_counter()
                results[at] = side()
                best[at] = min(best[at], time.perf_counter() - start)
            # The first round pays for imports and cold caches, so only a long one is trusted alone.
            if time.perf_counter() - began > (seconds if repeat else max(seconds, LONG_ROUND)):
                break
    if callable(notes):
        notes = "" if peer is None else notes(results[0], results[1])
    return Row(case, best[0], None if peer is None else best[1], notes)


def agreement(ours: Any, peer: Any) -> str:
    """A note on how far two sides' predictions agree."""
    return f"{np.mean(np.asarray(ours) == np.asarray(peer)):.2%} agree"


def difference(ours: Any, peer: Any) -> str:
    """A note on how far two sides' numbers differ."""
    gap = np.max(abs(np.asarray(ours) - np.asarray(peer)))
    return f"differ by {gap:.0e}" if gap else "equal"


def libsvm_sets(folder: Path | None, regression: bool = False) -> Iterator[tuple[str, Any, Any]]:
    """The name, CSR matrix and y of each classification (or regression) file in the folder, shuffled.

    Test splits (`.t`) and files that are not data are passed over.
    """
    for path in sorted(folder.iterdir()) if folder else []:
        name = path.name.removesuffix(".gz")
        if not path.is_file() or name.startswith(".") or name.endswith((".t", ".md")):
            continue
        X, y = ll.read_libsvm(path)
        # A quantity, even in whole numbers, takes some value that hardly any other row has.
        if (np.unique(y, return_counts=True)[1].min() < 3) == regression:
            order = np.random.default_rng(11).permutation(len(y))
            yield name, X[order], y[order]

"""The steps that analyse the learner's file, kept in order so that no result is left from another file."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from IPython.display import display
from tqdm import tqdm

Item = TypeVar("Item")

# Run All jumps to the last cell, far from the one that failed. Cells get their true heights only once they
# are in view, which moves the message, so one scroll is not enough.
SCROLL_TO_OUTPUT = (
    "for (const ms of [300, 700, 1200]) setTimeout(() => element.scrollIntoView({block: 'center'}), ms)"
)


class Stopped(Exception):
    """A step could not finish. It stops Run All, and IPython shows its message with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def _in_view(message: str) -> Stopped:
    display({"application/javascript": SCROLL_TO_OUTPUT, "text/plain": ""}, raw=True)
    return Stopped(message)


class Steps:
    """Checks that the cells which analyse one file run in order. A new `Steps` has finished no step.

    Args:
        path: The file, whose name is printed above each step's output.
        target: The column to predict, which is printed too.

    >>> step = Steps("data/birds.csv", "sex")
    >>> with step("read"):
    ...     print("344 rows")
    [birds.csv, target 'sex']
    344 rows
    """

    def __init__(self, path: str | Path, target: object) -> None:
        self.title = f"{Path(path).name}, target {target!r}"
        self.finished: list[str] = []

    @contextmanager
    def __call__(self, name: str | None = None, after: str | None = None) -> Iterator[None]:
        """Run a block under the file's name, with short messages for its errors and warnings.

        Args:
            name: What later blocks call this one. Running it again cancels the steps that followed it.
            after: The step whose results the block uses. It must have finished.
        """
        if after is not None and after not in self.finished:
            raise _in_view(
                f"There is no result yet for {self.title}: the step {after!r} has not finished. "
                "Choose Run → Run All Cells."
            )
        if name is not None:
            del self.finished[0 if after is None else self.finished.index(after) + 1 :]
        print(f"[{self.title}]")
        try:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", UserWarning)
                yield
        except (OSError, ValueError, RuntimeError) as error:
            raise _in_view(f"{error}\nCorrect this, then choose Run → Run All Cells.") from None
        except KeyboardInterrupt:
            raise _in_view("You stopped this step, so it has no result. Run it again to continue.") from None
        for message in dict.fromkeys(str(warning.message) for warning in caught):
            print(f"Warning: {message}")
        if name is not None:
            self.finished.append(name)


def progress(items: Iterable[Item], label: str) -> Iterable[Item]:
    """The same items, with a progress bar if a loop over them takes more than a few seconds.

    Args:
        items: What to loop over.
        label: The text in front of the bar.
    """
    return tqdm(items, desc=label, delay=3, leave=False, ncols=80)

"""Help for a learner who runs a lesson's cells out of order, or after a restart.

A cell that fails for a variable from above says which cells to run. A cell whose output would give
away an unanswered exercise hides that output.
"""

from pathlib import Path

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output

from lecture_lib import exercises
from lecture_lib.exercises.feedback import Note
from lecture_lib.notebook.feedback import progress
from lecture_lib.notebook.saved_notebook import catch_up_advice, find_cell
from lecture_lib.publish.workbook import EDITIONS

HIDDEN = (
    "**This result is hidden,** because it gives away the exercise “{title}” above. Answer that, and run "
    "this cell again. To skip the exercise, run this cell twice in a row."
)


class CatchingUp:
    """The IPython hooks that run before and after each cell."""

    def __init__(self, shell: InteractiveShell) -> None:
        self.shell = shell
        self.previous_cell = ""
        self.skipped: set[str] = set()
        self.is_hiding = False

    def hide_if_too_early(self, lines: list[str]) -> list[str]:
        """In a learner's workbook, send a cell tagged `reveal` to `run_hidden` while its exercise is open."""
        if self.is_hiding or not Path(EDITIONS).exists():
            return lines
        source = "".join(lines)
        name = self._open_exercise_before(source)
        if name and source.strip() == self.previous_cell:
            self.skipped.add(name)
        return [f"%%hidden_result {name}\n", *lines] if name and name not in self.skipped else lines

    def _open_exercise_before(self, source: str) -> str | None:
        above, cell = find_cell(source, self.shell.user_ns)
        question = next((cell for cell in reversed(above) if cell.exercise), None)
        if not (cell and "reveal" in cell.tags and question and question.exercise):
            return None
        marks = {question.mark.status, progress.status.get(question.exercise, "not yet attempted")}
        return question.exercise if marks == {"not yet attempted"} else None

    def run_hidden(self, name: str, cell: str) -> None:
        """Run a cell, since later ones may need its variables, and show a note in place of its output."""
        self.is_hiding = True
        try:
            with capture_output():
                result = self.shell.run_cell(cell)
        finally:
            self.is_hiding = False
        if result.success:
            display(Note([HIDDEN.format(title=exercises.find(name.strip()).title)]))
        else:
            self.after_cell(result)

    def after_cell(self, result: ExecutionResult | None) -> None:
        """Explain a missing variable."""
        if result is None or result.info is None:
            return
        self.previous_cell = (result.info.raw_cell or "").strip()
        if advice := catch_up_advice(result.error_in_exec, self.previous_cell, self.shell.user_ns):
            display(Note([advice]))


def watch_cells() -> None:
    """Start watching in the running IPython, if there is one."""
    if shell := get_ipython():
        watcher = CatchingUp(shell)
        shell.register_magic_function(watcher.run_hidden, "cell", "hidden_result")
        shell.input_transformers_cleanup.append(watcher.hide_if_too_early)
        shell.events.register("post_run_cell", watcher.after_cell)

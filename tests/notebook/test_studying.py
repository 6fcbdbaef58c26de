"""A learner's cells, in a real IPython."""

import runpy
import signal
from functools import partial

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from nbformat.v4 import new_code_cell, new_notebook, new_output
from traitlets.config import Config

from lecture_lib import exercises
from lecture_lib.notebook import exercise_cell, tally
from lecture_lib.notebook.catching_up import watch_cells
from lecture_lib.notebook.feedback import progress
from lecture_lib.publish.workbook import EDITIONS

STUB = "def accuracy(y_true, y_predicted):\n    ..."
PREDICTION = "%%exercise pick_a_line\nanswer = ..."
RESULT = "best = 'line ' + letter\nprint(best)"


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """A kernel that has just started in a workbook."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    (tmp_path / EDITIONS).write_text("{}")
    save("lesson.ipynb")
    progress.__init__()
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    exercise_cell.register_magic()
    watch_cells()
    yield shell
    progress.__init__()
    shell.cleanup()
    InteractiveShell.clear_instance()


@pytest.fixture
def run(shell, capsys):
    def printed_by(cell):
        shell.run_cell(cell)
        return capsys.readouterr().out

    return printed_by


def save(name, verdict="**○ Not yet attempted.** Replace each `...`."):
    cells = [
        new_code_cell("letter = 'B'"),
        new_code_cell(PREDICTION, outputs=[new_output("display_data", {"text/plain": verdict})]),
        new_code_cell(RESULT, metadata={"tags": ["reveal"]}),
        new_code_cell("print(best)"),
    ]
    nbformat.write(new_notebook(cells=cells), name)


@pytest.mark.parametrize(
    "cell",
    [
        f"%%exercise accuracy\n{STUB}\nhint()",
        f"%%exercise accuracy\n{STUB}\n    hint()",
        f"%%exercise accuracy\n{STUB}hint()",
        f"%%exercise accuracy\n{STUB.replace('...', 'hint()')}",
        f"%%exercise accuracy\n{STUB.replace('...', 'return 1')}\n    hint()",
        f"%%exercise accuracy\n{STUB.replace('...', 'return (')}\n       hint()",
        "%%exercise accuracy\ndef accuracy(a, b):\n    hint()\n    return 1",
        f"hint()\n%%exercise accuracy\n{STUB}",
        f"hint()%%exercise accuracy\n{STUB}",
        f"%%exercise accuracy hint()\n{STUB}",
        f'%%exercise accuracy  # hard\n{STUB}\nhint("accuracy")\nhint()',
        f"%%exercise accuracy\n{STUB}\nhint",
        "%%exercise accuracy\n1 / 0\nhint()",
    ],
)
def test_each_run_gives_one_more_hint_wherever_it_is_asked_for(cell, run):
    run("%%exercise margin_width\nanswer = 1")
    first, second = exercises.find("accuracy").hints[:2]
    printed = run(cell)
    assert (printed.count(first), printed.count(second)) == (1, 0)
    assert second in run(cell)


def test_help_is_not_given_unasked_or_after_a_right_answer(run):
    assert "Hint" not in run("%%exercise margin_width\nanswer = 'hint()'  # hint()")
    assert "Hint" not in run("%%exercise margin_width\nanswer = 0.4\nhint()")
    assert run("print('''\n%%exercise margin_width''')") == "\n%%exercise margin_width\n"
    assert "Solution." in run("solution()\n%%exercise margin_width\nanswer = ...")


def test_errors_give_the_line_that_the_learner_sees(run):
    assert "(line 4)" in run("hint()\n%%exercise margin_width\n\nanswer = 1 / 0")


def test_a_trial_call_shows_its_value(shell):
    assert (
        shell.run_cell("%%exercise accuracy\ndef accuracy(a, b):\n    return 7\naccuracy(1, 2)").result == 7
    )


@pytest.mark.parametrize("handler", [signal.default_int_handler, signal.SIG_IGN])
def test_an_endless_loop_is_stopped(run, monkeypatch, handler, request):
    request.addfinalizer(partial(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, handler)))
    monkeypatch.setattr(exercise_cell, "MAX_SECONDS", 0.2)
    assert "never ends" in run("%%exercise accuracy\ndef accuracy(a, b):\n    while True:\n        a = b")


@pytest.mark.parametrize("cell", ["print(best)", RESULT, "%%exercise pick_a_line\nanswer = letter"])
def test_a_missing_variable_is_explained(cell, run):
    printed = run(cell)
    assert printed.count("Run All Above Selected Cell") == 1
    assert "✗" not in printed


def test_a_misspelt_name_is_not_blamed_on_the_restart(run):
    assert "Run All" not in run("%%exercise pick_a_line\nanswer = leter")


def test_catching_up_reveals_no_open_prediction(run, shell):
    for _ in range(2):
        printed = "".join(map(run, ["letter = 'B'", PREDICTION, RESULT]))
        assert ("hidden" in printed, "line B" in printed) == (True, False)
    assert shell.user_ns["best"] == "line B"
    run(PREDICTION.replace("...", "'a'"))
    assert run(RESULT) == "line B\n"


def test_a_result_shows_when_asked_for_twice(run):
    run("letter = 'B'")
    assert "line B" not in run(RESULT)
    assert run(RESULT) == "line B\n"


def test_a_result_shows_after_yesterdays_prediction(run):
    save("lesson.ipynb", "**✗ Not yet.** No.")
    run("letter = 'B'")
    assert run(RESULT) == "line B\n"


def test_nothing_is_hidden_or_loaded_outside_a_workbook(run, tmp_path):
    def loaded():
        return runpy.run_module("lecture_lib.kernel_startup", {"get_ipython": None})

    assert {"explore", "np", "ll"} <= loaded().keys()
    (tmp_path / EDITIONS).unlink()
    assert "explore" not in loaded()
    run("letter = 'B'")
    assert run(RESULT) == "line B\n"


def test_the_tally_joins_saved_marks_and_this_kernels(run, tmp_path):
    save("renamed.ipynb", "**✓ Right.** Yes.")
    run("%%exercise margin_width\nanswer = 0.4")
    run(PREDICTION)
    assert tally("maximum_margin").caption.startswith("2 of ")
    assert tally().caption == f"2 of {len(exercises.everything())} right"
    assert tally().rows[1][:3] == ["01_maximum_margin", 2, 0]
    run(PREDICTION.replace("...", "'a'"))
    (tmp_path / "broken.ipynb").write_text("{")
    assert tally().rows[1][:3] == ["01_maximum_margin", 1, 1]
    assert "Could not read broken.ipynb" in tally().caption

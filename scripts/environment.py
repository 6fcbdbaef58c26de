"""A temporary virtual environment, for the scripts that check an installation."""

import os
import subprocess
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIMEOUT_SECONDS = 1800  # far above what running every lesson takes


@dataclass(frozen=True)
class Environment:
    """A working folder, with a virtual environment in its subfolder `env`."""

    folder: Path

    def run(self, tool: str, *arguments: object, seconds: int = TIMEOUT_SECONDS) -> str:
        """Run one of the environment's programs in the folder, and return what it prints."""
        tools = self.folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        variables = os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}", "TQDM_DISABLE": "1"}
        command = [str(part) for part in (tools / tool, *arguments)]
        return subprocess.check_output(command, cwd=self.folder, env=variables, text=True, timeout=seconds)

    def run_lessons(self) -> None:
        """Copy the installed course into the subfolder `course`, and run every lesson."""
        self.run("lecture-lib", "lab", "course", "--no-launch")
        self.run("jupyter-execute", *sorted(self.folder.glob("course/*.ipynb")))


@contextmanager
def temporary_environment() -> Iterator[Environment]:
    """An environment that has only pip, and is deleted afterwards."""
    with tempfile.TemporaryDirectory() as scratch:
        venv.create(Path(scratch, "env"), with_pip=True)
        yield Environment(Path(scratch))

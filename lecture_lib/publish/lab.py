"""Starting JupyterLab in a workbook, at the place where the learner stopped."""

import contextlib
import json
import os
import sysconfig
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lecture_lib.publish.lessons import PACKAGE, lessons
from lecture_lib.publish.saved import code_cells


def last_place(folder: Path) -> tuple[str, str]:
    """The notebook that the learner saved last, and the id of its last attempted exercise, if it has one."""
    paths = [path for path in folder.glob("*.ipynb") if path.is_file()]
    for path in sorted(paths, key=os.path.getmtime, reverse=True):
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            content = path.read_bytes()
            attempted = [cell.id for cell in code_cells(content) if cell.mark.status != "not yet attempted"]
            # A lesson that was only just copied is newer still, but no kernel has noted its version in it.
            if attempted or "version" in json.loads(content)["metadata"]["language_info"]:
                return path.name, attempted[-1] if attempted else ""
    return lessons()[0].path.name, ""


def launch(folder: Path, *, browser: bool = True, port: int | None = None) -> None:
    """Run JupyterLab in the folder until the learner shuts it down."""
    if port is not None and not 0 <= port < 2**16:
        raise ValueError(f"A port is a number up to 65535, but got {port}.")
    # Otherwise a "python3" kernel that the user once registered for another environment would win.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # So that `pip` and `lecture-lib` in JupyterLab's terminal are this environment's too.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    # After `pip install --user`, the wheel's copy of this file lies where IPython does not look.
    os.environ.setdefault("PYTHONSTARTUP", str(PACKAGE / "kernel_startup.py"))
    from jupyterlab.labapp import LabApp
    from tornado.web import RedirectHandler

    notebook, cell_id = last_place(folder)
    print(f"Opening {notebook}.", flush=True)
    address = f"lab/tree/{quote(notebook)}"
    server = LabApp.initialize_server(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/{f'resume/{quote(notebook)}' if cell_id else address}",
            # A browser installed as a snap may not read the hidden file that Jupyter would send it to.
            "--ServerApp.use_redirect_file=False",
            # Containers often have no other user. The server still listens on localhost, behind its token.
            "--allow-root",
            *([] if browser else ["--no-browser"]),
            *([] if port is None else [f"--port={port}"]),
        ]
    )
    # Jupyter would put its token behind a `#` in the first address, so the cell is named in a second one.
    # JupyterLab scrolls to it only in a tab that it restores, that is, one that the learner left open.
    target = {"url": f"{server.base_url}{address}#cell-id={quote(cell_id)}", "permanent": False}
    server.web_app.add_handlers(".*", [(f"{server.base_url}resume/.*", RedirectHandler, target)])
    server.web_app.settings["page_config_hook"] = _without_news
    server.start()


def _without_news(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """Turn off JupyterLab's question about news, which would cover the lesson's first instructions."""
    disabled = [*page["disabledExtensions"], "@jupyterlab/apputils-extension:announcements"]
    return page | {"disabledExtensions": disabled}

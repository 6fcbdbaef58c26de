"""The learner's own copy of the course. No file that is already there is ever written to."""

import itertools
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lecture_lib.publish.lessons import Lesson, find_lesson, lessons, lessons_folder
from lecture_lib.publish.output import check_folder, checksum, read_record, update_record, write_atomically

# For each copy's file name, the edition of the lesson that it was made from.
EDITIONS = ".lecture-lib-editions.json"


def edition(path: Path) -> str | None:
    """A fingerprint of what a notebook's cells say, or None if it is no notebook.

    Running and saving change outputs and metadata, and may add an empty cell, so none of these count.
    """
    try:
        cells = json.loads(path.read_bytes())["cells"]
        written = [(cell["cell_type"], "".join(cell["source"]).strip()) for cell in cells]
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return checksum(json.dumps([cell for cell in written if cell[1]]).encode())


def copy_lessons(folder: Path, fresh: Sequence[str] = ()) -> list[str]:
    """Add the missing lessons and a new copy of each one in `fresh`. Return the messages for the learner."""
    check_folder(folder)
    if folder.resolve() == lessons_folder().resolve():
        raise ValueError(f"{folder} holds the course's originals. Name a folder of your own.")
    wanted = dict.fromkeys(map(find_lesson, fresh))
    missing = [lesson for lesson in lessons() if not os.path.lexists(folder / lesson.path.name)]
    added = {folder / lesson.path.name: lesson for lesson in missing}
    beside = {_free_path(folder, lesson): lesson for lesson in wanted if lesson not in missing}
    if added or beside:
        _copy(added | beside)
    count = f"{len(added)} lesson{'s' * (len(added) != 1)}"
    return [
        f"Added {count} to {folder}." if added else f"{folder} has every lesson.",
        *(f"Put a fresh copy beside yours: {path}" for path in beside),
        *_edition_notices(folder),
    ]


def _free_path(folder: Path, lesson: Lesson) -> Path:
    paths = (folder / f"{lesson.name}_fresh{n if n > 1 else ''}.ipynb" for n in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _copy(copies: dict[Path, Lesson]) -> None:
    from jupyter_core.paths import jupyter_data_dir
    from nbformat import NotebookNode, from_dict
    from nbformat.sign import NotebookNotary
    from nbformat.v4 import to_notebook

    signed: list[NotebookNode] = []
    for path, lesson in copies.items():
        notebook = _without_revealing_outputs(json.loads(lesson.path.read_bytes()))
        update_record(path.parent / EDITIONS, {path.name: edition(lesson.path)})
        write_atomically(path, (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode())
        signed.append(to_notebook(from_dict(notebook)))
    # JupyterLab strips the styles from the stored outputs of a notebook that nobody has signed.
    Path(jupyter_data_dir()).mkdir(parents=True, exist_ok=True)
    notary = NotebookNotary(data_dir=jupyter_data_dir())
    for notebook in signed:
        notary.sign(notebook)
    notary.store.close()


def _without_revealing_outputs(notebook: dict[str, Any]) -> dict[str, Any]:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "reveal" in cell["metadata"].get("tags", ()):
            cell.update(outputs=[], execution_count=None)
    return notebook


def _edition_notices(folder: Path) -> list[str]:
    record = read_record(folder / EDITIONS)
    news = []
    for lesson in lessons():
        name, latest = lesson.path.name, edition(lesson.path)
        copies = [path.name for path in folder.glob(f"{lesson.name}*.ipynb")]
        if latest in map(record.get, copies) or (yours := edition(folder / name)) == latest:
            continue
        beside = f"--fresh {lesson.label.removeprefix('0')}"
        if name not in record:
            news.append(f"{name} differs from the course's, and is left alone. {beside} puts ours beside it.")
        elif yours == record[name]:
            news.append(f"{name} has a newer edition. Yours is unchanged: delete it and run this again.")
        else:
            news.append(f"{name} has a newer edition. You edited yours: {beside} puts the new one beside it.")
    return news

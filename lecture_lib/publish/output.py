"""Writing into a user's folder. No file is left half written, and none of the user's own is replaced."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

# The checksum of each generated file. It travels with the folder, so a clone can regenerate `figures/`.
RECORD = ".lecture-lib.json"


def checksum(content: bytes) -> str:
    """A short fingerprint of a file's contents.

    >>> checksum(b"")
    'e3b0c44298fc1c149afbf4c8996fb924'
    """
    return hashlib.sha256(content).hexdigest()[:32]


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that a failure leaves either the old one or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        temporary.write_bytes(content)
        temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        temporary.unlink(missing_ok=True)


def read_record(path: Path) -> dict[str, Any]:
    """The JSON record of an earlier run. A missing or damaged one is empty, so no file is overwritten."""
    try:
        record = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def update_record(path: Path, entries: Mapping[str, object]) -> None:
    """Add entries to a record, in an order that does not depend on the order of the runs."""
    record = read_record(path) | dict(entries)
    write_atomically(path, (json.dumps(record, indent=1, sort_keys=True) + "\n").encode())


def check_folder(folder: Path) -> None:
    """Refuse a folder that cannot be made, because a file has its name or a parent's."""
    for path in (folder, *folder.parents):
        if path.exists() and not path.is_dir():
            raise ValueError(f"{path} is a file, where a folder is needed. Name another folder.")


def write_files(folder: Path, files: Mapping[str, bytes] | Iterable[tuple[str, bytes]]) -> list[Path]:
    """Put generated files into a folder, and return their paths. Names are relative, with `/`.

    Nothing is written until all of them are made and none would replace a file that the user wrote or
    changed. Given a generator, it refuses as soon as such a file turns up.
    """
    check_folder(folder)
    generated = read_record(folder / RECORD)
    ready = {}
    for name, content in files.items() if isinstance(files, Mapping) else files:
        _check_replaceable(folder / name, content, generated.get(name))
        ready[name] = content
    # Making the files takes time, in which the user may have edited one.
    for name, content in ready.items():
        _check_replaceable(folder / name, content, generated.get(name))
    written = {}
    try:
        for name, content in ready.items():
            write_atomically(folder / name, content)
            written[name] = checksum(content)
    finally:
        if written:
            update_record(folder / RECORD, written)
    return [folder / name for name in ready]


def check_replaceable(folder: Path, name: str) -> None:
    """Refuse, before it is made, a file that would replace one that the user wrote or changed."""
    _check_replaceable(folder / name, b"", read_record(folder / RECORD).get(name))


def _check_replaceable(path: Path, content: bytes, generated: str | None) -> None:
    check_folder(path.parent)
    if not os.path.lexists(path):
        return
    if (
        path.is_file()
        and not path.is_symlink()
        and checksum(path.read_bytes()) in (generated, checksum(content))
    ):
        return
    reason = "was changed after lecture-lib wrote it" if generated else "was not written by lecture-lib"
    raise ValueError(
        f"{path} {reason}, so nothing was written. Move or delete it, or choose another folder with --out."
    )

"""Python for the browser: Pyodide, NumPy and the checker, fetched once and served from the site."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import lazy_loader

from lecture_lib.publish.book.book import ASSETS, HERE, Book
from lecture_lib.publish.lessons import PACKAGE
from lecture_lib.publish.output import write_atomically

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
STANDARD_LIBRARY = "python_stdlib.zip"
# These need packages that a browser does not get.
LEFT_OUT = {"cli", "gallery", "notebook", "plots", "publish"}


@dataclass(frozen=True)
class Download:
    """A pinned file, and the command that puts it in the current folder."""

    file: str
    sha256: str
    command: tuple[str, ...]

    def fetch(self) -> Path:
        """Its path in the user's cache."""
        path = cache_folder() / self.file
        if not (path.is_file() and self._matches(path.read_bytes())):
            write_atomically(path, self._download())
        return path

    def _matches(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256

    def _download(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            run(self.command, Path(folder), f"download {self.file}")
            content = Path(folder, self.file).read_bytes()
        if not self._matches(content):
            raise ValueError(f"The download of {self.file} has the wrong checksum, so it was not used.")
        return content


PYODIDE = Download(
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ("npm", "pack", "pyodide@314.0.8"),
)
NUMPY = Download(
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    (
        *(sys.executable, "-m", "pip", "download", "numpy==2.6.0", "--no-deps", "--only-binary=:all:"),
        *("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"),
    ),
)


def cache_folder() -> Path:
    """Where downloads are kept between builds."""
    from platformdirs import user_cache_path

    return user_cache_path("lecture-lib")


def run(command: tuple[str, ...], folder: Path, purpose: str) -> None:
    """Run a program in a folder, and explain a failure."""
    if not (program := shutil.which(command[0])):
        raise ValueError(
            f"The book needs {command[0]} to {purpose}. Install Node.js 20 or later, which includes npm."
        )
    result = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, encoding="utf-8")
    if result.returncode:
        last_lines = "\n".join(result.stderr.strip().splitlines()[-6:])
        raise ValueError(f"Could not {purpose}. `{' '.join(command)}` said:\n{last_lines}")


def add_python(book: Book) -> dict[str, object]:
    """Add all that the worker loads, and return the addresses that the pages need."""
    address = f"{ASSETS}/{PYODIDE.file.removesuffix('.tgz')}/"
    with tarfile.open(PYODIDE.fetch()) as archive:
        members = {
            name: archive.extractfile(f"package/{name}") for name in (*PYODIDE_FILES, STANDARD_LIBRARY)
        }
        files = {name: member.read() for name, member in members.items() if member}
    book.files |= {address + name: files[name] for name in PYODIDE_FILES}
    packages = {"numpy.zip": _zipped(_numpy()), "course.zip": _zipped(_library())}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, content in (files | packages).items():
            (folder / name).write_bytes(content)
        run(
            ("node", str(HERE / "web" / "precompile.mjs"), *packages),
            folder,
            "compile Python for the browser",
        )
        standard, *others = (
            book.add(_compressed(folder / name), "zip") for name in (STANDARD_LIBRARY, *packages)
        )
    worker = book.add((HERE / "web" / "worker.js").read_bytes(), "js")
    return {"worker": worker, "pyodide": address, "standardLibrary": standard, "packages": others}


def _numpy() -> dict[str, bytes]:
    with zipfile.ZipFile(NUMPY.fetch()) as wheel:
        needed = (name for name in wheel.namelist() if name.endswith((".py", ".so")) or "/licenses/" in name)
        return {name: wheel.read(name) for name in needed if "/tests/" not in name}


def _library() -> dict[str, bytes]:
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in sorted(PACKAGE.rglob("*.py*"))}
    files = {
        f"lecture_lib/{name}": path.read_bytes()
        for name, path in paths.items()
        if path.suffix in (".py", ".pyi") and name.partition("/")[0] not in LEFT_OUT
    }
    files["lazy_loader.py"] = Path(lazy_loader.__file__).read_bytes()
    return files | {"in_browser.py": (HERE / "in_browser.py").read_bytes()}


def _compressed(path: Path) -> bytes:
    with zipfile.ZipFile(path) as archive:
        return _zipped({name: archive.read(name) for name in archive.namelist()}, zipfile.ZIP_DEFLATED)


def _zipped(files: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)  # undated
    return buffer.getvalue()

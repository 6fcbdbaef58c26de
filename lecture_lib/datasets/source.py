"""From a path to the bytes or the text that a reader parses."""

import bz2
import gzip
import io
import lzma
import os
import zlib
from difflib import get_close_matches
from pathlib import Path
from typing import IO, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from charset_normalizer import from_bytes

from lecture_lib.validation import quoted

FilePath: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 1_000_000_000
BLOCK_BYTES = 1 << 20
ZIP_MARK = b"PK\x03\x04"
XLS_MARK = b"\xd0\xcf\x11\xe0"
WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}  # xlsx and ods files are zip archives too
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def check_size(size: int) -> None:
    """Refuse a file that is too large to read whole."""
    if size > MAX_BYTES:
        raise ValueError(f"The file, unpacked, is past the limit of {MAX_BYTES:,} bytes. Use a part of it.")


def read_bytes(path: FilePath) -> bytes:
    """The content of a file, as it is stored."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"Expected a path, such as 'data.csv', but got a {type(path).__name__}.")
    file = Path(os.path.expanduser(path))
    try:
        check_size(file.stat().st_size)
        return file.read_bytes()
    except FileNotFoundError:
        near = get_close_matches(file.name, [other.name for other in file.parent.glob("*")], n=1)
        advice = f"Did you mean {near[0]!r}?" if near else "Check the name, or give the full path."
        raise ValueError(f"There is no file {file.name!r} in {file.parent.absolute()}. {advice}") from None
    except OSError as error:
        raise ValueError(f"Cannot read {file}: {error.strerror}. Name a file that you can open.") from None


def unpacked(data: bytes) -> bytes:
    """The content of a gzip, bzip2 or xz file, or of a zip archive of one file. Other data stays as it is."""
    try:
        if (stream := _open_compressed(data)) is None:
            return data
        content = io.BytesIO()
        while content.write(stream.read(BLOCK_BYTES)):
            check_size(content.tell())
        return content.getvalue()
    except (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, BadZipFile) as error:
        raise ValueError(f"The file is damaged or has a password ({error}). Get a new copy.") from None


def _open_compressed(data: bytes) -> IO[bytes] | gzip.GzipFile | None:
    """A stream of the unpacked content, or None for a plain file or a workbook."""
    if data.startswith(b"\x1f\x8b"):
        return gzip.open(io.BytesIO(data))
    if data.startswith(b"BZh") and data[3:4].isdigit():
        return bz2.open(io.BytesIO(data))
    if data.startswith(b"\xfd7zXZ"):
        return lzma.open(io.BytesIO(data))
    zipped = ZipFile(io.BytesIO(data)) if data.startswith(ZIP_MARK) else None
    if zipped is None or WORKBOOK_PARTS & set(zipped.namelist()):
        return None
    # macOS adds hidden files to the archives that it makes.
    names = [name for name in zipped.namelist() if not name.endswith("/") and Path(name).name[:1] != "."]
    if len(names) != 1:
        raise ValueError(f"The zip archive holds {quoted(names) or 'nothing'}. Unpack it, and name one file.")
    if zipped.getinfo(names[0]).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # For the other methods, zipfile puts no bound on what one read unpacks.
        raise ValueError("The zip archive uses an unusual compression method. Unpack it, and name the file.")
    return zipped.open(names[0])


def as_utf8(data: bytes, encoding: str | None = None) -> bytes:
    """The text in `data`, in UTF-8 with no byte-order mark.

    >>> as_utf8("café".encode("cp1252")).decode()
    'café'
    """
    if encoding is not None:
        try:
            return data.decode(encoding).removeprefix("\ufeff").replace("\0", "").encode()
        except (LookupError, TypeError, UnicodeError) as error:
            raise ValueError(f"The file cannot be read with encoding={encoding!r} ({error}).") from None
    if data.isascii() and b"\0" not in data:
        return data
    # With no sample to judge as prose, the first valid encoding wins. With one, "€5" can become "â‚¬5".
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise ValueError(
            "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8, or pass its "
            "encoding, such as encoding='cp1251', or encoding='utf-16-le' if it has no byte-order mark."
        )
    return str(match).encode()

"""From a path to the bytes that a reader parses."""

import gzip
import io
import os
import zlib
from difflib import get_close_matches
from pathlib import Path
from typing import TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 1_000_000_000
GZIP_MARK = b"\x1f\x8b"
ZIP_MARK = b"PK\x03\x04"
OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
BLOCK = 1 << 20


def check_size(size: int) -> None:
    """Refuse a file that is too large to read whole."""
    if size > MAX_BYTES:
        raise ValueError(f"The file, unpacked, is past the limit of {MAX_BYTES:,} bytes. Use a part of it.")


def read_bytes(path: FilePath) -> bytes:
    """What a file holds, unpacked if it is gzipped."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"Expected a path, such as 'data.csv', but got a {type(path).__name__}.")
    file = Path(os.path.expanduser(path))
    try:
        check_size(file.stat().st_size)
        data = file.read_bytes()
    except FileNotFoundError:
        near = get_close_matches(file.name, [other.name for other in file.parent.glob("*")], n=1)
        advice = f"Did you mean {near[0]!r}?" if near else "Check the name, or give the full path."
        raise ValueError(f"There is no file {file.name!r} in {file.parent.absolute()}. {advice}") from None
    except OSError as error:
        raise ValueError(f"Cannot read {file}: {error.strerror}. Name a file that you can open.") from None
    return _unpack(data, file.name) if data.startswith(GZIP_MARK) else data


def _unpack(data: bytes, name: str) -> bytes:
    blocks = []
    try:
        with gzip.open(io.BytesIO(data)) as packed:
            while block := packed.read(BLOCK):
                blocks.append(block)
                check_size(packed.tell())
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"{name} is a damaged gzip file ({error}). Get a new copy.") from None
    return b"".join(blocks)

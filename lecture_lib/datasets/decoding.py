"""From a text file's bytes to UTF-8 with Unix line ends, which is what both readers parse."""

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]  # the first that fits is taken


def as_utf8(data: bytes, encoding: str | None = None) -> bytes:
    """The text in `data`, in the given encoding or else in one of `ENCODINGS`.

    >>> as_utf8("café\\r\\n".encode("cp1252")).decode()
    'café\\n'
    """
    if encoding is not None or not data.isascii() or b"\0" in data:
        text = _detected(data) if encoding is None else _declared(data, encoding)
        data = text.lstrip("\ufeff").replace("\0", "").encode()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.removesuffix(b"\x1a")  # the end mark of DOS programs


def _declared(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except (LookupError, TypeError, UnicodeError) as error:
        raise ValueError(f"The file cannot be read with encoding={encoding!r} ({error}). Check it.") from None


def _detected(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table is no prose, so the library's taste must not rank: it would read UTF-8's "€5" as "â‚¬5".
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, steps=1, chunk_size=64)
    readings = [match for match in matches if _is_text(match)]
    if readings:
        return str(min(readings, key=lambda match: ("\0" in str(match), ENCODINGS.index(match.encoding))))
    raise ValueError(
        "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8, or give read_table "
        "its encoding, such as encoding='cp1251'."
    )


def _is_text(match: "CharsetMatch") -> bool:
    """Nearly any bytes are valid UTF-16, but then make no lines; or valid cp1252, but then are a mess."""
    text = str(match)
    if match.encoding in ("utf_16_le", "utf_16_be") and "\n" not in text and "\r" not in text:
        return False
    return text.count("\0") <= len(text) / 4 and not (match.encoding == "cp1252" and match.chaos >= 1)

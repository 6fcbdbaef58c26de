"""Weka's ARFF format, which SciPy parses."""

import csv
import html
import io
import re

import numpy as np
import pandas as pd

ARFF_START = re.compile(rb"(?:\s++|%.*+)*+@relation\b", re.I)


def read_arff(content: str) -> pd.DataFrame:
    """The table in an ARFF text, with nominal attributes as text and `?` as NaN.

    >>> read_arff("@relation r\\n@attribute town {Köln,Oslo}\\n@data\\nKöln\\n?\\n").town.tolist()
    ['Köln', nan]
    """
    from scipy.io.arff import loadarff

    # SciPy holds nominal values as ASCII, so other letters pass through it as character references.
    in_ascii = content.replace("&", "&amp;").encode("ascii", "xmlcharrefreplace").decode()
    try:
        rows, attributes = loadarff(io.StringIO(in_ascii))
    except (OSError, ValueError, IndexError, NotImplementedError, StopIteration, csv.Error) as error:
        raise ValueError(
            f"The ARFF file cannot be read ({error}). It needs one value for each attribute in every row, "
            "and no string attributes. Weka can save any ARFF file as CSV."
        ) from None
    table = pd.DataFrame(rows)
    for name, kind in zip(attributes.names(), attributes.types()):
        if kind == "nominal":
            table[name] = [np.nan if cell == b"?" else html.unescape(cell.decode()) for cell in rows[name]]
    return table.rename(columns=html.unescape)

"""Texts as counts of their words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count, repeat
from typing import Any

import numpy as np

from lecture_lib.preprocessing.wrapper import Wrapper
from lecture_lib.validation import Data, Vector, check_count, is_sparse

ASCII_WORD = re.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*")
# Lowers ASCII letters, and blanks every ASCII sign but the apostrophe. Bytes of other scripts stay.
FOLDED = bytes(b if b > 127 or chr(b).isalnum() or chr(b) == "'" else 32 for b in range(256)).lower()


@cache
def _unicode_word() -> re.Pattern[str]:
    # \w leaves out combining marks, and so would cut Hindi or Thai words at each vowel.
    marks = "".join(c for c in map(chr, range(0x300, 0x20000)) if unicodedata.category(c)[0] == "M")
    run = rf"\w[\w{marks}]*"
    return re.compile(rf"{run}(?:'{run})*")


def words(text: str) -> list[str]:
    """The words of a text, in lower case: runs of letters and digits of any script.

    >>> words("Don't miss: 2 FREE cafés!")
    ["don't", 'miss', '2', 'free', 'cafés']
    """
    is_ascii = text.isascii()
    if not is_ascii:
        text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    # Splitting is far quicker than a pattern, which is left the few pieces that hold some other sign.
    pieces = text.encode(errors="replace").translate(FOLDED).decode().split()
    if is_ascii and "'" not in text:
        return pieces
    find = (ASCII_WORD if is_ascii else _unicode_word()).findall
    return [word for piece in pieces for word in ((piece,) if piece.isalnum() else find(piece))]


def _columns_of_words(texts: Sequence[str], look_up: Callable[[list[str]], Iterable[int]]) -> tuple[Any, Any]:
    """The column of every word in turn, and where each text starts among them."""
    columns: list[int] = []
    starts = [0]
    for text in texts:
        columns += look_up(words(text))
        starts.append(len(columns))
    return np.fromiter(columns, np.int32, len(columns)), np.array(starts)


def _as_texts(X: Data) -> Sequence[str]:
    cells = np.empty((0, 0)) if is_sparse(X) else np.asarray(X, dtype=object)
    if cells.ndim == 2 and cells.shape[1] == 1:
        cells = cells[:, 0]
    if cells.ndim != 1 or not len(cells):
        raise ValueError(
            f"X must be a list or a single column of texts, but has shape {np.shape(X)}. "
            "Pass one string for each example."
        )
    texts: list[Any] = cells.tolist()
    for row, cell in enumerate(texts):
        if not isinstance(cell, str):
            raise ValueError(f'X holds {cell!r} in row {row}, where a text is needed. For no text, use "".')
    return texts


class BagOfWords(Wrapper):
    """A model that sees each text as sparse counts of the words that `fit` saw; others are ignored.

    A word must occur `min_count` times in training, and only the `max_words` most frequent are kept.
    `binary` records presence instead of counts, as `BernoulliNB` needs. `vocabulary_` maps each
    word to its column, and `words_` lists them in that order, which is alphabetical.

    >>> import lecture_lib as ll
    >>> model = ll.BagOfWords(ll.MultinomialNB()).fit(["win, win cash", "lunch?"], ["spam", "ham"])
    >>> model.words_, model.transform(["Win a WIN"]).toarray()
    (['cash', 'lunch', 'win'], array([[0., 0., 2.]]))
    """

    def __init__(
        self, model: Any, min_count: int = 1, max_words: int | None = None, binary: bool = False
    ) -> None:
        self.model = model
        self.min_count = min_count
        self.max_words = max_words
        self.binary = binary

    def _learn(self, X: Data, y: Data, weights: Vector) -> Data:
        if not getattr(self.model, "accepts_sparse", True):
            raise ValueError(
                f"BagOfWords gives sparse counts, which {self.model!r} does not take. "
                "Use MultinomialNB, BernoulliNB or SVC."
            )
        check_count("min_count", self.min_count)
        if self.max_words is not None:
            check_count("max_words", self.max_words)
        if self.binary not in (True, False):
            raise ValueError(f"binary must be True or False, but got {self.binary!r}.")
        seen: dict[str, int] = defaultdict(count().__next__)  # a new word takes the next number
        numbers, starts = _columns_of_words(_as_texts(X), lambda found: map(seen.__getitem__, found))
        vocabulary = sorted(seen)
        order = np.fromiter(map(seen.get, vocabulary), np.intp, len(seen))
        totals = np.bincount(numbers, np.repeat(weights > 0, np.diff(starts)), len(seen))[order]
        frequent = np.argsort(-totals, kind="stable")[: self.max_words]
        kept = np.sort(frequent[totals[frequent] >= self.min_count])
        if not len(kept):
            raise ValueError(
                f"No word occurs {self.min_count} or more times in the training texts. "
                "Check that X holds the texts, or lower min_count."
            )
        self.words_ = [vocabulary[at] for at in kept.tolist()]
        self.vocabulary_ = dict(zip(self.words_, count()))
        column_of = np.full(len(seen), -1, np.int32)
        column_of[order[kept]] = np.arange(len(kept))
        return self._counts(column_of.take(numbers), starts)

    def _apply(self, X: Data) -> Data:
        column_of, unknown = self.vocabulary_.get, repeat(-1)
        return self._counts(*_columns_of_words(_as_texts(X), lambda found: map(column_of, found, unknown)))

    def _counts(self, columns: Any, starts: Any) -> Any:
        """Texts by words. A column of −1 is a word outside the vocabulary."""
        from scipy.sparse import csr_array

        known = np.flatnonzero(columns >= 0)
        entries = np.ones(len(known)), columns[known], np.searchsorted(known, starts).astype(np.int32)
        # By columns, a text's repeats of a word lie side by side, so nothing needs sorting.
        counts = csr_array(entries, shape=(len(starts) - 1, len(self.words_))).tocsc()
        counts.sum_duplicates()
        return (counts.sign() if self.binary else counts).tocsr()

    def _output_names(self) -> list[Any]:
        return self.words_

"""Texts as counts of their words."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count, repeat
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray

from lecture_lib.estimator import Model
from lecture_lib.preprocessing.wrapper import Wrapper
from lecture_lib.validation import Data, Label, Vector, check_count, is_sparse

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Scripts that are written without spaces: Thai, Lao, Myanmar, Khmer, Japanese and Chinese.
UNSPACED = re.compile(
    "([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af]+)"
)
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

    A script without spaces gives its characters and each pair of neighbouring characters instead.

    >>> words("很好看")
    ['很', '好', '看', '很好', '好看']
    >>> words("Don't miss: 2 FREE cafés!")
    ["don't", 'miss', '2', 'free', 'cafés']
    """
    is_ascii = text.isascii()
    if not is_ascii:
        text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
        text = UNSPACED.sub(r" \1 ", text)
    # Splitting is far quicker than a pattern, which is left the few pieces that hold some other sign.
    pieces = text.encode(errors="replace").translate(FOLDED).decode().split()
    if is_ascii and "'" not in text:
        return pieces
    find = (ASCII_WORD if is_ascii else _unicode_word()).findall
    found = [word for piece in pieces for word in ((piece,) if piece.isalnum() else find(piece))]
    if is_ascii:
        return found
    return [
        part for word in found for part in (_characters_and_pairs(word) if UNSPACED.match(word) else [word])
    ]


def _characters_and_pairs(run: str) -> list[str]:
    return [*run, *(run[at : at + 2] for at in range(len(run) - 1))]


class Vocabulary:
    """The words that have a column in a matrix of counts. `columns` maps each to its own, alphabetically."""

    columns: dict[str, int]

    def learn(
        self, texts: Sequence[str], weights: Vector, min_count: int = 1, max_words: int | None = None
    ) -> csr_array:
        """Choose the frequent words of the texts that have a weight, and return the counts in all texts."""
        seen: dict[str, int] = defaultdict(count().__next__)  # a new word takes the next number
        numbers, starts = _numbered_words(texts, lambda found: map(seen.__getitem__, found))
        alphabetical = sorted(seen)
        order = np.fromiter(map(seen.get, alphabetical), np.intp, len(seen))
        totals = np.bincount(numbers, np.repeat(weights > 0, np.diff(starts)), len(seen))[order]
        frequent = np.argsort(-totals, kind="stable")[:max_words]
        kept = np.sort(frequent[totals[frequent] >= min_count])
        if not len(kept):
            raise ValueError(
                f"No word occurs {min_count} or more times in the training texts. "
                "Check that X holds the texts, or lower min_count."
            )
        self.columns = {alphabetical[at]: column for column, at in enumerate(kept.tolist())}
        column_of = np.full(len(seen), -1, np.int32)
        column_of[order[kept]] = np.arange(len(kept))
        return self._matrix(column_of.take(numbers), starts)

    def count(self, texts: Sequence[str]) -> csr_array:
        """How often each text holds each word, with shape (texts, words)."""
        column_of, unknown = self.columns.get, repeat(-1)
        return self._matrix(*_numbered_words(texts, lambda found: map(column_of, found, unknown)))

    def _matrix(self, columns: NDArray[np.int32], starts: NDArray[np.intp]) -> csr_array:
        """A column of −1 is a word outside the vocabulary."""
        from scipy.sparse import csr_array

        known = np.flatnonzero(columns >= 0)
        entries = np.ones(len(known)), columns[known], np.searchsorted(known, starts).astype(np.int32)
        # By columns, a text's repeats of a word lie side by side, so nothing needs sorting.
        counts = csr_array(entries, shape=(len(starts) - 1, len(self.columns))).tocsc()
        counts.sum_duplicates()
        return counts.tocsr()


def _numbered_words(
    texts: Sequence[str], look_up: Callable[[list[str]], Iterable[int]]
) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """The number of every word in turn, and where each text starts among them."""
    numbers: list[int] = []
    starts = [0]
    for text in texts:
        numbers += look_up(words(text))
        starts.append(len(numbers))
    return np.fromiter(numbers, np.int32, len(numbers)), np.array(starts)


def _as_texts(X: Data) -> Sequence[str]:
    cells = np.empty((0, 0)) if is_sparse(X) else np.asarray(X, dtype=object)
    if cells.ndim == 2 and cells.shape[1] == 1:
        cells = cells[:, 0]
    if cells.ndim != 1 or not len(cells):
        raise ValueError(
            f"X must be a list or a single column of texts, but has shape {np.shape(X)}. "
            "Pass one string for each example."
        )
    for row, cell in enumerate(cells):
        if not isinstance(cell, str):
            raise ValueError(f'X holds {cell!r} in row {row}, where a text is needed. For no text, use "".')
    return list(cells)


class BagOfWords(Wrapper):
    """A model that sees each text as sparse counts of the words that `fit` saw; others are ignored.

    After `fit`, `vocabulary_` maps each word to its column, and `words_` lists them in that order.

    Args:
        model: The model that is given the counts.
        min_count: How often a word must occur in the training texts.
        max_words: How many of the most frequent words to keep, or None for all.
        binary: Whether to record presence instead of counts, as `BernoulliNB` needs.

    >>> import lecture_lib as ll
    >>> model = ll.BagOfWords(ll.MultinomialNB()).fit(["win, win cash", "lunch?"], ["spam", "ham"])
    >>> model.words_, model.transform(["Win a WIN"]).toarray()
    (['cash', 'lunch', 'win'], array([[0., 0., 2.]]))
    """

    def __init__(
        self, model: Model, min_count: int = 1, max_words: int | None = None, binary: bool = False
    ) -> None:
        self.model = model
        self.min_count = min_count
        self.max_words = max_words
        self.binary = binary

    def _learn(self, X: Data, y: Data, weights: Vector) -> Data:
        if not self.accepts_sparse:
            raise ValueError(
                f"BagOfWords gives sparse counts, which {self.model!r} does not take. "
                "Use MultinomialNB, BernoulliNB or SVC."
            )
        check_count("min_count", self.min_count)
        if self.max_words is not None:
            check_count("max_words", self.max_words)
        if self.binary not in (True, False):
            raise ValueError(f"binary must be True or False, but got {self.binary!r}.")
        self.counter_ = Vocabulary()
        counts = self.counter_.learn(_as_texts(X), weights, self.min_count, self.max_words)
        self.vocabulary_, self.words_ = self.counter_.columns, list(self.counter_.columns)
        return counts.sign() if self.binary else counts

    def _apply(self, X: Data) -> Data:
        counts = self.counter_.count(_as_texts(X))
        return counts.sign() if self.binary else counts

    def _output_names(self) -> list[Label]:
        return cast(list[Label], self.words_)

"""Spreading each class evenly over the parts of a split, row by row or group by group."""

import numpy as np

from lecture_lib.validation import (
    Data,
    Indices,
    Labels,
    Vector,
    as_labels,
    check_aligned,
    check_dense_size,
    could_be_classes,
    distinct,
    encode_classes,
    is_continuous,
    is_numeric,
    quoted,
    warn,
)


def _by_first_row(codes: Indices) -> Indices:
    """Renumber in order of appearance, so that renaming classes or groups changes no fold."""
    first_rows = np.full(codes.max() + 1, len(codes))
    np.minimum.at(first_rows, codes, np.arange(len(codes)))
    return first_rows.argsort().argsort()[codes]


def strata_of(y: Data, stratify: Data | bool | None, folds: int | None = None) -> tuple[Labels, Indices]:
    """The labels to spread evenly, and each row's stratum: 0 for all, if there is nothing to spread."""
    least, purpose = (folds, f"{folds} folds") if folds else (2, "a training and a test part")
    labels, is_inferred = as_labels(y), stratify is None
    if not (stratify is None or isinstance(stratify, bool | np.bool_)):
        check_aligned(y=y, stratify=stratify)
        labels = as_labels(stratify, "stratify")
        classes, codes = distinct(labels, "stratify")
    elif _holds_classes(labels, for_split=not folds) if is_inferred else stratify:
        classes, codes = encode_classes(y)
    else:
        return labels, np.zeros(len(labels), dtype=np.intp)
    sizes = np.bincount(codes)
    if sizes.min() < least:
        fewer = ", or use fewer folds" if sizes.min() > 1 else ""
        quantity = " If y is a quantity, pass stratify=False." if is_inferred and is_numeric(classes) else ""
        raise ValueError(
            f"Class {quoted(classes[[sizes.argmin()]])} has too few rows for {purpose}: {sizes.min()}, "
            f"where {least} are needed. Merge or drop that class{fewer}.{quantity}"
        )
    return labels, _by_first_row(codes)


def _holds_classes(labels: Labels, for_split: bool) -> bool:
    """Whole numbers may be either. For a split, many different ones, some of them lone, are a quantity."""
    if is_continuous(labels):
        return False
    values, codes = distinct(labels)
    if not is_numeric(values):
        return True
    is_varied = len(values) > min(10, max(2, len(labels) / 2))
    return could_be_classes(values, codes) and not (for_split and is_varied and 1 in np.bincount(codes))


def shuffled_places(strata: Indices, rng: np.random.Generator) -> Indices:
    """Each row's place when the rows are shuffled, and then sorted by stratum."""
    order, places = rng.permutation(len(strata)), np.empty(len(strata), dtype=np.intp)
    if last := strata.max():  # in a narrow type, the sort is a count
        order = order[np.argsort(strata.astype(np.min_scalar_type(last))[order], kind="stable")]
    places[order] = np.arange(len(order))
    return places


def evenly_mixed(strata: Indices, rng: np.random.Generator) -> Indices:
    """A random order of the rows that starts with one of each stratum, and then keeps their proportions.

    >>> strata = np.array([0, 0, 0, 0, 1, 1])
    >>> strata[evenly_mixed(strata, np.random.default_rng(0))]
    array([0, 1, 0, 0, 1, 0])
    """
    strata = _by_first_row(np.unique_inverse(strata).inverse_indices)
    sizes = np.bincount(strata)
    place_in_stratum = shuffled_places(strata, rng) - (sizes.cumsum() - sizes)[strata]
    share_reached = np.where(place_in_stratum == 0, 0, (place_in_stratum + 0.5) / sizes[strata])
    return np.lexsort((strata, share_reached))


def deal_groups(
    groups: Data, labels: Labels, strata: Indices, shares: Vector, rng: np.random.Generator
) -> Indices:
    """Each row's part, (rows,). Groups go, largest first, to the part that most lacks their classes.

    `groups`, `labels` and `strata` have shape (rows,). `shares`, (parts,), is each part's share of the rows.
    """
    group_of = _by_first_row(distinct(as_labels(groups, "groups"), "groups")[1])
    shape = int(group_of.max()) + 1, int(strata.max()) + 1
    check_dense_size(*shape, "The table of groups by classes")
    counts = np.bincount(group_of * shape[1] + strata, minlength=shape[0] * shape[1]).reshape(shape)
    if len(counts) < len(shares):
        raise ValueError(f"{len(shares)} parts need as many groups, but there are only {len(counts)}.")
    confined = np.count_nonzero(counts, axis=0) < 2
    if confined.any():
        raise ValueError(
            f"Every row of class {quoted(labels[confined[strata]][:1])} is in one group, so holding that "
            "group out leaves none to learn from. Merge or drop that class, or use smaller groups."
        )
    order = rng.permutation(len(counts))
    order = order[np.argsort(-counts[order].sum(axis=1), kind="stable")]
    counts = counts / counts.sum(axis=0)
    filled = np.zeros((len(shares), counts.shape[1]))
    part_of = np.empty(len(counts), dtype=np.intp)
    # The last group of a class must not join all its others in one part.
    last = order[-1 - (counts[order[::-1]] > 0).argmax(axis=0)]
    closing = set(last.tolist())
    for group in order.tolist():
        # The last key counts most. A tie in the lack of the group's classes goes to the emptiest part.
        keys = [filled.sum(axis=1).round(12), (filled @ counts[group]).round(12)]
        if group in closing:
            present = filled[:, last == group] > 0
            keys.append(present[:, present.sum(axis=0) == 1].sum(axis=1))
        part = part_of[group] = np.lexsort(keys)[0]
        filled[part] += counts[group] / shares[part]
    if (confined := np.count_nonzero(filled, axis=0) < 2).any():
        warn(
            f"The groups put every row of class {quoted(labels[confined[strata]][:1])} in one part, so it "
            "cannot be both learned and tested. Use more folds, smaller groups or another seed."
        )
    return part_of[group_of]


def quotas(sizes: Indices, share: float, exactly: bool) -> Indices:
    """How many rows of each class to hold out: its share, but never none and never all."""
    fair, wanted = sizes * share, round(sizes.sum() * share)
    quota = np.floor(fair).astype(np.intp)
    largest_remainders = np.argsort(quota - fair, kind="stable")
    quota[largest_remainders[: wanted - quota.sum()]] += 1
    quota = quota.clip(1, sizes - 1)
    if exactly and not len(sizes) <= wanted <= sizes.sum() - len(sizes):
        raise ValueError(
            f"test_size={wanted} cannot put each of {len(sizes)} classes on both sides. "
            f"Use {len(sizes)} to {sizes.sum() - len(sizes)} rows, or pass stratify=False."
        )
    while exactly and (step := np.sign(wanted - quota.sum())):
        has_room = (quota + step >= 1) & (quota + step < sizes)
        quota[np.where(has_room, step * (fair - quota), -np.inf).argmax()] += step
    return quota

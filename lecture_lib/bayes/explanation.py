"""One Naive Bayes prediction, with its working."""

import math
from fractions import Fraction

import numpy as np

from lecture_lib.bayes.factor import Factor, Factors, from_log, written
from lecture_lib.markup import Html, Table, join, number
from lecture_lib.validation import Label, Labels, Vector, quoted

MAX_FACTORS = 6  # what fits across a page
MAX_LINES = 15
MAX_DENOMINATOR = 99_999


class Explanation:
    """The prior, each feature's likelihood, the joints, the evidence and the posteriors for one example.

    Arrays follow `classes`, and `log_likelihoods` is classes by `features`.

    >>> import lecture_lib as ll
    >>> X, y = [["sun"], ["sun"], ["rain"], ["sun"]], ["go", "go", "go", "stay"]
    >>> ll.CategoricalNB(alpha=0).fit(X, y).explain(["sun"])
    class  prior  feature 0 = sun         joint     posterior
       go    3/4            × 2/3   = 1/2 = 0.5  2/3 = 0.6667
     stay    1/4            × 1/1  = 1/4 = 0.25  1/3 = 0.3333
    evidence = sum of the joints = 0.75; posterior = joint / evidence; prediction: go
    """

    def __init__(
        self, classes: Labels, features: list[Label], prior: Factor, factors: Factors, log_posterior: Vector
    ) -> None:
        self.classes, self.features = classes.tolist(), features
        self.prior = np.array([top / bottom for top, bottom in prior.ratios or []])
        self.log_likelihoods = factors.logs
        self.log_joint = prior.logs + factors.logs.sum(axis=1)
        self.log_evidence = float(np.logaddexp.reduce(self.log_joint))
        self.log_posterior = log_posterior
        self.joint, self.posterior = np.exp(self.log_joint), np.exp(log_posterior)
        self.evidence = float(self.joint.sum())
        self.prediction = self.classes[log_posterior.argmax()]

        # Rounded, so that features of equal strength keep their order on every processor.
        strength = abs(self.feature_evidence()[factors.listed]).round(8)
        strongest = factors.listed[np.argsort(-strength, kind="stable")][:MAX_LINES]
        self._prior = prior
        self._factors = {column: factors.factor(column) for column in strongest.tolist()}

    def feature_evidence(self, favours: Label | None = None, against: Label | None = None) -> Vector:
        """log P(xⱼ | favours) − log P(xⱼ | against), for each feature: its part of the log-odds.

        By default `classes[1]` against `classes[0]`; with more classes, the winner against the runner-up.
        """
        first, second = self._compared_classes(favours, against)
        a, b = self.log_likelihoods[first], self.log_likelihoods[second]
        # A feature that rules out both classes favours neither.
        return np.subtract(a, b, out=np.zeros_like(a), where=a != b)

    def product_table(self, html: bool = False) -> Table:
        """One line for each class: the product, its joint and its posterior."""
        factors = [self._prior, *self._factors_with_rest(sorted(list(self._factors)[:MAX_FACTORS]))]
        joints = [_exact_product(factors, k) for k in range(len(self.classes))]
        evidence = None if None in joints else sum(filter(None, joints))
        rows = []
        for k, (label, joint) in enumerate(zip(self.classes, joints)):
            prior, *likelihoods = (factor.cell(k, html) for factor in factors)
            posterior = joint / evidence if joint and evidence else None
            cells = [[prior], *(["× ", cell] for cell in likelihoods)]
            cells += [
                ["= ", *_stated(joint, self.log_joint[k], html)],
                _stated(posterior, self.log_posterior[k], html),
            ]
            rows.append([label, *(_unbroken(cell) if html else "".join(cell) for cell in cells)])
        return Table(["class", *(factor.label for factor in factors), "joint", "posterior"], rows)

    def evidence_table(self) -> Table:
        """The strongest features, each with the log of its likelihood ratio."""
        first, second = self._compared_classes(None, None)
        evidence = self.feature_evidence()
        lines = [("prior", math.log(self.prior[first] / self.prior[second]))]
        lines += [(factor.label, evidence[column]) for column, factor in self._factors.items()]
        if others := self._others(list(self._factors)):
            lines.append((_count(others), sum(evidence[others].tolist())))
        rows = [
            [
                label,
                number(round(weight, 4)),
                self.classes[first if weight > 0 else second] if abs(weight) > 1e-9 else "neither",
            ]
            for label, weight in lines
        ]
        caption = (
            f"Evidence for {self.classes[first]} against {self.classes[second]}; it sums to the log-odds"
        )
        return Table(["feature", "log ratio", "favours"], rows, caption)

    def _compared_classes(self, favours: Label | None, against: Label | None) -> tuple[int, int]:
        if unknown := [
            label for label in (favours, against) if label is not None and label not in self.classes
        ]:
            raise ValueError(f"There is no class {quoted(unknown)}. Choose from {quoted(self.classes)}.")
        order = [1, 0] if len(self.classes) == 2 else np.argsort(-self.log_posterior, kind="stable").tolist()
        spare = (k for k in order if self.classes[k] not in (favours, against))
        first, second = (
            next(spare) if label is None else self.classes.index(label) for label in (favours, against)
        )
        return first, second

    def _others(self, shown: list[int]) -> list[int]:
        """The features that play a part but are not shown."""
        return np.setdiff1d(np.flatnonzero(self.log_likelihoods.any(axis=0)), shown).tolist()

    def _factors_with_rest(self, shown: list[int]) -> list[Factor]:
        factors = [self._factors[column] for column in shown]
        if others := self._others(shown):
            factors.append(Factor(_count(others), self.log_likelihoods[:, others].sum(axis=1)))
        return factors

    def _verdict(self) -> str:
        return (
            f"evidence = sum of the joints = {from_log(self.log_evidence)}; posterior = joint / evidence; "
            f"prediction: {self.prediction}"
        )

    def _extra_tables(self) -> list[Table]:
        return [self.evidence_table()] if len(self._factors) > MAX_FACTORS else []

    def __repr__(self) -> str:
        return "\n".join(map(str, [self.product_table(html=False), self._verdict(), *self._extra_tables()]))

    def _repr_html_(self) -> Html:
        product = self.product_table(html=True)._repr_html_()
        extra = [table._repr_html_() for table in self._extra_tables()]
        return join(product, Html("<p>"), self._verdict(), Html("</p>"), *extra)


def _count(others: list[int]) -> str:
    return "1 other" if len(others) == 1 else f"{len(others):,} others"


def _exact_product(factors: list[Factor], k: int) -> Fraction | None:
    values = [factor.exact(k) for factor in factors]
    exact = [value for value in values if value is not None]
    return math.prod(exact, start=Fraction(1)) if len(exact) == len(values) else None


def _stated(exact: Fraction | None, log_value: float, html: bool) -> list[str]:
    """A value as a decimal, after its fraction if that is short enough to read."""
    if exact is None or not 1 < exact.denominator <= MAX_DENOMINATOR:
        return [from_log(log_value)]
    return [written(exact.numerator, exact.denominator, html), " = ", number(float(exact))]


def _unbroken(parts: list[str]) -> Html:
    return join(Html('<span style="white-space:nowrap">'), *parts, Html("</span>"))

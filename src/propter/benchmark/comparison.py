"""Whether one run beats another on the same folds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats import ttest_rel

from propter.benchmark.results import Result
from propter.errors import InputError

_RESAMPLES = 10_000


@dataclass(frozen=True)
class Comparison:
    difference: float
    """In points of pooled F1."""
    low: float
    high: float
    """The 95% interval of a paired bootstrap over topics, or documents where there are none."""
    p_value: float | None
    """Of a two-sided paired t-test over folds; None unless the folds' differences vary."""


def compare(first: Result, second: Result, scope: str = "intra") -> Comparison:
    """`first` minus `second`."""
    if _tested(first, scope) != _tested(second, scope):
        raise InputError("the two runs did not score the same pairs in the same folds")
    groups = sorted(first.groups[scope])
    counts = [
        np.array([result.groups[scope][group].split() for group in groups], dtype=float)
        for result in (first, second)
    ]
    shares = np.full(len(groups), 1 / len(groups))
    draws = np.random.default_rng(0).multinomial(len(groups), shares, _RESAMPLES)
    low, high = np.percentile(_f1(draws @ counts[0]) - _f1(draws @ counts[1]), [2.5, 97.5])
    folds = np.array([[fold.scores[scope]["f1"] for fold in r.folds] for r in (first, second)])
    p_value = float(ttest_rel(*folds).pvalue) if np.ptp(folds[0] - folds[1]) > 1e-9 else None
    difference = _f1(counts[0].sum(0)) - _f1(counts[1].sum(0))
    return Comparison(float(difference), float(low), float(high), p_value)


def _f1(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    tp, fp, fn = counts.T
    return np.asarray(200 * tp / np.maximum(2 * tp + fp + fn, 1))


def _tested(result: Result, scope: str) -> object:
    if scope not in result.groups:
        raise InputError(f"the run of {result.method} has no pairs in the scope {scope!r}")
    return result.corpus, result.split, [fold.scores[scope]["pairs"] for fold in result.folds]
